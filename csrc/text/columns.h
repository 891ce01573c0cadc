/* Columns of text, read where they lie: in Arrow's buffers, a NumPy array or a block of a file. */
#ifndef RANKHANDS_COLUMNS_H
#define RANKHANDS_COLUMNS_H

#include <string.h>

#include "rankhands.h"

typedef enum {
  RH_OFFSETS_32, /* `places` has rows + 1 offsets into `bytes` */
  RH_OFFSETS_64,
  RH_VIEWS, /* `places` has Arrow's 16-byte string views, the long ones pointing into `buffers` */
  RH_SPANS, /* `places` has a 64-bit start and end in `bytes` for each row */
  RH_FIXED, /* `bytes` has `width` bytes a row, padded with zeros */
  RH_CODES, /* `places` has a row number of `words`, `width` bytes wide, for each row */
} rh_layout;

typedef struct rh_column {
  rh_layout layout;
  size_t rows, offset, width; /* row 0 is entry `offset` of the buffers */
  const uint8_t *valid;       /* a bit for each entry, or NULL if none is missing */
  const void *places;
  const char *bytes;
  const char *const *buffers;
  const struct rh_column *words;
} rh_column;

/* `text` is NULL where the value is missing. */
typedef struct {
  const char *text;
  size_t length;
} rh_cell;

static inline size_t rh_code_at(const rh_column *column, size_t at) {
  switch (column->width) {
    case 1:
      return ((const uint8_t *)column->places)[at];
    case 2:
      return ((const uint16_t *)column->places)[at];
    case 4:
      return ((const uint32_t *)column->places)[at];
    default:
      return ((const uint64_t *)column->places)[at];
  }
}

static inline bool rh_is_missing(const rh_column *column, size_t at) {
  return column->valid && !(column->valid[at / 8] >> at % 8 & 1);
}

__attribute__((always_inline)) static inline rh_cell rh_cell_at(const rh_column *column, size_t row) {
  size_t at = column->offset + row;
  if (column->layout == RH_CODES) {
    if (rh_is_missing(column, at) || (row = rh_code_at(column, at)) >= column->words->rows) return (rh_cell){0};
    column = column->words, at = column->offset + row;
  }
  if (rh_is_missing(column, at)) return (rh_cell){0};
  const int32_t *narrow = column->places;
  const int64_t *wide = column->places;
  switch (column->layout) {
    case RH_OFFSETS_32:
      return (rh_cell){column->bytes + narrow[at], (size_t)(narrow[at + 1] - narrow[at])};
    case RH_OFFSETS_64:
      return (rh_cell){column->bytes + wide[at], (size_t)(wide[at + 1] - wide[at])};
    case RH_SPANS:
      return (rh_cell){column->bytes + wide[2 * at], (size_t)(wide[2 * at + 1] - wide[2 * at])};
    case RH_VIEWS: {
      const int32_t *view = narrow + 4 * at;
      return (rh_cell){view[0] <= 12 ? (const char *)(view + 1) : column->buffers[view[2]] + view[3], (size_t)view[0]};
    }
    default: {
      rh_cell cell = {column->bytes + at * column->width, column->width};
      while (cell.length && !cell.text[cell.length - 1]) cell.length--;
      return cell;
    }
  }
}

/* Cards. */

/* Masks of `rows` rows from `first`. Returns how many came before one that is not a hand from `deck`. */
size_t rh_column_masks(const rh_column *column, size_t first, size_t rows, uint64_t deck, uint64_t *masks);
/* Deals each row's cards, in order, into `parts` masks: `size` to each and the rest to the last, or equally if `size`
 * is 0. Part p of row r is masks[p * rows + r]. A row that cannot be read or dealt is marked in `bad` and gets none. */
void rh_column_parts(const rh_column *column, int parts, int size, uint64_t *masks, uint8_t *bad);
/* Each cell trimmed, in lower case, as a little-endian number: 0 if blank or missing, all ones if over 8 bytes. */
void rh_column_keys(const rh_column *column, uint64_t *keys);
/* Integers of 2, 4 or 8 bytes as single bytes. False if any does not fit. */
bool rh_narrow(const void *numbers, size_t count, size_t width, uint8_t *bytes);
/* Rows of `width` code points, padded with zeros, as UTF-8 with rows + 1 offsets. `text` needs 4 bytes for each. */
void rh_encode(const uint32_t *points, size_t rows, size_t width, char *text, int64_t *offsets);

/* Lines of a file. A line ends with LF, CR LF or CR. */

size_t rh_count_lines(const char *text, size_t length);
/* Writes the start and end of each line, perhaps without blanks at its ends, and returns the number of lines. */
size_t rh_split_lines(const char *text, size_t length, bool trim, int64_t *spans);

typedef struct {
  size_t first, last; /* where the first and the last whole records end; 0 if there is none */
  size_t quote;       /* one more than the place of a quote that is still open at the end, or 0 */
  bool runaway;       /* that quote ran over a line end, and was then closed in the middle of a cell */
} rh_records;

/* Finds the line ends that are not inside a quoted cell. With `padded`, spaces may come before the opening quote. */
rh_records rh_find_records(const char *text, size_t length, char delimiter, bool padded);

/* Writing rows. */

typedef enum {
  RH_AS_IS,
  RH_CSV,         /* quoted if need be */
  RH_CSV_GUARDED, /* and with an apostrophe before a formula */
  RH_JSON_STRING,
  RH_JSON_VALUE, /* as it is, or null */
  RH_JSON_OPEN,  /* an object without its closing brace */
} rh_style;

typedef struct {
  rh_cell before;
  const rh_column *column;
  rh_style style;
} rh_field;

/* Writes each row's fields and then `end`, and rows + 1 offsets. A row is left empty where `keep` is given and is 0.
 * Returns memory for the caller to free, or NULL if there is none to be had. */
char *rh_join(const rh_field *fields, size_t count, rh_cell end, char delimiter, size_t rows, const uint8_t *keep,
              int64_t *offsets);

#endif
