/* Heaps of the rival's hands on one board, and what they tell of each hand. Weights are whole numbers, so that taking
 * out the hands that a hand blocks leaves exactly what it should. */

/* A heap has the weight of some hands under each of their cards' ids, and then their total. */
enum { TOTAL = RH_CARDS, HEAP = 56, MOST_HEAPS = RH_PAIRS + 1 };
typedef int64_t Heap[HEAP];

/* The hands of both ranges. */
typedef struct {
  int count;
  uint8_t first[RH_PAIRS], second[RH_PAIRS]; /* the ids of their cards */
  int64_t rival[RH_PAIRS];                   /* the rival's weights; 0 where the board blocks a hand */
} Hands;

static inline void add_to_heap(Heap heap, const Hands *hands, int hand, int64_t weight) {
  int first = hands->first[hand], second = hands->second[hand];
  heap[TOTAL] += weight, heap[first] += weight, heap[second] += weight;
}

/* The weight in a heap that shares no card with a hand. If that very hand is in the heap, this takes it out twice, and
 * the caller must add its weight back. */
static inline int64_t apart_from(const Heap heap, const Hands *hands, int hand) {
  return heap[TOTAL] - heap[hands->first[hand]] - heap[hands->second[hand]];
}

/* A pot of one part. Heap n gets the rivals whose class is below n, so the last has them all. */
static void heap_up(const Hands *restrict hands, const Classes *restrict classes, Heap *restrict heaps) {
  memset(heaps, 0, sizeof *heaps * (size_t)(classes->count + 1));
  for (int hand = 0; hand < hands->count; hand++) {
    add_to_heap(heaps[classes->number[hand] + 1], hands, hand, hands->rival[hand]);
  }
  for (int n = 1; n < classes->count; n++) {
    for (int card = 0; card < HEAP; card++) heaps[n + 1][card] += heaps[n][card];
  }
}

/* The weight of the rivals against whom a hand has each result. */
static inline void read_heaps(const Hands *hands, const Classes *classes, Heap *heaps, int hand, int64_t *results) {
  int number = classes->number[hand];
  int64_t worse = apart_from(heaps[number], hands, hand), no_better = apart_from(heaps[number + 1], hands, hand);
  results[RH_WON] = worse;
  results[RH_TIED] = no_better - worse + hands->rival[hand];
  results[RH_LOST] = apart_from(heaps[classes->count], hands, hand) - no_better;
}

/* A pot of two parts, called high and low here. The hands are taken from the worst high up, and heap n has the rivals
 * so far whose low class is below n. These heaps lie side by side, in a row for each card and one for the totals, so
 * that a hand is added to many of them at once. */

/* The rivals that a hand can meet: by whether their high is worse, no better, or anything; then the same for the low.
 */
typedef int64_t Standing[3][3];

typedef struct {
  int64_t *restrict totals, *restrict first, *restrict second;
} Rows;

static inline Rows rows_of(int64_t *rows, const Classes *lows, const Hands *hands, int hand) {
  int width = lows->count + 1;
  return (Rows){rows + TOTAL * width, rows + hands->first[hand] * width, rows + hands->second[hand] * width};
}

/* `own` is the hand's own weight, if it has been added yet. */
static inline void read_rows(Rows rows, const Classes *lows, int hand, int64_t own, int64_t out[3]) {
  int low = lows->number[hand], last = lows->count;
  out[0] = rows.totals[low] - rows.first[low] - rows.second[low];
  out[1] = rows.totals[low + 1] - rows.first[low + 1] - rows.second[low + 1] + own;
  out[2] = rows.totals[last] - rows.first[last] - rows.second[last] + own;
}

static inline void add_to_rows(Rows rows, const Classes *lows, int hand, int64_t weight) {
  for (int n = lows->number[hand] + 1, last = weight ? lows->count : 0; n <= last; n++) {
    rows.totals[n] += weight, rows.first[n] += weight, rows.second[n] += weight;
  }
}

static void find_standings(const Hands *hands, const Classes *highs, const Classes *lows, int64_t *rows,
                           Standing *standings) {
  uint16_t order[RH_PAIRS];
  int start[RH_PAIRS + 1];
  order_by_class(highs, hands->count, order, start);
  memset(rows, 0, sizeof(Heap) * (size_t)(lows->count + 1));
  for (int number = 0; number < highs->count; number++) {
    const uint16_t *first = order + start[number], *end = order + start[number + 1];
    for (const uint16_t *hand = first; hand < end; hand++) {
      read_rows(rows_of(rows, lows, hands, *hand), lows, *hand, 0, standings[*hand][0]);
    }
    for (const uint16_t *hand = first; hand < end; hand++) {
      add_to_rows(rows_of(rows, lows, hands, *hand), lows, *hand, hands->rival[*hand]);
    }
    for (const uint16_t *hand = first; hand < end; hand++) {
      read_rows(rows_of(rows, lows, hands, *hand), lows, *hand, hands->rival[*hand], standings[*hand][1]);
    }
  }
  for (int hand = 0; hand < hands->count; hand++) {
    read_rows(rows_of(rows, lows, hands, hand), lows, hand, hands->rival[hand], standings[hand][2]);
  }
}

/* As `read_heaps`. Hands with no low are all of one class, and where two of them meet nobody claims the low. */
static inline void read_standing(Standing standing, bool has_low, int64_t *results) {
  static const int64_t nobody[3];
  for (int high = RH_WON; high <= RH_LOST; high++) {
    const int64_t *up_to = standing[high], *below = high ? standing[high - 1] : nobody;
    int64_t worse = up_to[0] - below[0], no_better = up_to[1] - below[1], any = up_to[2] - below[2];
    results[high + RH_UNCLAIMED * RH_WON] = worse;
    results[high + RH_UNCLAIMED * RH_TIED] = has_low ? no_better - worse : 0;
    results[high + RH_UNCLAIMED * RH_LOST] = any - no_better;
    results[high + RH_UNCLAIMED * RH_UNCLAIMED] = has_low ? 0 : no_better;
  }
}
