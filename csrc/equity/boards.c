/* Before the flop two hold'em hands face 1,712,304 boards, which fall into some 40,000 of these classes. */
#include "equity/boards.h"

#include <string.h>

#define EVERY_SUIT UINT64_C(0x0001000100010001)

static const uint8_t CHOOSE[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};

enum { RUN = 512, MOST_OFF_SUIT = 13 * 14 / 2 };

/* The ways to put some cards of one rank on a board. */
typedef struct {
  uint32_t ways;
  uint64_t spread[4]; /* see `Partial` */
  uint64_t suits[4];  /* one way, as `of_rank` gives cards, for each suit that might be tried first */
} RankCards;

typedef struct {
  uint64_t deck;
  const int *needed;
  rh_board_sink *sink;
  void *context;
  int size, rank[RH_LONGEST_BOARD]; /* of the board being built, in order */
  RankCards choices[13][5];         /* by rank and number of cards */
  uint64_t flush_bias;              /* added to a count of each suit, it sets the top bit where that makes a flush */
  int waiting;
  uint64_t cards[RUN + MOST_OFF_SUIT];
  uint32_t alike[RUN + MOST_OFF_SUIT];
} Boards;

static void pass_on(Boards *boards) {
  boards->sink(boards->context, boards->cards, boards->alike, boards->waiting);
  boards->waiting = 0;
}

/* The cards of one rank in a mask, as bits 0, 16, 32 and 48. */
static uint64_t of_rank(uint64_t cards, int rank) { return cards >> rank & EVERY_SUIT; }
static int count_of_rank(uint64_t cards) { return (int)(cards * EVERY_SUIT >> 48); }

/* Boards with a flush suit. Its cards matter one by one, and the others only by rank. */

typedef struct {
  int count;
  uint64_t cards[MOST_OFF_SUIT]; /* under half of a board: two at most */
  uint32_t alike[MOST_OFF_SUIT];
} OffSuit;

static void list_off_suit(uint64_t deck, int from, int left, uint64_t cards, uint32_t alike, OffSuit *list) {
  if (!left) {
    list->cards[list->count] = cards, list->alike[list->count++] = alike;
    return;
  }
  for (int rank = from; rank < 13; rank++) {
    uint64_t rest = of_rank(deck, rank), taken = 0;
    for (int n = 1, held = count_of_rank(rest); n <= left && n <= held; n++, rest &= rest - 1) {
      taken |= rest & -rest;
      list_off_suit(deck, rank + 1, left - n, cards | taken << rank, alike * CHOOSE[held][n], list);
    }
  }
}

static void add_suited(Boards *boards, uint64_t suit, int left, uint64_t cards, const OffSuit *others) {
  if (!left) {
    uint64_t *restrict added = boards->cards + boards->waiting;
    for (int i = 0; i < others->count; i++) added[i] = cards | others->cards[i];
    memcpy(boards->alike + boards->waiting, others->alike, (size_t)others->count * sizeof *others->alike);
    if ((boards->waiting += others->count) >= RUN) pass_on(boards);
    return;
  }
  for (; suit; suit &= suit - 1) add_suited(boards, suit & (suit - 1), left - 1, cards | (suit & -suit), others);
}

/* Boards with no flush suit: one for each choice of ranks. */

/* Gives the ranks from `place` on some suits that keep the board short of every flush; 0 if none do. */
static uint64_t any_suits(const Boards *boards, int place, uint64_t cards, int room[4]) {
  if (place == boards->size) return cards;
  for (int turn = 0; turn < 4; turn++) {
    int suit = (place + turn) % 4;
    uint64_t card = UINT64_C(1) << (16 * suit + boards->rank[place]) & boards->deck & ~cards;
    if (!card || !room[suit]) continue;
    room[suit]--;
    uint64_t board = any_suits(boards, place + 1, cards | card, room);
    room[suit]++;
    if (board) return board;
  }
  return 0;
}

static void list_choices(Boards *boards) {
  for (int rank = 0; rank < 13; rank++) {
    uint64_t cards = of_rank(boards->deck, rank);
    for (int n = 1, held = count_of_rank(cards); n <= held; n++) {
      RankCards *choice = &boards->choices[rank][n];
      choice->ways = CHOOSE[held][n];
      for (int s = 0; s < 4; s++) {
        uint64_t with_suit = cards >> 16 * s & 1 ? CHOOSE[held - 1][n - 1] : 0;
        choice->spread[s] = choice->ways - with_suit + (with_suit << 10);
        for (int turn = s; count_of_rank(choice->suits[s]) < n; turn++) {
          choice->suits[s] |= cards & UINT64_C(1) << 16 * (turn % 4);
        }
      }
    }
  }
}

/* The ranks of a board so far. */
typedef struct {
  uint32_t ways;
  /* A polynomial for each suit, ten bits a term: its k-th term counts the ways to suit the ranks with k cards in that
   * suit. No term passes 3^5 * 2, and the terms add up to `ways`. */
  uint64_t spread[4];
  uint64_t cards, suited; /* one of the ways, in which the suits take turns; and how many it has of each */
} Partial;

static inline void add_whole(Boards *boards, const Partial *board) {
  /* At most one suit makes a flush, so these terms add up without carrying. There are three at most. */
  uint64_t flushes = 0;
  for (int s = 0; s < 4; s++) flushes += board->spread[s] >> 10 * boards->needed[s];
  uint32_t ways = board->ways - (uint32_t)((flushes & 1023) + (flushes >> 10 & 1023) + (flushes >> 20));
  if (!ways) return;
  uint64_t cards = board->cards;
  if ((board->suited + boards->flush_bias) & EVERY_SUIT << 15) {
    int room[4];
    for (int s = 0; s < 4; s++) room[s] = boards->needed[s] - 1;
    cards = any_suits(boards, 0, 0, room);
  }
  boards->cards[boards->waiting] = cards, boards->alike[boards->waiting] = ways;
  if (++boards->waiting >= RUN) pass_on(boards);
}

static void add_ranks(Boards *boards, int from, int place, const Partial *board) {
  for (int rank = from; rank < 13; rank++) {
    for (int n = 1; n <= 4 && place + n <= boards->size && boards->choices[rank][n].ways; n++) {
      const RankCards *choice = &boards->choices[rank][n];
      uint64_t suits = choice->suits[place % 4];
      Partial next = {board->ways * choice->ways, {0}, board->cards | suits << rank, board->suited + suits};
      for (int s = 0; s < 4; s++) next.spread[s] = board->spread[s] * choice->spread[s];
      boards->rank[place + n - 1] = rank;
      if (place + n == boards->size) {
        add_whole(boards, &next);
      } else {
        add_ranks(boards, rank + 1, place + n, &next);
      }
    }
  }
}

void rh_boards_by_ranks(uint64_t deck, int size, const int needed[4], rh_board_sink *sink, void *context) {
  Boards boards = {.deck = deck, .needed = needed, .sink = sink, .context = context, .size = size};
  list_choices(&boards);
  for (int s = 0; s < 4; s++) {
    uint64_t suit = UINT64_C(0x1fff) << 16 * s;
    boards.flush_bias |= (uint64_t)(0x8000 - needed[s]) << 16 * s;
    for (int suited = needed[s]; suited <= size; suited++) {
      OffSuit others = {0};
      list_off_suit(deck & ~suit, 0, size - suited, 0, 1, &others);
      add_suited(&boards, deck & suit, suited, 0, &others);
    }
  }
  add_ranks(&boards, 0, 0, &(Partial){.ways = 1, .spread = {1, 1, 1, 1}});
  pass_on(&boards);
}
