/* Board by board: the judge scores the hands, the heaps say what each one beats, and that is added to the sums.
 *
 * The hands that a board blocks go through every step too, with a score and a weight of 0. That is quicker than to
 * list the others afresh. */
#include "sweep/sweep.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "sweep/classes.h"
#include "sweep/heaps.h"

/* With a constant `parts`, such a function compiles to a loop for each number of parts. */
#define SPECIALISED static inline __attribute__((always_inline))

enum { TILES = (RH_PAIRS + RH_TILE - 1) / RH_TILE };

typedef struct {
  rh_tile tile[TILES];
  const rh_matchup *matchup;
  rh_judge *judge;
  Hands hands;
  double weight[RH_PAIRS];             /* the first seat's */
  double won[RH_PAIRS], met[RH_PAIRS]; /* as in rh_hand_sums, but by hand */

  /* Of the board in hand. */
  int32_t is_free[RH_PAIRS]; /* -1, or 0 for a hand that it blocks */
  uint32_t scores[2][RH_PAIRS];
  ScoreTable table;
  Classes classes[2];
  Standing standings[RH_PAIRS];
  Heap heaps[MOST_HEAPS];
} Sweep;

static uint8_t id_of_bit(int bit) { return (uint8_t)(bit % 16 * 4 + bit / 16); }

static void load_hands(Sweep *sweep) {
  const rh_matchup *matchup = sweep->matchup;
  for (int first = 0; first < matchup->hands; first += RH_TILE) {
    uint64_t masks[RH_TILE];
    for (int i = 0; i < RH_TILE; i++) masks[i] = matchup->masks[first + i < matchup->hands ? first + i : first];
    sweep->judge->kernel->load_masks(masks, matchup->rules.deck, 0, &sweep->tile[first / RH_TILE]);
  }
  sweep->hands.count = matchup->hands;
  for (int hand = 0; hand < matchup->hands; hand++) {
    sweep->hands.first[hand] = id_of_bit(__builtin_ctzll(matchup->masks[hand]));
    sweep->hands.second[hand] = id_of_bit(63 - __builtin_clzll(matchup->masks[hand]));
    sweep->weight[hand] = (double)matchup->weights[0][hand], sweep->won[hand] = sweep->met[hand] = 0;
  }
}

static void find_blocked(Sweep *restrict sweep, uint64_t board) {
  const uint64_t *masks = sweep->matchup->masks;
  const int64_t *weights = sweep->matchup->weights[1];
  for (int hand = 0, hands = sweep->hands.count; hand < hands; hand++) {
    uint64_t shared = masks[hand] & board;
    sweep->is_free[hand] = -((uint32_t)(shared | shared >> 32) == 0);
    sweep->hands.rival[hand] = weights[hand] & sweep->is_free[hand];
  }
}

static void score_hands(Sweep *restrict sweep, uint64_t board) {
  const rh_matchup *matchup = sweep->matchup;
  rh_judge *judge = sweep->judge;
  rh_zone *held = matchup->is_up ? &judge->seat[0].up : &judge->seat[0].down;
  judge->board[0] = (rh_zone){.known = board, .size = __builtin_popcountll(board)};
  for (int first = 0; first < matchup->hands; first += RH_TILE) {
    int lanes = matchup->hands - first < RH_TILE ? matchup->hands - first : RH_TILE;
    *held = (rh_zone){.tile = &sweep->tile[first / RH_TILE], .size = 2};
    for (int part = 0; part < matchup->rules.contests; part++) {
      rh_score_seat(judge, 0, part);
      const uint32_t *scores = rh_scores_of(judge, 0, part);
      for (int i = 0; i < lanes; i++) sweep->scores[part][first + i] = scores[i] & (uint32_t)sweep->is_free[first + i];
    }
  }
}

static void weigh_rivals(Sweep *sweep) {
  int hands = sweep->hands.count;
  find_classes(sweep->scores[0], hands, &sweep->table, &sweep->classes[0]);
  if (sweep->matchup->rules.contests == 1) {
    heap_up(&sweep->hands, &sweep->classes[0], sweep->heaps);
    return;
  }
  uint32_t lows[RH_PAIRS] = {0}, qualifier = sweep->matchup->rules.contest[1].qualifier;
  for (int hand = 0; hand < hands; hand++)
    lows[hand] = sweep->scores[1][hand] >= qualifier ? sweep->scores[1][hand] : 0;
  find_classes(lows, hands, &sweep->table, &sweep->classes[1]);
  find_standings(&sweep->hands, &sweep->classes[0], &sweep->classes[1], (int64_t *)sweep->heaps, sweep->standings);
}

/* Fills in a hand's `results`, and returns how many kinds of result there are. */
SPECIALISED int read_results(Sweep *sweep, int parts, int hand, int64_t results[RH_RESULTS]) {
  int kinds = parts == 1 ? RH_UNCLAIMED : RH_RESULTS;
  if (parts == 1) {
    read_heaps(&sweep->hands, &sweep->classes[0], sweep->heaps, hand, results);
  } else {
    bool has_low = sweep->scores[1][hand] >= sweep->matchup->rules.contest[1].qualifier;
    read_standing(sweep->standings[hand], has_low, results);
  }
  for (int kind = 0; kind < kinds; kind++) results[kind] &= sweep->is_free[hand];
  return kinds;
}

/* An equity of 1 belongs to the last bin. A hand that meets nobody adds 0 to its first: DBL_MIN keeps it from 0 / 0,
 * and is too small to change any other sum. */
static void add_to_histograms(int hands, const double *won, const double *met, int alike, rh_hand_sums sums) {
  int32_t cells[RH_PAIRS], counts[RH_PAIRS];
  for (int hand = 0; hand < hands; hand++) {
    int bin = (int)(won[hand] * sums.bins / (met[hand] + DBL_MIN));
    cells[hand] = sums.rows[hand] * sums.bins + bin - (bin >= sums.bins);
    counts[hand] = (float)met[hand] != 0 ? alike : 0;
  }
  for (int hand = 0; hand < hands; hand++) sums.histograms[cells[hand]] += (uint32_t)counts[hand];
}

SPECIALISED void add_by_hand(Sweep *restrict sweep, int parts, uint64_t runout, int alike, rh_hand_sums sums) {
  int hands = sweep->hands.count;
  double won[RH_PAIRS], met[RH_PAIRS], range_won = 0, range_met = 0, shares[RH_RESULTS];
  memcpy(shares, sums.shares, sizeof shares);
  for (int hand = 0; hand < hands; hand++) {
    int64_t results[RH_RESULTS];
    int kinds = read_results(sweep, parts, hand, results);
    int64_t rivals = results[0];
    double taken = shares[0] * (double)results[0];
    for (int kind = 1; kind < kinds; kind++) {
      rivals += results[kind];
      if (parts > 1 || kind != RH_LOST) taken += shares[kind] * (double)results[kind];
    }
    won[hand] = taken, met[hand] = (double)rivals;
    range_won += sweep->weight[hand] * won[hand], range_met += sweep->weight[hand] * met[hand];
  }
  for (int hand = 0; hand < hands; hand++) sweep->won[hand] += alike * won[hand], sweep->met[hand] += alike * met[hand];
  if (sums.bins) add_to_histograms(hands, won, met, alike, sums);
  for (; runout; runout &= runout - 1) {
    int card = id_of_bit(__builtin_ctzll(runout));
    sums.card_won[card] += alike * range_won, sums.card_met[card] += alike * range_met;
  }
}

SPECIALISED void add_in_all(Sweep *restrict sweep, int parts, int alike, rh_deal_sums *restrict sums) {
  const Hands *hands = &sweep->hands;
  const int64_t *weights = sweep->matchup->weights[0];
  Heap firsts = {0};
  for (int hand = 0; hand < hands->count; hand++)
    add_to_heap(firsts, hands, hand, weights[hand] & sweep->is_free[hand]);
  for (int hand = 0; hand < hands->count; hand++) {
    int64_t results[RH_RESULTS], rivals = 0;
    double weight = alike * sweep->weight[hand];
    for (int kind = 0, kinds = read_results(sweep, parts, hand, results); kind < kinds; kind++) {
      sums->results[kind] += weight * (double)results[kind], rivals += results[kind];
    }
    double as_first = weight * (double)rivals;
    double as_second = (double)(alike * hands->rival[hand]) * (double)(apart_from(firsts, hands, hand) + weights[hand]);
    for (int part = 0; part < parts; part++) {
      uint32_t strength = sweep->scores[part][hand] >> 26;
      sums->strengths[0][part][strength] += as_first, sums->strengths[1][part][strength] += as_second;
    }
  }
}

SPECIALISED void sweep_boards(Sweep *sweep, int parts, rh_runouts runouts, rh_hand_sums *by_hand,
                              rh_deal_sums *in_all) {
  for (size_t i = 0; i < runouts.count; i++) {
    uint64_t board = sweep->matchup->board | runouts.masks[i];
    find_blocked(sweep, board);
    score_hands(sweep, board);
    weigh_rivals(sweep);
    if (by_hand) add_by_hand(sweep, parts, runouts.masks[i], runouts.alike[i], *by_hand);
    if (in_all) add_in_all(sweep, parts, runouts.alike[i], in_all);
  }
  for (int hand = 0; by_hand && hand < sweep->hands.count; hand++) {
    by_hand->won[by_hand->rows[hand]] += sweep->won[hand], by_hand->met[by_hand->rows[hand]] += sweep->met[hand];
  }
}

bool rh_sweep(const rh_kernel *kernel, const rh_matchup *matchup, rh_runouts runouts, rh_hand_sums *by_hand,
              rh_deal_sums *in_all) {
  void *allocation = malloc(sizeof(Sweep) + 63);
  rh_judge *judge = rh_new_judge(kernel, &matchup->rules, 1);
  bool has_memory = allocation && judge;
  if (has_memory) {
    Sweep *sweep = rh_aligned(allocation);
    sweep->matchup = matchup, sweep->judge = judge;
    memset(&sweep->table, 0, sizeof sweep->table);
    load_hands(sweep);
    if (matchup->rules.contests == 1) {
      sweep_boards(sweep, 1, runouts, by_hand, in_all);
    } else {
      sweep_boards(sweep, 2, runouts, by_hand, in_all);
    }
  }
  rh_free_judge(judge);
  free(allocation);
  return has_memory;
}
