/* The checks on whole tiles, which each kernel compiles for its own vectors. kernels/kernel.h says what they do. */

static int common_size(const rh_tile *tile) {
  int16_t size = cards_in(hand_at(tile, 0))[0];
  V differences = all(0);
  for (int at = 0; at < RH_TILE; at += LANES) differences |= cards_in(hand_at(tile, at)) - size;
  return any_set(differences) ? -1 : size;
}

static bool any_misdealt(const uint64_t *masks, int piles, size_t step, uint64_t deck) {
  typedef uint64_t Masks __attribute__((vector_size(VECTOR_BYTES), aligned(8), may_alias));
  Wide twice = {0};
  for (int row = 0; row < RH_TILE; row += VECTOR_BYTES / 8) {
    Wide taken = (Wide){0} + ~deck;
    for (int pile = 0; pile < piles; pile++) {
      Wide cards = *(const Masks *)(masks + (size_t)pile * step + row);
      twice |= taken & cards, taken |= cards;
    }
  }
  return any_set((V)twice);
}
