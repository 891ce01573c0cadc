/* Columns to rows of CSV or JSON. */
#include <stdlib.h>

#include "text/columns.h"

static char *put(char *to, rh_cell cell) {
  if (cell.length == 1) *to = *cell.text;
  if (cell.length > 1) memcpy(to, cell.text, cell.length);
  return to + cell.length;
}

/* Digits with the marks that go among them, as in 1.50, 1 234,5, $5, 1e-3 or 5%: nothing that names a function. */
static bool is_figure(const char *at, const char *end) {
  static const char *const marks[] = {".", ",", " ", "'", "%", "$", "€", "£", "¥", "\xc2\xa0", "\xe2\x80\xaf"};
  const size_t count = sizeof marks / sizeof *marks;
  while (at < end) {
    if (*at >= '0' && *at <= '9') {
      at++;
      if (end - at > 1 && (*at | 32) == 'e') at += at[1] == '-' || at[1] == '+' ? 2 : 1;
      continue;
    }
    size_t i = 0;
    while (i < count && !((size_t)(end - at) >= strlen(marks[i]) && !memcmp(at, marks[i], strlen(marks[i])))) i++;
    if (i == count) return false;
    at += strlen(marks[i]);
  }
  return true;
}

static bool is_formula(rh_cell cell) {
  const char *at = cell.text, *end = at + cell.length;
  if (*at == '\t' || *at == '\r') return true;
  while (at < end - 1 && (uint8_t)*at <= ' ') at++;
  return *at == '=' || *at == '@' || ((*at == '+' || *at == '-') && !is_figure(at + 1, end));
}

static char *put_csv(char *to, rh_cell cell, const bool *special, bool guarded) {
  if (!cell.length) return to;
  bool quoted = false, guard = guarded && is_formula(cell);
  for (size_t i = 0; i < cell.length; i++) quoted |= special[(uint8_t)cell.text[i]];
  if (quoted) *to++ = '"';
  if (guard) *to++ = '\'';
  if (!quoted) return put(to, cell);
  for (size_t i = 0; i < cell.length; i++) {
    if ((*to++ = cell.text[i]) == '"') *to++ = '"';
  }
  *to++ = '"';
  return to;
}

static char *put_json(char *to, rh_cell cell) {
  *to++ = '"';
  for (size_t i = 0; i < cell.length; i++) {
    uint8_t c = (uint8_t)cell.text[i];
    if (c < ' ') {
      to = put(to, (rh_cell){"\\u00", 4});
      *to++ = (char)('0' + c / 16), *to++ = "0123456789abcdef"[c % 16];
      continue;
    }
    if (c == '"' || c == '\\') *to++ = '\\';
    *to++ = (char)c;
  }
  *to++ = '"';
  return to;
}

static char *put_cell(char *to, rh_cell cell, rh_style style, const bool *special) {
  const rh_cell null = {"null", 4};
  switch (style) {
    case RH_CSV:
    case RH_CSV_GUARDED:
      return put_csv(to, cell, special, style == RH_CSV_GUARDED);
    case RH_JSON_STRING:
      return cell.text ? put_json(to, cell) : put(to, null);
    case RH_JSON_VALUE:
      return put(to, cell.text ? cell : null);
    case RH_JSON_OPEN:
      return put(to, (rh_cell){cell.text, cell.length - (cell.length > 0)});
    default:
      return put(to, cell);
  }
}

char *rh_join(const rh_field *fields, size_t count, rh_cell end, char delimiter, size_t rows, const uint8_t *keep,
              int64_t *offsets) {
  bool special[256] = {['"'] = true, ['\n'] = true, ['\r'] = true};
  special[(uint8_t)delimiter] = true;
  size_t room = 1 << 12, used = 0;
  char *text = malloc(room);
  offsets[0] = 0;
  for (size_t row = 0; row < rows && text; offsets[++row] = (int64_t)used) {
    if (keep && !keep[row]) continue;
    for (const rh_field *field = fields; field < fields + count; field++) {
      rh_cell cell = rh_cell_at(field->column, row);
      size_t most = used + field->before.length + 6 * cell.length + 4 + end.length;
      if (most > room) {
        /* After enough rows to judge by, ask at once for what all of them will take. */
        size_t likely = row < 256 ? 0 : (used / row + used / row / 8 + 1) * rows;
        room = likely > most + most / 2 ? likely : most + most / 2;
        char *larger = realloc(text, room);
        if (!larger) return free(text), NULL;
        text = larger;
      }
      used = (size_t)(put_cell(put(text + used, field->before), cell, field->style, special) - text);
    }
    used = (size_t)(put(text + used, end) - text);
  }
  return text;
}
