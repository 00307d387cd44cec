//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// HasSkeleton reports whether Skeleton may be called. It is only a short cut to
// Tokens, and one that pays only where a single instruction compresses a block.
func HasSkeleton() bool { return Active == AVX512 && cpu.X86.HasAVX512VBMI2 }

// Skeleton copies src to dst without the insides of strings, which it checks, and
// with at most one byte of each run of space. It takes whole blocks while dst has
// room for one, and may write anywhere in dst. Both must hold at least a block.
//
//go:noescape
func Skeleton(dst, src []byte, s *SkeletonState) (read, written int)
