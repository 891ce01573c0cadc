/* Hands that must use two own cards and three of up to five shared ones, without trying the combinations.
 *
 * A wild is never worse than the natural card whose place it takes, so as many play as can. Each case below may assume
 * that no better hand can be made, for then that one is picked.
 *
 * Kc Kd 9h 2s on a board of 9c 4d 4h Js 7c goes like this:
 *
 *   playable_ranks   own K 9 2, with the pair K; shared J 9 7 4, with the pair 4; 9 is matched, being on both sides
 *   fits_of          no quads, full house or trips; K and 9 can each stand beside the fours, so K 9 4 make two pair
 *   first            the best of those is K
 *   second_pair      kings in hand leave no own place for the nine, so they go with the pair on the board: 4
 *   kickers_of       the kings fill both own places and the fours two of the three shared, which leaves J
 */

/* One side's natural cards, and how many of them must play. */
typedef struct {
  Hand cards;
  V used;
} Side;

INLINE Side side_of(Hand hand, int16_t places, bool wild, uint64_t wild_cards) {
  if (!wild) return (Side){hand, all(places)};
  V wilds = cards_in(only(hand, wild_cards));
  return (Side){only(hand, ~wild_cards), larger(places - wilds, all(0))};
}

/* The top cards of the straights of which a set holds at least `n` ranks, for n up to three. */
INLINE V straights_with(V ranks, V n, rh_ranking ranking) {
  return pick(n > 1, wild_straights(ranks, 5 - n, ranking), straights_touching(ranks, ranking) | (n == 0));
}

/* Each side must have its share of a straight's ranks, and the two together must have enough different ones. */
INLINE V omaha_straights(V own, V own_used, V shared, V shared_used, bool wild, rh_ranking ranking) {
  V wilds = 5 - own_used - shared_used;
  V both = wild ? wild_straights(own | shared, wilds, ranking) : straights(own | shared, ranking);
  return both & straights_with(own, own_used, ranking) & straights_with(shared, shared_used, ranking);
}

/* The straight flushes and the flush that the ranks of one suit make. */
INLINE Suited omaha_suit(V own, V own_used, V shared, V shared_used, bool wild, rh_ranking ranking) {
  V flush = lowest_few(reversed(own), own_used, 2) | lowest_few(reversed(shared), shared_used, 3);
  if (wild) flush = filled(flush, 5 - own_used - shared_used, 2);
  return (Suited){omaha_straights(own, own_used, shared, shared_used, wild, ranking), flush & (count(flush) == 5)};
}

INLINE Suited omaha_suits(Side own, Side shared, bool wild, rh_ranking ranking) {
  Suited best = {0};
  V mine = all(0), board = all(0); /* without wilds, the one suit that the shared cards may have three of */
  UNROLLED for (int s = 0; s < 4; s++) {
    if (wild) {
      Suited suit = omaha_suit(own.cards.suit[s], own.used, shared.cards.suit[s], shared.used, true, ranking);
      best = (Suited){best.runs | suit.runs, better_reversed(best.flush, suit.flush)};
    } else {
      V three = several(without_lowest(shared.cards.suit[s]));
      mine |= own.cards.suit[s] & three, board |= shared.cards.suit[s] & three;
    }
  }
  return wild ? best : omaha_suit(mine, own.used, board, shared.used, false, ranking);
}

/* The ranks of which a side has one, two or three cards, and places enough to play so many. From here to omaha_high,
 * sets are reversed: the lowest bit is the best rank. */
typedef struct {
  V own, own_pairs;
  V shared, shared_pairs, shared_trips;
  V matched; /* on both sides */
} Playable;

INLINE Playable playable_ranks(Groups own, V own_used, Groups shared, V shared_used) {
  Playable p;
  p.own = reversed(own.any) & (own_used > 0);
  p.own_pairs = reversed(own.two) & (own_used > 1);
  p.shared = reversed(shared.any) & (shared_used > 0);
  p.shared_pairs = reversed(shared.two) & (shared_used > 1);
  p.shared_trips = reversed(shared.three) & (shared_used > 2);
  p.matched = p.own & p.shared;
  return p;
}

/* The ranks that make each holding with natural cards. These are all the ways, as own cards + shared cards:
 *
 *   quads        KK + KK     K + KKK
 *   full house   KK + K44    K4 + KK4    44 + KKK
 *   trips        KK + K      K + KK      + KKK
 *   two pair     KK + 44     K + K44     K4 + K4
 *   pair         KK +        K + K       + KK
 */
typedef struct {
  V quads, houses, trips, two_pairs, pairs; /* `houses` has the rank of the three, and `two_pairs` both ranks */
  V trips_from_own_pair, trips_from_shared_pair;
  V beside_shared_pair; /* pairs that leave two shared places free */
  V beside_match;       /* matched ranks, where each side has places for two of them */
} Fits;

INLINE Fits fits_of(Playable p, V own_used, V shared_used, V wilds) {
  V has_own_pair = p.own_pairs > 0, has_shared_pair = p.shared_pairs > 0, two_matched = several(p.matched);
  Fits f;
  f.quads = (p.own_pairs & p.shared_pairs) | (p.own & p.shared_trips);

  f.trips_from_own_pair = p.own_pairs & p.shared;
  f.trips_from_shared_pair = p.own & p.shared_pairs;
  f.trips = f.trips_from_own_pair | f.trips_from_shared_pair | p.shared_trips;
  f.houses = (f.trips_from_own_pair & has_shared_pair) | (f.trips_from_shared_pair & two_matched) |
             (p.shared_trips & has_own_pair);
  f.houses &= wilds == 0;

  f.pairs = p.own_pairs | p.matched | p.shared_pairs;
  f.beside_shared_pair = p.own_pairs | (p.matched & (shared_used > 2));
  f.beside_match = p.matched & (own_used > 1) & (shared_used > 1);
  f.two_pairs = (f.beside_shared_pair & has_shared_pair) | (p.shared_pairs & (f.beside_shared_pair > 0)) |
                (f.beside_match & two_matched);
  return f;
}

/* The best holding of cards of a kind. Wilds join it, so that two pair and a wild are a full house. */
INLINE Kinds omaha_kinds(Playable p, Fits f, V wilds, bool wild) {
  V ranks = pick(f.two_pairs > 0, f.two_pairs, f.pairs);
  ranks = pick(f.trips > 0, f.trips, ranks);
  ranks = pick(f.houses > 0, f.houses, ranks);
  ranks = pick(f.quads > 0, f.quads, ranks);
  V singles = p.own | p.shared, size = wilds + how_many(singles > 0, f.pairs > 0, f.trips > 0, f.quads > 0);
  /* With no pair, wilds join the best single card; five wilds are aces, which is bit 0 here. */
  if (wild) ranks = pick(ranks > 0, ranks, (singles - (wilds == 5)) & (wilds > 0));
  V only_two_pair = (f.two_pairs > 0) & (f.trips == 0);
  return (Kinds){size, ranks, .two_pair = only_two_pair & (wilds == 0),
                 .house = (f.houses > 0) | (only_two_pair & (wilds > 0))};
}

/* The best pair that can play beside a pair of `first`. */
INLINE V second_pair(Playable p, Fits f, V first) {
  V shared_pairs = p.shared_pairs & has(f.beside_shared_pair, first);
  V matches = f.beside_match & has(f.beside_match, first);
  return lowest(pick(has(p.shared_pairs, first), f.beside_shared_pair, shared_pairs | matches) & ~first);
}

/* The best pair that can play beside three natural cards of `first`: see the full houses in the table above. */
INLINE V pair_of_house(Playable p, Fits f, V first) {
  V pairs = pick(has(f.trips_from_shared_pair, first), p.matched ^ first, p.own_pairs);
  return lowest(pick(has(f.trips_from_own_pair, first), p.shared_pairs, pairs));
}

/* The kickers fill what is left of each side's places, once the ranks `first` and `second` have taken their cards. Each
 * `has` that holds is -1, and so takes one place. */
INLINE V kickers_of(Playable p, V own_used, V shared_used, V first, V second) {
  V own_left = own_used + has(p.own, first) + has(p.own_pairs, first);
  own_left += has(p.own, second) + has(p.own_pairs, second);
  V shared_left = shared_used + has(p.shared, first) + has(p.shared_pairs, first) + has(p.shared_trips, first);
  shared_left += has(p.shared, second) + has(p.shared_pairs, second);
  V others = ~(first | second);
  return lowest_few(p.own & others, own_left, 2) | lowest_few(p.shared & others, shared_left, 3);
}

/* The best of what the two sides can make. */
INLINE Score best_omaha(Playable playable, Side own, Side shared, V runs, Suited suited, bool wild,
                        rh_ranking ranking) {
  V wilds = 5 - own.used - shared.used;
  Fits fits = fits_of(playable, own.used, shared.used, wilds);
  Kinds kinds = omaha_kinds(playable, fits, wilds, wild);

  V strength = strength_of_kind(kinds.size, kinds.two_pair, kinds.house, ranking);
  strength = with_runs_and_flush(strength, runs, suited, ranking);
  V is_flush = strength == flush_strength(ranking), is_house = strength == house_strength(ranking);
  V any_straight = (strength == straight_strength(ranking)) | (strength == STRAIGHT_FLUSH);

  V run_tops = reversed(pick(suited.runs > 0, suited.runs, runs));
  V first = lowest(pick(any_straight, run_tops, kinds.ranks & ~is_flush));
  V next_pair = second_pair(playable, fits, first), second = next_pair & (strength == TWO_PAIR);
  V full_of = pick(wilds > 0, next_pair, pair_of_house(playable, fits, first));
  V kickers = kickers_of(playable, own.used, shared.used, first, second);
  V minor = pick(is_flush, suited.flush, pick(is_house, full_of, kickers & ~any_straight));
  return (Score){strength, reversed(first | second), reversed(minor)};
}

INLINE Score omaha_high(Side own, Side shared, bool wild, rh_ranking ranking) {
  Groups own_groups = groups_of(own.cards), shared_groups = groups_of(shared.cards);
  Suited suited = omaha_suits(own, shared, wild, ranking);
  V runs = omaha_straights(own_groups.any, own.used, shared_groups.any, shared.used, wild, ranking);
  return best_omaha(playable_ranks(own_groups, own.used, shared_groups, shared.used), own, shared, runs, suited, wild,
                    ranking);
}

/* The same where a side may hold the bug, which its `used` does not count as a wild: see bug.h. Hands that may play
 * five natural aces, or two wilds beside the bug, are `doubtful`, and must try every choice. */
INLINE Score omaha_with_bug(Side own, V own_bug, Side shared, V shared_bug, rh_ranking ranking, V *doubtful) {
  Side own_run = {own.cards, larger(own.used + own_bug, all(0))};
  Side shared_run = {shared.cards, larger(shared.used + shared_bug, all(0))};
  Groups mine = groups_of(own.cards), board = groups_of(shared.cards);
  Suited suited = omaha_suits(own_run, shared_run, true, ranking);
  V runs = omaha_straights(mine.any, own_run.used, board.any, shared_run.used, true, ranking);
  Playable playable = playable_ranks(with_ace(mine, own_bug), own.used, with_ace(board, shared_bug), shared.used);
  *doubtful = (own_bug | shared_bug) & ((own.used + shared.used < 4) | has(playable.own_pairs, playable.shared_trips));
  return best_omaha(playable, own, shared, runs, suited, true, ranking);
}

/* A badugi has a card of each suit at most, so it is enough to say which suits come from the player: one or two of
 * them. Those that it leaves out make up the five. */
INLINE Score omaha_badugi(Hand own, Hand shared, rh_ranking ranking) {
  static const uint8_t own_suits[] = {1, 2, 4, 8, 1 | 2, 1 | 4, 1 | 8, 2 | 4, 2 | 8, 4 | 8};
  if (ranking == RH_BADUGI) own = aces_low(own), shared = aces_low(shared);
  Score best = {0};
  for (size_t way = 0; way < sizeof own_suits; way++) {
    Hand hand;
    UNROLLED for (int s = 0; s < 4; s++) hand.suit[s] = own_suits[way] >> s & 1 ? own.suit[s] : shared.suit[s];
    Score score = badugi(hand, RH_BADUGI_ACES_HIGH); /* which takes the ranks as they are numbered */
    V is_better = (score.strength > best.strength) | ((score.strength == best.strength) & (score.minor > best.minor));
    best.strength = larger(best.strength, score.strength), best.minor = pick(is_better, score.minor, best.minor);
  }
  return best;
}

/* The lowest five different ranks that can play; fewer if there are not five.
 *
 * A rank that the player lacks needs a shared place or a wild, so only the lowest few of those can play; likewise those
 * that the board lacks; and one that neither has needs a wild. A-2-3-4 on a board of 5-6-7 has places for just the ace
 * and the deuce of its own, and ends as 7-6-5-2-A. */
INLINE V omaha_lowest(Side own, Side shared) {
  V mine = groups_of(own.cards).any, board = groups_of(shared.cards).any;
  V ranks = mine | board | lowest_few(~(mine | board) & RANKS, 5 - own.used - shared.used, 5);
  V not_own = lowest_few(ranks & ~mine, 5 - own.used, 5), not_shared = lowest_few(ranks & ~board, 5 - shared.used, 5);
  return first_few((mine | not_own) & (board | not_shared), 5);
}

/* The next lowest five after `five`, which is the lowest and a straight; all ones if there is none.
 *
 * It trades just one rank for a higher one. The three limits are those of `omaha_lowest`. Where one is reached, a rank
 * that counts against it can come in only for another that does. With 4-5 in hand and A-2-3-6 on the board, the six
 * needs a shared place, so it cannot replace the five or the four. It replaces the three: 6-5-4-2-A. */
INLINE V omaha_next_lowest(Side own, Side shared, V five) {
  V not_own = ~groups_of(own.cards).any, not_shared = ~groups_of(shared.cards).any, neither = not_own & not_shared;
  V full[3] = {not_own & (count(five & not_own) == 5 - own.used),
               not_shared & (count(five & not_shared) == 5 - shared.used),
               neither & (count(five & neither) == 5 - own.used - shared.used)};
  V leaving = lowest(five), higher = negated(leaving) & ~five & RANKS, best = all(0xffff);
  UNROLLED for (int i = 0; i < 5; i++, leaving = shifted_up(leaving, 1)) {
    V may_come = higher;
    UNROLLED for (int limit = 0; limit < 3; limit++) may_come &= ~full[limit] | has(full[limit], leaving);
    best = smaller_unsigned(best, (five ^ leaving) | lowest(may_come) | (may_come == 0));
  }
  return best;
}

/* A low, not yet flipped. `doubtful` marks the hands that may have to play a pair, or a straight or a flush that counts
 * against them: those few must try every choice. */
INLINE Score omaha_low(Side own, Side shared, rh_ranking ranking, V *doubtful) {
  if (ranking != RH_DEUCE_TO_SEVEN) own.cards = aces_low(own.cards), shared.cards = aces_low(shared.cards);
  *doubtful = all(0);
  V five = omaha_lowest(own, shared);
  if (ranking == RH_EIGHT_OR_BETTER) return eight_or_better(five);
  if (ranking != RH_ACE_TO_FIVE) {
    five = pick(is_run(five), omaha_next_lowest(own, shared, five), five);
    V one_suit = all(0), no_wilds = own.used + shared.used == 5;
    UNROLLED for (int s = 0; s < 4; s++) one_suit |= within(five, own.cards.suit[s] | shared.cards.suit[s]);
    *doubtful = is_run(five) | (one_suit & no_wilds);
  }
  *doubtful |= count(five) != 5;
  return (Score){all(HIGH_CARD), all(0), five};
}
