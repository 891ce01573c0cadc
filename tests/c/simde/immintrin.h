/* Stands in for the compiler's header, so that the AVX-512 kernel's source runs on any CPU. */
#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE
#include <simde/x86/avx512.h>

/* What SIMDe 0.7.4 lacks, in terms of what it has. */
#ifndef _mm512_cmpgt_epi16_mask
#define _mm512_cmpgt_epi16_mask(a, b) ((simde__mmask32)~simde_mm512_cmpge_epi16_mask(b, a))
#endif
#ifndef _mm512_shuffle_i64x2
#define _mm512_shuffle_i64x2 simde_mm512_shuffle_i32x4 /* Both move whole 128-bit blocks. */
#endif
