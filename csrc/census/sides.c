/* The six sides of a high hand, as diagrams: its cards of a kind, its straights, and the flushes of each suit. Every
 * leaf is the evaluator's score for some of the hand's cards. */
#include "census/diagrams.h"

/* A score's top bits. Short deck puts its flush where the full house is, and one suit never makes a full house. */
enum { STRAIGHT_UNDER_TRIPS = 3, STRAIGHT = 4, FLUSH = 5, SHORT_DECK_FLUSH = 6, STRAIGHT_FLUSH = 8 };
enum { TOP_RANK = RANK_COUNT - 1, NOTHING = 0 };

/* The ranks held at least once, twice, three and four times. */
typedef struct {
  unsigned at_least[4];
} Kinds;

typedef struct {
  Key key;
  Diagram diagram;
  bool known;
} Built;

static unsigned top(unsigned ranks, int n) {
  for (int spare = size_of(ranks) - n; spare > 0; spare--) ranks &= ranks - 1;
  return ranks;
}

/* Leaves out the cards that can never again play in a hand that is no straight or flush, so that more paths merge.
 * Ranks come from the aces down, so A-K-Q-J-9-8 becomes A-K-Q-J-9: whatever comes later, the eight will be no kicker.
 */
static Kinds trimmed(Kinds kinds) {
  unsigned four = top(kinds.at_least[3], 1), three = top(kinds.at_least[2], 1) | four;
  unsigned two = top(kinds.at_least[1], four ? 1 : 2) | three;
  int repeats = size_of(two) + !!three + !!four;
  return (Kinds){{top(kinds.at_least[0], repeats < 3 ? 5 - repeats : 2) | two, two, three, four}};
}

/* Cards picked for a hand, in suits that go round so that they make no flush. */
typedef struct {
  uint64_t cards;
  int count, room;
} Pick;

static void take(Pick *pick, unsigned rank_bit, int copies) {
  for (; rank_bit && copies && pick->count < pick->room; copies--) {
    pick->cards |= (uint64_t)rank_bit << 16 * (pick->count++ % 4);
  }
}

/* The best five are the highest group of some size, perhaps a pair, and the highest other ranks. */
static uint32_t kinds_score(const rh_hand_set *wanted, Kinds kinds) {
  uint32_t best = NOTHING;
  for (int copies = 1; copies <= 4 && kinds.at_least[copies - 1]; copies++) {
    unsigned group = top(kinds.at_least[copies - 1], 1);
    for (int pairs = 0; pairs <= (copies > 1); pairs++) {
      unsigned pair = top(kinds.at_least[1] & ~group, pairs), others = kinds.at_least[0] & ~group & ~pair;
      Pick pick = {.room = 5 - wanted->wilds};
      take(&pick, group, copies);
      take(&pick, pair, 2);
      for (; others; others ^= top(others, 1)) take(&pick, top(others, 1), 1);
      uint32_t score = rh_census_score(wanted, pick.cards);
      if (score > best) best = score;
    }
  }
  return best;
}

static bool can_take(const rh_hand_set *wanted, uint64_t among, int cards) {
  return size_of(wanted->held & among) <= cards && cards <= size_of(wanted->pool & among);
}

static Diagram kinds_from(Census *census, int rank, Kinds kinds) {
  const rh_hand_set *wanted = &census->wanted;
  const unsigned *held = kinds.at_least;
  if (size_of(held[0]) + size_of(held[1]) + size_of(held[2]) + size_of(held[3]) > wanted->naturals) return REJECT;
  Key key = {{held[0], held[1], held[2], held[3], (uint32_t)rank}}, children = {{0}};
  Built *built = record_of(&census->built, key);
  if (built->known) return built->diagram;

  for (int cards = 0; rank >= 0 && cards < CHILDREN; cards++) {
    if (!can_take(wanted, cards_of(rank, SUIT_SETS - 1), cards)) continue;
    Kinds more = kinds;
    for (int copy = 0; copy < cards; copy++) more.at_least[copy] |= 1u << rank;
    children.word[cards] = kinds_from(census, rank - 1, cards ? trimmed(more) : kinds);
  }
  Diagram diagram = rank < 0 ? rh_diagram_leaf(census, kinds_score(wanted, kinds)) : rh_diagram_node(census, children);
  *(Built *)record_of(&census->built, key) = (Built){key, diagram, true};
  return diagram;
}

/* A set of ranks, read as a mask, is those cards in clubs. So the evaluator finds a straight flush exactly when the
 * ranks make a straight, and only the strength needs changing. */
static uint32_t straight_score(const rh_hand_set *wanted, unsigned ranks) {
  uint32_t score = rh_census_score(wanted, ranks);
  uint32_t straight = wanted->ranking == RH_SHORT_DECK_TRIPS ? STRAIGHT_UNDER_TRIPS : STRAIGHT;
  return score >> STRENGTH_SHIFT == STRAIGHT_FLUSH ? score - ((STRAIGHT_FLUSH - straight) << STRENGTH_SHIFT) : NOTHING;
}

static uint32_t flush_score(const rh_hand_set *wanted, unsigned ranks) {
  uint32_t score = rh_census_score(wanted, ranks), strength = score >> STRENGTH_SHIFT;
  return strength == FLUSH || strength == SHORT_DECK_FLUSH || strength == STRAIGHT_FLUSH ? score : NOTHING;
}

/* The sides that ask only whether each rank is held: in any suit for straights, and in one for its flushes. */
static Diagram ranks_from(Census *census, int side, int rank, unsigned ranks) {
  const rh_hand_set *wanted = &census->wanted;
  if (size_of(ranks) > wanted->naturals) return REJECT;
  if (rank < 0) return rh_diagram_leaf(census, (side == STRAIGHTS ? straight_score : flush_score)(wanted, ranks));
  uint64_t among = cards_of(rank, side == STRAIGHTS ? SUIT_SETS - 1 : 1u << (side - FIRST_SUIT));
  Diagram without = wanted->held & among ? REJECT : ranks_from(census, side, rank - 1, ranks);
  Diagram with = wanted->pool & among ? ranks_from(census, side, rank - 1, ranks | 1u << rank) : REJECT;
  return rh_diagram_node(census, side == STRAIGHTS ? (Key){{without, with, with, with, with}} : (Key){{without, with}});
}

void rh_diagram_sides(Census *census, Diagram sides[SIDES]) {
  rh_table_open(&census->built, sizeof(Built), census);
  sides[KINDS] = kinds_from(census, TOP_RANK, (Kinds){{0}});
  for (int side = STRAIGHTS; side < SIDES; side++) sides[side] = ranks_from(census, side, TOP_RANK, 0);
}
