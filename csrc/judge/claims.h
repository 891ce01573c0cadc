/* Who claims each contest, and which contests are paid: `Declared` in _rules/awards.py, and `paid` in
 * _rules/contests.py. Most are plain loops over a tile, which the compiler turns into vector code. */

#define EACH_LANE(i) for (int i = 0; i < RH_TILE; i++)

/* For each seat, the lanes in which it takes part in something; NULL for all of them. */
typedef struct {
  const uint8_t *seat[RH_SEATS];
} Contenders;

/* Copies `from` over `to`, in the lanes that have a flag in `when`. */
static void copy_where(const uint8_t *restrict when, const uint8_t *restrict from, uint8_t *restrict to) {
  EACH_LANE(i) to[i] ^= (to[i] ^ from[i]) & -when[i];
}

static void clear_where(const uint8_t *restrict when, uint8_t *restrict to) { EACH_LANE(i) to[i] &= when[i] - 1; }

static void copy_cut_where(const rh_judge *judge, const uint8_t *when, const rh_cut *from, rh_cut *to) {
  copy_where(when, from->claimed, to->claimed);
  copy_where(when, from->winners, to->winners);
  for (int seat = 0; seat < judge->seats; seat++) copy_where(when, from->won[seat], to->won[seat]);
}

static void clear_cut_where(const rh_judge *judge, const uint8_t *when, rh_cut *cut) {
  clear_where(when, cut->claimed);
  clear_where(when, cut->winners);
  for (int seat = 0; seat < judge->seats; seat++) clear_where(when, cut->won[seat]);
}

static bool is_anywhere(const uint8_t *flags) {
  uint8_t any = 0;
  EACH_LANE(i) any |= flags[i];
  return any;
}

static void find_live(const rh_judge *judge, Contenders *contenders) {
  for (int seat = 0; seat < judge->seats; seat++) contenders->seat[seat] = judge->seat[seat].live;
}

static void copy_live(const rh_judge *judge, int seat, uint8_t *restrict flags) {
  const uint8_t *live = judge->seat[seat].live;
  if (live) {
    EACH_LANE(i) flags[i] = live[i];
  } else {
    EACH_LANE(i) flags[i] = 1;
  }
}

/* The best scores among some contenders, in the lanes that go with a vector of bytes. */
INLINE void find_best(const rh_judge *judge, int contest, const Contenders *contenders, int at, Words best[4]) {
  UNROLLED for (int n = 0; n < 4; n++) best[n] = (Words){0};
  for (int seat = 0; seat < judge->seats; seat++) {
    const uint32_t *scores = rh_scores_of(judge, seat, contest) + at;
    const uint8_t *contends = contenders->seat[seat];
    _Alignas(64) uint32_t kept[VECTOR_BYTES];
    if (contends) {
      ROLLED for (int i = 0; i < VECTOR_BYTES; i++) kept[i] = scores[i] & -(uint32_t)contends[at + i];
    }
    UNROLLED for (int n = 0; n < 4; n++) best[n] = larger_words(best[n], words_at(contends ? kept : scores, 0, n));
  }
}

/* Gives a cut to the best hands among some contenders, where they reach `qualifier`. */
static void find_best_hands(const rh_judge *restrict judge, int contest, const Contenders *restrict contenders,
                            uint32_t qualifier, rh_cut *restrict cut) {
  typedef uint8_t Flags __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));
  for (int at = 0; at < RH_TILE; at += VECTOR_BYTES) {
    Words best[4], holds[4];
    find_best(judge, contest, contenders, at, best);
    UNROLLED for (int n = 0; n < 4; n++) holds[n] = (Words)(best[n] >= qualifier);
    Bytes claimed = narrowed(holds) & 1, winners = {0};
    for (int seat = 0; seat < judge->seats; seat++) {
      const uint32_t *scores = rh_scores_of(judge, seat, contest);
      UNROLLED for (int n = 0; n < 4; n++) holds[n] = (Words)(words_at(scores, at, n) == best[n]);
      Bytes won = narrowed(holds) & claimed;
      if (contenders->seat[seat]) won &= *(const Flags *)&contenders->seat[seat][at];
      set_bytes(cut->won[seat], at, won), winners += won;
    }
    set_bytes(cut->claimed, at, claimed), set_bytes(cut->winners, at, winners);
  }
}

/* Of a cut's winners, keeps those who have down a card that the contest needs. */
static void keep_card_holders(Tableau *tableau, int contest, rh_cut *restrict cut) {
  uint64_t needed = tableau->judge->rules->contest[contest].needs_card;
  if (!needed) return;
  EACH_LANE(i) cut->winners[i] = 0;
  for (int seat = 0; seat < tableau->judge->seats; seat++) {
    _Alignas(64) int16_t held[RH_TILE];
    for (int at = 0; at < RH_TILE; at += LANES) {
      *(Stored *)&held[at] = groups_of(only(zone_at(&tableau->seat[seat].down, at), needed)).any;
    }
    EACH_LANE(i) cut->winners[i] += cut->won[seat][i] &= held[i] != 0;
  }
  EACH_LANE(i) cut->claimed[i] = cut->winners[i] > 0;
}

/* The best hands among the live seats that declared for this half, and for nothing outside `within`. */
static void find_best_declared(const rh_judge *judge, int contest, uint8_t half, uint8_t within, rh_cut *restrict cut) {
  _Alignas(64) rh_flags contends[RH_SEATS];
  Contenders contenders;
  for (int seat = 0; seat < judge->seats; seat++) {
    const uint8_t *declared = judge->seat[seat].declared;
    copy_live(judge, seat, contends[seat]);
    EACH_LANE(i) contends[seat][i] &= (uint8_t)((declared[i] & half) != 0) & (uint8_t)((declared[i] & ~within) == 0);
    contenders.seat[seat] = contends[seat];
  }
  find_best_hands(judge, contest, &contenders, judge->rules->contest[contest].qualifier, cut);
  EACH_LANE(i) cut->claimed[i] = cut->winners[i] > 0;
}

/* One board's halves, where somebody wins by declaring. Elsewhere the cards have spoken already. */
static void play_declared(rh_judge *judge, Tableau *tableau, int high, int low) {
  const int contest[2] = {high, low};
  const uint8_t half[2] = {RH_FOR_HIGH, RH_FOR_LOW};
  rh_cut with_both[2], one_way[2];
  _Alignas(64) rh_flags outright, wins_both = {0}, is_won;
  for (int side = 0; side < 2; side++) {
    find_best_declared(judge, contest[side], half[side], RH_FOR_BOTH, &with_both[side]);
    find_best_declared(judge, contest[side], half[side], half[side], &one_way[side]);
  }
  EACH_LANE(i) outright[i] = (with_both[0].winners[i] == 1) & (with_both[1].winners[i] == 1);
  for (int side = 0; side < 2; side++) {
    keep_card_holders(tableau, contest[side], &with_both[side]);
    keep_card_holders(tableau, contest[side], &one_way[side]);
  }
  for (int seat = 0; seat < judge->seats; seat++) {
    EACH_LANE(i) wins_both[i] |= outright[i] & with_both[0].won[seat][i] & with_both[1].won[seat][i];
  }
  EACH_LANE(i) is_won[i] = wins_both[i] | one_way[0].claimed[i] | one_way[1].claimed[i];
  for (int side = 0; side < 2; side++) {
    copy_cut_where(judge, wins_both, &with_both[side], &one_way[side]);
    copy_cut_where(judge, is_won, &one_way[side], &judge->cut[contest[side]]);
  }
}

static bool has_part(const rh_rules *rules, rh_unclaimed unclaimed) {
  for (int number = 0; number < rules->contests; number++) {
    if (rules->contest[number].unclaimed == unclaimed) return true;
  }
  return false;
}

/* The lanes in which no contest is claimed; or, with `only_deciding`, none of those that deal again. */
static void find_unclaimed(const rh_judge *judge, bool only_deciding, uint8_t *restrict lanes) {
  EACH_LANE(i) lanes[i] = 1;
  for (int number = 0; number < judge->rules->contests; number++) {
    if (only_deciding && judge->rules->contest[number].unclaimed != RH_DEAL_AGAIN) continue;
    clear_where(judge->cut[number].claimed, lanes);
  }
}

/* Where nobody claims anything, the first contest of each group needs no qualifier, unless it carries. */
static void drop_qualifiers(rh_judge *judge, const Contenders *live, const uint8_t *where) {
  bool is_played[RH_CONTESTS] = {false};
  for (int number = 0; number < judge->rules->contests; number++) {
    const rh_contest *contest = &judge->rules->contest[number];
    if (!is_played[contest->group] && contest->unclaimed != RH_CARRY) {
      rh_cut best;
      find_best_hands(judge, number, live, 0, &best);
      copy_cut_where(judge, where, &best, &judge->cut[number]);
    }
    is_played[contest->group] = true;
  }
}

static void play_contests(rh_judge *judge, Tableau *tableau) {
  const rh_rules *rules = judge->rules;
  Contenders live;
  find_live(judge, &live);
  for (int number = 0; number < rules->contests; number++) {
    find_best_hands(judge, number, &live, rules->contest[number].qualifier, &judge->cut[number]);
    keep_card_holders(tableau, number, &judge->cut[number]);
  }
  for (int number = 0; judge->seat[0].declared && number < rules->contests; number++) {
    if (rules->contest[number].other_half) play_declared(judge, tableau, number, rules->contest[number].other_half - 1);
  }
  bool deals_again = has_part(rules, RH_DEAL_AGAIN);
  find_unclaimed(judge, deals_again, judge->stays);
  if (!is_anywhere(judge->stays)) return;
  if (deals_again) {
    for (int number = 0; number < rules->contests; number++) clear_cut_where(judge, judge->stays, &judge->cut[number]);
  } else {
    drop_qualifiers(judge, &live, judge->stays);
    find_unclaimed(judge, false, judge->stays);
  }
}
