/* Who takes the pot in each lane, once the contests are played: `divide` in _showdown/winners.py. A new award rule is a
 * function here, and a case in `judge_tile`. */

/* Where `whole` is claimed, its winners take the pot, whatever was decided before. */
static void give_whole_pot(rh_judge *judge, const rh_cut *whole) {
  bool carries = has_part(judge->rules, RH_CARRY);
  for (int number = 0; number < judge->rules->contests; number++) {
    if (number == 0 || carries) {
      copy_cut_where(judge, whole->claimed, whole, &judge->cut[number]);
    } else {
      clear_cut_where(judge, whole->claimed, &judge->cut[number]);
    }
  }
  clear_where(whole->claimed, judge->stays);
}

/* The same, for only as much of the pot as would have been paid. */
static void give_what_is_paid(rh_judge *judge, rh_cut *whole) {
  if (!has_part(judge->rules, RH_CARRY)) {
    clear_where(judge->stays, whole->claimed);
    give_whole_pot(judge, whole);
    return;
  }
  for (rh_cut *cut = judge->cut; cut < judge->cut + judge->rules->contests; cut++) {
    EACH_LANE(i) whole->claimed[i] = cut->claimed[i];
    copy_cut_where(judge, whole->claimed, whole, cut);
  }
}

/* The last player left needs no hand. That changes something only where a part can go unpaid. */
static void award_unopposed(rh_judge *judge) {
  if (!has_part(judge->rules, RH_CARRY) && !has_part(judge->rules, RH_DEAL_AGAIN)) return;
  rh_cut whole;
  EACH_LANE(i) whole.winners[i] = 0;
  for (int seat = 0; seat < judge->seats; seat++) {
    copy_live(judge, seat, whole.won[seat]);
    EACH_LANE(i) whole.winners[i] += whole.won[seat][i];
  }
  EACH_LANE(i) whole.claimed[i] = whole.winners[i] == 1;
  if (is_anywhere(whole.claimed)) give_whole_pot(judge, &whole);
}

static void award_trump(rh_judge *judge, Tableau *tableau, const rh_award_rule *rule) {
  rh_sources sources = sources_of(&judge->rules->contest[rule->contest]);
  _Alignas(64) rh_flags holds[RH_SEATS];
  Contenders holders;
  for (int seat = 0; seat < judge->seats; seat++) {
    rh_tile room;
    const rh_tile *held = gather(tableau, seat, sources, &room).tile;
    _Alignas(64) int16_t count[RH_TILE];
    for (int at = 0; at < RH_TILE; at += LANES) *(Stored *)&count[at] = cards_in(only(hand_at(held, at), rule->cards));
    int16_t enough = (int16_t)rule->count;
    EACH_LANE(i) holds[seat][i] = count[i] >= enough;
    holders.seat[seat] = holds[seat];
  }
  /* A seat that is not live scores 0, which claims nothing. */
  rh_cut whole;
  find_best_hands(judge, rule->contest, &holders, 1, &whole);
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
  give_what_is_paid(judge, &whole);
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
  Tableau tableau;
  start_tableau(&tableau, judge);
  score_all_seats(&tableau);
  play_contests(judge, &tableau);
  award_unopposed(judge);
  for (const rh_award_rule *rule = rules->award_rule; rule < rules->award_rule + rules->award_rules; rule++) {
    switch (rule->kind) {
      case RH_TRUMP:
        award_trump(judge, &tableau, rule);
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
