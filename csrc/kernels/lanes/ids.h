/* Card ids to suits, for instruction sets that can shuffle bytes.
 *
 * A vector is a row of 16-byte blocks. These work within each block:
 *   lookup(table, i)                entry i % 16 of the table, for i below 128
 *   shuffle(x, order)               bytes of x in the given order
 *   zip_low(a, b, bits), zip_high   interleave the elements, `bits` wide, of the low or the high halves
 * and these on the whole vector:
 *   load_blocks(p, stride)          block k comes from p + k * stride
 *   mixed(x)                        gives each block eight bytes of the first half of x, and eight of the second
 *   larger_bytes(a, b)
 *   add_products(sum, a, b)         adds to a lane both products of its bytes: `a` is up to 128, and `b` up to 64
 */
#include "kernels/lanes/tile.h"

/* Eight ids of each hand of a vector, two to a lane. */
typedef struct {
  Bytes pair[4];
} Ids;

/* The first eight ids of LANES rows. `narrow` promises that two rows fit in a block. */
INLINE Ids turn_ids(const uint8_t *rows, size_t width, bool narrow) {
  const Table across = {0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7};
  const Table second = {0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255};
  Bytes two[4]; /* each block holds two rows */
  UNROLLED for (int i = 0; i < 4; i++, rows += 2 * width) {
    Bytes upper = load_blocks(rows, 8 * width);
    two[i] = narrow ? shuffle(upper, across + (second & (uint8_t)width))
                    : zip_low(upper, load_blocks(rows + width, 8 * width), 16);
  }
  Bytes front[2] = {zip_low(two[0], two[1], 32), zip_low(two[2], two[3], 32)};
  Bytes back[2] = {zip_high(two[0], two[1], 32), zip_high(two[2], two[3], 32)};
  return (Ids){{zip_low(front[0], front[1], 64), zip_high(front[0], front[1], 64), zip_low(back[0], back[1], 64),
                zip_high(back[0], back[1], 64)}};
}

/* The bits of ranks, added up over: every card; diamonds and spades; hearts and spades; spades.
 * The four suits follow from these, and this takes fewer steps a card than testing for each suit. */
typedef struct {
  Unsigned every, odd, upper, spades;
} Sums;

/* Adds two cards to each lane. A rank's bit is too large for a byte, but it is the product of two numbers that are not:
 * the queen's is 16 * 64. One bit of the suit keeps or zeroes each of them, and the four products go to the four sums.
 *
 *         factor   if odd   scale   if upper      every   odd    upper   spades
 *   Qd    16       16       64      0             1024    1024   0       0
 *   5h    8        0        1       1             8       0      8       0
 *
 * Padding adds no card. A repeat carries into the next rank, so the hand ends up with too few cards. */
INLINE void add_pair(Sums *sums, Bytes ids) {
  const Table factors = {1, 2, 4, 8, 16, 32, 1, 2, 4, 8, 16, 32, 64, 128};
  const Table scales = {1, 1, 1, 1, 1, 1, 64, 64, 64, 64, 64, 64, 64, 64};
  const Table is_odd = {0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255};
  const Table is_upper = {0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255};
  Bytes rank = (Bytes)(shifted_down((V)ids, 2) & 0x0f0f), factor = lookup(factors, rank), scale = lookup(scales, rank);
  Bytes if_odd = factor & lookup(is_odd, ids), if_upper = scale & lookup(is_upper, ids);
  sums->every = add_products(sums->every, factor, scale);
  sums->odd = add_products(sums->odd, if_odd, scale);
  sums->upper = add_products(sums->upper, factor, if_upper);
  sums->spades = add_products(sums->spades, if_odd, if_upper);
}

/* The sums of the first `cards` ids. An odd one out is paired with padding. */
INLINE Sums sums_of(const Ids *ids, size_t cards) {
  Sums sums = {0};
  UNROLLED for (size_t i = 0; i < 4; i++) {
    if (2 * i + 1 < cards) add_pair(&sums, ids->pair[i]);
    if (2 * i + 1 == cards) add_pair(&sums, (Bytes)((V)ids->pair[i] | all(RH_PAD << 8)));
  }
  return sums;
}

INLINE Hand with_sums(Hand hand, Sums sums) {
  Unsigned hearts = sums.upper - sums.spades;
  Unsigned suits[4] = {sums.every - sums.odd - hearts, sums.odd - sums.spades, hearts, sums.spades};
  UNROLLED for (int s = 0; s < 4; s++) hand.suit[s] = (V)((Unsigned)hand.suit[s] + suits[s]);
  return hand;
}

/* Loads a tile from rows of ids. `narrow` promises at most 8 columns, for which a layer may have a quicker way.
 * Returns the largest id in each byte of a vector; some bytes past the last row may count too. */
INLINE Bytes load_rows(const uint8_t *rows, size_t width, bool narrow, rh_tile *tile) {
#ifdef HAS_NARROW_IDS
  if (narrow) return load_narrow_rows(rows, width, tile);
#endif
  Bytes largest = {0};
  for (size_t first = 0; first < width; first += 8) {
    Ids ids[TILE_VECTORS];
    EACH_VECTOR(v) {
      Ids turned = turn_ids(rows + v * LANES * width + first, width, narrow);
      UNROLLED for (size_t i = 0; i < 4; i++) {
        if (narrow && 2 * i >= width) break;
        ids[v].pair[i] = turned.pair[i], largest = larger_bytes(largest, turned.pair[i]);
      }
    }
    /* This loop is the longer, so it spreads the prefetches more thinly. */
    EACH_VECTOR(v) {
      if (!first) prefetch(rows + v * LANES * width, width);
      Hand earlier = first ? hand_at(tile, v * LANES) : (Hand){0};
      set_hand(tile, v * LANES, with_sums(earlier, sums_of(&ids[v], width - first)));
    }
    if (narrow) break;
  }
  return largest;
}

/* The ids at some places in `deck`, a table of 64. Each sixteen of it is looked up as its difference from the last. */
INLINE Bytes ids_at(const uint8_t *deck, Bytes places) {
  typedef int8_t Signed __attribute__((vector_size(VECTOR_BYTES)));
  typedef uint8_t Sixteen __attribute__((vector_size(16), aligned(1), may_alias));
  const Sixteen *tables = (const Sixteen *)deck;
  Bytes ids = lookup(tables[0], places);
  UNROLLED for (int8_t i = 1; i < 4; i++) {
    ids ^= lookup(tables[i] ^ tables[i - 1], places) & (Bytes)((Signed)places > (int8_t)(16 * i - 1));
  }
  return ids;
}

/* The ids come mixed, so that zipping two columns leaves the deals in order. */
INLINE Bytes ids_in_column(const uint8_t *column, int at, const uint8_t *deck) {
  Bytes places = mixed(bytes_at(column, at));
  return deck ? ids_at(deck, places) : places;
}

/* Loads a tile from a column for each card, of its place in `deck`. With no `deck`, the places are ids. */
INLINE void load_places(uint8_t columns[][RH_TILE], size_t cards, const uint8_t *restrict deck, rh_tile *tile) {
  for (int at = 0; at < RH_TILE; at += 2 * LANES) {
    Sums sums[2] = {0};
    for (size_t card = 0; card < cards; card += 2) {
      Bytes one = ids_in_column(columns[card], at, deck);
      Bytes other = card + 1 < cards ? ids_in_column(columns[card + 1], at, deck) : (Bytes){0} + RH_PAD;
      add_pair(&sums[0], zip_low(one, other, 8)), add_pair(&sums[1], zip_high(one, other, 8));
    }
    set_hand(tile, at, with_sums((Hand){0}, sums[0])), set_hand(tile, at + LANES, with_sums((Hand){0}, sums[1]));
  }
}
