//go:build purego || !(amd64 || arm64)

package scan

func (s *search) run(data []byte) Stop { return s.runPlain(data) }
