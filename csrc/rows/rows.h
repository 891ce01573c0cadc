/* Arrays of hands and deals, a row each: from ids to the masks that the judge takes, and from its verdicts to shares.
 *
 * Nothing here refuses a row. One that cannot be read gets RH_UNREADABLE among its ids, and so RH_SPOILED in its mask,
 * which no deck has. Python finds the first such row, and has the one-hand reader say what is wrong with it. */
#ifndef RANKHANDS_ROWS_H
#define RANKHANDS_ROWS_H

#include "judge/judge.h"
#include "text/columns.h"

enum { RH_UNREADABLE = 253 };

#define RH_SPOILED (UINT64_C(1) << 63)

/* Fills the lookup table. Call it once. */
void rh_rows_init(void);

/* Reading. */

/* Rows of `width` one-byte ids, padded with RH_PAD. Steps are in bytes, and may be negative or zero. */
typedef struct {
  const uint8_t *ids;
  size_t rows, width;
  ptrdiff_t row_step, card_step;
  /* For rows that were written out, a word each: bit i says that card i is down. Only those may hold RH_UNKNOWN.
   * If it is NULL, `order` is that word for every row. Padding is not counted. */
  const uint64_t *down;
  uint64_t order;
} rh_id_rows;

/* Rows of integers in the machine's byte order. Steps are in bytes, and may be negative or zero. */
typedef struct {
  const char *numbers;
  size_t rows, width, bytes;
  ptrdiff_t row_step, card_step;
  bool is_signed;
} rh_number_rows;

/* Copies them into bytes, row after row. One that a byte cannot hold becomes RH_UNREADABLE. */
void rh_numbers_ids(const rh_number_rows *rows, uint8_t *ids);

/* An Arrow column of lists of integers. */
typedef struct {
  size_t offset, width; /* row 0 is entry `offset`; `width` is the size of every list if there are no `places` */
  const uint8_t *valid;
  const void *places;
  bool wide_places;
  const void *items;
  size_t item_offset, item_bytes;
  bool signed_items;
  const uint8_t *valid_items;
} rh_id_lists;

/* Where the items of a row start; they end where the next row's start. */
static inline size_t rh_list_start(const rh_id_lists *lists, size_t row) {
  size_t at = lists->offset + row;
  if (!lists->places) return lists->item_offset + at * lists->width;
  if (lists->wide_places) return lists->item_offset + (size_t)((const int64_t *)lists->places)[at];
  return lists->item_offset + (size_t)((const int32_t *)lists->places)[at];
}

static inline bool rh_is_null(const uint8_t *valid, size_t at) { return valid && !(valid[at / 8] >> at % 8 & 1); }

/* An item, with its sign extended. */
uint64_t rh_list_item(const rh_id_lists *lists, size_t at);

/* For each of these pairs, the first says how wide the second's rows must be: 1 to RH_CARDS. */
size_t rh_lists_width(const rh_id_lists *lists, size_t first, size_t rows);
/* False if some list is unreadable. A byte that is no id may also be passed on as it is. */
bool rh_lists_ids(const rh_id_lists *lists, size_t first, size_t rows, size_t width, uint8_t *ids);
size_t rh_column_width(const rh_column *column, size_t first, size_t rows);

/* What to read of a text that holds boards, with `/` between them. */
typedef struct {
  int boards; /* in a run */
  int run;    /* from 0 */
  int most;   /* cards in a run; or 0 where the whole text is one run, of any length */
} rh_board_text;

/* Each text is read as rh_parse_boards reads it. */
void rh_column_ids(const rh_column *column, size_t first, size_t rows, size_t width, rh_board_text wanted, uint8_t *ids,
                   uint64_t *down);

/* As rh_parse, with `??`. A run has no cards, or all of its boards, of one size; a card may then come twice. After a
 * run with no cards there are no more. */
bool rh_parse_boards(const char *text, size_t length, rh_board_text wanted, rh_cards *cards);

/* Each row's cards as a mask in `cards`; or, if `down` is given, its down cards there and only the others in `cards`.
 * `unknown` gets the number of `??` in the same way. Where it is NULL, they spoil the row. */
void rh_ids_to_piles(const rh_kernel *kernel, const rh_id_rows *rows, uint64_t *cards, uint64_t *down, uint8_t *unknown,
                     uint8_t *unknown_down);

/* Where the cards of a row go, when their order matters. */
typedef struct {
  int boards;          /* a row is cut into so many equal runs, and spoiled if it cannot be */
  const uint8_t *pile; /* for each run, the pile of each of RH_CARDS places in it */
  bool up_cards_only;  /* whether down cards are passed over, and take no place */
} rh_places;

/* Adds each card to its pile. Pile p of row r is at [p * rows + r], in `masks` and, for `??`, in `unknown`. */
void rh_ids_to_places(const rh_id_rows *rows, rh_places places, uint64_t *masks, uint8_t *unknown);

/* Writing. Each returns the width that the longest row needs, and cuts rows that are longer than `width`. */

size_t rh_write_ids(const rh_id_rows *rows, size_t width, uint8_t *ids);
/* Code points, padded with zeros. */
size_t rh_write_text(const rh_id_rows *rows, size_t width, uint32_t *text);
/* Highest id first. */
size_t rh_masks_to_ids(const uint64_t *masks, size_t rows, size_t width, uint8_t *ids);

/* Checking. */

/* The cards of some deals. Each seat has `sides` piles, one after the other, and the boards come last. Pile p of row r
 * is at [p * rows + r]. */
typedef struct {
  uint64_t *masks;
  const uint8_t *unknown; /* how many `??` each pile has besides, or NULL */
  size_t rows;
  int seats, sides, boards;

  /* These are only judged, and never checked. */
  const uint64_t *face_up; /* the masks of the judge's further zones, after the boards */
  const uint8_t *declared; /* by seat and row, or NULL */
} rh_piles;

static inline int rh_pile_count(const rh_piles *piles) { return piles->seats * piles->sides + piles->boards; }

/* Counts bits in pairs, then in fours, then in bytes, which a compiler can do in vectors on any CPU. */
static inline uint64_t rh_cards_in(uint64_t mask) {
  mask -= mask >> 1 & UINT64_C(0x5555555555555555);
  mask = (mask & UINT64_C(0x3333333333333333)) + (mask >> 2 & UINT64_C(0x3333333333333333));
  mask = (mask + (mask >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
  mask += mask >> 8, mask += mask >> 16;
  return (mask + (mask >> 32)) & 0x7f;
}

/* Marks in `bad` each row with a card that comes twice or is not in `deck`, and returns how many there are.
 * A joker that an earlier hand holds too becomes the other joker, as each hand calls its first joker 52. */
size_t rh_check_piles(const rh_kernel *kernel, const rh_piles *piles, uint64_t deck, uint8_t *bad);

/* Sorts rows into groups that have the same numbers of cards, whichever seats hold them. Writes each row's group, and
 * each group's first row. Returns the number of groups, or 0 if there is no memory. */
size_t rh_group_by_counts(const rh_kernel *kernel, const rh_piles *piles, int32_t *groups, int32_t *first_rows);

/* Judging. A seat with no cards is not live. With two sides its piles are down and up; one side is up if `all_up`. */

/* Where results go, a row after a row. Any but `scores` may be NULL. */
typedef struct {
  uint32_t *scores;  /* by seat and contest */
  double *shares;    /* by seat */
  uint64_t *winners; /* by contest, with a bit for each seat that is paid its cut */
} rh_verdicts;

/* These use a judge for as many seats and boards as there are, and return false if there is no memory. */
bool rh_judge_piles(rh_judge *judge, const rh_piles *piles, bool all_up, rh_verdicts verdicts);
/* The first seat's score in the first contest. */
bool rh_score_piles(rh_judge *judge, const rh_piles *piles, bool all_up, uint32_t *scores);
/* The same for one hand and one board. */
uint32_t rh_score_alone(rh_judge *judge, uint64_t hand, uint64_t board, bool all_up);
/* Takes from one pile each card that this score does not need, but leaves at least `least`. Where either of two cards
 * would do, it takes the one in `sooner`. */
bool rh_drop_spare_cards(rh_judge *judge, const rh_piles *piles, bool all_up, int pile, int least, uint64_t sooner);

#endif
