#include "equity/alike.h"

#include <stdlib.h>

#include "rows/rows.h"

enum { RUN = 256, RANKS = 0x1fff, FIRST_SLOTS = 1 << 10 };

/* Puts two suits in order, in a run of rows. The first column has the last word, so it is looked at last. */
static void order_two_suits(uint64_t *masks, size_t columns, size_t rows, size_t run, int lower, int upper) {
  uint64_t swaps[RUN] = {0}; /* all ones, where the two are to be swapped */
  for (size_t column = columns; column--;) {
    const uint64_t *cards = masks + column * rows;
    for (size_t row = 0; row < run; row++) {
      /* A tie keeps the later columns' verdict: adding its -1 makes a difference of 0 negative. */
      uint64_t ahead = (cards[row] >> 16 * upper & RANKS) - (cards[row] >> 16 * lower & RANKS) + swaps[row];
      swaps[row] = -(ahead >> 63);
    }
  }
  for (size_t column = 0; column < columns; column++) {
    uint64_t *cards = masks + column * rows;
    for (size_t row = 0; row < run; row++) {
      uint64_t different = (cards[row] >> 16 * lower ^ cards[row] >> 16 * upper) & RANKS & swaps[row];
      cards[row] ^= different << 16 * lower | different << 16 * upper;
    }
  }
}

void rh_order_suits(uint64_t *masks, size_t columns, size_t rows, unsigned twins) {
  for (size_t first = 0; first < rows; first += RUN) {
    size_t run = rows - first < RUN ? rows - first : RUN;
    for (int lower = 0; lower < 4; lower++) {
      for (int upper = lower + 1; upper < 4; upper++) {
        if (rh_first_twin(twins, lower) != rh_first_twin(twins, upper)) continue;
        order_two_suits(masks + first, columns, rows, run, lower, upper);
      }
    }
  }
}

/* A sum over the suits, so it is the same whatever they are called. */
static uint64_t seat_key(const uint64_t *masks, size_t rows, int sides) {
  uint64_t key = 0;
  for (int suit = 0; suit < 4; suit++) {
    uint64_t ranks = 0;
    for (int side = 0; side < sides; side++) ranks = ranks << 16 | (masks[side * rows] >> 16 * suit & RANKS);
    key += rh_hash_row(&ranks, 1, 1, 0, 0);
  }
  return key;
}

#define SWAP(type, a, b) \
  do {                   \
    type kept = (a);     \
    (a) = (b);           \
    (b) = kept;          \
  } while (0)

void rh_order_seats(uint64_t *masks, size_t rows, int seats, int sides, const uint8_t *kinds, uint8_t *came_from) {
  size_t seat_step = (size_t)sides * rows;
  for (size_t row = 0; row < rows; row++, masks++, came_from += seats) {
    uint64_t keys[RH_SEATS];
    for (int seat = 0; seat < seats; seat++) {
      keys[seat] = seat_key(masks + seat * seat_step, rows, sides), came_from[seat] = (uint8_t)seat;
    }
    for (int a = 0; a < seats; a++) {
      for (int b = a + 1; b < seats; b++) {
        if (kinds[a] != kinds[b] || keys[a] <= keys[b]) continue;
        SWAP(uint64_t, keys[a], keys[b]);
        SWAP(uint8_t, came_from[a], came_from[b]);
        for (size_t at = 0; at < seat_step; at += rows)
          SWAP(uint64_t, masks[a * seat_step + at], masks[b * seat_step + at]);
      }
    }
  }
}

void rh_count_columns(const uint64_t *masks, size_t columns, size_t rows, uint64_t *counts) {
  for (size_t column = 0; column < columns; column++) {
    const uint64_t *restrict cards = masks + column * rows;
    uint64_t *restrict words = counts + column / 8 * rows;
    for (size_t row = 0; row < rows; row++) words[row] += rh_cards_in(cards[row]) << 8 * (column % 8);
  }
}

/* The different rows so far, in a hash table that is at most half full. */
typedef struct {
  const uint64_t *words;
  size_t columns, rows, slot_count;
  int64_t *slots; /* one more than a first row, or 0 */
} Seen;

static bool are_equal(const Seen *seen, size_t a, size_t b) {
  for (size_t at = 0; at < seen->columns * seen->rows; at += seen->rows) {
    if (seen->words[at + a] != seen->words[at + b]) return false;
  }
  return true;
}

/* The slot of the row that equals this one, or else the free one where it belongs. */
static int64_t *slot_for(const Seen *seen, size_t row) {
  for (uint64_t place = rh_hash_row(seen->words, seen->columns, seen->rows, row, 0);; place++) {
    int64_t *slot = &seen->slots[place & (seen->slot_count - 1)];
    if (!*slot || are_equal(seen, (size_t)*slot - 1, row)) return slot;
  }
}

static bool make_room(Seen *seen, const int64_t *first_rows, size_t found) {
  free(seen->slots);
  seen->slot_count = seen->slot_count ? 8 * seen->slot_count : FIRST_SLOTS;
  seen->slots = calloc(seen->slot_count, sizeof *seen->slots);
  if (!seen->slots) return false;
  for (size_t number = 0; number < found; number++)
    *slot_for(seen, (size_t)first_rows[number]) = first_rows[number] + 1;
  return true;
}

size_t rh_number_alike(const uint64_t *words, size_t columns, size_t rows, int64_t *numbers, int64_t *first_rows) {
  Seen seen = {words, columns, rows, 0, NULL};
  size_t found = 0;
  for (size_t row = 0; row < rows; row++) {
    if (row && are_equal(&seen, row - 1, row)) {
      numbers[row] = numbers[row - 1];
      continue;
    }
    if (2 * found == seen.slot_count && !make_room(&seen, first_rows, found)) return 0;
    int64_t *slot = slot_for(&seen, row);
    if (!*slot) *slot = (int64_t)row + 1, numbers[row] = (int64_t)found, first_rows[found++] = (int64_t)row;
    numbers[row] = numbers[*slot - 1];
  }
  free(seen.slots);
  return found;
}
