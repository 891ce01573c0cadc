/* Numbering hands by their scores. A thousand hands on one board have only about a hundred different scores, so a hash
 * table gathers them into classes, and only the classes are compared. */

enum { SLOT_BITS = 12, SLOTS = 1 << SLOT_BITS };

typedef struct {
  int count;
  uint16_t number[RH_PAIRS]; /* each hand's class, from 0 for the worst */
} Classes;

typedef struct {
  uint32_t key[SLOTS]; /* a score plus one, or 0 if the slot is free, as all are between calls */
  uint16_t number[SLOTS];
} ScoreTable;

static void find_classes(const uint32_t *restrict scores, int hands, ScoreTable *restrict table,
                         Classes *restrict classes) {
  uint16_t slot_of[RH_PAIRS], used[RH_PAIRS];
  int32_t keys[RH_PAIRS];
  int count = 0;
  for (int hand = 0; hand < hands; hand++) {
    uint32_t key = scores[hand] + 1, slot = key * 0x9e3779b1u >> (32 - SLOT_BITS);
    while (__builtin_expect(table->key[slot] != key, 0)) {
      if (table->key[slot]) {
        slot = (slot + 1) % SLOTS;
      } else {
        table->key[slot] = key, keys[count] = (int32_t)key, used[count++] = (uint16_t)slot;
      }
    }
    slot_of[hand] = (uint16_t)slot;
  }
  /* A class's number is how many classes are worse. Counting them takes no branch, and so beats a sort. */
  for (int i = 0; i < count; i++) {
    int worse = 0;
    for (int other = 0; other < count; other++) worse += keys[other] < keys[i];
    table->number[used[i]] = (uint16_t)worse, table->key[used[i]] = 0;
  }
  for (int hand = 0; hand < hands; hand++) classes->number[hand] = table->number[slot_of[hand]];
  classes->count = count;
}

/* Lists the hands from the worst class up. Class n begins at `start[n]`, and ends where the next begins. */
static void order_by_class(const Classes *classes, int hands, uint16_t *order, int *start) {
  memset(start, 0, sizeof *start * (size_t)(classes->count + 1));
  for (int hand = 0; hand < hands; hand++) start[classes->number[hand]]++;
  for (int number = 0; number < classes->count; number++) start[number + 1] += start[number];
  for (int hand = 0; hand < hands; hand++) order[--start[classes->number[hand]]] = (uint16_t)hand;
}
