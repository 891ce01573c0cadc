/* The census of the lows and of badugi. Ranks are dealt from the lowest up, and hands that no later cards can tell
 * apart are merged. One sample hand stands for each class, and the evaluator scores it. */
#include "census/work.h"

enum { SETTLED = 1 << 30 };

static int rank_at(const rh_hand_set *wanted, int step) {
  bool aces_high = wanted->ranking == RH_DEUCE_TO_SEVEN || wanted->ranking == RH_BADUGI_ACES_HIGH;
  return aces_high ? step : (step + RANK_COUNT - 1) % RANK_COUNT;
}

/* A badugi keeps the ranks that it has, so what matters is which sets of suits can supply them. Ac Ad 2h makes
 * 2-A from clubs and hearts or from diamonds and hearts, so a later club or a later diamond can join it. */
static uint32_t badugi_suits(const rh_hand_set *wanted, uint64_t hand, uint32_t score) {
  uint32_t able = 0;
  for (unsigned suits = 1; suits < SUIT_SETS; suits++) {
    if (size_of(suits) != (int)(score >> STRENGTH_SHIFT)) continue;
    if (rh_census_score(wanted, hand & cards_of(0, suits) * ALL_RANKS) == score) able |= UINT32_C(1) << suits;
  }
  return able;
}

/* The best low always plays the lowest rank. So it can be forced into a flush only if that rank is held in one suit,
 * and only with other ranks that are held in that suit alone. This gives those ranks, with the suit in two bits
 * below them: for Ac 2c 3c 3d 5c, the ranks 5-2-A and clubs. */
static uint32_t flush_threat(const rh_hand_set *wanted, uint64_t hand, unsigned ranks) {
  if (wanted->wilds || wanted->ranking == RH_ACE_TO_FIVE || wanted->ranking == RH_EIGHT_OR_BETTER) return 0;
  unsigned first = 1u << rank_at(wanted, 0), lowest = ranks & first ? first : ranks & -ranks;
  for (int s = 0; s < 4; s++) {
    unsigned alone = ranks_in(hand, s);
    for (int other = 1; other < 4; other++) alone &= ~ranks_in(hand, s ^ other);
    if (alone & lowest) return alone << 2 | (unsigned)s;
  }
  return 0;
}

/* A key that two hands share only if they score alike with any of the `later` cards. It has the score so far, which
 * tells A-A-2 from A-2-2; the ranks held; the threat of a flush; and the size, up to five. A hand that all the later
 * cards together would not improve is SETTLED, and needs only its score. */
static Key class_of(const rh_hand_set *wanted, uint64_t hand, uint64_t later) {
  if (!hand) return (Key){{0}};
  uint32_t score = rh_census_score(wanted, hand);
  int size = size_of(hand) + wanted->wilds;
  if (!later || (size >= 5 && score == rh_census_score(wanted, hand | later))) return (Key){{score, SETTLED}};
  if (rh_is_badugi(wanted->ranking)) return (Key){{score, badugi_suits(wanted, hand, score)}};
  unsigned ranks = ranks_in(hand, 0) | ranks_in(hand, 1) | ranks_in(hand, 2) | ranks_in(hand, 3);
  return (Key){{score, ranks, flush_threat(wanted, hand, ranks), size < 5 ? (uint32_t)size : 5}};
}

static void deal_rank(const rh_hand_set *wanted, const Table *before, Table *after, int rank, uint64_t later) {
  uint64_t held = wanted->held & cards_of(rank, SUIT_SETS - 1);
  uint32_t possible = sizes_between(size_of(later & wanted->held), size_of(later));
  rh_table_empty(after);
  for (size_t number = 0; number < before->count; number++) {
    const Class *from = record_at(before, number);
    for (unsigned suits = 0; suits < SUIT_SETS; suits++) {
      uint64_t cards = cards_of(rank, suits), hand = from->sample | cards;
      uint32_t wants = from->wants >> size_of(suits) & possible;
      if (!wants || cards & ~wanted->pool || held & ~cards) continue;
      Key key = from->key.word[1] == SETTLED ? from->key : class_of(wanted, hand, later);
      rh_census_deal(after, key, from, size_of(suits), wants)->sample = hand;
    }
  }
}

void rh_census_low(Census *census) {
  const rh_hand_set *wanted = &census->wanted;
  uint64_t later = wanted->pool;
  rh_census_start(census, &census->classes[0], class_of(wanted, 0, later));
  for (int step = 0; step < RANK_COUNT; step++) {
    later &= ~cards_of(rank_at(wanted, step), SUIT_SETS - 1);
    deal_rank(wanted, &census->classes[step % 2], &census->classes[(step + 1) % 2], rank_at(wanted, step), later);
  }
  /* With no cards to come every class is settled, so there is one for each score. */
  const Table *last = &census->classes[RANK_COUNT % 2];
  for (size_t number = 0; number < last->count; number++) {
    const Class *hands = record_at(last, number);
    census->tally->hands[hands->key.word[0] >> STRENGTH_SHIFT] += hands->hands[0];
    rh_census_found(census->tally, hands->key.word[0]);
  }
}
