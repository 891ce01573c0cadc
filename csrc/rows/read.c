/* From columns of text or of lists to rows of ids, and from those to masks. */
#include "rows/rows.h"

/* The bit of each id. Padding has none, and whatever is no card spoils the hand. */
static uint64_t BIT_OF[256];

void rh_rows_init(void) {
  for (int id = 0; id < 256; id++) BIT_OF[id] = id < RH_CARDS ? rh_bit(id) : id == RH_PAD ? 0 : RH_SPOILED;
}

static size_t within_a_deck(size_t cards) { return cards < 1 ? 1 : cards > RH_CARDS ? RH_CARDS : cards; }

/* An integer of 1, 2, 4 or 8 bytes, at any address, with its sign extended. */
__attribute__((always_inline)) static inline uint64_t number_at(const char *at, size_t bytes, bool is_signed) {
  int16_t two;
  int32_t four;
  uint64_t eight;
  switch (bytes) {
    case 1:
      return is_signed ? (uint64_t)(int8_t)*at : (uint8_t)*at;
    case 2:
      memcpy(&two, at, 2);
      return is_signed ? (uint64_t)two : (uint16_t)two;
    case 4:
      memcpy(&four, at, 4);
      return is_signed ? (uint64_t)four : (uint32_t)four;
    default:
      memcpy(&eight, at, 8);
      return eight;
  }
}

__attribute__((always_inline)) static inline void narrow_rows(rh_number_rows rows, size_t bytes, uint8_t *ids) {
  for (size_t row = 0; row < rows.rows; row++) {
    const char *numbers = rows.numbers + (ptrdiff_t)row * rows.row_step;
    for (size_t i = 0; i < rows.width; i++) {
      uint64_t id = number_at(numbers + (ptrdiff_t)i * rows.card_step, bytes, bytes == 1 && rows.is_signed);
      *ids++ = id > RH_PAD ? RH_UNREADABLE : (uint8_t)id;
    }
  }
}

void rh_numbers_ids(const rh_number_rows *rows, uint8_t *ids) {
  if (rows->bytes == 1) narrow_rows(*rows, 1, ids);
  if (rows->bytes == 2) narrow_rows(*rows, 2, ids);
  if (rows->bytes == 4) narrow_rows(*rows, 4, ids);
  if (rows->bytes == 8) narrow_rows(*rows, 8, ids);
}

uint64_t rh_list_item(const rh_id_lists *lists, size_t at) {
  return number_at((const char *)lists->items + at * lists->item_bytes, lists->item_bytes, lists->signed_items);
}

size_t rh_lists_width(const rh_id_lists *lists, size_t first, size_t rows) {
  size_t longest = 0;
  for (size_t row = first; row < first + rows; row++) {
    size_t length = rh_list_start(lists, row + 1) - rh_list_start(lists, row);
    if (length > longest) longest = length;
  }
  return within_a_deck(longest);
}

/* One list of any length, which may have nulls. */
static bool read_list(const rh_id_lists *lists, size_t row, size_t width, uint8_t *ids) {
  size_t count = 0, end = rh_list_start(lists, row + 1);
  bool readable = !rh_is_null(lists->valid, lists->offset + row);
  memset(ids, RH_PAD, width);
  for (size_t at = rh_list_start(lists, row); readable && at < end; at++) {
    uint64_t id = rh_is_null(lists->valid_items, at) ? RH_UNREADABLE : rh_list_item(lists, at);
    if (id == RH_PAD) continue;
    readable = id < RH_CARDS && count < width;
    if (readable) ids[count++] = (uint8_t)id;
  }
  if (!readable) ids[0] = RH_UNREADABLE;
  return readable;
}

/* Copies items into single bytes, and says whether they all fitted. */
static bool narrow_items(const rh_id_lists *lists, size_t start, size_t count, uint8_t *bytes) {
  const char *items = (const char *)lists->items + start * lists->item_bytes;
  if (lists->item_bytes > 1) {
    return (uintptr_t)items % lists->item_bytes == 0 && rh_narrow(items, count, lists->item_bytes, bytes);
  }
  uint8_t seen = 0;
  for (size_t i = 0; i < count; i++) seen |= bytes[i] = (uint8_t)items[i];
  return !lists->signed_items || seen < 128;
}

enum { RUN = 256, SHORT_LIST = 16 };

/* Up to RUN lists that have no nulls. They are narrowed together, and each is then moved as two words, with padding
 * laid over whatever follows it. That writes past the row's end, so the next rows must be written afterwards. */
static bool read_short_lists(const rh_id_lists *source, size_t first, size_t rows, size_t width, uint8_t *ids) {
  static const uint8_t padding[2 * SHORT_LIST] = {[SHORT_LIST... 2 * SHORT_LIST - 1] = RH_PAD};
  const rh_id_lists lists = *source; /* a copy, which writing an id cannot change */
  uint8_t items[(RUN + 1) * SHORT_LIST], padded[(RUN + 1) * SHORT_LIST];
  size_t start = rh_list_start(&lists, first), count = rh_list_start(&lists, first + rows) - start;
  if (lists.valid || lists.valid_items || !count || width > SHORT_LIST) return false;
  if (count == rows * width) return narrow_items(&lists, start, count, ids);
  if (!narrow_items(&lists, start, count, items)) return false;
  memset(items + count, 0, SHORT_LIST);
  for (size_t row = 0, at = 0; row < rows; row++) {
    size_t end = rh_list_start(&lists, first + row + 1) - start;
    uint64_t list[2], pad[2];
    memcpy(list, items + at, SHORT_LIST);
    memcpy(pad, padding + SHORT_LIST - (end - at), SHORT_LIST);
    list[0] |= pad[0], list[1] |= pad[1];
    memcpy(padded + row * width, list, SHORT_LIST);
    at = end;
  }
  memcpy(ids, padded, rows * width);
  return true;
}

bool rh_lists_ids(const rh_id_lists *lists, size_t first, size_t rows, size_t width, uint8_t *ids) {
  bool readable = true;
  for (size_t done = 0; done < rows; done += RUN) {
    size_t here = rows - done < RUN ? rows - done : RUN;
    if (read_short_lists(lists, first + done, here, width, ids + done * width)) continue;
    for (size_t row = done; row < done + here; row++) {
      readable &= read_list(lists, first + row, width, ids + row * width);
    }
  }
  return readable;
}

size_t rh_column_width(const rh_column *column, size_t first, size_t rows) {
  size_t longest = 0;
  for (size_t row = first; row < first + rows; row++) {
    size_t length = rh_cell_at(column, row).length;
    if (length > longest) longest = length;
  }
  return within_a_deck(longest / 2); /* No card is spelled in under two bytes. */
}

static bool parse_run(const char *text, size_t length, int boards, rh_cards *cards) {
  rh_fault fault;
  if (boards == 1) return rh_parse(text, length, true, cards, &fault);
  if (!memchr(text, '/', length)) return rh_parse(text, length, true, cards, &fault) && cards->count == 0;
  const char *end = text + length;
  cards->count = 0, cards->down = cards->mask = 0;
  for (int number = 0; number < boards; number++) {
    const char *stop = number == boards - 1 ? end : memchr(text, '/', (size_t)(end - text));
    rh_cards board;
    if (!stop || !rh_parse(text, (size_t)(stop - text), true, &board, &fault)) return false;
    if (board.count * number != cards->count || cards->count + board.count > RH_CARDS) return false;
    memcpy(cards->ids + cards->count, board.ids, (size_t)board.count);
    cards->count += board.count, cards->mask |= board.mask, text = stop + (stop < end);
  }
  return true;
}

/* The place of the slash that ends so many boards, or else the end. */
static size_t end_of_boards(const char *text, size_t length, size_t start, int boards) {
  size_t at = start;
  while (at < length && !(text[at] == '/' && --boards == 0)) at++;
  return at;
}

bool rh_parse_boards(const char *text, size_t length, rh_board_text wanted, rh_cards *cards) {
  if (!wanted.most) return parse_run(text, length, wanted.boards, cards);
  size_t start = wanted.run ? end_of_boards(text, length, 0, wanted.run * wanted.boards) : 0;
  start += wanted.run && start < length;
  size_t stop = end_of_boards(text, length, start, wanted.boards);
  if (!parse_run(text + start, stop - start, wanted.boards, cards) || cards->count > wanted.most) return false;
  for (size_t at = stop; !cards->count && at < length; at++) {
    if (text[at] != '/' && text[at] != ' ') return false;
  }
  return true;
}

void rh_column_ids(const rh_column *column, size_t first, size_t rows, size_t width, rh_board_text wanted, uint8_t *ids,
                   uint64_t *down) {
  const rh_column source = *column;
  rh_cards cards;
  memset(ids, RH_PAD, rows * width);
  for (size_t row = 0; row < rows; row++, ids += width) {
    rh_cell cell = rh_cell_at(&source, first + row);
    if (cell.text && rh_parse_boards(cell.text, cell.length, wanted, &cards) && (size_t)cards.count <= width) {
      for (int i = 0; i < cards.count; i++) ids[i] = cards.ids[i];
      down[row] = cards.down;
    } else {
      ids[0] = RH_UNREADABLE, down[row] = 0;
    }
  }
}

/* Rows with no `??`, as one mask each. Adding bits gives the same as joining them, unless one comes twice. */
__attribute__((always_inline)) static inline void whole_hands(rh_id_rows rows, size_t width, uint64_t *cards) {
  for (size_t row = 0; row < rows.rows; row++) {
    const uint8_t *ids = rows.ids + (ptrdiff_t)row * rows.row_step;
    uint64_t mask = 0, sum = 0;
    _Pragma("GCC unroll 8") for (size_t i = 0; i < width; i++) {
      uint64_t bit = BIT_OF[ids[(ptrdiff_t)i * rows.card_step]];
      mask |= bit, sum += bit;
    }
    cards[row] = mask == sum ? mask : RH_SPOILED;
  }
}

static void whole_hands_of_any_width(rh_id_rows rows, uint64_t *cards) {
#define WIDTH(n)                 \
  if (rows.width == n) {         \
    whole_hands(rows, n, cards); \
    return;                      \
  }
  WIDTH(1)
  WIDTH(2)
  WIDTH(3)
  WIDTH(4)
  WIDTH(5)
  WIDTH(6)
  WIDTH(7)
#undef WIDTH
  whole_hands(rows, rows.width, cards);
}

static void card_by_card(rh_id_rows rows, uint64_t *cards, uint64_t *down, uint8_t *unknown, uint8_t *unknown_down) {
  bool counts_unknown = rows.down && unknown;
  if (!down && !counts_unknown) {
    whole_hands_of_any_width(rows, cards);
    return;
  }
  for (size_t row = 0; row < rows.rows; row++) {
    const uint8_t *ids = rows.ids + (ptrdiff_t)row * rows.row_step;
    uint64_t order = !down ? 0 : rows.down ? rows.down[row] : rows.order, mask = 0, sum = 0, below = 0;
    uint8_t hidden[2] = {0, 0};
    for (size_t i = 0; i < rows.width; i++) {
      uint8_t id = ids[(ptrdiff_t)i * rows.card_step];
      uint64_t bit = BIT_OF[id];
      if (counts_unknown && id == RH_UNKNOWN) hidden[order & 1]++, bit = 0;
      mask |= bit, sum += bit, below |= bit & -(order & 1);
      order >>= id != RH_PAD;
    }
    cards[row] = mask == sum ? mask ^ below : RH_SPOILED;
    if (down) down[row] = below;
    if (counts_unknown) unknown[row] = hidden[0];
    if (counts_unknown && down) unknown_down[row] = hidden[1];
  }
}

enum { NARROWEST_BY_KERNEL = 3, WORD = 8 };

/* A whole tile of plain ids, on the kernel. False leaves it to `card_by_card`: a row is empty or bad, or has padding
 * where the places of cards matter. WORD + RH_OVERREAD more rows must follow, as this reads past the last. */
static bool by_kernel(const rh_kernel *kernel, rh_id_rows rows, uint64_t *cards, uint64_t *down) {
  uint8_t together[RH_TILE * WORD + RH_OVERREAD];
  const uint8_t *ids = rows.ids;
  if ((size_t)rows.row_step != rows.width) {
    for (size_t row = 0; row < RH_TILE; row++)
      memcpy(together + row * rows.width, ids + row * (size_t)rows.row_step, WORD);
    memset(together + RH_TILE * rows.width, 0, RH_OVERREAD);
    ids = together;
  }
  rh_tile tile;
  rh_seen seen = kernel->load_ids(ids, rows.width, RH_FULL_DECK | RH_JOKERS, 0, &tile);
  if (seen.stray || !seen.cards || kernel->store_masks(&tile, cards) != seen.cards) return false;
  if (!down) return true;
  if (rows.order && seen.cards < RH_TILE * rows.width) return false;
  memset(down, 0, RH_TILE * sizeof *down);
  for (size_t place = 0; place < rows.width; place++) {
    if (!(rows.order >> place & 1)) continue;
    _Pragma("GCC unroll 4") for (size_t row = 0; row < RH_TILE; row++) down[row] |=
        BIT_OF[ids[row * rows.width + place]];
  }
  for (size_t row = 0; row < RH_TILE; row++) cards[row] ^= down[row];
  return true;
}

void rh_ids_to_piles(const rh_kernel *kernel, const rh_id_rows *source, uint64_t *cards, uint64_t *down,
                     uint8_t *unknown, uint8_t *unknown_down) {
  rh_id_rows rows = *source;
  bool is_plain = !rows.down && rows.card_step == 1 && rows.row_step > 0;
  if (is_plain && (down || rows.width >= NARROWEST_BY_KERNEL) && rows.width && rows.width <= WORD) {
    while (rows.rows >= RH_TILE + WORD + RH_OVERREAD) {
      rh_id_rows tile = rows;
      tile.rows = RH_TILE;
      if (!by_kernel(kernel, tile, cards, down)) card_by_card(tile, cards, down, NULL, NULL);
      rows.ids += RH_TILE * rows.row_step, rows.rows -= RH_TILE, cards += RH_TILE;
      if (down) down += RH_TILE;
    }
  }
  card_by_card(rows, cards, down, unknown, unknown_down);
}

void rh_ids_to_places(const rh_id_rows *source, rh_places places, uint64_t *masks, uint8_t *unknown) {
  const rh_id_rows rows = *source;
  for (size_t row = 0; row < rows.rows; row++) {
    const uint8_t *ids = rows.ids + (ptrdiff_t)row * rows.row_step;
    uint64_t down = !places.up_cards_only ? 0 : rows.down ? rows.down[row] : rows.order;
    uint8_t placed[RH_CARDS + 1];
    int count = 0;
    for (size_t i = 0; i < rows.width && count <= RH_CARDS; i++) {
      uint8_t id = placed[count] = ids[(ptrdiff_t)i * rows.card_step];
      count += id != RH_PAD && !(down & 1);
      down >>= id != RH_PAD;
    }
    int each = places.boards == 1 ? count : count / places.boards;
    if (count > RH_CARDS || each * places.boards != count) {
      masks[places.pile[0] * rows.rows + row] = RH_SPOILED;
      continue;
    }
    for (int board = 0; board < places.boards; board++) {
      for (int place = 0; place < each; place++) {
        size_t at = places.pile[board * RH_CARDS + place] * rows.rows + row;
        uint8_t id = placed[board * each + place];
        if (id == RH_UNKNOWN && rows.down && unknown) {
          unknown[at]++;
        } else {
          masks[at] |= masks[at] & BIT_OF[id] ? RH_SPOILED : BIT_OF[id];
        }
      }
    }
  }
}
