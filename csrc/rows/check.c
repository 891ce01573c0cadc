/* What must be checked in every row: repeats and the deck. The game's own rules look only at how many cards lie where,
 * so rows are grouped by those counts, and Python validates one row of each group. */
#include <stdlib.h>

#include "rows/rows.h"

/* Whether a row is sound, once its jokers have been told apart. */
static bool check_row(const rh_piles *piles, size_t row, uint64_t deck) {
  uint64_t seen = 0;
  for (int pile = 0, sides; pile < rh_pile_count(piles); pile += sides) {
    sides = pile < piles->seats * piles->sides ? piles->sides : 1;
    uint64_t *first = piles->masks + pile * piles->rows + row, *last = first + (sides - 1) * piles->rows;
    bool has_a_taken_joker = (*first | *last) & seen & RH_JOKERS;
    for (int side = 0; side < sides; side++) {
      uint64_t *mask = first + side * piles->rows;
      if (has_a_taken_joker && *mask & RH_JOKERS && ~*mask & RH_JOKERS) *mask ^= RH_JOKERS;
      if (*mask & (seen | ~deck)) return false;
      seen |= *mask;
    }
  }
  return true;
}

size_t rh_check_piles(const rh_kernel *kernel, const rh_piles *piles, uint64_t deck, uint8_t *bad) {
  size_t found = 0;
  memset(bad, 0, piles->rows);
  for (size_t first = 0; first < piles->rows; first += RH_TILE) {
    size_t rows = piles->rows - first < RH_TILE ? piles->rows - first : RH_TILE;
    if (rows == RH_TILE && !kernel->any_misdealt(piles->masks + first, rh_pile_count(piles), piles->rows, deck))
      continue;
    for (size_t row = first; row < first + rows; row++) {
      if (!check_row(piles, row, deck)) bad[row] = 1, found++;
    }
  }
  return found;
}

/* The counts of a seat or a board in each of some rows: a byte for each pile's cards, and one for its `??`. */
static void count_owner(const rh_piles *piles, int owner, size_t first, size_t rows, uint32_t *counts) {
  bool is_seat = owner < piles->seats;
  int first_pile = is_seat ? owner * piles->sides : piles->seats * piles->sides + owner - piles->seats;
  memset(counts, 0, rows * sizeof *counts);
  for (int side = 0; side < (is_seat ? piles->sides : 1); side++) {
    size_t at = (size_t)(first_pile + side) * piles->rows + first;
    for (size_t row = 0; row < rows; row++) counts[row] |= (uint32_t)rh_cards_in(piles->masks[at + row]) << 16 * side;
    if (!piles->unknown) continue;
    for (size_t row = 0; row < rows; row++) counts[row] |= (uint32_t)piles->unknown[at + row] << (16 * side + 8);
  }
}

/* Whether each pile has the same number of cards in all the rows of a whole tile, as it mostly has. */
static bool all_alike(const rh_kernel *kernel, const rh_piles *piles, size_t first) {
  if (piles->unknown || piles->rows - first < RH_TILE) return false;
  for (int pile = 0; pile < rh_pile_count(piles); pile++) {
    rh_tile tile;
    const uint64_t *masks = piles->masks + (size_t)pile * piles->rows + first;
    if (kernel->load_masks(masks, RH_FULL_DECK | RH_JOKERS, 0, &tile).stray || kernel->common_size(&tile) < 0)
      return false;
  }
  return true;
}

/* The groups so far. A group's key is the counts of its seats, sorted, and then those of its boards. */
typedef struct {
  size_t owners, groups, slot_mask;
  uint32_t *keys;
  int32_t *slots; /* a hash table: one more than a group's number, or 0 */
  int32_t *first_rows;
} Groups;

static int32_t group_of(Groups *table, const uint32_t *counts, size_t stride, size_t seats, size_t row) {
  uint32_t *key = table->keys + table->groups * table->owners;
  size_t seated = 0;
  for (size_t seat = 0; seat < seats; seat++) key[seat] = 0;
  for (size_t seat = 0; seat < seats; seat++) key[seated] = counts[seat * stride], seated += key[seated] != 0;
  for (size_t next = 1; next < seated; next++) {
    uint32_t count = key[next];
    size_t at = next;
    for (; at && key[at - 1] < count; at--) key[at] = key[at - 1];
    key[at] = count;
  }
  for (size_t board = seats; board < table->owners; board++) key[board] = counts[board * stride];

  uint64_t hash = 0;
  for (size_t i = 0; i < table->owners; i++) hash = hash * 33 + key[i];
  for (size_t slot = hash * UINT64_C(0x9e3779b97f4a7c15) >> 32;; slot++) {
    int32_t *entry = &table->slots[slot & table->slot_mask];
    if (!*entry) table->first_rows[table->groups] = (int32_t)row, *entry = (int32_t)++table->groups;
    const uint32_t *known = table->keys + (size_t)(*entry - 1) * table->owners;
    uint32_t differences = 0;
    for (size_t i = 0; i < table->owners; i++) differences |= known[i] ^ key[i];
    if (!differences) return *entry - 1;
  }
}

size_t rh_group_by_counts(const rh_kernel *kernel, const rh_piles *piles, int32_t *groups, int32_t *first_rows) {
  size_t owners = (size_t)(piles->seats + piles->boards), seats = (size_t)piles->seats, slots = 2;
  while (slots < 2 * piles->rows) slots *= 2;
  uint32_t *counts = malloc((RH_TILE + piles->rows + 1) * owners * sizeof *counts);
  Groups table = {owners, 0, slots - 1, counts ? counts + RH_TILE * owners : NULL, calloc(slots, 4), first_rows};
  for (size_t first = 0; counts && table.slots && first < piles->rows; first += RH_TILE) {
    size_t rows = piles->rows - first < RH_TILE ? piles->rows - first : RH_TILE;
    size_t counted = all_alike(kernel, piles, first) ? 1 : rows;
    for (size_t owner = 0; owner < owners; owner++)
      count_owner(piles, (int)owner, first, counted, counts + owner * RH_TILE);
    for (size_t row = 0; row < counted; row++)
      groups[first + row] = group_of(&table, counts + row, RH_TILE, seats, first + row);
    int32_t common = groups[first];
    for (size_t row = counted; row < rows; row++) groups[first + row] = common;
  }
  free(counts), free(table.slots);
  return table.groups;
}
