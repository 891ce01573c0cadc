/* The AVX2 kernel: 16 hands a vector. lanes/vector.h and lanes/ids.h say what each operation does. */
#include <immintrin.h>

#include "kernels/kernel.h"

#define VECTOR_BYTES 32
#include "kernels/lanes/vector.h"

typedef uint8_t Table __attribute__((vector_size(16)));
typedef __m256i Raw;

/* From version 12, GCC compares `when` with zero again wherever two picks share it. So it is given the instruction
 * itself, unless it could leave the pick out. */
INLINE V pick(V when, V a, V b) {
#if __GNUC__ >= 12
  if (!__builtin_constant_p(when[0])) {
    __asm__("vpblendvb %3, %2, %1, %0" : "=x"(a) : "x"(b), "xm"(a), "x"(when));
    return a;
  }
#endif
  return (V)_mm256_blendv_epi8((Raw)b, (Raw)a, (Raw)when);
}

INLINE V larger(V a, V b) { return (V)_mm256_max_epi16((Raw)a, (Raw)b); }
INLINE V smaller(V a, V b) { return (V)_mm256_min_epi16((Raw)a, (Raw)b); }
INLINE V smaller_unsigned(V a, V b) { return (V)_mm256_min_epu16((Raw)a, (Raw)b); }
INLINE Words larger_words(Words a, Words b) { return (Words)_mm256_max_epi32((Raw)a, (Raw)b); }
INLINE V where_positive(V test, V x) { return (V)_mm256_sign_epi16((Raw)x, (Raw)test); }
INLINE Wide times_low_half(Wide x, uint32_t n) { return (Wide)_mm256_mul_epu32((Raw)x, _mm256_set1_epi64x(n)); }
INLINE bool any_set(V x) { return !_mm256_testz_si256((Raw)x, (Raw)x); }

INLINE int count_zeros(const Bytes *x, int vectors) {
  Bytes zeros = {0};
  UNROLLED for (int i = 0; i < vectors; i++) zeros -= (Bytes)(x[i] == 0);
  Raw sums = _mm256_sad_epu8((Raw)zeros, _mm256_setzero_si256());
  __m128i halves = _mm256_castsi256_si128(sums) + _mm256_extracti128_si256(sums, 1);
  return (int)(halves[0] + halves[1]);
}

INLINE Bytes narrowed(const Words x[4]) {
  Raw bytes = _mm256_packs_epi16(_mm256_packs_epi32((Raw)x[0], (Raw)x[1]), _mm256_packs_epi32((Raw)x[2], (Raw)x[3]));
  return (Bytes)_mm256_permutevar8x32_epi32(bytes, (Raw)(Words){0, 4, 1, 5, 2, 6, 3, 7});
}

INLINE Raw repeated(Table t) {
  typedef long long Halves __attribute__((vector_size(16)));
  return (Raw){((Halves)t)[0], ((Halves)t)[1], ((Halves)t)[0], ((Halves)t)[1]};
}
INLINE Bytes lookup(Table t, Bytes i) { return (Bytes)_mm256_shuffle_epi8(repeated(t), (Raw)i); }
INLINE Bytes shuffle(Bytes x, Table order) { return (Bytes)_mm256_shuffle_epi8((Raw)x, repeated(order)); }
INLINE Bytes larger_bytes(Bytes a, Bytes b) { return (Bytes)_mm256_max_epu8((Raw)a, (Raw)b); }
INLINE V add_bytes(Bytes x) { return (V)_mm256_maddubs_epi16(_mm256_set1_epi8(1), (Raw)x); }
INLINE Unsigned add_products(Unsigned sum, Bytes a, Bytes b) {
  return sum + (Unsigned)_mm256_maddubs_epi16((Raw)a, (Raw)b);
}
INLINE V swap_bytes(Bytes x) { return (V)shuffle(x, (Table){1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14}); }
INLINE Bytes mixed(Bytes x) { return (Bytes)_mm256_permute4x64_epi64((Raw)x, 0xd8); }
#define zip_low(a, b, bits) ((Bytes)_mm256_unpacklo_epi##bits((Raw)(a), (Raw)(b)))
#define zip_high(a, b, bits) ((Bytes)_mm256_unpackhi_epi##bits((Raw)(a), (Raw)(b)))

INLINE Bytes load_blocks(const uint8_t *p, size_t stride) {
  Raw x = _mm256_castsi128_si256(_mm_loadu_si128((const void *)p));
  return (Bytes)_mm256_inserti128_si256(x, _mm_loadu_si128((const void *)(p + stride)), 1);
}

INLINE Hand turn_masks(const uint64_t *masks) {
  const Table by_suit = {0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15};
  Bytes two[4];
  UNROLLED for (int i = 0; i < 4; i++) two[i] = shuffle(load_blocks((const uint8_t *)(masks + 2 * i), 64), by_suit);
  Bytes cd0 = zip_low(two[0], two[1], 32), cd1 = zip_low(two[2], two[3], 32);
  Bytes hs0 = zip_high(two[0], two[1], 32), hs1 = zip_high(two[2], two[3], 32);
  return (Hand){
      {(V)zip_low(cd0, cd1, 64), (V)zip_high(cd0, cd1, 64), (V)zip_low(hs0, hs1, 64), (V)zip_high(hs0, hs1, 64)}};
}

/* As _mm256_storeu2_m128i, which GCC lacks before version 10. */
INLINE void store_blocks(void *first, void *second, Raw x) {
  _mm_storeu_si128(first, _mm256_castsi256_si128(x));
  _mm_storeu_si128(second, _mm256_extracti128_si256(x, 1));
}

INLINE void store_scores(uint32_t *out, V low, V high) {
  store_blocks(out, out + 8, (Raw)zip_low(low, high, 16));
  store_blocks(out + 4, out + 12, (Raw)zip_high(low, high, 16));
}

#include "kernels/lanes/nibbles.h"
#include "kernels/lanes/ids.h"

#define KERNEL rh_avx2
#define KERNEL_NAME "avx2"
#define KERNEL_NEEDS RH_AVX2
#include "kernels/body.h"
