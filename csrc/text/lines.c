/* Where the lines and records of a text file end. */
#include "text/columns.h"

static bool ends_line(char c) { return c == '\n' || c == '\r'; }
static bool is_blank(char c) { return c == ' ' || c == '\t'; }

size_t rh_count_lines(const char *text, size_t length) {
  if (!length) return 0;
  size_t lines = ends_line(text[length - 1]);
  for (size_t at = 0; at < length - 1;) {
    size_t stop = length - 1 - at > 240 ? at + 240 : length - 1;
    uint8_t few = 0; /* a byte, so that the loop is vectorised a byte to a lane */
    for (; at < stop; at++) few += (text[at] == '\n') | ((text[at] == '\r') & (text[at + 1] != '\n'));
    lines += few;
  }
  return lines;
}

static size_t next_of(char wanted, const char *text, size_t from, size_t length) {
  const char *found = memchr(text + from, wanted, length - from);
  return found ? (size_t)(found - text) : length;
}

size_t rh_split_lines(const char *text, size_t length, bool trim, int64_t *spans) {
  size_t lines = 0, feed = 0, back = 0;
  for (size_t start = 0, next; start < length; start = next, lines++) {
    if (feed <= start) feed = next_of('\n', text, start, length);
    if (back <= start) back = next_of('\r', text, start, length);
    size_t end = feed < back ? feed : back;
    next = end + 1 + (feed == end + 1);
    while (trim && start < end && is_blank(text[start])) start++;
    while (trim && start < end && is_blank(text[end - 1])) end--;
    spans[2 * lines] = (int64_t)start, spans[2 * lines + 1] = (int64_t)end;
  }
  return lines;
}

static bool starts_cell(const char *text, size_t at, char delimiter, bool padded) {
  while (padded && at && text[at - 1] == ' ') at--;
  return !at || text[at - 1] == delimiter || ends_line(text[at - 1]);
}

static bool ends_cell(const char *text, size_t at, size_t length, char delimiter) {
  while (at < length && text[at] == ' ') at++;
  return at == length || text[at] == delimiter || ends_line(text[at]);
}

/* Notes the line ends between `from` and `to`, where no quote is open. */
static void note_ends(rh_records *records, const char *text, size_t from, size_t to) {
  while (to > from && !ends_line(text[to - 1])) to--;
  if (to == from) return;
  records->last = to;
  if (records->first) return;
  while (!ends_line(text[from])) from++;
  records->first = from + 1;
}

rh_records rh_find_records(const char *text, size_t length, char delimiter, bool padded) {
  rh_records records = {0};
  for (size_t at = 0; at < length;) {
    size_t open = !delimiter ? length : text[at] == '"' ? at : next_of('"', text, at, length);
    note_ends(&records, text, at, open);
    at = open + 1;
    if (open == length || !starts_cell(text, open, delimiter, padded)) continue;
    size_t close = next_of('"', text, at, length);
    while (close + 1 < length && text[close + 1] == '"') close = next_of('"', text, close + 2, length);
    records.runaway =
        close < length && !ends_cell(text, close + 1, length, delimiter) && rh_count_lines(text + at, close - at);
    if (close == length || records.runaway) return records.quote = at, records;
    at = close + 1;
  }
  return records;
}
