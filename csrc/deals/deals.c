/* The kernel deals a tile as one column a card, of places in the deck. Here they become rows of ids.
 *
 * A tile's random bits come from the seed and the tile's number alone. So any stretch of rows can be dealt by itself,
 * and the table is the same however it is shared among threads. */
#include "deals/deals.h"

#include "kernels/kernel.h"

void rh_deal_rows(const rh_kernel *kernel, uint64_t deck, int cards, uint64_t seed, uint64_t first, size_t rows,
                  uint8_t *restrict out) {
  uint8_t id_at[RH_CARDS];
  int deck_size = 0;
  for (int id = 0; id < RH_CARDS; id++) {
    if (deck & rh_bit(id)) id_at[deck_size++] = (uint8_t)id;
  }

  _Alignas(64) uint8_t places[RH_CARDS][RH_TILE];
  while (rows > 0) {
    size_t skipped = first % RH_TILE, here = rows < RH_TILE - skipped ? rows : RH_TILE - skipped;
    kernel->draw_places(places, 0, cards, deck_size, seed, first / RH_TILE);
    for (int card = 0; card < cards; card++) {
      const uint8_t *column = places[card] + skipped;
#pragma GCC unroll 8
      for (size_t row = 0; row < here; row++) out[row * cards + card] = id_at[column[row]];
    }
    first += here, rows -= here, out += here * cards;
  }
}
