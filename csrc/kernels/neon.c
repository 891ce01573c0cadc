/* The NEON kernel: 8 hands a vector. lanes/vector.h and lanes/ids.h say what each operation does. */
#include <arm_neon.h>

#include "kernels/kernel.h"

#define VECTOR_BYTES 16
#include "kernels/lanes/vector.h"

typedef uint8_t Table __attribute__((vector_size(16)));

INLINE V pick(V when, V a, V b) { return (V)vbslq_s16((uint16x8_t)when, (int16x8_t)a, (int16x8_t)b); }
INLINE V larger(V a, V b) { return (V)vmaxq_s16((int16x8_t)a, (int16x8_t)b); }
INLINE V smaller(V a, V b) { return (V)vminq_s16((int16x8_t)a, (int16x8_t)b); }
INLINE V smaller_unsigned(V a, V b) { return (V)vminq_u16((uint16x8_t)a, (uint16x8_t)b); }
INLINE Words larger_words(Words a, Words b) { return (Words)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b); }
INLINE V where_positive(V test, V x) { return (test > 0) & x; }
#define HAS_QUICK_COUNT
INLINE V count(V set) { return (V)vpaddlq_u8(vcntq_u8((uint8x16_t)set)); }
INLINE V reversed(V set) { return shifted_down((V)vrev16q_u8(vrbitq_u8((uint8x16_t)set)), 3); }
INLINE Wide times_low_half(Wide x, uint32_t n) { return (Wide)vmull_n_u32(vmovn_u64((uint64x2_t)x), n); }
INLINE int count_zeros(const Bytes *x, int vectors) {
  Bytes zeros = {0};
  UNROLLED for (int i = 0; i < vectors; i++) zeros -= (Bytes)(x[i] == 0);
  return vaddlvq_u8((uint8x16_t)zeros);
}
INLINE bool any_set(V x) { return vmaxvq_u32((uint32x4_t)x) != 0; }
INLINE Bytes narrowed(const Words x[4]) {
  uint16x8_t front = vuzp1q_u16((uint16x8_t)x[0], (uint16x8_t)x[1]);
  uint16x8_t back = vuzp1q_u16((uint16x8_t)x[2], (uint16x8_t)x[3]);
  return (Bytes)vuzp1q_u8((uint8x16_t)front, (uint8x16_t)back);
}

INLINE Bytes lookup(Table t, Bytes i) { return (Bytes)vqtbl1q_u8((uint8x16_t)t, (uint8x16_t)(i & 15)); }
INLINE Bytes shuffle(Bytes x, Table order) { return (Bytes)vqtbl1q_u8((uint8x16_t)x, (uint8x16_t)order); }
INLINE Bytes larger_bytes(Bytes a, Bytes b) { return (Bytes)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b); }
INLINE Unsigned add_products(Unsigned sum, Bytes a, Bytes b) {
  uint8x16_t x = (uint8x16_t)a, y = (uint8x16_t)b;
  uint16x8_t firsts = vmlal_u8((uint16x8_t)sum, vget_low_u8(vuzp1q_u8(x, x)), vget_low_u8(vuzp1q_u8(y, y)));
  return (Unsigned)vmlal_u8(firsts, vget_low_u8(vuzp2q_u8(x, x)), vget_low_u8(vuzp2q_u8(y, y)));
}
INLINE Bytes mixed(Bytes x) { return x; }
typedef uint8x16_t Of8;
typedef uint16x8_t Of16;
typedef uint32x4_t Of32;
typedef uint64x2_t Of64;
#define zip_low(a, b, bits) ((Bytes)vzip1q_u##bits((Of##bits)(a), (Of##bits)(b)))
#define zip_high(a, b, bits) ((Bytes)vzip2q_u##bits((Of##bits)(a), (Of##bits)(b)))

INLINE Bytes load_blocks(const uint8_t *p, size_t stride) {
  (void)stride;
  return (Bytes)vld1q_u8(p);
}

INLINE Hand turn_masks(const uint64_t *masks) {
  int16x8x4_t suits = vld4q_s16((const int16_t *)masks);
  return (Hand){{(V)suits.val[0], (V)suits.val[1], (V)suits.val[2], (V)suits.val[3]}};
}

INLINE void store_scores(uint32_t *out, V low, V high) {
  vst1q_u32(out, (uint32x4_t)zip_low(low, high, 16));
  vst1q_u32(out + 4, (uint32x4_t)zip_high(low, high, 16));
}

#include "kernels/lanes/ids.h"

#define KERNEL rh_neon
#define KERNEL_NAME "neon"
#define KERNEL_NEEDS 0
#include "kernels/body.h"
