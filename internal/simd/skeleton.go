package simd

// A SkeletonState is what Skeleton carries from one block to the next. It starts as zero.
type SkeletonState struct {
	inString, errors uint64
	escapes, solid   uint64 //nolint:unused // only assembly reads these
}

// InString reports whether the input so far ends inside a string.
func (s *SkeletonState) InString() bool { return s.inString != 0 }

// Failed reports whether some string was malformed.
func (s *SkeletonState) Failed() bool { return s.errors != 0 }
