/* Sets of ranks, and the parts of a score. Every function works on all lanes at once and never branches on a card.
 *
 * A set has a bit for each rank, so K-9-4 is 0b0100010000100, with the deuce on the right. A comparison gives -1 in the
 * lanes where it holds: `x & when` is x there and 0 elsewhere, and `x - when` adds one there. */

enum { RANKS = 0x1fff, ACE = 0x1000 };
enum { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, FIVE_OF_A_KIND };

typedef struct {
  V strength, major, minor;
} Score;

/* The ranks held at least once, twice, three and four times. */
typedef struct {
  V any, two, three, four;
} Groups;

INLINE V lowest(V set) { return set & negated(set); }
INLINE V without_lowest(V set) { return set & (set - 1); }
INLINE V without_lowest_if(V when, V set) { return set & (set + when); }
INLINE V several(V set) { return without_lowest(set) > 0; }
INLINE V has(V set, V ranks) { return (set & ranks) > 0; }
INLINE V within(V set, V outer) { return (set & ~outer) == 0; }

/* How many of four comparisons hold. */
INLINE V how_many(V a, V b, V c, V d) { return -(a + b + c + d); }

/* The lowest `n` of a set, for n up to `limit`. */
INLINE V lowest_few(V set, V n, int limit) {
  V rest = set;
  UNROLLED for (int16_t i = 0; i < limit; i++) rest = without_lowest_if(n > i, rest);
  return set ^ rest;
}

INLINE V first_few(V set, int16_t n) { return lowest_few(set, all(n), n); }

/* A set with its lowest gaps filled by wilds, `limit` of them at most. It may run past the highest rank. */
INLINE V filled(V set, V wilds, int limit) {
  UNROLLED for (int16_t i = 0; i < limit; i++) set |= (V)((Unsigned)set - (Unsigned)(wilds > i));
  return set;
}

INLINE V cards_in(Hand hand) {
  return count(hand.suit[0]) + count(hand.suit[1]) + count(hand.suit[2]) + count(hand.suit[3]);
}

INLINE Hand only(Hand hand, uint64_t cards) {
  UNROLLED for (int s = 0; s < 4; s++) hand.suit[s] &= all(cards >> 16 * s);
  return hand;
}

INLINE Groups groups_of(Hand hand) {
  V c = hand.suit[0], d = hand.suit[1], h = hand.suit[2], s = hand.suit[3];
  V across = (c | d) & (h | s), together = (c & d) | (h & s);
  return (Groups){(c | d) | (h | s), across | together, across & together, (c & d) & (h & s)};
}

/* The hand with its ranks renumbered so that the ace is 0 and the king 12. */
INLINE Hand aces_low(Hand hand) {
  UNROLLED for (int s = 0; s < 4; s++) hand.suit[s] = (shifted_up(hand.suit[s], 1) & RANKS) - (hand.suit[s] >= ACE);
  return hand;
}
