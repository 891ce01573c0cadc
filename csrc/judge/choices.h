/* The best hand in some cards, and in every choice from some picks: `Judge._candidates` in _showdown/strength.py. */

enum { HAND = 5 };

/* How many cards make a low in each lane: five, or as many as the shortest live hand has. */
typedef struct {
  _Alignas(64) int16_t cards[RH_TILE];
  bool is_ever_short;
} LowSize;

/* How hands are ranked. Only the first `lanes` matter, which is a whole number of vectors. */
typedef struct {
  rh_ranking ranking;
  const Wilds *wilds;
  const LowSize *low_size; /* NULL unless the ranking is a low */
  int lanes;
} Terms;

/* `size` cards are to be taken from these. */
typedef struct {
  Cards from;
  int size;
} Pick;

/* Every way to add the picks to the cards that are `given`. */
typedef struct {
  Cards given;
  int picks;
  Pick pick[RH_PICKS];
} Choices;

static const rh_tile NO_CARDS;

INLINE bool is_low(rh_ranking ranking) { return !rh_is_high(ranking); }

/* Whether a ranking says how a hand of under five cards compares with a longer one. */
INLINE bool compares_any_sizes(rh_ranking ranking) {
  return !is_low(ranking) || ranking == RH_EIGHT_OR_BETTER || rh_is_badugi(ranking);
}

INLINE V low_size_at(const Terms *terms, int at) { return *(const Stored *)&terms->low_size->cards[at]; }

/* Sets a vector's scores to 0, but in the lanes where `when` holds. */
INLINE void keep_scores_where(V when, uint32_t *scores) {
  _Alignas(64) uint32_t kept[LANES];
  store_scores(kept, when, when);
  for (int i = 0; i < LANES; i++) scores[i] &= kept[i];
}

static void keep_better(uint32_t *restrict best, const uint32_t *restrict scores, int lanes) {
  for (int at = 0; at < lanes; at += LANES) {
    for (int i = at; i < at + LANES; i++) best[i] = scores[i] > best[i] ? scores[i] : best[i];
  }
}

INLINE bool plays_bug(const Terms *terms) { return terms->wilds->has_bug && rh_is_high(terms->ranking); }

/* The evaluator's score for each lane's cards, or 0 where there are none. */
static void rank_cards(Cards cards, const Terms *terms, uint32_t *out) {
  const WildCards *wild = terms->wilds->has_wilds ? &terms->wilds->wild : NULL;
  /* The quicker rankings need one size of hand, or with wilds just a small one. */
  bool may_be_quick = terms->lanes == RH_TILE && cards.fewest > 0 && (wild || cards.fewest == cards.most);
  Size size = {cards.most, .is_sure = cards.fewest == cards.most};
  bool all_have_cards = plays_bug(terms)
                            ? rank_with_bug(cards.tile, terms->lanes, terms->ranking, &terms->wilds->wild, out)
                        : may_be_quick ? rank_all(cards.tile, terms->ranking, wild, size, out)
                                       : rank_first(cards.tile, terms->lanes, terms->ranking, wild, out);
  if (all_have_cards) return;
  for (int at = 0; at < terms->lanes; at += LANES) {
    keep_scores_where(groups_of(hand_at(cards.tile, at)).any != 0, out + at);
  }
}

/* A blank counts for nothing, and a low that it leaves short is no hand at all. */
static Cards without_blanks(Cards cards, const Terms *terms, rh_tile *room) {
  V any_empty = all(0);
  for (int at = 0; at < terms->lanes; at += LANES) {
    Hand hand = hand_at(cards.tile, at), rest = without(hand, hand_at(&terms->wilds->blanks, at));
    if (terms->low_size) rest = only_where(cards_in(rest) >= smaller(cards_in(hand), low_size_at(terms, at)), rest);
    set_hand(room, at, rest);
    any_empty |= groups_of(rest).any == 0;
  }
  return (Cards){room, any_set(any_empty) ? 0 : 1, cards.most};
}

typedef void Scorer(Cards cards, const Terms *terms, uint32_t *out);
static void try_every_choice(const Choices *choices, Scorer *scorer, const Terms *terms, uint32_t *best);

/* Where lows have under five cards, a longer hand plays its best cards of that many. Against `2c 3d 9h`, the hand
 * `Ac 4d 5h Kd` is A-4-5. */
static void shorten_lows(Cards cards, const Terms *terms, uint32_t *scores) {
  for (int16_t size = 0; size < HAND; size++) {
    rh_tile other_size;
    V any = all(0);
    for (int at = 0; at < terms->lanes; at += LANES) {
      Hand hand = hand_at(cards.tile, at);
      V differs = (low_size_at(terms, at) == size) & (cards_in(hand) != size);
      set_hand(&other_size, at, only_where(differs, hand));
      keep_scores_where(~differs, scores + at);
      any |= differs;
    }
    if (!any_set(any)) continue;
    Choices choices = {{&NO_CARDS, 0, 0}, 1, {{counted(&other_size, terms->lanes), size}}};
    try_every_choice(&choices, rank_cards, terms, scores);
  }
}

/* The score of the best hand in each lane's cards. */
static void score_cards(Cards cards, const Terms *terms, uint32_t *out) {
  rh_tile room;
  if (terms->wilds->has_blanks) cards = without_blanks(cards, terms, &room);
  rank_cards(cards, terms, out);
  if (!compares_any_sizes(terms->ranking) && terms->low_size->is_ever_short) shorten_lows(cards, terms, out);
}

/* Takes one card out of each hand that has any. */
INLINE Hand take_card(Hand *hand) {
  Hand card;
  V wanted = all(0xffff);
  UNROLLED for (int s = 0; s < 4; s++) {
    card.suit[s] = lowest(hand->suit[s]) & wanted;
    wanted &= hand->suit[s] == 0;
    hand->suit[s] ^= card.suit[s];
  }
  return card;
}

/* A search through some choices. All lanes take their first card together, then their second, and so on. */
typedef struct {
  const Choices *choices;
  Scorer *scorer;
  const Terms *terms;
  int picked;       /* the cards that all the picks take */
  bool may_run_out; /* whether a pick has more cards in some lanes than in others */
  uint32_t *best;
} Search;

static void try_choice(const Search *search, const rh_tile *chosen) {
  const Cards *given = &search->choices->given;
  Cards cards = {chosen, given->fewest + search->picked, given->most + search->picked};
  rh_tile complete;
  if (search->may_run_out) {
    for (int at = 0; at < search->terms->lanes; at += LANES) {
      Hand hand = hand_at(chosen, at);
      V picked = cards_in(without(hand, hand_at(given->tile, at)));
      set_hand(&complete, at, only_where(picked == (int16_t)search->picked, hand));
    }
    cards.tile = &complete, cards.fewest = 0;
  }
  _Alignas(64) rh_scores scores;
  search->scorer(cards, search->terms, scores);
  keep_better(search->best, scores, search->terms->lanes);
}

/* Adds to `chosen` each choice of what is left of one pick, and then of the picks from `next` on. */
static void choose(const Search *search, const rh_tile *chosen, Pick left, int next) {
  while (!left.size && next < search->choices->picks) left = search->choices->pick[next++];
  if (!left.size) {
    try_choice(search, chosen);
    return;
  }
  rh_tile more, rest;
  const rh_tile *from = left.from.tile;
  for (int held = left.from.most; held >= left.size; held--, from = &rest) {
    for (int at = 0; at < search->terms->lanes; at += LANES) {
      Hand hand = hand_at(from, at);
      set_hand(&more, at, joined(hand_at(chosen, at), take_card(&hand)));
      set_hand(&rest, at, hand);
    }
    choose(search, &more, (Pick){{&rest, 0, held - 1}, left.size - 1}, next);
  }
}

/* Raises `best` to the best score of any choice. A lane with too few cards for a pick has no choice. */
static void try_every_choice(const Choices *choices, Scorer *scorer, const Terms *terms, uint32_t *best) {
  Search search = {choices, scorer, terms, 0, false, best};
  for (const Pick *pick = choices->pick; pick < choices->pick + choices->picks; pick++) {
    search.picked += pick->size;
    search.may_run_out |= pick->from.fewest != pick->from.most;
  }
  choose(&search, choices->given.tile, (Pick){.size = 0}, 0);
}
