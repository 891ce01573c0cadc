/* Counting and reversing bits by table, four at a time. Needs `lookup` (see ids.h), `add_bytes` and `swap_bytes`. */

INLINE Bytes by_nibble(Table low, Table high, V x) {
  return lookup(low, (Bytes)(x & 0x0f0f)) + lookup(high, (Bytes)(shifted_down(x, 4) & 0x0f0f));
}

INLINE V count(V set) {
  const Table bits = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  return add_bytes(by_nibble(bits, bits, set));
}

INLINE V reversed(V set) {
  const Table mirror = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
  return shifted_down(swap_bytes(by_nibble(mirror << 4, mirror, set)), 3);
}
