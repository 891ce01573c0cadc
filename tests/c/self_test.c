/* The C core without Python, for the sanitizers and for other CPUs: every kernel against the one-hand path, bad rows,
 * whole-deck counts and card text. `self_test seven` also counts all seven-card hands.
 *
 * Every buffer is a heap block of just the right size, so that AddressSanitizer sees a single byte too many. */
#include <inttypes.h>
#include <string.h>

#include "check.h"
#include "rankhands.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define DEUCES UINT64_C(0x0001000100010001)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length);
void kernel_deals_and_judges(const rh_kernel *kernel);

/* A batch that a kernel turns down is ranked again row by row, which would hide a kernel that turns down good hands.
 * So the linker sends the library's calls of rh_score here, to be counted. */
static size_t rows_outside_kernels;
uint32_t __real_rh_score(uint64_t mask, rh_rule rule);
uint32_t __wrap_rh_score(uint64_t mask, rh_rule rule) {
  rows_outside_kernels++;
  return __real_rh_score(mask, rule);
}

static const rh_kernel *kernel_at(int index) {
#ifdef EMULATED_AVX512
  extern const rh_kernel rh_avx512, rh_avx512_gfni;
  return index == 0 ? &rh_avx512_gfni : index == 1 ? &rh_avx512 : NULL;
#else
  return rh_kernel_at(index);
#endif
}

/* Cards that make pairs, straights or flushes hard to avoid; or the whole deck. */
static uint64_t random_pool(void) {
  uint64_t run = UINT64_C(0x3f) << below(9), some = random_bits() & random_bits();
  uint64_t ranks = (uint64_t[]){0x1fff, run, 0x101f, 0x10f0, some}[below(5)] & 0x1fff;
  uint64_t suits = (uint64_t[]){DEUCES, DEUCES, UINT64_C(1) << 16 * below(4), 0x100000001}[below(4)];
  return ranks * suits | (below(2) ? RH_JOKERS : 0);
}

/* Deals `size` cards into a row of `width` ids, with the padding anywhere, and returns their mask. */
static uint64_t deal(uint64_t deck, size_t size, uint8_t *row, size_t width) {
  uint64_t pool = random_pool() & deck, held = 0;
  memset(row, RH_PAD, width);
  for (size_t dealt = 0; dealt < size; dealt++) {
    uint64_t left = (pool & ~held) && below(12) ? pool & ~held : deck & ~held;
    for (size_t skip = below(__builtin_popcountll(left)); skip; skip--) left &= left - 1;
    int bit = __builtin_ctzll(left);
    size_t place = below(width);
    while (row[place] != RH_PAD) place = (place + 1) % width;
    row[place] = bit % 16 * 4 + bit / 16;
    held |= UINT64_C(1) << bit;
  }
  return held;
}

typedef struct {
  size_t rows, width;
  uint8_t *ids;
  uint64_t *masks, *made;
  uint32_t *scores;
} Batch;

static Batch new_batch(uint64_t deck, size_t rows, size_t width, bool mixed) {
  Batch batch = {rows, width, malloc(rows * width), malloc(rows * 8), malloc(rows * 8), malloc(rows * 4)};
  size_t cards = __builtin_popcountll(deck), most = width < cards ? width : cards;
  for (size_t row = 0; row < rows; row++)
    batch.masks[row] = deal(deck, mixed ? 1 + below(most) : most, batch.ids + row * width, width);
  return batch;
}

static void free_batch(Batch batch) { free(batch.ids), free(batch.masks), free(batch.made), free(batch.scores); }

static void check_scores(Batch batch, rh_rule rule, const char *form) {
  for (size_t row = 0; row < batch.rows; row++) {
    uint32_t found = batch.scores[row], expected = __real_rh_score(batch.masks[row], rule);
    CHECK(found == expected, "%s, ranking %d, wild %" PRIx64 ", row %zu of %zu by %zu, hand %" PRIx64 ": %x, not %x",
          form, rule.ranking, rule.wild, row, batch.rows, batch.width, batch.masks[row], found, expected);
  }
  memset(batch.scores, 0xff, batch.rows * 4);
}

static void check_batch(const rh_kernel *kernel, Batch batch, rh_rule rule) {
  rh_fault fault;
  rows_outside_kernels = 0;
  CHECK(rh_score_masks(kernel, batch.masks, batch.rows, rule, batch.scores, &fault), "problem %d", fault.problem);
  check_scores(batch, rule, "masks");
  CHECK(rh_score_ids(kernel, batch.ids, batch.rows, batch.width, rule, batch.scores, &fault), "%d", fault.problem);
  check_scores(batch, rule, "ids");
  CHECK(rh_masks_from_ids(kernel, batch.ids, batch.rows, batch.width, batch.made, &fault), "%d", fault.problem);
  CHECK(!memcmp(batch.made, batch.masks, batch.rows * 8), "%zu rows of %zu ids", batch.rows, batch.width);
  CHECK(!rows_outside_kernels || batch.width > RH_CARDS, "ranking %d, %zu rows of %zu", rule.ranking, batch.rows,
        batch.width);
}

static const size_t LENGTHS[] = {1, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 65, 255, 256, 257, 258, 259, 272, 512, 515};

static void kernel_agrees_with_one_hand_path(const rh_kernel *kernel) {
  const uint64_t wilds[] = {0, 0, DEUCES, DEUCES * 0xa00, 0x00001fff1fff0000, 0x0200020000000000, RH_FULL_DECK};
  for (rh_ranking ranking = 0; ranking < RH_RANKINGS; ranking++) {
    for (size_t set = 0; set < (rh_is_badugi(ranking) ? 2 : COUNT(wilds)); set++) {
      uint64_t deck = rh_deck(ranking) & (set ? UINT64_MAX : ~RH_JOKERS);
      for (size_t width = 1; width <= 70; width++) {
        for (int round = 0; round < (width < 10 ? 8 : 1); round++) {
          Batch batch = new_batch(deck, LENGTHS[below(COUNT(LENGTHS))], width, below(3) == 0);
          check_batch(kernel, batch, (rh_rule){ranking, wilds[set]});
          free_batch(batch);
        }
      }
    }
  }
}

static void kernel_stays_inside_its_buffers(const rh_kernel *kernel) {
  for (size_t width = 1; width <= 18; width++) {
    for (size_t rows = 250; rows <= 275; rows++) {
      Batch batch = new_batch(RH_FULL_DECK, rows, width, false);
      check_batch(kernel, batch, (rh_rule){RH_HIGH, 0});
      free_batch(batch);
    }
  }
}

static void check_refusal(bool accepted, const rh_fault *fault, rh_problem problem, int value, size_t row) {
  CHECK(!accepted && fault->problem == problem && fault->value == value && fault->row == row,
        "expected problem %d, value %d in row %zu", problem, value, row);
}

static void kernel_refuses_bad_rows(const rh_kernel *kernel) {
  for (int round = 0; round < 1500; round++) {
    rh_ranking ranking = below(RH_RANKINGS);
    rh_rule rule = {ranking, !rh_is_badugi(ranking) && below(2) ? DEUCES << 6 : 0};
    Batch batch = new_batch(rh_deck(ranking) & ~RH_JOKERS, LENGTHS[below(COUNT(LENGTHS))], 2 + below(10), false);
    size_t row = below(batch.rows), column = below(batch.width);
    uint8_t *ids = batch.ids + row * batch.width;
    rh_fault fault = {0};

    rh_problem problem = (rh_problem[]){RH_BAD_ID, RH_REPEATED, RH_EMPTY, RH_NOT_IN_DECK}[round % 4];
    if (problem == RH_NOT_IN_DECK && !rh_is_short_deck(ranking) && !rh_is_badugi(ranking)) problem = RH_REPEATED;
    int value = 0;
    if (problem == RH_EMPTY) memset(ids, RH_PAD, batch.width);
    if (problem == RH_BAD_ID) value = ids[column] = RH_CARDS + below(RH_PAD - RH_CARDS);
    if (problem == RH_REPEATED) value = ids[column] = ids[(column + 1 + below(batch.width - 1)) % batch.width];
    if (problem == RH_NOT_IN_DECK) value = ids[column] = rh_is_badugi(ranking) ? RH_JOKER + below(2) : below(16);
    check_refusal(rh_score_ids(kernel, batch.ids, batch.rows, batch.width, rule, batch.scores, &fault), &fault, problem,
                  value, row);

    do value = below(64);
    while ((RH_FULL_DECK | RH_JOKERS) >> value & 1);
    batch.masks[row] |= UINT64_C(1) << value;
    check_refusal(rh_score_masks(kernel, batch.masks, batch.rows, rule, batch.scores, &fault), &fault, RH_STRAY_BIT,
                  value, row);
    free_batch(batch);
  }
}

/* The quickest ranking counts a hand by its ranks, so one hand of every shape hides among hands of one size. Each digit
 * of `shape` in base 5 is how many cards it has of a rank. */
static void kernel_notices_one_hand_of_another_size(const rh_kernel *kernel) {
  for (size_t size = 5; size <= 7; size++) {
    Batch batch = new_batch(RH_FULL_DECK, 256, size, false);
    for (int shape = 1; shape < 5 * 5 * 5 * 5 * 5; shape++) {
      size_t row = 1 + below(batch.rows - 1);
      uint64_t usual = batch.masks[row], mask = 0;
      for (int rest = shape, rank = 3; rest; rest /= 5, rank += 2) {
        for (int suit = 0; suit < rest % 5; suit++) mask |= rh_bit(4 * rank + suit);
      }
      rh_fault fault;
      batch.masks[row] = mask;
      CHECK(rh_score_masks(kernel, batch.masks, batch.rows, (rh_rule){0}, batch.scores, &fault), "%" PRIx64, mask);
      CHECK(batch.scores[row] == __real_rh_score(mask, (rh_rule){0}), "%" PRIx64 " among hands of %zu", mask, size);
      batch.masks[row] = usual;
    }
    free_batch(batch);
  }
}

/* A loader may add up its cards' bits, so that a repeat carries into other ranks, or out of the suit. */
static void kernel_refuses_many_of_one_card(const rh_kernel *kernel) {
  for (size_t width = 2; width <= 17; width++) {
    Batch batch = new_batch(RH_FULL_DECK, 300, width, false);
    for (int id = 0; id < RH_CARDS; id++) {
      size_t row = below(256), copies = below(2) ? width : 2 + below(width - 1);
      uint8_t usual[17], *ids = batch.ids + row * width;
      memcpy(usual, ids, width), memset(ids, id, copies);
      rh_rule rule = {below(2) ? RH_HIGH : below(RH_BADUGI), below(2) ? DEUCES : 0};
      rh_fault fault = {0};
      check_refusal(rh_score_ids(kernel, batch.ids, batch.rows, width, rule, batch.scores, &fault), &fault, RH_REPEATED,
                    id, row);
      check_refusal(rh_masks_from_ids(kernel, batch.ids, batch.rows, width, batch.made, &fault), &fault, RH_REPEATED,
                    id, row);
      memcpy(ids, usual, width);
    }
    free_batch(batch);
  }
}

enum { CATEGORIES = 10, BLOCK = 4000 };

typedef struct {
  const rh_kernel *kernel;
  rh_rule rule;
  size_t waiting;
  uint64_t masks[BLOCK];
  long counts[CATEGORIES];
} Census;

static void count_waiting(Census *census) {
  uint32_t scores[BLOCK];
  rh_fault fault;
  CHECK(rh_score_masks(census->kernel, census->masks, census->waiting, census->rule, scores, &fault), "a good batch");
  while (census->waiting) census->counts[scores[--census->waiting] >> 26]++;
}

/* Counts every way to add `cards` ids, all under `limit`, to `held`. */
static void count_hands(Census *census, uint64_t held, int cards, int limit) {
  for (int id = cards - 1; id < limit; id++) {
    if (cards > 1) {
      count_hands(census, held | rh_bit(id), cards - 1, id);
      continue;
    }
    census->masks[census->waiting++] = held | rh_bit(id);
    if (census->waiting == BLOCK) count_waiting(census);
  }
}

static void kernel_counts_the_whole_deck(const rh_kernel *kernel, int most_cards) {
  static const struct {
    int cards;
    uint64_t wild;
    long counts[CATEGORIES];
  } known[] = {
      {5, 0, {1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40, 0}},
      {5, DEUCES, {799680, 1225008, 95040, 355080, 62232, 14472, 12672, 31552, 2552, 672}},
      {7, 0, {23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584, 0}},
      {7, DEUCES, {10349640, 36920040, 19491840, 20151920, 19388800, 7993600, 9421824, 7504920, 1952216, 609760}},
  };
  for (size_t i = 0; i < COUNT(known) && known[i].cards <= most_cards; i++) {
    Census census = {.kernel = kernel, .rule = {RH_HIGH, known[i].wild}};
    count_hands(&census, 0, known[i].cards, 52);
    count_waiting(&census);
    for (int category = 0; category < CATEGORIES; category++)
      CHECK(census.counts[category] == known[i].counts[category], "%d cards, wild %" PRIx64 ": %ld in category %d",
            known[i].cards, known[i].wild, census.counts[category], category);
  }
}

/* Each text is also cut short at every byte, in the middle of a word or of a character. */
static void texts_get_their_scores(void) {
  static const struct {
    const char *text;
    rh_ranking ranking;
    uint32_t score;
  } known[] = {
      {"(As Ks) qsJS10s", RH_HIGH, 0x22000000},
      {"ace of spades, A♥\xef\xb8\x8f ♢A 🃑 joker", RH_HIGH, 0x26000000},
      {"['As', '5h', '4s', '3s', '2s']", RH_HOUSE_LOW, 0x3fffdfe1},
      {"Jk-Jk-3s-2s-As", RH_ACE_TO_FIVE, 0x3fffffe0},
      {"S5 H4 S3 S2 SA", RH_ACE_TO_SIX, 0x2ffdffff},
      {"seven of clubs 5h 4s 3s 2s Kd Kc", RH_DEUCE_TO_SEVEN, 0x3fffffd0},
      {"8s 7s 6s 5s 4s", RH_EIGHT_OR_BETTER, 0x3fffff07},
      {"Ks Qh Jd Jc", RH_BADUGI, 0x0c0003ff},
      {"9s 8h 7s 6s As", RH_SHORT_DECK, 0x10100000},
      {"9s 8h 7s 6s As", RH_SHORT_DECK_TRIPS, 0x0c100000},
      {"As Kh Qd Qc", RH_BADUGI_ACES_HIGH, 0x0c0003ff},
  };
  for (size_t i = 0; i < COUNT(known); i++) {
    size_t length = strlen(known[i].text);
    rh_cards cards;
    rh_fault fault;
    CHECK(rh_parse(known[i].text, length, false, &cards, &fault), "%s", known[i].text);
    CHECK(__real_rh_score(cards.mask, (rh_rule){known[i].ranking, 0}) == known[i].score, "%s", known[i].text);
    for (size_t cut = 1; cut <= length; cut++) {
      uint8_t *start = memcpy(malloc(cut), known[i].text, cut);
      LLVMFuzzerTestOneInput(start, cut);
      free(start);
    }
  }
}

/* The header promises this, and it is what makes an array that changes during a call safe. */
static void any_mask_does_no_harm(void) {
  for (int round = 0; round < 200000; round++) {
    uint64_t mask = random_bits() << 32 | random_bits();
    for (size_t thin = below(4); thin; thin--) mask &= random_bits() << 32 | random_bits();
    rh_rule rule = {below(RH_RANKINGS), below(2) ? DEUCES : 0};
    CHECK(__real_rh_score(mask, rule) == __real_rh_score(mask, rule), "%" PRIx64, mask);
    CHECK(mask & RH_JOKERS || rh_score_with_bug(mask, rule) == __real_rh_score(mask, rule), "%" PRIx64, mask);
    rh_score_with_bug(mask, rule);
  }
}

int main(int argc, char **argv) {
  rh_init();
  texts_get_their_scores();
  any_mask_does_no_harm();
  for (int i = 0; kernel_at(i); i++) {
    printf("%s: ", rh_kernel_name(kernel_at(i)));
    fflush(stdout);
    kernel_agrees_with_one_hand_path(kernel_at(i));
    kernel_stays_inside_its_buffers(kernel_at(i));
    kernel_refuses_bad_rows(kernel_at(i));
    kernel_notices_one_hand_of_another_size(kernel_at(i));
    kernel_refuses_many_of_one_card(kernel_at(i));
    kernel_deals_and_judges(kernel_at(i));
    kernel_counts_the_whole_deck(kernel_at(i), argc > 1 && !strcmp(argv[1], "seven") ? 7 : 5);
    puts("ok");
  }
  return 0;
}
