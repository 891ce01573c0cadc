/* Who takes the pot in each deal of a tile, and counting that. `divide` in python/rankhands/_showdown/pots.py is the
 * same thing for one deal. These are plain loops over a tile, which the compiler turns into vector code. */

typedef uint8_t Flags[RH_TILE];

/* The winners of one part. */
typedef struct {
  _Alignas(64) Flags won[RH_SEATS], winners;
  Flags claimed; /* whether anybody scored above 0 */
} Cut;

static void find_best(const rh_workspace *work, int row, Cut *restrict cut) {
  int seats = work->game->seats;
  _Alignas(64) Scores best;
  for (int i = 0; i < RH_TILE; i++) best[i] = work->scores[0][row][i], cut->winners[i] = 0;
  for (int seat = 1; seat < seats; seat++) {
    const uint32_t *scores = work->scores[seat][row];
    for (int i = 0; i < RH_TILE; i++) best[i] = scores[i] > best[i] ? scores[i] : best[i];
  }
  for (int seat = 0; seat < seats; seat++) {
    const uint32_t *scores = work->scores[seat][row];
    for (int i = 0; i < RH_TILE; i++) cut->winners[i] += cut->won[seat][i] = scores[i] == best[i];
  }
  for (int i = 0; i < RH_TILE && row; i++) cut->claimed[i] = best[i] != 0;
}

/* Where `source` is claimed, or where `target` is not, the source's winners take the target's half as well. */
static void take_over(int seats, Cut *restrict target, const Cut *restrict source, bool where_source_claimed) {
  _Alignas(64) Flags when;
  for (int i = 0; i < RH_TILE; i++) when[i] = where_source_claimed ? -source->claimed[i] : target->claimed[i] - 1;
  for (int seat = 0; seat < seats; seat++) {
    for (int i = 0; i < RH_TILE; i++) target->won[seat][i] ^= (target->won[seat][i] ^ source->won[seat][i]) & when[i];
  }
  for (int i = 0; i < RH_TILE; i++) {
    target->winners[i] ^= (target->winners[i] ^ source->winners[i]) & when[i];
    target->claimed[i] &= ~when[i];
  }
}

/* Everyone who would have won nothing shares the pot; if that is nobody, everyone does. */
static void mutiny(int seats, Cut *cut, const Cut *other) {
  for (int i = 0; i < RH_TILE; i++) cut->winners[i] = 0;
  for (int seat = 0; seat < seats; seat++) {
    for (int i = 0; i < RH_TILE; i++) cut->winners[i] += cut->won[seat][i] = !(cut->won[seat][i] | other->won[seat][i]);
  }
  for (int seat = 0; seat < seats; seat++) {
    for (int i = 0; i < RH_TILE; i++) cut->won[seat][i] |= cut->winners[i] == 0;
  }
  for (int i = 0; i < RH_TILE; i++) cut->winners[i] = cut->winners[i] ? cut->winners[i] : (uint8_t)seats;
}

/* A seat's outcome in each deal, numbered as odds.h says. */
static void find_outcomes(const rh_game *game, int seat, const Cut cuts[2], uint16_t *restrict outcomes) {
  const Cut *first = &cuts[0], *second = &cuts[1];
  if (game->parts == 1) {
    for (int i = 0; i < RH_TILE; i++) outcomes[i] = (uint8_t)(first->winners[i] & -first->won[seat][i]);
    return;
  }
  uint16_t ways = (uint16_t)(game->seats + 1), whole = ways + 1, scoop = ways * ways;
  for (int i = 0; i < RH_TILE; i++) {
    uint8_t a = first->winners[i] & -first->won[seat][i], b = second->winners[i] & -second->won[seat][i];
    uint16_t outcome = a * ways + b;
    outcomes[i] = ((outcome == whole) & second->claimed[i]) ? scoop : outcome;
  }
}

/* Few outcomes ever come up, so a whole tile is counted one outcome at a time, which a vector does quickly. */
static void count_outcomes(const uint16_t *outcomes, rh_familiar *familiar, uint64_t *counts) {
  int left = RH_TILE;
  for (int known = 0; left && known < familiar->count; known++) {
    uint16_t outcome = familiar->outcome[known], found = 0;
    for (int i = 0; i < RH_TILE; i++) found += outcomes[i] == outcome;
    counts[outcome] += found, left -= found;
  }
  for (int i = 0, counted = familiar->count; left; i++) {
    int known = 0;
    while (known < familiar->count && familiar->outcome[known] != outcomes[i]) known++;
    if (known < counted) continue;
    counts[outcomes[i]]++, left--;
    bool room = known < (int)(sizeof familiar->outcome / sizeof *familiar->outcome);
    if (known == familiar->count && room) familiar->outcome[familiar->count++] = outcomes[i];
  }
}

/* Likewise, from the weakest strength that is there up. */
static void count_strengths(const uint32_t *scores, uint64_t *counts) {
  _Alignas(64) Flags strengths;
  uint8_t least = RH_STRENGTHS, most = 0;
  for (int i = 0; i < RH_TILE; i++) strengths[i] = (uint8_t)(scores[i] >> 26);
  for (int i = 0; i < RH_TILE; i++) {
    least = strengths[i] < least ? strengths[i] : least, most = strengths[i] > most ? strengths[i] : most;
  }
  int left = RH_TILE;
  for (uint8_t strength = least; strength < most; strength++) {
    Bytes matches = {0};
    for (int at = 0; at < RH_TILE; at += VECTOR_BYTES) {
      Stored some = *(Stored *)&strengths[at];
      matches -= (Bytes)((Bytes)some == strength);
    }
    int found = byte_sum(matches);
    counts[strength] += found, left -= found;
  }
  counts[most] += (uint64_t)left;
}

static void divide_pots(const rh_workspace *work, Cut cuts[2]) {
  const rh_game *game = work->game;
  for (int p = 0; p < game->parts; p++) find_best(work, p, &cuts[p]);
  if (game->parts == 2) take_over(game->seats, &cuts[1], &cuts[0], false);
  if (game->queens) {
    Cut harem;
    find_best(work, 2, &harem);
    for (int i = 0; i < RH_TILE; i++) cuts[0].claimed[i] = 0;
    for (int p = 0; p < game->parts; p++) take_over(game->seats, &cuts[p], &harem, true);
  }
  for (int i = 0; i < RH_TILE && game->ties_take_nothing; i++) cuts[0].winners[i] = cuts[0].winners[i] == 1;
  if (game->mutany) mutiny(game->seats, &cuts[0], &cuts[game->parts - 1]);
  if (game->mutany && game->parts == 2) {
    for (int i = 0; i < RH_TILE; i++) cuts[1].claimed[i] = 0;
    take_over(game->seats, &cuts[1], &cuts[0], false);
  }
}

static void judge(rh_workspace *work, int deals, bool weighted) {
  const rh_game *game = work->game;
  Cut cuts[2];
  for (int seat = 0; seat < game->seats; seat++) score_seat(work, &game->seat[seat], work->scores[seat]);
  divide_pots(work, cuts);

  bool one_by_one = weighted || deals < RH_TILE;
  for (int i = 0; i < deals && one_by_one && !weighted; i++) work->weight[i] = 1;
  for (int seat = 0; seat < game->seats; seat++) {
    _Alignas(64) uint16_t outcomes[RH_TILE];
    uint64_t *counts = work->counts.outcomes + (size_t)seat * rh_outcomes(game);
    find_outcomes(game, seat, cuts, outcomes);
    if (!one_by_one) count_outcomes(outcomes, &work->familiar[seat], counts);
    for (int i = 0; i < deals && one_by_one; i++) counts[outcomes[i]] += work->weight[i];
    for (int p = 0; p < game->parts && !game->part[p].cards; p++) {
      const uint32_t *scores = work->scores[seat][p];
      counts = work->counts.strengths + (2 * seat + p) * RH_STRENGTHS;
      if (!one_by_one) count_strengths(scores, counts);
      for (int i = 0; i < deals && one_by_one; i++) counts[scores[i] >> 26] += work->weight[i];
    }
  }
}
