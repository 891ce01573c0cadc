/* The table generator. Each entry follows from one for a smaller set, which makes it quick enough to run at start-up.
 */
#include "kernels/tables.h"

#include "rankhands.h"

rh_lookup_tables rh_tables;

void rh_init(void) {
  enum { WHEEL = 0x100f, FIVE = 1 << 3 };
  rh_lookup_tables *t = &rh_tables;
  for (int set = 1; set < RH_RANK_SETS; set++) {
    int lowest = set & -set, rest = set ^ lowest;
    int own_straight = (set & lowest * 31) == lowest * 31 ? lowest << 4 : (set & WHEEL) == WHEEL ? FIVE : 0;
    t->count[set] = t->count[rest] + 1;
    t->reversed[set] = t->reversed[set >> 1] >> 1 | (set & 1) << 12;
    t->top_five[set] = t->count[set] > 5 ? t->top_five[rest] : set;
    t->straight[set] = t->straight[rest] ? t->straight[rest] : own_straight;
  }
}
