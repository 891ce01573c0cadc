/* The ways to complete a board, a suit at a time. Of those that differ only by swapping twin suits, the one that is
 * kept has its ranks falling from each suit to its next twin. */
#include "sweep/sweep.h"

typedef struct {
  uint64_t deck;
  unsigned twins;
  unsigned ranks[4]; /* taken so far, in each suit */
  size_t count;
  uint64_t *masks;
  uint8_t *alike;
} List;

/* The suit before this one that it can be swapped with, or else itself. */
static int twin_of(const List *list, int suit) { return suit - (int)(list->twins >> 2 * suit & 3); }

/* Three twins can be swapped in 1 * 2 * 3 ways. If two of them hold the same ranks, only half of those differ. */
static void add_runout(List *list) {
  int twins[4] = {0}, same[4] = {0}, swaps = 1, idle_swaps = 1;
  uint64_t mask = 0;
  for (int suit = 0; suit < 4; suit++) {
    int twin = twin_of(list, suit);
    twins[suit] = twins[twin] + 1;
    same[suit] = list->ranks[twin] == list->ranks[suit] ? same[twin] + 1 : 1;
    swaps *= twins[suit], idle_swaps *= same[suit];
    mask |= (uint64_t)list->ranks[suit] << 16 * suit;
  }
  list->masks[list->count] = mask, list->alike[list->count++] = (uint8_t)(swaps / idle_swaps);
}

/* Takes `size` more cards: from the `unseen` ranks of this suit, and from later suits. */
static void take(List *list, int suit, unsigned unseen, int size) {
  int twin = twin_of(list, suit);
  if (list->ranks[suit] > list->ranks[twin]) return;
  if (!size) {
    add_runout(list);
    return;
  }
  if (suit < 3) take(list, suit + 1, (uint16_t)(list->deck >> 16 * (suit + 1)), size);
  while (unseen) {
    unsigned rank = unseen & -unseen;
    unseen ^= rank, list->ranks[suit] ^= rank;
    take(list, suit, unseen, size - 1);
    list->ranks[suit] ^= rank;
  }
}

size_t rh_list_runouts(uint64_t deck, int size, unsigned twins, uint64_t *masks, uint8_t *alike) {
  List list = {.deck = deck, .twins = twins, .masks = masks, .alike = alike};
  take(&list, 0, (uint16_t)deck, size);
  return list.count;
}
