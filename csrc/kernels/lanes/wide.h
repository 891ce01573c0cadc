/* The operations that both AVX-512 kernels share: 32 hands a vector, with F, BW, DQ and VL only.
 * vector.h and ids.h say what each does. */
#include <immintrin.h>

#include "kernels/kernel.h"

#define VECTOR_BYTES 64
#include "kernels/lanes/vector.h"

typedef uint8_t Table __attribute__((vector_size(16)));
typedef __m512i Raw;

INLINE V pick(V when, V a, V b) { return (when & a) | (~when & b); }
INLINE V larger(V a, V b) { return (V)_mm512_max_epi16((Raw)a, (Raw)b); }
INLINE V smaller(V a, V b) { return (V)_mm512_min_epi16((Raw)a, (Raw)b); }
INLINE V smaller_unsigned(V a, V b) { return (V)_mm512_min_epu16((Raw)a, (Raw)b); }
INLINE Words larger_words(Words a, Words b) { return (Words)_mm512_max_epi32((Raw)a, (Raw)b); }
INLINE V where_positive(V test, V x) {
  return (V)_mm512_maskz_mov_epi16(_mm512_cmpgt_epi16_mask((Raw)test, _mm512_setzero_si512()), (Raw)x);
}
INLINE Wide times_low_half(Wide x, uint32_t n) { return (Wide)_mm512_mul_epu32((Raw)x, _mm512_set1_epi64(n)); }
INLINE bool any_set(V x) { return _mm512_test_epi64_mask((Raw)x, (Raw)x) != 0; }

INLINE int count_zeros(const Bytes *x, int vectors) {
  int zeros = 0;
  UNROLLED for (int i = 0; i < vectors; i++) {
    zeros += __builtin_popcountll(_mm512_cmpeq_epi8_mask((Raw)x[i], _mm512_setzero_si512()));
  }
  return zeros;
}

INLINE Bytes narrowed(const Words x[4]) {
  Raw bytes = _mm512_packs_epi16(_mm512_packs_epi32((Raw)x[0], (Raw)x[1]), _mm512_packs_epi32((Raw)x[2], (Raw)x[3]));
  const Words order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
  return (Bytes)_mm512_permutexvar_epi32((Raw)order, bytes);
}

/* Not by the intrinsic, through which GCC cannot see that two equal lookups are one. */
INLINE Raw repeated(Table t) {
  typedef uint64_t Halves __attribute__((vector_size(16)));
  uint64_t low = ((Halves)t)[0], high = ((Halves)t)[1];
  return (Raw)(Wide){low, high, low, high, low, high, low, high};
}
INLINE Bytes lookup(Table t, Bytes i) { return (Bytes)_mm512_shuffle_epi8(repeated(t), (Raw)i); }
INLINE Bytes shuffle(Bytes x, Table order) { return (Bytes)_mm512_shuffle_epi8((Raw)x, repeated(order)); }
INLINE Bytes larger_bytes(Bytes a, Bytes b) { return (Bytes)_mm512_max_epu8((Raw)a, (Raw)b); }
INLINE V add_bytes(Bytes x) { return (V)_mm512_maddubs_epi16(_mm512_set1_epi8(1), (Raw)x); }
INLINE Unsigned add_products(Unsigned sum, Bytes a, Bytes b) {
  return sum + (Unsigned)_mm512_maddubs_epi16((Raw)a, (Raw)b);
}
INLINE V swap_bytes(Bytes x) { return (V)shuffle(x, (Table){1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14}); }
INLINE Bytes mixed(Bytes x) {
  const Wide order = {0, 4, 1, 5, 2, 6, 3, 7};
  return (Bytes)_mm512_permutexvar_epi64((Raw)order, (Raw)x);
}
#define zip_low(a, b, bits) ((Bytes)_mm512_unpacklo_epi##bits((Raw)(a), (Raw)(b)))
#define zip_high(a, b, bits) ((Bytes)_mm512_unpackhi_epi##bits((Raw)(a), (Raw)(b)))

INLINE Bytes load_blocks(const uint8_t *p, size_t stride) {
  Raw x = _mm512_castsi128_si512(_mm_loadu_si128((const void *)p));
  x = _mm512_inserti32x4(x, _mm_loadu_si128((const void *)(p + stride)), 1);
  x = _mm512_inserti32x4(x, _mm_loadu_si128((const void *)(p + 2 * stride)), 2);
  return (Bytes)_mm512_inserti32x4(x, _mm_loadu_si128((const void *)(p + 3 * stride)), 3);
}

/* The suits of 32 masks, which lie eight to a vector. */
INLINE Hand turn_vectors(const Raw masks[4]) {
  const Table by_suit = {0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15};
  const Raw cd = _mm512_set_epi32(29, 25, 21, 17, 13, 9, 5, 1, 28, 24, 20, 16, 12, 8, 4, 0);
  const Raw hs = _mm512_add_epi32(cd, _mm512_set1_epi32(2));
  Raw two[4];
  UNROLLED for (int i = 0; i < 4; i++) two[i] = (Raw)shuffle((Bytes)masks[i], by_suit);
  Raw cd0 = _mm512_permutex2var_epi32(two[0], cd, two[1]), cd1 = _mm512_permutex2var_epi32(two[2], cd, two[3]);
  Raw hs0 = _mm512_permutex2var_epi32(two[0], hs, two[1]), hs1 = _mm512_permutex2var_epi32(two[2], hs, two[3]);
  return (Hand){{(V)_mm512_shuffle_i64x2(cd0, cd1, 0x44), (V)_mm512_shuffle_i64x2(cd0, cd1, 0xee),
                 (V)_mm512_shuffle_i64x2(hs0, hs1, 0x44), (V)_mm512_shuffle_i64x2(hs0, hs1, 0xee)}};
}

INLINE Hand turn_masks(const uint64_t *masks) {
  Raw eights[4];
  UNROLLED for (int i = 0; i < 4; i++) eights[i] = _mm512_loadu_si512(masks + 8 * i);
  return turn_vectors(eights);
}

INLINE void store_scores(uint32_t *out, V low, V high) {
  Raw a = (Raw)zip_low(low, high, 16), b = (Raw)zip_high(low, high, 16);
  _mm512_storeu_si512(out, _mm512_permutex2var_epi64(a, _mm512_set_epi64(11, 10, 3, 2, 9, 8, 1, 0), b));
  _mm512_storeu_si512(out + 16, _mm512_permutex2var_epi64(a, _mm512_set_epi64(15, 14, 7, 6, 13, 12, 5, 4), b));
}
