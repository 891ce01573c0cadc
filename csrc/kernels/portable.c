/* The kernel for any CPU: 8 hands a vector, in whatever instructions the compiler's baseline has.
 * lanes/vector.h says what each operation does. */
#include "kernels/kernel.h"

#define VECTOR_BYTES 16
#include "kernels/lanes/vector.h"
#include "kernels/lanes/plain.h"

INLINE V surplus(V set) {
  Unsigned x = (Unsigned)set;
  x -= x >> 1 & 0x5555;
  x = (x & 0x3333) + (x >> 2 & 0x3333);
  x = (x + (x >> 4)) & 0x0f0f;
  return (V)((x + (x >> 8)) & 0x1f) - 4;
}

INLINE V reversed(V set) {
  Unsigned x = (Unsigned)set;
  x = (x & 0x5555) << 1 | (x >> 1 & 0x5555);
  x = (x & 0x3333) << 2 | (x >> 2 & 0x3333);
  x = (x & 0x0f0f) << 4 | (x >> 4 & 0x0f0f);
  return (V)((x << 8 | x >> 8) >> 3);
}

INLINE Wide times_low_half(Wide x, uint32_t n) { return (x & 0xffffffff) * n; }

INLINE bool any_set(V x) {
  typedef uint64_t Halves __attribute__((vector_size(16)));
  return (((Halves)x)[0] | ((Halves)x)[1]) != 0;
}

/* Multiplying by 0x0101... adds up a word's eight bytes in the top one. Sixteen vectors bring that to 128 at most. */
INLINE int count_zeros(const Bytes *x, int vectors) {
  const uint64_t ones = UINT64_C(0x0101010101010101);
  Bytes zeros = {0};
  UNROLLED for (int i = 0; i < vectors; i++) zeros -= (Bytes)(x[i] == 0);
  return (int)((((Wide)zeros)[0] * ones >> 56) + (((Wide)zeros)[1] * ones >> 56));
}

INLINE Hand turn_masks(const uint64_t *masks) {
  Hand hand;
  UNROLLED for (int s = 0; s < 4; s++) {
    V suit = {0};
    UNROLLED for (int i = 0; i < LANES; i++) suit[i] = (int16_t)(masks[i] >> 16 * s);
    hand.suit[s] = suit;
  }
  return hand;
}

INLINE void store_scores(uint32_t *out, V low, V high) {
  for (int i = 0; i < LANES; i++) out[i] = (uint16_t)low[i] | (uint32_t)(uint16_t)high[i] << 16;
}

enum { ID_STEP = 2 * LANES };

/* As in lanes/ids.h, a row at a time. */
INLINE void hands_from_ids(const uint8_t *rows, size_t width, bool narrow, Hand hands[2], Bytes *largest) {
  (void)narrow;
  uint64_t masks[ID_STEP];
  uint8_t most = (*largest)[0];
  for (int row = 0; row < ID_STEP; row++, rows += width) {
    uint64_t mask = 0;
    for (size_t i = 0; i < width; i++) {
      uint8_t id = rows[i];
      mask ^= rh_bit(id & 63);
      most = id > most ? id : most;
    }
    masks[row] = mask & ~rh_bit(RH_PAD & 63);
  }
  (*largest)[0] = most;
  hands[0] = turn_masks(masks), hands[1] = turn_masks(masks + LANES);
}

INLINE void hands_from_places(const uint8_t *places, size_t stride, int cards, const uint8_t *deck, Hand hands[2]) {
  uint64_t masks[ID_STEP] = {0};
  for (int card = 0; card < cards; card++, places += stride) {
    for (int i = 0; i < ID_STEP; i++) masks[i] |= rh_bit(deck[places[i]]);
  }
  hands[0] = turn_masks(masks), hands[1] = turn_masks(masks + LANES);
}

#define KERNEL rh_portable
#define KERNEL_NAME "portable"
#define KERNEL_NEEDS 0
#include "kernels/body.h"
