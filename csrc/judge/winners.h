/* Who takes the pot in each lane: `divide` in _showdown/winners.py. These are plain loops over a tile, which the
 * compiler turns into vector code. A new award rule is a function here, and a case in `judge_tile`. */

#define EACH_LANE(i) for (int i = 0; i < RH_TILE; i++)

/* For each seat, the lanes in which it takes part in something; NULL for all of them. */
typedef struct {
  const uint8_t *seat[RH_SEATS];
} Contenders;

static void find_best(const rh_judge *judge, int contest, const Contenders *contenders, uint32_t *restrict best) {
  EACH_LANE(i) best[i] = 0;
  for (int seat = 0; seat < judge->seats; seat++) {
    const uint32_t *scores = rh_scores_of(judge, seat, contest);
    const uint8_t *contends = contenders->seat[seat];
    if (contends) {
      EACH_LANE(i) {
        uint32_t score = scores[i] & -(uint32_t)contends[i];
        best[i] = score > best[i] ? score : best[i];
      }
    } else {
      EACH_LANE(i) best[i] = scores[i] > best[i] ? scores[i] : best[i];
    }
  }
}

/* Gives a cut, where it is claimed, to the contenders who have the best score. */
static void find_winners(const rh_judge *judge, int contest, const Contenders *contenders, const uint32_t *best,
                         rh_cut *restrict cut) {
  EACH_LANE(i) cut->winners[i] = 0;
  for (int seat = 0, seats = judge->seats; seat < seats; seat++) {
    const uint32_t *scores = rh_scores_of(judge, seat, contest);
    const uint8_t *contends = contenders->seat[seat];
    if (contends) {
      EACH_LANE(i) cut->winners[i] += cut->won[seat][i] = (scores[i] == best[i]) & cut->claimed[i] & contends[i];
    } else {
      EACH_LANE(i) cut->winners[i] += cut->won[seat][i] = (scores[i] == best[i]) & cut->claimed[i];
    }
  }
}

/* Who may win a contest: every live seat. */
static void find_eligible(const rh_judge *judge, Contenders *contenders) {
  for (int seat = 0; seat < judge->seats; seat++) contenders->seat[seat] = judge->seat[seat].live;
}

/* The first contest is played last, since it is claimed wherever no other is. */
static void play_contests(rh_judge *judge) {
  _Alignas(64) rh_flags any_claimed = {0};
  for (int number = judge->rules->contests - 1; number >= 0; number--) {
    rh_cut *restrict cut = &judge->cut[number];
    uint32_t qualifier = judge->rules->contest[number].qualifier;
    _Alignas(64) rh_scores best;
    Contenders eligible;
    find_eligible(judge, &eligible);
    find_best(judge, number, &eligible, best);
    if (qualifier == 0) {
      EACH_LANE(i) cut->claimed[i] = any_claimed[i] = 1;
    } else {
      uint8_t is_first = number == 0;
      EACH_LANE(i) any_claimed[i] |= cut->claimed[i] = (best[i] >= qualifier) | (is_first & !any_claimed[i]);
    }
    find_winners(judge, number, &eligible, best, cut);
  }
  EACH_LANE(i) judge->stays[i] = 0;
}

/* Copies `from` over `to`, in the lanes that have a flag in `when`. */
static void copy_where(const uint8_t *restrict when, const uint8_t *restrict from, uint8_t *restrict to) {
  EACH_LANE(i) to[i] ^= (to[i] ^ from[i]) & -when[i];
}

static void clear_where(const uint8_t *restrict when, uint8_t *restrict to) { EACH_LANE(i) to[i] &= when[i] - 1; }

/* Where `whole` is claimed, its winners take the pot, whatever was decided before. */
static void give_whole_pot(rh_judge *judge, const rh_cut *whole) {
  const uint8_t *when = whole->claimed;
  rh_cut *first = &judge->cut[0];
  copy_where(when, whole->claimed, first->claimed);
  copy_where(when, whole->winners, first->winners);
  for (int seat = 0; seat < judge->seats; seat++) copy_where(when, whole->won[seat], first->won[seat]);
  for (rh_cut *cut = first + 1; cut < first + judge->rules->contests; cut++) {
    clear_where(when, cut->claimed);
    clear_where(when, cut->winners);
    for (int seat = 0; seat < judge->seats; seat++) clear_where(when, cut->won[seat]);
  }
  clear_where(when, judge->stays);
}

static void award_trump(rh_judge *judge, Spread *spread, const rh_award_rule *rule) {
  rh_sources sources = sources_of(&judge->rules->contest[rule->contest]);
  _Alignas(64) rh_flags holds[RH_SEATS];
  Contenders holders;
  for (int seat = 0; seat < judge->seats; seat++) {
    rh_tile room;
    const rh_tile *held = gather(spread, seat, sources, &room).tile;
    _Alignas(64) int16_t count[RH_TILE];
    for (int at = 0; at < RH_TILE; at += LANES) *(Stored *)&count[at] = cards_in(only(hand_at(held, at), rule->cards));
    int16_t enough = (int16_t)rule->count;
    EACH_LANE(i) holds[seat][i] = count[i] >= enough;
    holders.seat[seat] = holds[seat];
  }
  /* A seat that is not live scores 0, which claims nothing. */
  _Alignas(64) rh_scores best;
  rh_cut whole;
  find_best(judge, rule->contest, &holders, best);
  EACH_LANE(i) whole.claimed[i] = best[i] > 0;
  find_winners(judge, rule->contest, &holders, best, &whole);
  give_whole_pot(judge, &whole);
}

static void award_inversion(rh_judge *judge) {
  rh_cut whole;
  _Alignas(64) rh_flags everywhere, any_loser = {0};
  EACH_LANE(i) everywhere[i] = whole.claimed[i] = 1, whole.winners[i] = 0;
  for (int seat = 0; seat < judge->seats; seat++) {
    const uint8_t *live = judge->seat[seat].live ? judge->seat[seat].live : everywhere;
    uint8_t *lost = whole.won[seat];
    EACH_LANE(i) lost[i] = live[i];
    for (int number = 0; number < judge->rules->contests; number++) clear_where(judge->cut[number].won[seat], lost);
    EACH_LANE(i) any_loser[i] |= lost[i];
  }
  for (int seat = 0; seat < judge->seats; seat++) {
    const uint8_t *live = judge->seat[seat].live ? judge->seat[seat].live : everywhere;
    EACH_LANE(i) whole.winners[i] += whole.won[seat][i] |= live[i] & (any_loser[i] ^ 1);
  }
  give_whole_pot(judge, &whole);
}

static void award_tie_stays(rh_judge *judge) {
  uint8_t *restrict stays = judge->stays;
  for (int number = 0; number < judge->rules->contests; number++) {
    const uint8_t *restrict winners = judge->cut[number].winners;
    EACH_LANE(i) stays[i] |= winners[i] > 1;
  }
}

static void judge_tile(rh_judge *judge) {
  const rh_rules *rules = judge->rules;
  Spread spread;
  start_spread(&spread, judge);
  score_all_seats(&spread);
  play_contests(judge);
  for (const rh_award_rule *rule = rules->award_rule; rule < rules->award_rule + rules->award_rules; rule++) {
    switch (rule->kind) {
      case RH_TRUMP:
        award_trump(judge, &spread, rule);
        break;
      case RH_INVERSION:
        award_inversion(judge);
        break;
      case RH_TIE_STAYS:
        award_tie_stays(judge);
        break;
    }
  }
}
