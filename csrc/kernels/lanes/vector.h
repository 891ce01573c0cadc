/* The vector types. Define VECTOR_BYTES first.
 *
 * A lane is 16 bits and belongs to one hand. Comparisons give -1 in a lane for true and 0 for false, so `x & when`
 * keeps x only where `when` holds, and `x - when` adds one there.
 *
 * Each instruction set then defines:
 *   pick(when, a, b)          a where `when` holds, else b
 *   larger, smaller           signed; smaller_unsigned
 *   where_positive(test, x)   for x >= 0: x where test > 0, zero where test == 0, and not above zero elsewhere
 *   count(set)                the number of bits; HAS_QUICK_COUNT says that this takes a step or two
 *   reversed(set)             the 13 ranks in the opposite order
 * and, to be a kernel:
 *   any_set(x)                whether any bit of any lane is set
 *   count_zeros(x, vectors)   how many bytes are zero in an array of up to 16 vectors
 *   times_low_half(x, n)      the 64-bit product of n and the low 32 bits of each 64
 *   larger_words(a, b)        for 32-bit numbers below 2^31
 *   narrowed(words)           four vectors of 32-bit numbers, from -128 to 127, as one of bytes
 *   turn_masks(masks)         the suits of LANES masks
 *   store_scores(out, low, high)   LANES scores from their two halves
 *   load_rows, load_places    a tile from ids, as in ids.h
 */
#ifndef RH_VECTOR_H
#define RH_VECTOR_H

#include <stdbool.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#define ROLLED _Pragma("GCC unroll 1")

enum { LANES = VECTOR_BYTES / 2 };

typedef int16_t V __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t Unsigned __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t Wide __attribute__((vector_size(VECTOR_BYTES < 8 ? 8 : VECTOR_BYTES)));
typedef uint32_t Words __attribute__((vector_size(VECTOR_BYTES < 4 ? 4 : VECTOR_BYTES), may_alias));
typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));

/* A vector in an aligned array of another type. */
typedef int16_t Stored __attribute__((vector_size(VECTOR_BYTES), may_alias));

/* The ranks held in each suit. */
typedef struct {
  V suit[4];
} Hand;

INLINE V all(uint64_t x) { return (V){0} + (int16_t)x; }

/* These wrap, where the signed operators would overflow. */
INLINE V shifted_up(V x, int by) { return (V)((Unsigned)x << by); }
INLINE V shifted_down(V x, int by) { return (V)((Unsigned)x >> by); }
INLINE V negated(V x) { return (V)(-(Unsigned)x); }

#endif
