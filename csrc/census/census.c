/* A census from start to finish, and the parts that the high and low rankings share. */
#include <stdlib.h>
#include <string.h>

#include "census/work.h"

enum { FIRST_ROOM = 256 };

void rh_table_open(Table *table, size_t record_bytes, Census *census) {
  *table = (Table){.record_bytes = record_bytes, .out_of_memory = &census->out_of_memory};
}

void rh_table_empty(Table *table) {
  if (table->count) memset(table->slots, 0, 2 * table->room * sizeof *table->slots);
  table->count = 0;
}

/* The slot that holds the key, or the empty one where it belongs. There are two slots for each record's room. */
static uint32_t *slot_of(const Table *table, const Key *key) {
  uint64_t hash = 0;
  for (int i = 0; i < 6; i += 2) {
    hash = (hash ^ hash >> 29 ^ key->word[i] ^ (uint64_t)key->word[i + 1] << 32) * UINT64_C(0x9e3779b97f4a7c15);
  }
  hash = (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
  for (;; hash++) {
    uint32_t *slot = &table->slots[hash & (2 * table->room - 1)];
    if (!*slot || !memcmp(record_at(table, *slot - 1), key, sizeof *key)) return slot;
  }
}

static void grow(Table *table) {
  size_t room = table->room ? 2 * table->room : FIRST_ROOM;
  char *records = realloc(table->records, room * table->record_bytes);
  if (!records) longjmp(*table->out_of_memory, 1);
  table->records = records;
  free(table->slots);
  table->slots = calloc(2 * room, sizeof *table->slots);
  if (!table->slots) longjmp(*table->out_of_memory, 1);
  table->room = room;
  for (uint32_t number = 0; number < table->count; number++) *slot_of(table, record_at(table, number)) = number + 1;
}

uint32_t rh_table_find(Table *table, Key key) {
  if (table->count == table->room) grow(table);
  uint32_t *slot = slot_of(table, &key);
  if (!*slot) {
    memcpy(memset(record_at(table, table->count), 0, table->record_bytes), &key, sizeof key);
    *slot = (uint32_t)++table->count;
  }
  return *slot - 1;
}

void rh_census_start(const Census *census, Table *classes, Key key) {
  rh_table_empty(classes);
  Class *empty = record_of(classes, key);
  empty->wants = UINT32_C(1) << census->wanted.naturals;
  empty->hands[census->wanted.naturals] = 1;
}

Class *rh_census_deal(Table *classes, Key key, const Class *from, int cards, uint32_t wants) {
  Class *to = record_of(classes, key);
  to->wants |= wants;
  for (; wants; wants &= wants - 1) to->hands[__builtin_ctz(wants)] += from->hands[__builtin_ctz(wants) + cards];
  return to;
}

/* The evaluator knows a wild by its card, so the first cards that the hand lacks are added to it and called wild: As Ks
 * with two wilds is scored as As Ks 2c 3c with 2c and 3c wild. Five make the best hand, so more are never needed. */
uint32_t rh_census_score(const rh_hand_set *wanted, uint64_t naturals) {
  uint64_t spare = (RH_FULL_DECK | RH_JOKERS) & ~naturals, rest = spare;
  for (int i = 0; i < wanted->wilds && i < 5; i++) rest &= rest - 1;
  return rh_score(naturals | (spare ^ rest), (rh_rule){wanted->ranking, spare ^ rest});
}

void rh_census_found(rh_census_counts *tally, uint32_t score) {
  if (tally->distinct < RH_MOST_SCORES) tally->scores[tally->distinct++] = score;
}

static uint64_t binomial(int n, int k) {
  uint64_t ways = 1;
  for (int i = 1; i <= k; i++) ways = ways * (uint64_t)(n - k + i) / (uint64_t)i;
  return ways;
}

static void count(Census *census) {
  const rh_hand_set *wanted = &census->wanted;
  int held = size_of(wanted->held), drawn = wanted->naturals - held, choices = size_of(wanted->pool) - held;
  if (drawn < 0 || drawn > choices) return;

  /* From five cards up no card makes a hand worse, so if the held cards score as much as the whole pool, every
   * hand has that score. Holding a royal flush, it does not matter which other cards come. */
  uint32_t score = rh_census_score(wanted, wanted->held);
  if (!drawn || (held + wanted->wilds >= 5 && score == rh_census_score(wanted, wanted->pool))) {
    census->tally->hands[score >> STRENGTH_SHIFT] = binomial(choices, drawn);
    rh_census_found(census->tally, score);
    return;
  }
  for (int i = 0; i < 2; i++) {
    rh_table_open(&census->classes[i], sizeof(Class) + (size_t)(wanted->naturals + 1) * sizeof(uint64_t), census);
  }
  (rh_is_high(wanted->ranking) ? rh_census_high : rh_census_low)(census);
}

static __attribute__((noinline)) bool count_within_memory(Census *census) {
  if (setjmp(census->out_of_memory)) return false;
  count(census);
  return true;
}

bool rh_census(rh_hand_set wanted, rh_census_counts *tally) {
  memset(tally, 0, sizeof *tally);
  Census census = {.wanted = wanted, .tally = tally};
  bool done = count_within_memory(&census);
  Table *tables[] = {&census.classes[0], &census.classes[1], &census.nodes,
                     &census.built,      &census.joined,     &census.out_of_reach};
  for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
    free(tables[i]->records);
    free(tables[i]->slots);
  }
  return done;
}
