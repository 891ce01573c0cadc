/* Before the flop two hold'em hands face 1,712,304 boards, which fall into some 40,000 of these classes. */
#include "equity/boards.h"

#define EVERY_SUIT UINT64_C(0x0001000100010001)

static const uint8_t CHOOSE[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};

typedef struct {
  uint64_t deck;
  const int *needed;
  rh_board_sink *sink;
  void *context;
  int size, rank[RH_LONGEST_BOARD]; /* of the board being built, in order */
} Boards;

/* The cards of one rank in a mask, as bits 0, 16, 32 and 48. */
static uint64_t of_rank(uint64_t cards, int rank) { return cards >> rank & EVERY_SUIT; }
static int count_of_rank(uint64_t cards) { return (int)(cards * EVERY_SUIT >> 48); }

/* Boards with a flush suit. Its cards matter one by one, and the others only by rank. */

typedef struct {
  int count;
  uint64_t cards[13 * 14 / 2]; /* under half of a board: two at most */
  uint32_t alike[13 * 14 / 2];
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

static void add_suited(const Boards *boards, uint64_t suit, int left, uint64_t cards, const OffSuit *others) {
  if (!left) {
    for (int i = 0; i < others->count; i++) boards->sink(boards->context, cards | others->cards[i], others->alike[i]);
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

/* `spread[s]` is a polynomial, ten bits a term: its k-th term counts the ways to suit the ranks so far with k cards in
 * suit s. No term passes 3^5 * 2, and the terms add up to `ways`. */
static void add_ranks(Boards *boards, int from, int place, uint32_t ways, const uint64_t spread[4]) {
  if (place == boards->size) {
    int room[4];
    for (int s = 0; s < 4; s++) {
      room[s] = boards->needed[s] - 1;
      for (int k = boards->needed[s]; k <= place; k++) ways -= spread[s] >> 10 * k & 1023;
    }
    if (ways) boards->sink(boards->context, any_suits(boards, 0, 0, room), ways);
    return;
  }
  for (int rank = from; rank < 13; rank++) {
    uint64_t cards = of_rank(boards->deck, rank), next[4];
    for (int n = 1, held = count_of_rank(cards); n <= held && place + n <= boards->size; n++) {
      for (int s = 0; s < 4; s++) {
        uint64_t with_suit = cards >> 16 * s & 1 ? CHOOSE[held - 1][n - 1] : 0;
        next[s] = spread[s] * (CHOOSE[held][n] - with_suit + (with_suit << 10));
      }
      boards->rank[place + n - 1] = rank;
      add_ranks(boards, rank + 1, place + n, ways * CHOOSE[held][n], next);
    }
  }
}

void rh_boards_by_ranks(uint64_t deck, int size, const int needed[4], rh_board_sink *sink, void *context) {
  Boards boards = {deck, needed, sink, context, size, {0}};
  for (int s = 0; s < 4; s++) {
    uint64_t suit = UINT64_C(0x1fff) << 16 * s;
    for (int suited = needed[s]; suited <= size; suited++) {
      OffSuit others = {0};
      list_off_suit(deck & ~suit, 0, size - suited, 0, 1, &others);
      add_suited(&boards, deck & suit, suited, 0, &others);
    }
  }
  add_ranks(&boards, 0, 0, 1, (const uint64_t[]){1, 1, 1, 1});
}
