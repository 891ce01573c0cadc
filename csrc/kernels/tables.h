/* The one-hand path's lookup tables, 56 KiB in all, each indexed by a 13-bit set of ranks. rh_init fills them. */
#ifndef RH_TABLES_H
#define RH_TABLES_H

#include <stdint.h>

enum { RH_RANK_SETS = 1 << 13 };

typedef struct {
  uint8_t count[RH_RANK_SETS];
  uint16_t reversed[RH_RANK_SETS];
  uint16_t top_five[RH_RANK_SETS];
  uint16_t straight[RH_RANK_SETS]; /* the top card of the best straight, as a set; or 0 */
} rh_lookup_tables;

extern rh_lookup_tables rh_tables;

#endif
