/* What the parts of a census share: its tables, and classes of part-dealt hands. */
#ifndef RH_CENSUS_WORK_H
#define RH_CENSUS_WORK_H

#include <setjmp.h>

#include "census/census.h"

enum { RANK_COUNT = 13, ALL_RANKS = 0x1fff, SUIT_SETS = 16, STRENGTH_SHIFT = 26 };

typedef struct {
  uint32_t word[6];
} Key;

/* A hash table of records that each begin with their Key. Records are numbered as they come, and start as zeros.
 * Adding one may move them all. */
typedef struct {
  char *records;
  uint32_t *slots; /* a record's number plus one, or 0 */
  size_t record_bytes, count, room;
  jmp_buf *out_of_memory;
} Table;

typedef struct {
  rh_hand_set wanted;
  rh_census_counts *tally;
  Table classes[2];                         /* before and after the rank being dealt */
  Table nodes, built, joined, out_of_reach; /* for the high rankings */
  jmp_buf out_of_memory;
} Census;

/* Part-dealt hands that no later cards can tell apart. In ace-to-five, once the ranks up to the five are dealt, every
 * hand that holds all five of them is in one class: it ends as a wheel whatever comes. Of seven-card hands, those of
 * the class with five cards so far are counted in hands[2], and those with six in hands[1]. */
typedef struct {
  Key key;
  uint64_t sample;  /* one of them, where the key is not enough to go on with */
  uint32_t wants;   /* bit n: hands[n] is not 0 */
  uint64_t hands[]; /* how many still want n natural cards */
} Class;

void rh_table_open(Table *table, size_t record_bytes, Census *census);
void rh_table_empty(Table *table);
/* The number of the key's record, which is added if it is new. */
uint32_t rh_table_find(Table *table, Key key);

static inline void *record_at(const Table *table, size_t number) {
  return table->records + number * table->record_bytes;
}

static inline void *record_of(Table *table, Key key) { return record_at(table, rh_table_find(table, key)); }

/* Makes the hand with no cards the only class of `classes`. */
void rh_census_start(const Census *census, Table *classes, Key key);
/* Deals `cards` more to the hands of `from`, and adds them to the class `key`: with 2 cards, from->hands[5] is added to
 * its hands[3]. Only the numbers in the set `wants` are kept, since the others can no longer be reached. */
Class *rh_census_deal(Table *classes, Key key, const Class *from, int cards, uint32_t wants);
/* The score of these natural cards with as many wilds as are wanted. */
uint32_t rh_census_score(const rh_hand_set *wanted, uint64_t naturals);
/* Notes a score that has not been noted before. */
void rh_census_found(rh_census_counts *tally, uint32_t score);

void rh_census_high(Census *census);
void rh_census_low(Census *census);

/* The number of bits, added in twos, then fours, then bytes. The baseline of x86-64 has no instruction for it. */
static inline int size_of(uint64_t set) {
  set -= set >> 1 & UINT64_C(0x5555555555555555);
  set = (set & UINT64_C(0x3333333333333333)) + (set >> 2 & UINT64_C(0x3333333333333333));
  return (int)(((set + (set >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f)) * UINT64_C(0x0101010101010101) >> 56);
}

static inline unsigned ranks_in(uint64_t cards, int suit) { return cards >> 16 * suit & ALL_RANKS; }

/* The cards of one rank in a set of suits. */
static inline uint64_t cards_of(int rank, unsigned suits) {
  uint64_t cards = 0;
  for (int s = 0; s < 4; s++) cards |= (uint64_t)(suits >> s & 1) << (16 * s + rank);
  return cards;
}

/* The set of the hand sizes from `least` to `most`: 2 to 4 is 0b11100. */
static inline uint32_t sizes_between(int least, int most) {
  return (uint32_t)(((UINT64_C(2) << most) - 1) >> least << least);
}

#endif
