/* Random deals as rows of ids. */
#ifndef RH_DEALS_H
#define RH_DEALS_H

#include "rankhands.h"

/* Writes rows `first` to `first + rows - 1` of the endless table of deals that a seed stands for. Each is `cards` ids
 * from the mask `deck`, which holds at least so many, and every order of them is equally likely. */
void rh_deal_rows(const rh_kernel *kernel, uint64_t deck, int cards, uint64_t seed, uint64_t first, size_t rows,
                  uint8_t *out);

#endif
