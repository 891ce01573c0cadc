/* Stands in for the compiler's header, so that the AVX-512 kernels' source runs on any CPU. */
#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE
#include <simde/x86/avx512.h>
#include <simde/x86/gfni.h>

/* What SIMDe 0.7.4 lacks, in terms of what it has. */
#ifndef _mm512_cmpgt_epi16_mask
#define _mm512_cmpgt_epi16_mask(a, b) ((simde__mmask32)~simde_mm512_cmpge_epi16_mask(b, a))
#endif
#ifndef _mm512_shuffle_i64x2
#define _mm512_shuffle_i64x2 simde_mm512_shuffle_i32x4 /* Both move whole 128-bit blocks. */
#endif
#ifndef _mm512_maskz_loadu_epi8
static inline simde__m512i _mm512_maskz_loadu_epi8(uint64_t wanted, const void *from) {
  uint8_t bytes[64] = {0};
  for (int i = 0; i < 64; i++) {
    if (wanted >> i & 1) bytes[i] = ((const uint8_t *)from)[i];
  }
  return simde_mm512_loadu_si512(bytes);
}
#endif
