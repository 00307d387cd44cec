//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define DISPATCH(avx2, avx512) \
	CMPB ·Active(SB), $const_AVX512; \
	JEQ  2(PC);                      \
	JMP  avx2(SB);                   \
	JMP  avx512(SB)

TEXT ·Tokens(SB), NOSPLIT, $0-72
	DISPATCH(·tokensAVX2, ·tokensAVX512)

TEXT ·StringBody(SB), NOSPLIT, $0-42
	DISPATCH(·stringBodyAVX2, ·stringBodyAVX512)

TEXT ·Plain(SB), NOSPLIT, $0-40
	DISPATCH(·plainAVX2, ·plainAVX512)

TEXT ·ValidUTF8(SB), NOSPLIT, $0-25
	DISPATCH(·validUTF8AVX2, ·validUTF8AVX512)

TEXT ·Escape(SB), NOSPLIT, $0-65
	DISPATCH(·escapeAVX2, ·escapeAVX512)

TEXT ·Unescape(SB), NOSPLIT, $0-73
	DISPATCH(·unescapeAVX2, ·unescapeAVX512)

TEXT ·IsCompact(SB), NOSPLIT, $0-33
	DISPATCH(·isCompactAVX2, ·isCompactAVX512)
