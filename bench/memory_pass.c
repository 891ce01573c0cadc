/* The least that any evaluator of masks must do: read eight bytes and write four for each hand. */
#include <stddef.h>
#include <stdint.h>

void memory_pass(const uint64_t *restrict masks, size_t count, uint32_t *restrict out) {
  for (size_t i = 0; i < count; i++) out[i] = (uint32_t)masks[i] ^ (uint32_t)(masks[i] >> 32);
}
