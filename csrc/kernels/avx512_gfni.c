/* The AVX-512 kernel for CPUs that also have VBMI, BITALG and GFNI: Ice Lake, Zen 4 and later.
 *
 * It counts bits with one instruction, and does two other jobs by treating 64 bits as a matrix of 8 x 8. */
#include "kernels/lanes/wide.h"
#include "kernels/lanes/tile.h"

/* Within each 64 bits: bit j of byte i of the result is whether byte i of `a` and byte 7 - j of `b` have an odd number
 * of bits in common. */
INLINE Raw product(Raw a, Raw b) { return _mm512_gf2p8affine_epi64_epi8(a, b, 0); }

/* Byte i of this has just bit i, and byte i of the other just bit 7 - i. */
INLINE Raw rising_bits(void) { return _mm512_set1_epi64((int64_t)0x8040201008040201); }
INLINE Raw falling_bits(void) { return _mm512_set1_epi64(0x0102040810204080); }

#define HAS_QUICK_COUNT
INLINE V count(V set) { return (V)_mm512_popcnt_epi16((Raw)set); }

/* The product mirrors each byte. */
INLINE V reversed(V set) { return shifted_down(swap_bytes((Bytes)product((Raw)set, rising_bits())), 3); }

/* For each id, which byte of a mask holds its card, and which bit of that byte. Ids from 54 up are in no byte. */
#define BYTE_OF(id) ((id) < RH_CARDS ? 1 << ((id) % 4 * 2 + (id) / 32) : 0)
#define BIT_OF(id) (1 << (id) / 4 % 8)
#define FOUR(f, n) f(n), f(n + 1), f(n + 2), f(n + 3)
#define SIXTEEN(f, n) FOUR(f, n), FOUR(f, n + 4), FOUR(f, n + 8), FOUR(f, n + 12)
#define EVERY_BYTE(f) \
  (Bytes) { SIXTEEN(f, 0), SIXTEEN(f, 16), SIXTEEN(f, 32), SIXTEEN(f, 48) }
#define EIGHTH(n) ((n) / 8)
#define WITHIN_EIGHTH(n) ((n) % 8)

/* The masks of eight rows of up to eight ids.
 *
 * Take the hand 2c 4c 3d. The clubs are bits 0 and 2 of the mask's byte 0, and the diamond is bit 1 of its byte 2:
 *
 *   card                    2c  4c  3d
 *   which are in byte 0     1   1   0
 *   which are in byte 2     0   0   1
 *   which are bit 0         1   0   0
 *   which are bit 1         0   0   1
 *
 * Bit 0 of byte 0 is set because those two lines have a card in common, and bit 1 of byte 0 is not. So the mask is the
 * product of the lines for bytes and the lines for bits. A repeated card is in common twice, and cancels. */
INLINE Raw masks_of_rows(const uint8_t *rows, size_t width, Bytes *largest) {
  const uint64_t columns = UINT64_C(0x0101010101010101) * ((1u << width) - 1);
  const Bytes spread = EVERY_BYTE(EIGHTH) * (uint8_t)width + EVERY_BYTE(WITHIN_EIGHTH);
  Raw loaded = 8 * width + RH_OVERREAD >= VECTOR_BYTES ? _mm512_loadu_si512(rows)
                                                       : _mm512_maskz_loadu_epi8((1ull << 8 * width) - 1, rows);
  *largest = larger_bytes(*largest, (Bytes)loaded);
  Raw ids = _mm512_permutexvar_epi8((Raw)spread, loaded);
  Raw bytes = _mm512_maskz_permutexvar_epi8(columns, ids, (Raw)EVERY_BYTE(BYTE_OF));
  Raw bits = _mm512_permutexvar_epi8(ids, (Raw)EVERY_BYTE(BIT_OF));
  /* So far there is a byte for each card. A product with single bits turns them into the lines above. */
  return product(product(rising_bits(), bytes), product(falling_bits(), bits));
}

INLINE Bytes load_narrow_rows(const uint8_t *rows, size_t width, rh_tile *tile) {
  Bytes largest = {0};
  for (int at = 0; at < RH_TILE; at += LANES, rows += LANES * width) {
    prefetch(rows, width);
    Raw masks[4];
    UNROLLED for (int i = 0; i < 4; i++) masks[i] = masks_of_rows(rows + 8 * i * width, width, &largest);
    set_hand(tile, at, turn_vectors(masks));
  }
  return largest;
}

#define HAS_NARROW_IDS
#include "kernels/lanes/ids.h"

#define KERNEL rh_avx512_gfni
#define KERNEL_NAME "avx512-gfni"
#define KERNEL_NEEDS RH_AVX2 | RH_AVX512 | RH_BIT_MATRICES
#include "kernels/body.h"
