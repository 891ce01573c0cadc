/* Which kernels this CPU can run. */
#include "kernels/kernel.h"

#if defined(__x86_64__)
#include <cpuid.h>

enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

static const rh_kernel *const fastest_first[] = {&rh_avx512_gfni, &rh_avx512, &rh_avx2, &rh_portable};

static bool has_all(unsigned found, unsigned wanted) { return (found & wanted) == wanted; }

/* A feature counts only if the CPU has it and the operating system saves its registers. */
static unsigned features(void) {
  unsigned a, b, c, d, saved, found = 0;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_POPCNT)) return 0;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return 0;
  if (has_all(saved, SAVES_YMM) && has_all(b, bit_AVX2 | bit_BMI | bit_BMI2)) found |= RH_AVX2;
  if (has_all(saved, SAVES_ZMM) && has_all(b, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL)) {
    found |= RH_AVX512;
  }
  if (has_all(c, bit_AVX512VBMI | bit_AVX512BITALG | bit_GFNI)) found |= RH_BIT_MATRICES;
  return found;
}
#else
#if defined(__aarch64__)
static const rh_kernel *const fastest_first[] = {&rh_neon, &rh_portable};
#else
static const rh_kernel *const fastest_first[] = {&rh_portable};
#endif

static unsigned features(void) { return 0; }
#endif

const rh_kernel *rh_kernel_at(int index) {
  unsigned missing = ~features();
  for (size_t i = 0; i < sizeof fastest_first / sizeof *fastest_first; i++) {
    if (!(fastest_first[i]->needs & missing) && index-- == 0) return fastest_first[i];
  }
  return NULL;
}

const char *rh_kernel_name(const rh_kernel *kernel) { return kernel->name; }
