/* Every deal, pile by pile.
 *
 * Of deals that differ only by swapping twin suits, one is judged for all: the one in which, pile by pile, each suit's
 * ranks are, as a number, no greater than its twin's. Two suits stop being twins once a pile tells them apart. */
#include <string.h>

#include "equity/boards.h"
#include "equity/workspace.h"

typedef struct {
  const rh_kernel *kernel;
  const rh_game *game;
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
} Walk;

static void judge_waiting(Walk *walk) {
  for (int p = 0; p < walk->game->piles; p++) {
    for (int lane = walk->held; lane < RH_TILE; lane++) walk->waiting[p][lane] = walk->waiting[p][0];
    walk->kernel->load_masks(walk->waiting[p], 0, 0, &walk->work->pile[p]);
  }
  walk->kernel->count(walk->work, walk->held, walk->weighted);
  walk->held = 0;
}

static inline void add_deal(Walk *walk, uint32_t alike) {
  int lane = walk->held++;
  for (int p = 0, piles = walk->game->piles; p < piles; p++) walk->waiting[p][lane] = walk->pile[p];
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

static int in_suit(const Walk *walk, rh_holding holding, int last_pile, int suit) {
  uint64_t cards = holding.known;
  for (int p = 0; p < last_pile; p++) cards |= holding.piles >> p & 1 ? walk->pile[p] : 0;
  return __builtin_popcount(ranks_in(cards, suit));
}

static void add_board(void *context, uint64_t board, uint32_t alike) {
  Walk *walk = context;
  walk->pile[walk->game->piles - 1] = board;
  add_deal(walk, alike * walk->boards_alike);
}

/* Deals the last pile by classes of ranks, unless somebody is too near a flush for that. */
static bool walk_boards(Walk *walk, int p, uint64_t deck, unsigned twins, uint64_t number) {
  const rh_game *game = walk->game;
  int size = game->pile_size[p], needed[4];
  for (int s = 0; s < 4; s++) {
    needed[s] = size + 1;
    for (int seat = 0; seat < game->seats; seat++) {
      int own = in_suit(walk, game->seat[seat].own, p, s), shared = in_suit(walk, game->seat[seat].shared, p, s);
      if (own < game->from_own) continue;
      int lacking = 5 - shared - (game->from_own || game->from_shared ? game->from_own : own);
      if (lacking < needed[s]) needed[s] = lacking;
    }
    if (2 * needed[s] <= size) return false;
  }
  walk->boards_alike = walk->alike[twins];
  if (number >= walk->first) rh_boards_by_ranks(deck, size, needed, add_board, walk);
  return true;
}

static void walk_pile(Walk *walk, int p, uint64_t deck, unsigned twins, uint64_t number);

static inline void pile_dealt(Walk *walk, int p, uint64_t cards, uint64_t deck, unsigned twins, uint64_t number) {
  walk->pile[p] = cards;
  if (twins) twins = twins_left(twins, cards);
  if (p + 1 == walk->game->piles) {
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
    if (walk->by_ranks && p + 1 == walk->game->piles && walk_boards(walk, p, deck, twins, number)) return;
    walk_cards(walk, p, 0, walk->game->pile_size[p], deck, __builtin_popcountll(deck), deck, twins, number);
    return;
  }
  for (size_t i = 0; i < walk->ranges[p].count && number < walk->last; i++, number += walk->below[p + 1]) {
    uint64_t cards = walk->ranges[p].masks[i];
    if (number + walk->below[p + 1] <= walk->first || cards & ~deck || !in_order(twins, cards)) continue;
    pile_dealt(walk, p, cards, deck, twins, number);
  }
}

static void number_deals(Walk *walk) {
  const rh_game *game = walk->game;
  for (int n = 0; n <= RH_CARDS; n++) {
    memset(walk->choose[n], 0, sizeof walk->choose[n]);
    walk->choose[n][0] = 1;
    for (int k = 1; k <= n; k++) walk->choose[n][k] = walk->choose[n - 1][k - 1] + walk->choose[n - 1][k];
  }
  int cards = __builtin_popcountll(game->deck);
  for (int p = 0; p < game->piles; p++) cards -= game->pile_size[p];
  walk->below[game->piles] = 1;
  for (int p = game->piles - 1; p >= 0; p--) {
    cards += game->pile_size[p];
    uint64_t ways = p < walk->range_count ? walk->ranges[p].count : walk->choose[cards][game->pile_size[p]];
    walk->below[p] = ways * walk->below[p + 1];
  }
}

bool rh_enumerate(const rh_kernel *kernel, const rh_game *game, const rh_range *ranges, int range_count, unsigned twins,
                  bool by_ranks, uint64_t first, uint64_t last, rh_counts counts) {
  Walk *walk = malloc(sizeof *walk);
  rh_workspace *work = walk ? rh_new_workspace(game, counts) : NULL;
  if (work) {
    walk->kernel = kernel, walk->game = game, walk->ranges = ranges, walk->range_count = range_count, walk->held = 0;
    walk->by_ranks = by_ranks && game->piles && game->pile_size[game->piles - 1] <= RH_LONGEST_BOARD;
    walk->weighted = twins || walk->by_ranks, walk->first = first, walk->last = last, walk->work = work;
    for (unsigned left = 0; left <= twins; left++) walk->alike[left] = (uint8_t)(swaps(twins) / swaps(left));
    number_deals(walk);
    if (game->piles) walk_pile(walk, 0, game->deck, twins, 0);
    if (!game->piles) add_deal(walk, 1);
    if (walk->held) judge_waiting(walk);
    free(work->allocation);
  }
  free(walk);
  return work != NULL;
}
