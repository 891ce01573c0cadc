/* Cards from columns of text or of numbers. */
#include "text/columns.h"

size_t rh_column_masks(const rh_column *column, size_t first, size_t rows, uint64_t deck, uint64_t *masks) {
  const rh_column source = *column; /* a copy, which writing a mask cannot change */
  rh_cards cards;
  rh_fault fault;
  for (size_t row = 0; row < rows; row++) {
    rh_cell cell = rh_cell_at(&source, first + row);
    if (!cell.text || !rh_parse(cell.text, cell.length, false, &cards, &fault)) return row;
    if (!cards.mask || cards.mask & ~deck) return row;
    masks[row] = cards.mask;
  }
  return rows;
}

void rh_column_parts(const rh_column *column, int parts, int size, uint64_t *masks, uint8_t *bad) {
  const rh_column source = *column;
  rh_cards cards;
  rh_fault fault;
  for (size_t row = 0; row < source.rows; row++) {
    rh_cell cell = rh_cell_at(&source, row);
    bool read = rh_parse(cell.text ? cell.text : "", cell.length, false, &cards, &fault);
    if (!read || (parts > 1 && !size && cards.count % parts)) bad[row] = 1, cards.mask = 0, cards.count = 0;
    for (int part = 0, next = 0; part < parts - 1; part++) {
      uint64_t mask = 0;
      for (int left = size ? size : cards.count / parts; left && next < cards.count; left--) {
        mask |= rh_bit(cards.ids[next++]);
      }
      masks[part * source.rows + row] = mask, cards.mask ^= mask;
    }
    masks[(parts - 1) * source.rows + row] = cards.mask;
  }
}

/* How many bytes of padding `at` starts with, or ends with if `step` is -1: a space, a tab or a no-break space. */
static size_t padding(const uint8_t *at, size_t length, int step) {
  if (length && (*at == ' ' || *at == '\t')) return 1;
  return length > 1 && at[step < 0 ? -1 : 0] == 0xc2 && at[step < 0 ? 0 : 1] == 0xa0 ? 2 : 0;
}

void rh_column_keys(const rh_column *column, uint64_t *keys) {
  for (size_t row = 0; row < column->rows; row++) {
    rh_cell cell = rh_cell_at(column, row);
    const uint8_t *at = (const uint8_t *)cell.text;
    size_t length = cell.length, pad;
    while ((pad = padding(at, length, 1))) at += pad, length -= pad;
    while (length && (pad = padding(at + length - 1, length, -1))) length -= pad;
    uint64_t key = length > 8 ? UINT64_MAX : 0;
    for (size_t i = 0; i < length && key != UINT64_MAX; i++) {
      key = at[i] ? key | (uint64_t)(at[i] >= 'A' && at[i] <= 'Z' ? at[i] | 32 : at[i]) << 8 * i : UINT64_MAX;
    }
    keys[row] = key;
  }
}

#define NARROW(type)                                                                 \
  {                                                                                  \
    const type *restrict from = numbers;                                             \
    type seen = 0;                                                                   \
    for (size_t i = 0; i < count; i++) seen |= from[i], bytes[i] = (uint8_t)from[i]; \
    return seen < 256;                                                               \
  }

bool rh_narrow(const void *numbers, size_t count, size_t width, uint8_t *restrict bytes) {
  if (width == 2) NARROW(uint16_t)
  if (width == 4) NARROW(uint32_t)
  NARROW(uint64_t)
}

void rh_encode(const uint32_t *points, size_t rows, size_t width, char *text, int64_t *offsets) {
  char *to = text;
  offsets[0] = 0;
  for (size_t row = 0; row < rows; offsets[++row] = to - text, points += width) {
    size_t length = width;
    while (length && !points[length - 1]) length--;
    for (size_t i = 0; i < length; i++) {
      uint32_t c = points[i] > 0x10ffff || points[i] >> 11 == 0x1b ? 0xfffd : points[i];
      int more = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
      *to++ = (char)(more ? 0xff80 >> more | c >> 6 * more : c);
      while (more--) *to++ = (char)(0x80 | (c >> 6 * more & 0x3f));
    }
  }
}
