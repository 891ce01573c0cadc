/* Card text to ids: the one place that knows how cards are spelled. */
#include "rankhands.h"

typedef struct {
  const uint8_t *at, *end;
} Text;

enum { NONE = -1, BAD_CHARACTER = 0xfffd };

/* One more than the rank or the suit that a byte stands for. */
#define LETTER(c, value) [c] = value, [c | 32] = value
static const uint8_t RANK_OF[256] = {['2'] = 1,       ['3'] = 2,       ['4'] = 3,      ['5'] = 4,      ['6'] = 5,
                                     ['7'] = 6,       ['8'] = 7,       ['9'] = 8,      LETTER('T', 9), LETTER('J', 10),
                                     LETTER('Q', 11), LETTER('K', 12), LETTER('A', 13)};
static const uint8_t SUIT_OF[256] = {LETTER('C', 1), LETTER('D', 2), LETTER('H', 3), LETTER('S', 4)};

/* Reads one character, which must exist. Bytes that are not UTF-8 give BAD_CHARACTER. */
static uint32_t take_character(Text *text) {
  static const uint32_t least[] = {0x80, 0x80, 0x800, 0x10000};
  uint32_t c = *text->at++;
  if (c < 0x80) return c;
  int more = c >= 0xf8 ? 0 : c >= 0xf0 ? 3 : c >= 0xe0 ? 2 : c >= 0xc0 ? 1 : 0;
  c &= 0x3f >> more;
  for (int i = 0; i < more; i++) {
    if (text->at == text->end || (*text->at & 0xc0) != 0x80) return BAD_CHARACTER;
    c = c << 6 | (*text->at++ & 0x3f);
  }
  return c < least[more] ? BAD_CHARACTER : c;
}

static bool is_space(uint32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f ||
         c == 0x3000 || c == 0xfeff;
}

static bool is_dash(uint32_t c) { return c == '-' || (c >= 0x2010 && c <= 0x2015) || c == 0x2212; }
static bool is_quote(uint32_t c) { return c == '"' || c == '\'' || c == '`' || (c >= 0x2018 && c <= 0x201f); }
static bool is_selector(uint32_t c) { return c == 0xfe0e || c == 0xfe0f; }
static bool parts_words(uint32_t c) { return is_space(c) || is_dash(c) || c == '_'; }

static bool parts_cards(uint32_t c) {
  return is_space(c) || c == ',' || c == '[' || c == ']' || is_dash(c) || is_quote(c) || is_selector(c);
}

/* Each take_ function moves past what it finds, and stays put if it finds nothing. */

static bool take_all(Text *text, bool (*wanted)(uint32_t)) {
  const uint8_t *start = text->at;
  for (Text next = *text; next.at < next.end && wanted(take_character(&next));) *text = next;
  return text->at != start;
}

static bool take_word(Text *text, const char *word) {
  const uint8_t *at = text->at;
  for (; *word; word++, at++) {
    if (at == text->end || (*at >= 'A' && *at <= 'Z' ? *at | 32 : *at) != *word) return false;
  }
  text->at = at;
  return true;
}

static int take_one_of(Text *text, const char *const *words, int count) {
  for (int i = 0; i < count; i++) {
    if (take_word(text, words[i])) return i;
  }
  return NONE;
}

static int take_rank(Text *text) {
  if (take_word(text, "10")) return 8;
  return text->at < text->end && RANK_OF[*text->at] ? RANK_OF[*text->at++] - 1 : NONE;
}

static int take_suit(Text *text) {
  static const int symbols[] = {3, 2, 1, 0, 3, 2, 1, 0}; /* from U+2660, solid and hollow */
  if (text->at == text->end) return NONE;
  if (SUIT_OF[*text->at]) return SUIT_OF[*text->at++] - 1;
  Text next = *text;
  uint32_t c = take_character(&next);
  int suit = c >= 0x2660 && c <= 0x2667 ? symbols[c - 0x2660] : c == 0x2764 ? 2 : NONE;
  if (suit != NONE) *text = next, take_all(text, is_selector);
  return suit;
}

/* The spellings. Each returns an id or NONE, and may leave `text` anywhere when it fails. */

static int in_words(Text *text) {
  static const char *const ranks[] = {"two", "three", "four",  "five", "six", "seven", "eight", "nine",
                                      "ten", "jack",  "queen", "king", "ace", "deuce", "trey"};
  static const char *const suits[] = {"club", "diamond", "heart", "spade"};
  int rank = take_one_of(text, ranks, 15);
  if (rank == NONE && (rank = take_rank(text)) == NONE) return NONE;
  if (!take_all(text, parts_words) || !take_word(text, "of") || !take_all(text, parts_words)) return NONE;
  int suit = take_one_of(text, suits, 4);
  take_word(text, "s");
  return suit == NONE ? NONE : rank % 13 * 4 + suit;
}

static int rank_first(Text *text) {
  int rank = take_rank(text), suit = rank == NONE ? NONE : take_suit(text);
  return suit == NONE ? NONE : rank * 4 + suit;
}

static int suit_first(Text *text) {
  int suit = take_suit(text), rank = suit == NONE ? NONE : take_rank(text);
  return rank == NONE ? NONE : rank * 4 + suit;
}

static int joker_or_unknown(Text *text) {
  if (take_word(text, "joker") || take_word(text, "jk")) return RH_JOKER;
  return take_word(text, "??") ? RH_UNKNOWN : NONE;
}

/* Unicode has a row of sixteen for each suit: a back, ace to jack, a knight, queen, king and a joker. */
static int card_character(Text *text) {
  static const int ranks[] = {NONE, 12, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, NONE, 10, 11, NONE};
  uint32_t c = take_character(text);
  if (c < 0x1f0a0 || c > 0x1f0df) return NONE;
  if (c == 0x1f0a0) return RH_UNKNOWN;
  if (c % 16 == 15 && c != 0x1f0af) return RH_JOKER;
  return ranks[c % 16] == NONE ? NONE : ranks[c % 16] * 4 + 3 - (int)(c - 0x1f0a0) / 16;
}

static int take_any_spelling(Text *text) {
  static int (*const spellings[])(Text *) = {in_words, rank_first, suit_first, joker_or_unknown, card_character};
  for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
    Text next = *text;
    int id = spellings[i](&next);
    if (id != NONE) return *text = next, id;
  }
  return NONE;
}

/* `As`, without the search above. `Ac` and `Th` might begin "ace" and "three". */
static int take_usual_spelling(Text *text) {
  const uint8_t *at = text->at;
  ptrdiff_t left = text->end - at;
  if (left < 2 || !RANK_OF[at[0]] || !SUIT_OF[at[1]]) return NONE;
  if (left > 2 && ((at[2] | 32) == 'e' || (at[2] | 32) == 'r')) return NONE;
  text->at += 2 + (left > 2 && at[2] == ' ');
  return RANK_OF[at[0]] * 4 + SUIT_OF[at[1]] - 5;
}

static bool inside_word(uint32_t c) { return c != '(' && c != ')' && !parts_cards(c); }

/* Names the whole word in which `text` stands; "king of cups" counts as one word. */
static bool refuse_word(const uint8_t *start, Text text, rh_fault *fault) {
  Text word = {start, text.end}, scan = word;
  while (scan.at < text.at) {
    if (!inside_word(take_character(&scan))) word = scan;
  }
  take_all(&text, inside_word);
  Text more = text;
  if (take_all(&more, parts_words) && take_word(&more, "of") && take_all(&more, parts_words)) {
    take_all(&more, inside_word), text = more;
  }
  *fault = (rh_fault){.problem = RH_BAD_TEXT, .start = (size_t)(word.at - start), .end = (size_t)(text.at - start)};
  return false;
}

/* Text that is nothing but `AsKd` or `As Kd`, with no branch for each card. False leaves it to the full reader. */
static inline bool parse_usual(const uint8_t *at, size_t length, size_t step, rh_cards *cards) {
  size_t count = (length + step - 2) / step;
  if (count * step + 2 != length + step || count > RH_JOKER) return false;
  uint64_t mask = 0, twice = 0;
  unsigned wrong = 0;
  for (size_t i = 0; i < count; i++, at += step) {
    unsigned rank = RANK_OF[at[0]] - 1u, suit = SUIT_OF[at[1]] - 1u;
    uint64_t bit = UINT64_C(1) << ((suit * 16 + rank) & 63);
    wrong |= rank | suit | (step == 3 && i ? (unsigned)(at[-1] ^ ' ') << 4 : 0);
    twice |= mask & bit, mask |= bit, cards->ids[i] = (uint8_t)(rank * 4 + suit);
  }
  cards->count = (int)count, cards->mask = mask, cards->down = 0;
  return wrong < 16 && !twice;
}

__attribute__((noinline)) static bool parse_any(const char *utf8, size_t length, bool unknown, rh_cards *cards,
                                                rh_fault *fault) {
  const uint8_t *start = (const uint8_t *)utf8;
  Text text = {start, start + length};
  uint64_t mask = 0, down = 0;
  int count = 0, id = 0;
  bool in_parentheses = false;
  rh_problem problem = RH_OK;
  while (text.at < text.end && !problem) {
    if ((id = take_usual_spelling(&text)) == NONE) {
      Text rest = text; /* a copy, so that `text` can stay in registers */
      bool parenthesis = *rest.at == '(' || *rest.at == ')';
      if (parenthesis) {
        if (in_parentheses == (*rest.at++ == '(')) problem = RH_PARENTHESES;
        in_parentheses = !in_parentheses;
      } else if (!take_all(&rest, parts_cards) && (id = take_any_spelling(&rest)) == NONE) {
        return refuse_word(start, rest, fault);
      }
      text = rest;
      if (id == NONE) continue;
      if (id == RH_JOKER && mask & rh_bit(id)) id++;
    }
    uint64_t bit = id == RH_UNKNOWN ? 0 : rh_bit(id);
    if (mask & bit) {
      problem = id >= RH_JOKER ? RH_THIRD_JOKER : RH_REPEATED;
    } else if (!bit && !unknown) {
      problem = RH_NOT_KNOWN;
    } else if (count == RH_CARDS) {
      problem = RH_TOO_MANY;
    } else {
      mask |= bit, down |= (uint64_t)in_parentheses << count, cards->ids[count++] = (uint8_t)id;
    }
  }
  if (!problem && in_parentheses) problem = RH_PARENTHESES;
  if (problem) *fault = (rh_fault){.problem = problem, .value = id};
  cards->count = count, cards->mask = mask, cards->down = down;
  return !problem;
}

bool rh_parse(const char *utf8, size_t length, bool unknown, rh_cards *cards, rh_fault *fault) {
  const uint8_t *at = (const uint8_t *)utf8;
  if (length > 2 && at[2] == ' ' ? parse_usual(at, length, 3, cards) : parse_usual(at, length, 2, cards)) return true;
  return parse_any(utf8, length, unknown, cards, fault);
}
