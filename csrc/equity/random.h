/* Philox4x32-7 (Salmon, Moraes, Dror and Shaw, 2011): random bits as a pure function of a seed and a counter.
 * Each 32-bit word sits in the low half of a 64-bit lane, where one instruction multiplies it. */

static void random_block(uint64_t seed, uint64_t stream, uint64_t block, rh_random *out) {
  enum { WIDE_LANES = VECTOR_BYTES / 8, COUNTERS = RH_RANDOM_WORDS / 2 };
  typedef uint64_t StoredWide __attribute__((vector_size(VECTOR_BYTES), may_alias));
  const Wide zero = {0};
  static const _Alignas(64) uint64_t in_order[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  Wide counter = *(const StoredWide *)in_order + block * COUNTERS, key[7][2];
  UNROLLED for (uint32_t round = 0; round < 7; round++) {
    key[round][0] = (Wide)((Words)(zero + seed) + round * 0x9e3779b9u);
    key[round][1] = (Wide)((Words)(zero + (seed >> 32)) + round * 0xbb67ae85u);
  }
  /* Two vectors at once, to keep the multiplier busy. */
  for (int at = 0; at < COUNTERS; at += 2 * WIDE_LANES) {
    Wide x[2][4];
    UNROLLED for (int i = 0; i < 2; i++, counter += WIDE_LANES) {
      /* Only the first word differs within a block, so the compiler can take some steps out of the loop. */
      x[i][0] = counter, x[i][1] = zero + (block * COUNTERS >> 32);
      x[i][2] = zero + stream, x[i][3] = zero + (stream >> 32);
    }
    UNROLLED for (int step = 0; step < 14; step++) {
      Wide *w = x[step % 2], *k = key[step / 2];
      Wide first = times_low_half(w[0], 0xd2511f53), second = times_low_half(w[2], 0xcd9e8d57);
      w[0] = second >> 32 ^ (w[1] ^ k[0]), w[1] = second, w[2] = first >> 32 ^ (w[3] ^ k[1]), w[3] = first;
    }
    UNROLLED for (int i = 0; i < 4; i++) {
      Wide *w = x[i / 2] + i % 2 * 2;
      *(StoredWide *)&out->words[i % 2 * COUNTERS + at + i / 2 * WIDE_LANES] = (w[0] & 0xffffffff) | w[1] << 32;
    }
  }
}
