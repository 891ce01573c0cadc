/* The census of the high rankings. A hand scores at most s if each of its six sides does, and exactly s if one of them
 * also reaches s. Scores are passed from the lowest up: at each, a search looks for one hand that has it, and at the
 * end of each category the hands that score no more are counted. */
#include "census/diagrams.h"

/* A set of hands is a Key of five diagrams, which must all accept: one for each suit, in order of their numbers since
 * the suits are otherwise alike, and one for how many cards each rank has. */
enum { BY_RANK = 4 };

typedef struct {
  Key key;
  uint32_t sizes; /* bit n: the set has no hand of n cards */
} OutOfReach;

static void order(uint32_t *low, uint32_t *high) {
  uint32_t a = *low, b = *high;
  *low = a < b ? a : b;
  *high = a < b ? b : a;
}

static Key with_suits_in_order(Key set) {
  uint32_t *suit = set.word;
  order(&suit[0], &suit[1]), order(&suit[2], &suit[3]);
  order(&suit[0], &suit[2]), order(&suit[1], &suit[3]);
  order(&suit[1], &suit[2]);
  return set;
}

static Key set_of(Census *census, const Diagram sides[SIDES]) {
  const Diagram *suit = &sides[FIRST_SUIT];
  Diagram by_rank = rh_diagram_both(census, sides[KINDS], sides[STRAIGHTS]);
  return with_suits_in_order((Key){{suit[0], suit[1], suit[2], suit[3], by_rank}});
}

/* Every size that a hand of the set has, and perhaps some that none has. Suits that take 1 to 3 cards each give 4 to
 * 12, of which those are kept that the diagram by rank allows. */
static uint32_t likely_sizes(const Census *census, Key set) {
  int least = 0, most = 0;
  for (int s = 0; s < 4; s++) {
    uint32_t sizes = node_at(census, set.word[s])->sizes;
    if (!sizes) return 0;
    least += __builtin_ctz(sizes);
    most += 31 - __builtin_clz(sizes);
  }
  return node_at(census, set.word[BY_RANK])->sizes & sizes_between(least, most);
}

/* Steps each diagram down one rank, for the hands that hold that rank in just these suits. For Ac Ah, the diagrams of
 * clubs and hearts go to child 1, the other suits to child 0, and the one by rank to child 2. */
static Key after(const Census *census, Key set, unsigned suits) {
  for (int s = 0; s < 4; s++) set.word[s] = node_at(census, set.word[s])->key.word[suits >> s & 1];
  set.word[BY_RANK] = node_at(census, set.word[BY_RANK])->key.word[size_of(suits)];
  return with_suits_in_order(set);
}

/* Whether the set has a hand of `size` cards: a depth-first search that remembers its dead ends. */
static bool has_hand(Census *census, Key set, int size) {
  if (size < 0 || !(likely_sizes(census, set) >> size & 1)) return false;
  if (set.word[BY_RANK] == ACCEPT) return true;
  uint32_t number = rh_table_find(&census->out_of_reach, set);
  if (((OutOfReach *)record_at(&census->out_of_reach, number))->sizes >> size & 1) return false;
  for (unsigned suits = 0; suits < SUIT_SETS; suits++) {
    if (has_hand(census, after(census, set, suits), size - size_of(suits))) return true;
  }
  ((OutOfReach *)record_at(&census->out_of_reach, number))->sizes |= UINT32_C(1) << size;
  return false;
}

static uint64_t count_hands(Census *census, Key set) {
  rh_census_start(census, &census->classes[0], set);
  for (int step = 0; step < RANK_COUNT; step++) {
    Table *before = &census->classes[step % 2], *dealt = &census->classes[(step + 1) % 2];
    rh_table_empty(dealt);
    for (size_t number = 0; number < before->count; number++) {
      const Class *from = record_at(before, number);
      for (unsigned suits = 0; suits < SUIT_SETS; suits++) {
        Key rest = after(census, from->key, suits);
        uint32_t wants = from->wants >> size_of(suits) & likely_sizes(census, rest);
        if (wants) rh_census_deal(dealt, rest, from, size_of(suits), wants);
      }
    }
  }
  const Table *last = &census->classes[RANK_COUNT % 2];
  return last->count ? ((const Class *)record_at(last, 0))->hands[0] : 0;
}

/* The hands that score no more than the sweep has passed, on every side. The side `chosen` is held to the diagram
 * `instead`: given the hands whose straights score exactly s, this is the hands whose best is that straight. With SIDES
 * for `chosen`, no side is. */
static Key passed_hands(Census *census, const Diagram scores[SIDES], int chosen, Diagram instead) {
  Diagram sides[SIDES];
  for (int side = 0; side < SIDES; side++) {
    sides[side] = side == chosen ? instead : rh_diagram_passed(census, scores[side]);
  }
  return set_of(census, sides);
}

/* Passes the next score, and says whether any hand has it. */
static bool pass(Census *census, const Diagram scores[SIDES], uint32_t score) {
  Diagram exactly[SIDES];
  for (int side = 0; side < SIDES; side++) exactly[side] = rh_diagram_pass(census, scores[side], score);
  for (int side = 0; side < SIDES; side++) {
    if (exactly[side] == REJECT) continue;
    if (has_hand(census, passed_hands(census, scores, side, exactly[side]), census->wanted.naturals)) return true;
  }
  return false;
}

static uint32_t next_score(const Census *census, const Diagram scores[SIDES]) {
  uint32_t next = NO_SCORE;
  for (int side = 0; side < SIDES; side++) {
    if (node_at(census, scores[side])->next < next) next = node_at(census, scores[side])->next;
  }
  return next;
}

void rh_census_high(Census *census) {
  Diagram scores[SIDES];
  rh_table_open(&census->out_of_reach, sizeof(OutOfReach), census);
  rh_diagrams_open(census);
  rh_diagram_sides(census, scores);

  uint64_t counted = 0;
  for (uint32_t strength = 0; strength < RH_STRENGTHS; strength++) {
    int found_before = census->tally->distinct;
    for (uint32_t score; (score = next_score(census, scores)) >> STRENGTH_SHIFT == strength;) {
      if (pass(census, scores, score)) rh_census_found(census->tally, score);
    }
    if (census->tally->distinct == found_before) continue;
    uint64_t so_far = count_hands(census, passed_hands(census, scores, SIDES, REJECT));
    census->tally->hands[strength] = so_far - counted;
    counted = so_far;
  }
}
