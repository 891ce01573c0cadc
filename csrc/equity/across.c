/* Every deal of many spots at once, with a spot in each lane.
 *
 * The spots have different cards left, but as many. So a deal is a choice of places, such as "the 3rd and the 40th of
 * the cards left", and one tile holds the 3rd card of every lane. Dealing a card to all of them is one `or` of two
 * tiles, and each lane keeps its own counters. */
#include <stdlib.h>
#include <string.h>

#include "equity/many.h"
#include "equity/workspace.h"

#define EACH_LANE(i) for (int i = 0; i < RH_TILE; i++)

/* One of the cards that are to come. */
typedef struct {
  rh_tile with;           /* its place's cards, once it has come */
  const rh_tile *without; /* and before */
  bool starts_pile;
} Coming;

typedef struct {
  _Alignas(64) rh_shares shares, wins, ties;
  /* With one cut, a share is one over the number of winners. Counting deals by that number is far quicker than adding
   * shares. These are bytes, so they are emptied into the sums above every 255 deals. */
  uint8_t by_winners[RH_SEATS + 1][RH_TILE];
} SeatSums;

typedef struct {
  rh_tile left[RH_CARDS]; /* each lane's first card left, its second, and so on */
  Coming coming[RH_CARDS];
  rh_tile known[RH_PLACES];
  _Alignas(64) rh_shares shares[RH_SEATS];
  rh_judge *judge;
  int cards_left, cards_coming, most_winners;
  uint64_t deals;
  SeatSums seat[];
} Lanes;

static void empty_counters(Lanes *lanes) {
  for (int seat = 0; seat < lanes->judge->seats; seat++) {
    SeatSums *sums = &lanes->seat[seat];
    for (int winners = 1; winners <= lanes->most_winners; winners++) {
      double *restrict deals = winners == 1 ? sums->wins : sums->ties, share = 1.0 / winners;
      uint8_t *restrict counted = sums->by_winners[winners];
      EACH_LANE(i) deals[i] += counted[i], sums->shares[i] += counted[i] * share;
      memset(counted, 0, RH_TILE);
    }
  }
  lanes->most_winners = 0;
}

static void count_where(const uint8_t *restrict paid, uint8_t winners, const uint8_t *restrict won,
                        uint8_t *restrict counted) {
  EACH_LANE(i) counted[i] += won[i] & (paid[i] == winners);
}

static void count_one_cut(Lanes *lanes) {
  const rh_judge *judge = lanes->judge;
  _Alignas(64) uint8_t paid[RH_TILE];
  uint8_t most = 0;
  EACH_LANE(i) paid[i] = judge->cut->winners[i] & (judge->stays[i] - 1);
  EACH_LANE(i) most = paid[i] > most ? paid[i] : most;
  for (int seat = 0; seat < judge->seats; seat++) {
    for (uint8_t winners = 1; winners <= most; winners++) {
      count_where(paid, winners, judge->cut->won[seat], lanes->seat[seat].by_winners[winners]);
    }
  }
  if (most > lanes->most_winners) lanes->most_winners = most;
  if (lanes->deals % UINT8_MAX == 0) empty_counters(lanes);
}

static void add_shares(const double *restrict shares, SeatSums *restrict sums) {
  EACH_LANE(i) {
    double some = shares[i] > 0 ? 1 : 0, all = shares[i] > RH_NEARLY_ALL ? 1 : 0;
    sums->shares[i] += shares[i], sums->wins[i] += all, sums->ties[i] += some - all;
  }
}

static void judge_deal(Lanes *lanes) {
  rh_judge_tile(lanes->judge);
  lanes->deals++;
  if (lanes->judge->rules->contests == 1) {
    count_one_cut(lanes);
    return;
  }
  rh_find_shares(lanes->judge, lanes->shares);
  for (int seat = 0; seat < lanes->judge->seats; seat++) add_shares(lanes->shares[seat], &lanes->seat[seat]);
}

static void join(const rh_tile *restrict a, const rh_tile *restrict b, rh_tile *restrict both) {
  for (int s = 0; s < 4; s++) {
#pragma GCC unroll 8
    EACH_LANE(i) both->suit[s][i] = a->suit[s][i] | b->suit[s][i];
  }
}

/* Deals cards `card` and on. `taken` has a bit for each place that has gone, and a pile's places rise from `from`. */
static void deal_from(Lanes *lanes, int card, uint64_t taken, int from) {
  if (card == lanes->cards_coming) {
    judge_deal(lanes);
    return;
  }
  Coming *coming = &lanes->coming[card];
  for (int place = coming->starts_pile ? 0 : from; place < lanes->cards_left; place++) {
    if (taken >> place & 1) continue;
    join(coming->without, &lanes->left[place], &coming->with);
    deal_from(lanes, card + 1, taken | UINT64_C(1) << place, place + 1);
  }
}

/* Points each zone at the tile that will hold all of its cards. */
static void set_zones(Lanes *lanes, const rh_spots *spots) {
  const rh_spot *shape = spots->shape;
  lanes->cards_left = __builtin_popcountll(shape->deck), lanes->cards_coming = 0;
  memset(lanes->known, 0, (size_t)(2 * shape->seats + shape->rules.boards) * sizeof(rh_tile));
  for (int column = 0; column < spots->columns; column++) {
    int size = __builtin_popcountll(spots->masks[column * spots->rows]), place = spots->place[column];
    lanes->cards_left -= size;
    if (size && place != RH_DEAD)
      *rh_zone_at(lanes->judge, place) = (rh_zone){.tile = &lanes->known[place], .size = size};
  }
  for (const rh_pile *pile = shape->pile; pile < shape->pile + shape->piles; pile++) {
    rh_zone *zone = rh_zone_at(lanes->judge, pile->place);
    for (int card = 0; card < pile->size; card++, zone->size++) {
      Coming *coming = &lanes->coming[lanes->cards_coming++];
      coming->without = zone->tile ? zone->tile : &lanes->known[pile->place];
      coming->starts_pile = card == 0;
      zone->tile = &coming->with;
    }
  }
}

/* Lanes past the last row repeat the first. */
static void load_rows(Lanes *lanes, const rh_spots *spots, size_t first, size_t rows) {
  const rh_kernel *kernel = lanes->judge->kernel;
  uint64_t decks[RH_TILE], cards[RH_TILE];
  EACH_LANE(i) decks[i] = spots->shape->deck;
  for (int column = 0; column < spots->columns; column++) {
    memcpy(cards, spots->masks + column * spots->rows + first, rows * sizeof *cards);
    for (size_t lane = rows; lane < RH_TILE; lane++) cards[lane] = cards[0];
    EACH_LANE(i) decks[i] &= ~cards[i];
    if (spots->place[column] != RH_DEAD) kernel->load_masks(cards, 0, 0, &lanes->known[spots->place[column]]);
  }
  for (int place = 0; lanes->cards_coming && place < lanes->cards_left; place++) {
    EACH_LANE(i) cards[i] = decks[i] & -decks[i], decks[i] ^= cards[i];
    kernel->load_masks(cards, 0, 0, &lanes->left[place]);
  }
}

static void move_to_totals(Lanes *lanes, size_t first, size_t rows, rh_totals totals) {
  size_t seats = (size_t)lanes->judge->seats;
  empty_counters(lanes);
  for (size_t seat = 0; seat < seats; seat++) {
    SeatSums *sums = &lanes->seat[seat];
    for (size_t lane = 0, at = first * seats + seat; lane < rows; lane++, at += seats) {
      totals.shares[at] += sums->shares[lane], totals.wins[at] += sums->wins[lane], totals.ties[at] += sums->ties[lane];
    }
    EACH_LANE(i) sums->shares[i] = sums->wins[i] = sums->ties[i] = 0;
  }
  for (size_t lane = 0; lane < rows; lane++) totals.deals[first + lane] += (double)lanes->deals;
  lanes->deals = 0;
}

bool rh_enumerate_across(const rh_kernel *kernel, const rh_spots *spots, rh_totals totals) {
  size_t sums = (size_t)spots->shape->seats * sizeof(SeatSums);
  void *allocation = malloc(sizeof(Lanes) + sums + 63);
  rh_judge *judge = rh_new_judge(kernel, &spots->shape->rules, spots->shape->seats);
  bool has_memory = allocation && judge;
  if (has_memory && spots->rows) {
    Lanes *lanes = rh_aligned(allocation);
    lanes->judge = judge, lanes->deals = 0, lanes->most_winners = 0;
    memset(lanes->seat, 0, sums);
    set_zones(lanes, spots);
    for (size_t first = 0; first < spots->rows; first += RH_TILE) {
      size_t rows = spots->rows - first < RH_TILE ? spots->rows - first : RH_TILE;
      load_rows(lanes, spots, first, rows);
      deal_from(lanes, 0, 0, 0);
      move_to_totals(lanes, first, rows, totals);
    }
  }
  rh_free_judge(judge);
  free(allocation);
  return has_memory;
}
