/* Every deal, pile by pile.
 *
 * Of deals that differ only by swapping twin suits, one is judged for all: the one in which, pile by pile, each suit's
 * ranks are, as a number, no greater than its twin's. Two suits stop being twins once a pile tells them apart. */
#include <stdlib.h>
#include <string.h>

#include "equity/boards.h"
#include "equity/workspace.h"

typedef struct {
  const rh_kernel *kernel;
  const rh_spot *spot;
  const rh_range *ranges;
  int range_count, held;
  bool by_ranks, weighted;
  uint64_t first, last;
  uint64_t below[RH_PILES + 1]; /* how many deals are numbered for the piles from this one on */
  uint64_t choose[RH_CARDS + 1][RH_CARDS + 1];
  uint8_t alike[256]; /* by the twins that are left, how many deals one stands for */
  uint32_t boards_alike;
  uint64_t pile[RH_PILES], waiting[RH_PILES][RH_TILE];
  rh_workspace *work;
  rh_counts *counts;
} Walk;

static void judge_waiting(Walk *walk) {
  for (int p = 0; p < walk->spot->piles; p++) {
    for (int lane = walk->held; lane < RH_TILE; lane++) walk->waiting[p][lane] = walk->waiting[p][0];
    walk->kernel->load_masks(walk->waiting[p], 0, 0, &walk->work->pile[p]);
  }
  rh_count_piles(walk->work, walk->held, walk->weighted, walk->counts);
  walk->held = 0;
}

static inline void add_deal(Walk *walk, uint32_t alike) {
  int lane = walk->held++;
  for (int p = 0, piles = walk->spot->piles; p < piles; p++) walk->waiting[p][lane] = walk->pile[p];
  walk->work->weight[lane] = alike;
  if (lane == RH_TILE - 1) judge_waiting(walk);
}

static unsigned ranks_in(uint64_t cards, int suit) { return cards >> 16 * suit & 0xffff; }
static int twin_of(unsigned twins, int suit) { return suit - (int)(twins >> 2 * suit & 3); }

static bool in_order(unsigned twins, uint64_t cards) {
  for (int s = 1; s < 4; s++) {
    if (ranks_in(cards, s) > ranks_in(cards, twin_of(twins, s))) return false;
  }
  return true;
}

static unsigned twins_left(unsigned twins, uint64_t cards) {
  for (int s = 1; s < 4; s++) {
    if (ranks_in(cards, s) != ranks_in(cards, twin_of(twins, s))) twins &= ~(3u << 2 * s);
  }
  return twins;
}

/* In how many ways the twins can be swapped about. */
static int swaps(unsigned twins) {
  int place[4], ways = 1;
  for (int s = 0; s < 4; s++) {
    int twin = twin_of(twins, s);
    ways *= place[s] = twin >= 0 && twin < s ? place[twin] + 1 : 1;
  }
  return ways;
}

/* The source that a place belongs to, as named from a seat. */
static rh_sources source_at(const rh_spot *spot, int place, int seat) {
  if (place >= 2 * spot->seats) return (rh_sources)RH_FIRST_BOARD << (place - 2 * spot->seats);
  if (place / 2 == seat) return place % 2 ? RH_OWN_UP : RH_OWN_DOWN;
  return place % 2 ? RH_RIVALS_UP : RH_RIVALS_DOWN;
}

/* How many cards of a suit a recipe can bring together for a seat, if the last pile has `coming` of them. `suited`
 * counts that suit in each place, without the last pile. */
static int longest_suit(const rh_spot *spot, const rh_recipe *recipe, int seat, const int *suited, int coming) {
  int longest = 0, last_place = spot->pile[spot->piles - 1].place;
  for (const rh_pick *pick = recipe->pick; pick < recipe->pick + recipe->picks; pick++) {
    int held = pick->sources & source_at(spot, last_place, seat) ? coming : 0;
    for (int place = 0; place < 2 * spot->seats + spot->rules.boards; place++) {
      if (pick->sources & source_at(spot, place, seat)) held += suited[place];
    }
    longest += pick->size != RH_ALL_CARDS && pick->size < held ? pick->size : held;
  }
  return longest;
}

/* How many of the last pile's cards must be of a suit to give anybody a flush; more than it has, if none would do. */
static int needed_for_flush(const Walk *walk, int suit) {
  const rh_spot *spot = walk->spot;
  int last = spot->piles - 1, needed = spot->pile[last].size + 1, suited[RH_PLACES];
  for (int place = 0; place < 2 * spot->seats + spot->rules.boards; place++) {
    suited[place] = __builtin_popcount(ranks_in(spot->known[place], suit));
  }
  for (int p = 0; p < last; p++) suited[spot->pile[p].place] += __builtin_popcount(ranks_in(walk->pile[p], suit));
  for (int number = 0; number < spot->rules.scored; number++) {
    const rh_contest *contest = &spot->rules.contest[number];
    if (contest->kind == RH_BEST_CARD) continue;
    for (const rh_recipe *recipe = contest->recipe; recipe < contest->recipe + contest->recipes; recipe++) {
      for (int seat = 0; seat < spot->seats; seat++) {
        while (needed > 0 && longest_suit(spot, recipe, seat, suited, needed - 1) >= 5) needed--;
      }
    }
  }
  return needed;
}

/* `add_deal`, for each of some boards. */
static void add_boards(void *context, const uint64_t *boards, const uint32_t *alike, int count) {
  Walk *walk = context;
  for (int last = walk->spot->piles - 1, run; count; boards += run, alike += run, count -= run) {
    int first = walk->held;
    uint32_t each = walk->boards_alike, *weights = walk->work->weight + first;
    run = count < RH_TILE - first ? count : RH_TILE - first;
    for (int p = 0; p < last; p++) {
      for (int i = 0; i < run; i++) walk->waiting[p][first + i] = walk->pile[p];
    }
    memcpy(&walk->waiting[last][first], boards, (size_t)run * sizeof *boards);
    for (int i = 0; i < run; i++) weights[i] = alike[i] * each;
    walk->held += run;
    if (walk->held == RH_TILE) judge_waiting(walk);
  }
}

/* Deals the last pile by classes of ranks, unless somebody is too near a flush for that. */
static bool walk_boards(Walk *walk, int p, uint64_t deck, unsigned twins, uint64_t number) {
  const rh_spot *spot = walk->spot;
  int size = spot->pile[p].size, needed[4];
  for (int s = 0; s < 4; s++) {
    needed[s] = needed_for_flush(walk, s);
    if (2 * needed[s] <= size) return false;
  }
  walk->boards_alike = walk->alike[twins];
  if (number >= walk->first) rh_boards_by_ranks(deck, size, needed, add_boards, walk);
  return true;
}

static void walk_pile(Walk *walk, int p, uint64_t deck, unsigned twins, uint64_t number);

static inline void pile_dealt(Walk *walk, int p, uint64_t cards, uint64_t deck, unsigned twins, uint64_t number) {
  walk->pile[p] = cards;
  if (twins) twins = twins_left(twins, cards);
  if (p + 1 == walk->spot->piles) {
    add_deal(walk, walk->alike[twins]);
  } else {
    walk_pile(walk, p + 1, deck & ~cards, twins, number);
  }
}

/* Adds `left` cards to pile p, from the `count` in `unseen`. They come in order of suit, so a pile that is out of order
 * stays so, whatever is added. */
static void walk_cards(Walk *walk, int p, uint64_t cards, int left, uint64_t unseen, int count, uint64_t deck,
                       unsigned twins, uint64_t number) {
  while (count-- >= left && number < walk->last) {
    uint64_t more = cards | (unseen & -unseen), next = number + walk->choose[count][left - 1] * walk->below[p + 1];
    unseen &= unseen - 1;
    if (next > walk->first && (!twins || in_order(twins, more))) {
      if (left == 1) pile_dealt(walk, p, more, deck, twins, number);
      if (left > 1) walk_cards(walk, p, more, left - 1, unseen, count, deck, twins, number);
    }
    number = next;
  }
}

/* Deals piles p and on. `number` is that of the first such deal. */
static void walk_pile(Walk *walk, int p, uint64_t deck, unsigned twins, uint64_t number) {
  if (p >= walk->range_count) {
    if (walk->by_ranks && p + 1 == walk->spot->piles && walk_boards(walk, p, deck, twins, number)) return;
    walk_cards(walk, p, 0, walk->spot->pile[p].size, deck, __builtin_popcountll(deck), deck, twins, number);
    return;
  }
  for (size_t i = 0; i < walk->ranges[p].count && number < walk->last; i++, number += walk->below[p + 1]) {
    uint64_t cards = walk->ranges[p].masks[i];
    if (number + walk->below[p + 1] <= walk->first || cards & ~deck || !in_order(twins, cards)) continue;
    pile_dealt(walk, p, cards, deck, twins, number);
  }
}

static void number_deals(Walk *walk) {
  const rh_spot *spot = walk->spot;
  for (int n = 0; spot->piles && n <= RH_CARDS; n++) {
    memset(walk->choose[n], 0, sizeof walk->choose[n]);
    walk->choose[n][0] = 1;
    for (int k = 1; k <= n; k++) walk->choose[n][k] = walk->choose[n - 1][k - 1] + walk->choose[n - 1][k];
  }
  int cards = __builtin_popcountll(spot->deck);
  for (int p = 0; p < spot->piles; p++) cards -= spot->pile[p].size;
  walk->below[spot->piles] = 1;
  for (int p = spot->piles - 1; p >= 0; p--) {
    cards += spot->pile[p].size;
    uint64_t ways = p < walk->range_count ? walk->ranges[p].count : walk->choose[cards][spot->pile[p].size];
    walk->below[p] = ways * walk->below[p + 1];
  }
}

bool rh_enumerate(const rh_kernel *kernel, const rh_spot *spot, const rh_range *ranges, int range_count, unsigned twins,
                  bool by_ranks, uint64_t first, uint64_t last, rh_counts *counts) {
  Walk *walk = malloc(sizeof *walk);
  rh_workspace *work = walk ? rh_new_workspace(kernel, spot) : NULL;
  if (!work) {
    free(walk);
    return false;
  }
  walk->kernel = kernel, walk->spot = spot, walk->work = work, walk->counts = counts;
  walk->ranges = ranges, walk->range_count = range_count;
  walk->first = first, walk->last = last, walk->held = 0;
  walk->by_ranks = by_ranks && spot->piles && spot->pile[spot->piles - 1].size <= RH_LONGEST_BOARD;
  walk->weighted = twins || walk->by_ranks;
  for (unsigned left = 0; left <= twins; left++) walk->alike[left] = (uint8_t)(swaps(twins) / swaps(left));
  number_deals(walk);
  if (spot->piles) {
    walk_pile(walk, 0, spot->deck, twins, 0);
  } else {
    add_deal(walk, 1);
  }
  if (walk->held) judge_waiting(walk);
  rh_free_workspace(work);
  free(walk);
  return !counts->lacked_memory;
}
