/* Each seat's share of the pot: `portions` in _rules/contests.py, and `shares_of` in _showdown/winners.py.
 *
 * A cut pays each of its winners
 *
 *     its group's weight               its own weight                 1
 *     ---------------------------  x  --------------------------  x  -------
 *     that of all groups in play       that kept in its group         winners
 *
 * A contest is kept if it is claimed, or if it carries; a group is in play if it has one that is kept.
 *
 * The cuts are put over one denominator, so a share is a sum of whole numbers and one division. That is the double
 * nearest to the fraction while the denominator is under 2^53, as it is in any game of up to six equal contests. */

static void share_one_cut(const rh_judge *judge, rh_shares *restrict shares) {
  const rh_cut *cut = judge->cut;
  _Alignas(64) rh_shares each;
  EACH_LANE(i) each[i] = (double)(judge->stays[i] ^ 1) / (cut->winners[i] + (cut->winners[i] == 0));
  for (int seat = 0, seats = judge->seats; seat < seats; seat++)
    EACH_LANE(i) shares[seat][i] = each[i] * cut->won[seat][i];
}

static void share_many_cuts(const rh_judge *judge, rh_shares *restrict shares) {
  const rh_rules *rules = judge->rules;
  int cuts = rules->contests, group_weight[RH_CONTESTS] = {0};
  _Alignas(64) rh_shares pays[RH_CONTESTS], in_play = {0}, common;
  for (int c = 0; c < cuts; c++) group_weight[rules->contest[c].group] += rules->contest[c].weight;

  /* At first `pays` has each cut's own denominator, and `common` their product. */
  EACH_LANE(i) common[i] = 1;
  for (int c = 0; c < cuts; c++) {
    _Alignas(64) int32_t kept[RH_TILE] = {0};
    for (int other = 0; other < cuts; other++) {
      int weight = rules->contest[other].weight;
      if (rules->contest[other].group != rules->contest[c].group) continue;
      uint8_t carries = rules->contest[other].unclaimed == RH_CARRY;
      EACH_LANE(i) kept[i] += weight & -(judge->cut[other].claimed[i] | carries);
    }
    int weight = rules->contest[c].weight;
    EACH_LANE(i) {
      int32_t below = kept[i] * judge->cut[c].winners[i];
      in_play[i] += weight & -(kept[i] > 0);
      common[i] *= pays[c][i] = below + (below == 0);
    }
  }
  for (int c = 0; c < cuts; c++) {
    double weights = (double)group_weight[rules->contest[c].group] * rules->contest[c].weight;
    EACH_LANE(i) pays[c][i] = common[i] / pays[c][i] * weights * (judge->stays[i] ^ 1);
  }
  EACH_LANE(i) common[i] *= in_play[i] > 0 ? in_play[i] : 1;

  for (int seat = 0; seat < judge->seats; seat++) {
    _Alignas(64) rh_shares sum = {0};
    for (int c = 0; c < cuts; c++) EACH_LANE(i) sum[i] += pays[c][i] * judge->cut[c].won[seat][i];
    EACH_LANE(i) shares[seat][i] = sum[i] / common[i];
  }
}

static void find_shares(const rh_judge *judge, rh_shares *shares) {
  if (judge->rules->contests == 1) {
    share_one_cut(judge, shares);
  } else {
    share_many_cuts(judge, shares);
  }
}
