/* The kernel for any CPU: 8 hands a vector, in whatever instructions the compiler's baseline has.
 * lanes/vector.h says what each operation does. */
#include "kernels/kernel.h"

#define VECTOR_BYTES 16
#include "kernels/lanes/vector.h"
#include "kernels/lanes/plain.h"

INLINE V count(V set) {
  Unsigned x = (Unsigned)set;
  x -= x >> 1 & 0x5555;
  x = (x & 0x3333) + (x >> 2 & 0x3333);
  x = (x + (x >> 4)) & 0x0f0f;
  return (V)((x + (x >> 8)) & 0x1f);
}

INLINE V reversed(V set) {
  Unsigned x = (Unsigned)set;
  x = (x & 0x5555) << 1 | (x >> 1 & 0x5555);
  x = (x & 0x3333) << 2 | (x >> 2 & 0x3333);
  x = (x & 0x0f0f) << 4 | (x >> 4 & 0x0f0f);
  return (V)((x << 8 | x >> 8) >> 3);
}

INLINE Words larger_words(Words a, Words b) {
  typedef int32_t Signed __attribute__((vector_size(VECTOR_BYTES)));
  return b ^ ((a ^ b) & (Words)((Signed)a > (Signed)b));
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

INLINE Bytes narrowed(const Words x[4]) {
  _Alignas(VECTOR_BYTES) uint32_t words[VECTOR_BYTES];
  _Alignas(VECTOR_BYTES) uint8_t bytes[VECTOR_BYTES];
  UNROLLED for (int i = 0; i < 4; i++)((Words *)words)[i] = x[i];
  ROLLED for (int i = 0; i < VECTOR_BYTES; i++) bytes[i] = (uint8_t)words[i];
  return (Bytes) * (const Stored *)bytes;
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

#include "kernels/lanes/tile.h"

/* As in lanes/ids.h, a row at a time. */
INLINE Bytes load_rows(const uint8_t *rows, size_t width, bool narrow, rh_tile *tile) {
  (void)narrow;
  uint8_t largest = 0;
  for (int at = 0; at < RH_TILE; at += LANES) {
    prefetch(rows, width);
    uint64_t masks[LANES];
    for (int row = 0; row < LANES; row++, rows += width) {
      uint64_t mask = 0;
      for (size_t i = 0; i < width; i++) {
        uint8_t id = rows[i];
        mask ^= rh_bit(id & 63);
        largest = id > largest ? id : largest;
      }
      masks[row] = mask & ~rh_bit(RH_PAD & 63);
    }
    set_hand(tile, at, turn_masks(masks));
  }
  return (Bytes){largest};
}

INLINE void load_places(uint8_t columns[][RH_TILE], size_t cards, const uint8_t *deck, rh_tile *tile) {
  uint64_t bit_at[64];
  for (int place = 0; place < 64; place++) bit_at[place] = rh_bit(deck ? deck[place] & 63 : place);
  for (int at = 0; at < RH_TILE; at += LANES) {
    uint64_t masks[LANES] = {0};
    for (size_t card = 0; card < cards; card++) {
      for (int i = 0; i < LANES; i++) masks[i] |= bit_at[columns[card][at + i]];
    }
    set_hand(tile, at, turn_masks(masks));
  }
}

#define KERNEL rh_portable
#define KERNEL_NAME "portable"
#define KERNEL_NEEDS 0
#include "kernels/body.h"
