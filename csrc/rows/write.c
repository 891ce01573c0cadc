/* Rows of cards that have been checked, written out as ids or as text. */
#include "rows/rows.h"

size_t rh_write_ids(const rh_id_rows *source, size_t width, uint8_t *out) {
  const rh_id_rows rows = *source;
  size_t longest = 0;
  memset(out, RH_PAD, rows.rows * width);
  for (size_t row = 0; row < rows.rows; row++, out += width) {
    const uint8_t *ids = rows.ids + (ptrdiff_t)row * rows.row_step;
    size_t count = 0;
    for (size_t i = 0; i < rows.width; i++) {
      uint8_t id = ids[(ptrdiff_t)i * rows.card_step];
      if (count < width) out[count] = id;
      count += id != RH_PAD;
    }
    if (count > longest) longest = count;
  }
  return longest;
}

/* Returns the length. No card takes more than five characters, as in `(As) `. */
static size_t spell(const rh_id_rows *rows, size_t row, char text[5 * RH_CARDS]) {
  const uint8_t *ids = rows->ids + (ptrdiff_t)row * rows->row_step;
  uint64_t down = rows->down ? rows->down[row] : rows->order;
  size_t length = 0, cards = 0;
  bool open = false;
  for (size_t i = 0; i < rows->width && cards < RH_CARDS; i++) {
    uint8_t id = ids[(ptrdiff_t)i * rows->card_step];
    if (id >= RH_CARDS) continue;
    bool is_down = down >> cards & 1;
    if (open && !is_down) text[length++] = ')';
    if (cards++) text[length++] = ' ';
    if (is_down && !open) text[length++] = '(';
    open = is_down;
    text[length++] = "23456789TJQKAJ"[id >> 2];
    text[length++] = id < RH_JOKER ? "cdhs"[id & 3] : 'k';
  }
  if (open) text[length++] = ')';
  return length;
}

size_t rh_write_text(const rh_id_rows *source, size_t width, uint32_t *out) {
  const rh_id_rows rows = *source;
  size_t longest = 0;
  for (size_t row = 0; row < rows.rows; row++, out += width) {
    char text[5 * RH_CARDS];
    size_t length = spell(&rows, row, text);
    if (length > longest) longest = length;
    if (length > width) length = width;
    for (size_t i = 0; i < length; i++) out[i] = (uint8_t)text[i];
    for (size_t i = length; i < width; i++) out[i] = 0;
  }
  return longest;
}

/* Moves bit r of 16 to bit 4r, by parting the halves, then the quarters, and so on: 0b1011 becomes 0x1011. */
static uint64_t every_fourth(uint64_t ranks) {
  ranks = (ranks | ranks << 24) & UINT64_C(0x000000ff000000ff);
  ranks = (ranks | ranks << 12) & UINT64_C(0x000f000f000f000f);
  ranks = (ranks | ranks << 6) & UINT64_C(0x0303030303030303);
  return (ranks | ranks << 3) & UINT64_C(0x1111111111111111);
}

size_t rh_masks_to_ids(const uint64_t *masks, size_t rows, size_t width, uint8_t *out) {
  size_t longest = 0;
  memset(out, RH_PAD, rows * width);
  for (size_t row = 0; row < rows; row++, out += width) {
    uint64_t mask = masks[row], by_id = 0;
    for (int suit = 0; suit < 4; suit++) by_id |= every_fourth(mask >> 16 * suit & 0xffff) << suit;
    size_t count = 0;
    for (; by_id; count++) {
      int id = 63 - __builtin_clzll(by_id);
      if (count < width) out[count] = (uint8_t)id;
      by_id ^= UINT64_C(1) << id;
    }
    if (count > longest) longest = count;
  }
  return longest;
}
