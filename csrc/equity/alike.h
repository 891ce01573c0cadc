/* Finding the rows of an array that are alike. Each function takes some columns of 64-bit words, such as a mask for
 * each pile of cards: column c of row r is at [c * rows + r]. */
#ifndef RH_ALIKE_H
#define RH_ALIKE_H

#include "rankhands.h"

/* Twins are suits that can be swapped. A set of them is written as two bits a suit, clubs lowest: how many suits back
 * is the nearest twin, or 0 if there is none. */
enum { RH_ALL_TWINS = 1 << 2 | 1 << 4 | 1 << 6 };

/* The lowest of a suit's twins, which may be the suit itself. */
static inline int rh_first_twin(unsigned twins, int suit) {
  for (int back; (back = twins >> 2 * suit & 3) && back <= suit;) suit -= back;
  return suit;
}

/* Swaps twin suits in each row, so that rows that differed only by such swaps become equal. The higher suit gets the
 * higher ranks in the first column that tells two apart: `Kh 2c` becomes `Ks 2h`. Jokers stay as they are. */
void rh_order_suits(uint64_t *masks, size_t columns, size_t rows, unsigned twins);

/* Sorts each row's seats, in an order that takes no notice of the suits' names. A seat is `sides` columns, and only
 * seats of one kind change places. `came_from`, by row and seat, gets the place where each was before. */
void rh_order_seats(uint64_t *masks, size_t rows, int seats, int sides, const uint8_t *kinds, uint8_t *came_from);

/* Writes the number of cards in each mask as a byte, eight columns to a word, adding to what is in `counts`. */
void rh_count_columns(const uint64_t *masks, size_t columns, size_t rows, uint64_t *counts);

/* Numbers the different rows from 0, as they first come. Writes each row's number, and each number's first row.
 * Returns how many there are, or 0 if there is no memory. */
size_t rh_number_alike(const uint64_t *words, size_t columns, size_t rows, int64_t *numbers, int64_t *first_rows);

/* A word for a row, in which every bit hangs on all of the row and on `seed`. */
static inline uint64_t rh_hash_row(const uint64_t *words, size_t columns, size_t rows, size_t row, uint64_t seed) {
  for (size_t column = 0; column < columns; column++) {
    seed = (seed ^ seed >> 31) * UINT64_C(0x9e3779b97f4a7c15) + words[column * rows + row];
    seed = (seed ^ seed >> 32) * UINT64_C(0xd6e8feb86659fd93);
  }
  return seed ^ seed >> 32;
}

#endif
