/* One seat's scores in a tile of deals. python/rankhands/_showdown/judging.py is the same thing for one deal, and the
 * tests hold the two together. */

typedef uint32_t Scores[RH_TILE];

static void gather(const rh_workspace *work, uint64_t known, uint64_t piles, rh_tile *out) {
  Hand same = {{all(known), all(known >> 16), all(known >> 32), all(known >> 48)}};
  for (int at = 0; at < RH_TILE; at += LANES) {
    Hand hand = same;
    for (uint64_t rest = piles; rest; rest &= rest - 1) {
      hand = joined(hand, hand_at(&work->pile[__builtin_ctzll(rest)], at));
    }
    set_hand(out, at, hand);
  }
}

static void count_cards(const rh_tile *tile, uint64_t cards, int16_t *counts) {
  for (int at = 0; at < RH_TILE; at += LANES) *(Stored *)&counts[at] = cards_in(only(hand_at(tile, at), cards));
}

/* How a tile's hands are ranked. With `blanks`, nothing is wild and a joker is no card at all. Only the first
 * `hands` matter. */
typedef struct {
  rh_ranking ranking;
  uint64_t wild;
  bool blanks;
  int hands;
} Terms;

static void score_tile(const rh_tile *tile, int size, Terms terms, Scores out) {
  if (!terms.blanks || !(terms.wild & RH_JOKERS)) {
    uint64_t wild = terms.blanks ? 0 : terms.wild;
    if (terms.hands == RH_TILE) rank(tile, terms.ranking, wild, size, out);
    if (terms.hands < RH_TILE) rank_first(tile, terms.hands, terms.ranking, wild, out);
    return;
  }
  rh_tile naturals;
  for (int at = 0; at < RH_TILE; at += LANES) set_hand(&naturals, at, only(hand_at(tile, at), RH_FULL_DECK));
  rank(&naturals, terms.ranking, 0, 0, out);
  if (terms.ranking == RH_HIGH || terms.ranking == RH_SHORT_DECK) return;
  _Alignas(64) int16_t cards[RH_TILE];
  count_cards(&naturals, RH_FULL_DECK, cards);
  for (int i = 0; i < RH_TILE; i++) out[i] = cards[i] < (size < 5 ? size : 5) ? 0 : out[i];
}

/* Takes one card out of each hand. */
INLINE Hand take_card(Hand *hand) {
  Hand card;
  V wanted = all(0xffff);
  UNROLLED for (int s = 0; s < 4; s++) {
    card.suit[s] = lowest(hand->suit[s]) & wanted;
    wanted &= hand->suit[s] == 0, hand->suit[s] ^= card.suit[s];
  }
  return card;
}

/* Adds to `chosen` each choice of `from_own` own cards and then `from_shared` shared ones, and keeps the best score.
 * The tiles of cards to choose from are used up. */
static void try_choices(const rh_tile *chosen, rh_tile *own, int own_size, int from_own, const rh_tile *shared,
                        int shared_size, int from_shared, int size, Terms terms, Scores best) {
  if (!from_own && from_shared) {
    rh_tile rest;
    for (int at = 0; at < terms.hands; at += LANES) set_hand(&rest, at, hand_at(shared, at));
    try_choices(chosen, &rest, shared_size, from_shared, NULL, 0, 0, size, terms, best);
    return;
  }
  if (!from_own) {
    _Alignas(64) Scores scores;
    score_tile(chosen, size, terms, scores);
    for (int i = 0; i < terms.hands; i++) best[i] = scores[i] > best[i] ? scores[i] : best[i];
    return;
  }
  while (own_size-- >= from_own) {
    rh_tile more, rest;
    for (int at = 0; at < terms.hands; at += LANES) {
      Hand left = hand_at(own, at);
      set_hand(&more, at, joined(hand_at(chosen, at), take_card(&left)));
      set_hand(own, at, left), set_hand(&rest, at, left);
    }
    try_choices(&more, &rest, own_size, from_own - 1, shared, shared_size, from_shared, size, terms, best);
  }
}

static void try_every_choice(const rh_game *game, const rh_seat *seat, rh_tile *own, const rh_tile *shared, Terms terms,
                             Scores out) {
  static const rh_tile nothing;
  for (int i = 0; i < terms.hands; i++) out[i] = 0;
  try_choices(&nothing, own, seat->own.size, game->from_own, shared, seat->shared.size, game->from_shared,
              game->from_own + game->from_shared, terms, out);
}

INLINE void rank_omaha_high(const rh_tile *own, const rh_tile *shared, bool short_deck, bool wild, uint64_t wild_cards,
                            Scores out) {
  for (int at = 0; at < RH_TILE; at += LANES) {
    Side mine = side_of(hand_at(own, at), 2, wild, wild_cards),
         board = side_of(hand_at(shared, at), 3, wild, wild_cards);
    put_scores(out + at, omaha_high(mine, board, wild, short_deck));
  }
}

/* Moves the doubtful hands to the front of the tiles, and returns how many; `places` says where each came from. */
static int rank_omaha_low(rh_tile *own, rh_tile *shared, rh_ranking ranking, uint64_t wild, Scores out,
                          uint16_t *places) {
  int moved = 0;
  for (int at = 0; at < RH_TILE; at += LANES) {
    Side mine = side_of(hand_at(own, at), 2, wild, wild), board = side_of(hand_at(shared, at), 3, wild, wild);
    V doubtful;
    put_scores(out + at, flipped(omaha_low(mine, board, ranking, &doubtful)));
    if (!any_set(doubtful)) continue;
    for (int i = 0; i < LANES; i++) places[moved] = (uint16_t)(at + i), moved -= doubtful[i];
  }
  for (int i = 0; i < moved; i++) {
    for (int s = 0; s < 4; s++)
      own->suit[s][i] = own->suit[s][places[i]], shared->suit[s][i] = shared->suit[s][places[i]];
  }
  return moved;
}

static void score_omaha(const rh_game *game, const rh_seat *seat, rh_tile *own, rh_tile *shared, Terms terms,
                        Scores out) {
  uint64_t wild = terms.blanks ? 0 : terms.wild;
  if (terms.ranking == RH_HIGH) {
    wild ? rank_omaha_high(own, shared, false, true, wild, out) : rank_omaha_high(own, shared, false, false, 0, out);
  } else if (terms.ranking == RH_SHORT_DECK) {
    wild ? rank_omaha_high(own, shared, true, true, wild, out) : rank_omaha_high(own, shared, true, false, 0, out);
  } else {
    uint16_t places[RH_TILE];
    _Alignas(64) Scores tried;
    terms.hands = rank_omaha_low(own, shared, terms.ranking, wild, out, places);
    if (terms.hands) try_every_choice(game, seat, own, shared, terms, tried);
    for (int i = 0; i < terms.hands; i++) out[places[i]] = tried[i];
  }
}

static void score_hands(const rh_workspace *work, const rh_seat *seat, Terms terms, Scores out) {
  const rh_game *game = work->game;
  rh_tile own, shared;
  if (!game->from_own && !game->from_shared) {
    gather(work, seat->own.known | seat->shared.known, seat->own.piles | seat->shared.piles, &own);
    score_tile(&own, seat->own.size + seat->shared.size, terms, out);
    return;
  }
  gather(work, seat->own.known, seat->own.piles, &own);
  gather(work, seat->shared.known, seat->shared.piles, &shared);
  bool blank_jokers = terms.blanks && terms.wild & RH_JOKERS;
  bool omaha = game->from_own == 2 && game->from_shared == 3 && seat->shared.size <= 5;
  if (omaha && !blank_jokers && terms.ranking != RH_BADUGI) {
    score_omaha(game, seat, &own, &shared, terms, out);
  } else {
    try_every_choice(game, seat, &own, &shared, terms, out);
  }
}

/* The score is the winning card's rank as a bit, so that the better card is the greater; 0 if there is none. */
static void score_down_cards(const rh_workspace *work, const rh_seat *seat, rh_part part, Scores out) {
  rh_tile down;
  gather(work, seat->down.known, seat->down.piles, &down);
  for (int at = 0; at < RH_TILE; at += LANES) {
    Hand cards = only(hand_at(&down, at), part.cards);
    V best_first = part.lowest ? groups_of(aces_low(cards)).any : reversed(groups_of(cards).any);
    store_scores(out + at, reversed(lowest(best_first)), all(0));
  }
}

/* Fills in a row of scores for each part, and under harem a third: the natural score of a harem, or 0. */
static void score_seat(const rh_workspace *work, const rh_seat *seat, Scores scores[3]) {
  const rh_game *game = work->game;
  _Alignas(64) int16_t queens[RH_TILE];
  if (game->queens) {
    rh_tile usable;
    gather(work, seat->own.known | seat->shared.known, seat->own.piles | seat->shared.piles, &usable);
    count_cards(&usable, game->queens, queens);
  }
  for (int p = 0; p < game->parts; p++) {
    rh_part part = game->part[p];
    if (part.cards) {
      score_down_cards(work, seat, part, scores[p]);
      continue;
    }
    score_hands(work, seat, (Terms){part.ranking, game->wild, false, RH_TILE}, scores[p]);
    if (!game->queens) continue;
    _Alignas(64) Scores natural;
    score_hands(work, seat, (Terms){part.ranking, game->wild, true, RH_TILE}, natural);
    for (int i = 0; i < RH_TILE; i++) {
      uint32_t tame = natural[i], wild = scores[p][i];
      scores[p][i] = queens[i] ? tame : wild;
    }
    int16_t harem_size = (int16_t)game->harem_size;
    for (int i = 0; i < RH_TILE && p == 0; i++) scores[2][i] = natural[i] & -(uint32_t)(queens[i] >= harem_size);
  }
}
