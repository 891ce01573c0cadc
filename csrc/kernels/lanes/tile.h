/* A tile, a vector at a time. */
#ifndef RH_LANES_TILE_H
#define RH_LANES_TILE_H

/* How many vectors hold a lane, or a byte, for each hand of a tile. */
enum { TILE_VECTORS = RH_TILE / LANES, BYTE_VECTORS = RH_TILE / VECTOR_BYTES };

#define EACH_VECTOR(v) ROLLED for (int v = 0; v < TILE_VECTORS; v++)

INLINE Bytes bytes_at(const uint8_t *row, int at) { return (Bytes) * (const Stored *)&row[at]; }
INLINE void set_bytes(uint8_t *row, int at, Bytes bytes) { *(Stored *)&row[at] = (V)bytes; }

/* The `n`th of the four vectors of words that go with a vector of bytes. */
INLINE Words words_at(const uint32_t *row, int at, int n) { return ((const Words *)&row[at])[n]; }

INLINE Hand hand_at(const rh_tile *tile, int at) {
  Hand hand;
  UNROLLED for (int s = 0; s < 4; s++) hand.suit[s] = *(const Stored *)&tile->suit[s][at];
  return hand;
}

INLINE void set_hand(rh_tile *tile, int at, Hand hand) {
  UNROLLED for (int s = 0; s < 4; s++) * (Stored *)&tile->suit[s][at] = hand.suit[s];
}

/* Asks for a vector's worth of the rows that will be read two tiles from now. Past the end of an array, that is
 * harmless. */
INLINE void prefetch(const void *rows, size_t row_bytes) {
  for (size_t line = 0; line < LANES * row_bytes; line += 64) {
    __builtin_prefetch((const void *)((uintptr_t)rows + 2 * RH_TILE * row_bytes + line));
  }
}

#endif
