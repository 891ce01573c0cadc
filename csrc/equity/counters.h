/* Counting a judged tile: see counts.h. Few outcomes and few strengths come up in a tile, so it is counted one of them
 * at a time, which a vector does quickly. */

/* One byte of an outcome, for each lane. */
typedef uint8_t CutBytes[RH_TILE];

/* How many of a seat's outcomes are looked for by the tile. Any others are rare, and are counted by the lane. */
enum { FAMILIAR_OUTCOMES = 32 };

INLINE void find_outcomes(const rh_judge *judge, int seat, int cuts, CutBytes *rows) {
  for (int at = 0; at < RH_TILE; at += VECTOR_BYTES) {
    Bytes won_any = {0};
    for (int c = 0; c < cuts; c++) won_any |= bytes_at(judge->cut[c].won[seat], at);
    Bytes is_paid = -(won_any & ~bytes_at(judge->stays, at));
    for (int c = 0; c < cuts; c++) {
      const rh_cut *cut = &judge->cut[c];
      Bytes claimed = -bytes_at(cut->claimed, at) & RH_CLAIMED;
      Bytes winners = -bytes_at(cut->won[seat], at) & bytes_at(cut->winners, at);
      set_bytes(rows[c], at, (claimed | winners) & is_paid);
    }
  }
}

INLINE uint32_t deals_with(const rh_outcome *outcome, CutBytes *rows, int cuts, const uint32_t *weights) {
  Bytes differences[BYTE_VECTORS];
  UNROLLED for (int v = 0; v < BYTE_VECTORS; v++) {
    differences[v] = (Bytes){0};
    for (int c = 0; c < cuts; c++) differences[v] |= bytes_at(rows[c], v * VECTOR_BYTES) ^ outcome->cut[c];
  }
  int lanes = count_zeros(differences, BYTE_VECTORS);
  if (!weights || !lanes) return (uint32_t)lanes;
  _Alignas(64) int8_t same[RH_TILE];
  UNROLLED for (int v = 0; v < BYTE_VECTORS; v++) * (Stored *)&same[v * VECTOR_BYTES] = (V)(differences[v] == 0);
  uint32_t deals = 0;
  EACH_LANE(i) deals += weights[i] & (uint32_t)same[i];
  return deals;
}

/* Counts the `left` deals whose outcomes are not among the first `counted` of the list. */
static bool count_rare_outcomes(const rh_judge *judge, int seat, CutBytes *rows, int cuts, const uint32_t *weights,
                                uint32_t counted, uint32_t left, rh_outcomes *outcomes) {
  for (int i = 0; left; i++) {
    uint32_t weight = weights ? weights[i] : 1;
    if (!weight) continue;
    uint8_t cut[RH_CONTESTS] = {0};
    for (int c = 0; c < cuts; c++) cut[c] = rows[c][i];
    rh_outcome *outcome = rh_find_outcome(outcomes, cut, judge, seat, i);
    if (!outcome) return false;
    if (outcome < outcomes->list + counted) continue;
    outcome->deals += weight, left -= weight;
  }
  return true;
}

INLINE bool count_outcomes(const rh_judge *judge, int seat, int cuts, const uint32_t *weights, uint32_t left,
                           rh_outcomes *outcomes) {
  _Alignas(64) CutBytes rows[RH_CONTESTS];
  find_outcomes(judge, seat, cuts, rows);
  uint32_t counted = 0;
  for (; left && counted < outcomes->count && counted < FAMILIAR_OUTCOMES; counted++) {
    uint32_t deals = deals_with(&outcomes->list[counted], rows, cuts, weights);
    outcomes->list[counted].deals += deals, left -= deals;
  }
  return !left || count_rare_outcomes(judge, seat, rows, cuts, weights, counted, left, outcomes);
}

/* From the weakest strength that is there up. */
static void count_strengths(const uint32_t *scores, uint64_t *counts) {
  _Alignas(64) uint8_t strengths[RH_TILE];
  uint8_t least = RH_STRENGTHS, most = 0;
  for (int at = 0; at < RH_TILE; at += VECTOR_BYTES) {
    Words tops[4];
    UNROLLED for (int n = 0; n < 4; n++) tops[n] = words_at(scores, at, n) >> 26;
    set_bytes(strengths, at, narrowed(tops));
  }
  EACH_LANE(i) {
    least = strengths[i] < least ? strengths[i] : least;
    most = strengths[i] > most ? strengths[i] : most;
  }
  int left = RH_TILE;
  for (uint8_t strength = least; strength < most; strength++) {
    Bytes differences[BYTE_VECTORS];
    UNROLLED for (int v = 0; v < BYTE_VECTORS; v++) differences[v] = bytes_at(strengths, v * VECTOR_BYTES) ^ strength;
    int found = count_zeros(differences, BYTE_VECTORS);
    counts[strength] += found, left -= found;
  }
  counts[most] += (uint64_t)left;
}

static void weigh_strengths(const uint32_t *scores, const uint32_t *weights, uint64_t *counts) {
  EACH_LANE(i) counts[scores[i] >> 26] += weights[i];
}

static void count_tile(const rh_judge *judge, const uint32_t *weights, rh_counts *counts) {
  int cuts = judge->rules->contests;
  uint32_t deals = weights ? 0 : RH_TILE;
  if (weights) EACH_LANE(i) deals += weights[i];
  for (int seat = 0; seat < judge->seats; seat++) {
    rh_outcomes *outcomes = &counts->outcomes[seat];
    /* With a constant, the usual numbers of cuts compile to loops of their own. */
    bool is_counted = cuts == 1   ? count_outcomes(judge, seat, 1, weights, deals, outcomes)
                      : cuts == 2 ? count_outcomes(judge, seat, 2, weights, deals, outcomes)
                                  : count_outcomes(judge, seat, cuts, weights, deals, outcomes);
    counts->lacked_memory |= !is_counted;
    for (int c = 0; counts->strengths && c < cuts; c++) {
      if (judge->rules->contest[c].kind != RH_BEST_HAND) continue;
      uint64_t *strengths = counts->strengths + (seat * cuts + c) * RH_STRENGTHS;
      if (weights) {
        weigh_strengths(rh_scores_of(judge, seat, c), weights, strengths);
      } else {
        count_strengths(rh_scores_of(judge, seat, c), strengths);
      }
    }
  }
}
