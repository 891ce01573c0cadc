/* Feeding rows of masks to the judge a tile at a time, and laying its results out by row. */
#include <stdlib.h>

#include "rows/rows.h"

typedef struct {
  rh_judge *judge;
  const rh_piles *piles;
  bool all_up;
  size_t first, rows; /* the rows that are in the tiles */
  rh_tile *tiles;     /* one for each pile, and each further zone */
  rh_shares *shares;  /* these three have one for each seat */
  rh_flags *live, *declared;
  void *allocation;
} Feed;

static int tile_count(const rh_judge *judge, const rh_piles *piles) {
  return piles->seats * piles->sides + judge->rules->boards;
}

static bool open_feed(Feed *feed, rh_judge *judge, const rh_piles *piles, bool all_up) {
  size_t tiles = (size_t)tile_count(judge, piles), seats = (size_t)piles->seats;
  void *memory = malloc(63 + tiles * sizeof(rh_tile) + seats * (sizeof(rh_shares) + 2 * sizeof(rh_flags)));
  if (!memory) return false;
  *feed = (Feed){.judge = judge, .piles = piles, .all_up = all_up, .allocation = memory};
  feed->tiles = (rh_tile *)(((uintptr_t)memory + 63) / 64 * 64);
  feed->shares = (rh_shares *)(feed->tiles + tiles);
  feed->live = (rh_flags *)(feed->shares + seats);
  feed->declared = feed->live + seats;
  return true;
}

static void close_feed(Feed *feed) {
  memset(feed->judge->seat, 0, sizeof feed->judge->seat);
  memset(feed->judge->board, 0, sizeof feed->judge->board);
  free(feed->allocation);
}

static rh_zone *zone_of(const Feed *feed, int pile) {
  int sides = feed->piles->sides, held = feed->piles->seats * sides;
  if (pile >= held) return &feed->judge->board[pile - held];
  rh_seat *seat = &feed->judge->seat[pile / sides];
  return (sides == 1 ? feed->all_up : pile % 2) ? &seat->up : &seat->down;
}

static uint64_t *masks_of(const Feed *feed, int pile) {
  return feed->piles->masks + (size_t)pile * feed->piles->rows + feed->first;
}

/* A last, partial tile is filled up with copies of its first row. */
static void load_pile(Feed *feed, int pile, const uint64_t *masks) {
  uint64_t whole[RH_TILE];
  if (feed->rows < RH_TILE) {
    for (size_t lane = 0; lane < RH_TILE; lane++) whole[lane] = masks[lane < feed->rows ? lane : 0];
    masks = whole;
  }
  rh_tile *tile = &feed->tiles[pile];
  feed->judge->kernel->load_masks(masks, feed->judge->rules->deck, 0, tile);
  int size = feed->judge->kernel->common_size(tile);
  *zone_of(feed, pile) = (rh_zone){.tile = size ? tile : NULL, .size = size};
}

static void find_live(Feed *feed, int number) {
  const rh_piles *piles = feed->piles;
  rh_seat *seat = &feed->judge->seat[number];
  uint8_t *live = feed->live[number];
  seat->live = NULL;
  if (seat->down.size > 0 || seat->up.size > 0) return;
  memset(live, 0, RH_TILE);
  for (int pile = number * piles->sides; pile < (number + 1) * piles->sides; pile++) {
    const rh_tile *tile = &feed->tiles[pile];
    for (int lane = 0; lane < RH_TILE; lane++) {
      live[lane] |= (tile->suit[0][lane] | tile->suit[1][lane] | tile->suit[2][lane] | tile->suit[3][lane]) != 0;
    }
    if (!piles->unknown) continue;
    const uint8_t *unknown = piles->unknown + (size_t)pile * piles->rows + feed->first;
    for (size_t lane = 0, rows = feed->rows; lane < rows; lane++) live[lane] |= unknown[lane] != 0;
  }
  seat->live = live;
}

static void load_declared(Feed *feed, int seat) {
  uint8_t *declared = feed->declared[seat];
  memset(declared, 0, RH_TILE);
  memcpy(declared, feed->piles->declared + (size_t)seat * feed->piles->rows + feed->first, feed->rows);
  feed->judge->seat[seat].declared = declared;
}

/* Loads the next tile of rows; false if there are no more. */
static bool next_tile(Feed *feed) {
  feed->first += feed->rows;
  size_t left = feed->piles->rows - feed->first;
  feed->rows = left < RH_TILE ? left : RH_TILE;
  if (!left) return false;
  const rh_piles *piles = feed->piles;
  int checked = rh_pile_count(piles);
  for (int pile = 0; pile < checked; pile++) load_pile(feed, pile, masks_of(feed, pile));
  for (int pile = checked; pile < tile_count(feed->judge, piles); pile++) {
    load_pile(feed, pile, piles->face_up + (size_t)(pile - checked) * piles->rows + feed->first);
  }
  for (int seat = 0; seat < piles->seats; seat++) {
    find_live(feed, seat);
    if (piles->declared) load_declared(feed, seat);
  }
  return true;
}

static void write_scores(const rh_judge *judge, size_t rows, uint32_t *out) {
  size_t step = (size_t)(judge->seats * judge->rules->contests);
  for (int seat = 0; seat < judge->seats; seat++) {
    for (int contest = 0; contest < judge->rules->contests; contest++, out++) {
      const uint32_t *scores = rh_scores_of(judge, seat, contest);
      _Pragma("GCC unroll 4") for (size_t row = 0; row < rows; row++) out[row * step] = scores[row];
    }
  }
}

static void write_shares(const rh_judge *judge, rh_shares *shares, size_t rows, double *out) {
  size_t seats = (size_t)judge->seats;
  rh_find_shares(judge, shares);
  for (size_t seat = 0; seat < seats; seat++) {
    _Pragma("GCC unroll 4") for (size_t row = 0; row < rows; row++) out[row * seats + seat] = shares[seat][row];
  }
}

static void write_winners(const rh_judge *judge, size_t rows, uint64_t *out) {
  size_t contests = (size_t)judge->rules->contests;
  for (size_t contest = 0; contest < contests; contest++) {
    const rh_cut *cut = &judge->cut[contest];
    uint64_t seats[RH_TILE] = {0};
    for (int seat = 0; seat < judge->seats; seat++) {
      for (size_t row = 0; row < RH_TILE; row++) seats[row] |= (uint64_t)cut->won[seat][row] << seat;
    }
    for (size_t row = 0; row < rows; row++) {
      out[row * contests + contest] = cut->claimed[row] && !judge->stays[row] ? seats[row] : 0;
    }
  }
}

/* Asks for memory that is about to be written, so that it comes while the judge is at work. */
static void prefetch(const void *start, size_t bytes) {
  for (size_t at = 0; at < bytes; at += 64) __builtin_prefetch((const char *)start + at, 1, 2);
}

bool rh_judge_piles(rh_judge *judge, const rh_piles *piles, bool all_up, rh_verdicts verdicts) {
  size_t seats = (size_t)piles->seats, contests = (size_t)judge->rules->contests;
  Feed feed;
  if (!open_feed(&feed, judge, piles, all_up)) return false;
  while (next_tile(&feed)) {
    uint32_t *scores = verdicts.scores + feed.first * seats * contests;
    double *shares = verdicts.shares ? verdicts.shares + feed.first * seats : NULL;
    prefetch(scores, feed.rows * seats * contests * sizeof *scores);
    if (shares) prefetch(shares, feed.rows * seats * sizeof *shares);
    rh_judge_tile(judge);
    write_scores(judge, feed.rows, scores);
    if (shares) write_shares(judge, feed.shares, feed.rows, shares);
    if (verdicts.winners) write_winners(judge, feed.rows, verdicts.winners + feed.first * contests);
  }
  close_feed(&feed);
  return true;
}

bool rh_score_piles(rh_judge *judge, const rh_piles *piles, bool all_up, uint32_t *scores) {
  Feed feed;
  if (!open_feed(&feed, judge, piles, all_up)) return false;
  while (next_tile(&feed)) {
    rh_score_seat(judge, 0, 0);
    memcpy(scores + feed.first, rh_scores_of(judge, 0, 0), feed.rows * sizeof *scores);
  }
  close_feed(&feed);
  return true;
}

uint32_t rh_score_alone(rh_judge *judge, uint64_t hand, uint64_t board, bool all_up) {
  rh_zone held = {.known = hand, .size = (int)rh_cards_in(hand)};
  judge->seat[0] = all_up ? (rh_seat){.up = held} : (rh_seat){.down = held};
  judge->board[0] = (rh_zone){.known = board, .size = (int)rh_cards_in(board)};
  rh_score_seat(judge, 0, 0);
  return rh_scores_of(judge, 0, 0)[0];
}

/* Each card is tried once: it goes if the score is the same without it. Of As Ah Kd 9c 7s 4h 2c, the 2c goes, the 9c
 * and the Kd must stay, and the 4h goes. One pass is enough, as a card that is needed now is needed among fewer. */
static void drop_from_tile(Feed *feed, int pile, int least, uint64_t sooner) {
  const uint32_t *scores = rh_scores_of(feed->judge, 0, 0);
  uint64_t *kept = masks_of(feed, pile), untried[RH_TILE], without[RH_TILE];
  size_t rows = feed->rows;
  rh_scores best;
  rh_score_seat(feed->judge, 0, 0);
  memcpy(best, scores, sizeof best);
  memcpy(untried, kept, rows * sizeof *kept);
  while (true) {
    uint64_t any = 0;
    for (size_t row = 0; row < rows; row++) {
      uint64_t left = (int)rh_cards_in(kept[row]) > least ? untried[row] : 0;
      uint64_t choice = left & sooner ? left & sooner : left, card = choice & -choice;
      untried[row] = left ^ card, without[row] = kept[row] ^ card, any |= card;
    }
    if (!any) return;
    load_pile(feed, pile, without);
    rh_score_seat(feed->judge, 0, 0);
    for (size_t row = 0; row < rows; row++)
      kept[row] ^= (kept[row] ^ without[row]) & -(uint64_t)(scores[row] == best[row]);
  }
}

bool rh_drop_spare_cards(rh_judge *judge, const rh_piles *piles, bool all_up, int pile, int least, uint64_t sooner) {
  Feed feed;
  if (!open_feed(&feed, judge, piles, all_up)) return false;
  while (next_tile(&feed)) drop_from_tile(&feed, pile, least, sooner);
  close_feed(&feed);
  return true;
}
