/* Checking hands, and feeding batches to a kernel a tile at a time.
 *
 * A kernel says only that a tile holds something wrong; the one-hand checks then find the row. Another thread may
 * change the input meanwhile: no value read from it is ever used as an address, so that can only give a wrong score. */
#include <string.h>

#include "kernels/kernel.h"

/* The rows of a last, partial tile are copied into a whole one, at most this wide. Wider rows are mostly padding. */
enum { WIDEST_COPY = 64 };

static bool refuse(rh_fault *fault, rh_problem problem, int value) {
  *fault = (rh_fault){.problem = problem, .value = value};
  return false;
}

bool rh_ids_to_mask(const uint8_t *ids, size_t count, uint64_t *mask, rh_fault *fault) {
  uint64_t held = 0;
  for (size_t i = 0; i < count; i++) {
    int id = ((const volatile uint8_t *)ids)[i];
    if (id == RH_PAD) continue;
    if (id >= RH_CARDS) return refuse(fault, RH_BAD_ID, id);
    if (held & rh_bit(id)) return refuse(fault, RH_REPEATED, id);
    held |= rh_bit(id);
  }
  *mask = held;
  return true;
}

bool rh_check(uint64_t mask, uint64_t deck, rh_fault *fault) {
  if (!(mask & ~deck)) return mask || refuse(fault, RH_EMPTY, 0);
  uint64_t stray = mask & ~(RH_FULL_DECK | RH_JOKERS);
  if (stray) return refuse(fault, RH_STRAY_BIT, __builtin_ctzll(stray));
  int bit = __builtin_ctzll(mask & ~deck);
  return refuse(fault, RH_NOT_IN_DECK, bit % 16 * 4 + bit / 16);
}

/* Rows of `row_bytes` each go in, and scores come out, or masks if there is no rule. */
typedef struct {
  const rh_kernel *kernel;
  bool from_ids;
  size_t row_bytes;
  const rh_rule *rule;
} Job;

static uint64_t deck_of(Job job) { return rh_deck(job.rule ? job.rule->ranking : RH_HIGH); }
static size_t result_bytes(Job job) { return job.rule ? sizeof(uint32_t) : sizeof(uint64_t); }

static bool run_tile(Job job, const void *in, void *out) {
  rh_tile tile;
  uint64_t wild = job.rule ? job.rule->wild | RH_JOKERS : 0;
  rh_seen seen = job.from_ids ? job.kernel->load_ids(in, job.row_bytes, deck_of(job), wild, &tile)
                              : job.kernel->load_masks(in, deck_of(job), wild, &tile);
  if (seen.stray) return false;
  int size = job.from_ids ? (int)(seen.cards / RH_TILE) : __builtin_popcountll(*(const uint64_t *)in);
  size_t cards = job.rule ? job.kernel->rank(&tile, job.rule->ranking, seen.wild ? wild : 0, size, out)
                          : job.kernel->store_masks(&tile, out);
  return cards && (!job.from_ids || cards == seen.cards);
}

/* Fills a tile up with copies of the first row. */
static bool run_partial_tile(Job job, const uint8_t *in, size_t rows, void *out) {
  uint64_t copy[(RH_TILE * WIDEST_COPY + RH_OVERREAD) / 8], results[RH_TILE];
  if (job.row_bytes > WIDEST_COPY) return false;
  uint8_t *bytes = (uint8_t *)copy;
  size_t whole = RH_TILE * job.row_bytes, used = rows * job.row_bytes;
  memcpy(bytes, in, used);
  for (; used < whole; used *= 2) memcpy(bytes + used, bytes, used < whole - used ? used : whole - used);
  memset(bytes + whole, 0, RH_OVERREAD);
  if (!run_tile(job, copy, results)) return false;
  memcpy(out, results, rows * result_bytes(job));
  return true;
}

/* The same work a row at a time, which stops at the first bad row and leaves zeros from there on. */
static bool run_rows(Job job, const uint8_t *in, size_t rows, void *out, rh_fault *fault) {
  memset(out, 0, rows * result_bytes(job));
  for (size_t row = 0; row < rows; row++, in += job.row_bytes) {
    uint64_t mask = job.from_ids ? 0 : *(const uint64_t *)in;
    if ((job.from_ids && !rh_ids_to_mask(in, job.row_bytes, &mask, fault)) || !rh_check(mask, deck_of(job), fault)) {
      fault->row = row;
      return false;
    }
    if (job.rule) ((uint32_t *)out)[row] = rh_score(mask, *job.rule);
    if (!job.rule) ((uint64_t *)out)[row] = mask;
  }
  return true;
}

static bool run(Job job, const void *input, size_t rows, void *output, rh_fault *fault) {
  if (rows && !job.row_bytes) return refuse(fault, RH_EMPTY, 0);
  for (size_t first = 0; first < rows; first += RH_TILE) {
    const uint8_t *in = (const uint8_t *)input + first * job.row_bytes;
    void *out = (uint8_t *)output + first * result_bytes(job);
    size_t left = rows - first, here = left < RH_TILE ? left : RH_TILE;
    bool in_place = left * job.row_bytes >= RH_TILE * job.row_bytes + (job.from_ids ? RH_OVERREAD : 0);
    if (in_place ? run_tile(job, in, out) : run_partial_tile(job, in, here, out)) continue;
    if (run_rows(job, in, here, out, fault)) continue;
    fault->row += first;
    return false;
  }
  return true;
}

bool rh_score_masks(const rh_kernel *kernel, const uint64_t *masks, size_t rows, rh_rule rule, uint32_t *out,
                    rh_fault *fault) {
  return run((Job){kernel, false, sizeof *masks, &rule}, masks, rows, out, fault);
}

bool rh_score_ids(const rh_kernel *kernel, const uint8_t *ids, size_t rows, size_t width, rh_rule rule, uint32_t *out,
                  rh_fault *fault) {
  return run((Job){kernel, true, width, &rule}, ids, rows, out, fault);
}

bool rh_masks_from_ids(const rh_kernel *kernel, const uint8_t *ids, size_t rows, size_t width, uint64_t *out,
                       rh_fault *fault) {
  return run((Job){kernel, true, width, NULL}, ids, rows, out, fault);
}
