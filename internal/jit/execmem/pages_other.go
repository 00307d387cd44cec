//go:build !linux && !darwin && !windows

package execmem

import "errors"

func reserve(int) ([]byte, error) { return nil, errors.ErrUnsupported }
func makeWritable([]byte) error   { return errors.ErrUnsupported }
func makeExecutable([]byte) error { return errors.ErrUnsupported }
func release([]byte) error        { return errors.ErrUnsupported }
