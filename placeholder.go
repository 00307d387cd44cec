package json

// detail adds nothing yet: delete this file with the real one.
func detail(_ []byte, err error) error { return err }
