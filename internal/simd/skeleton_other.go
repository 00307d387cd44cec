//go:build purego || !amd64

package simd

// HasSkeleton reports whether Skeleton may be called.
func HasSkeleton() bool { return false }

// Skeleton lets callers compile.
func Skeleton([]byte, []byte, *SkeletonState) (int, int) { panic("saker: Skeleton needs AVX-512") }
