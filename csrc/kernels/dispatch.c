/* Which kernels this CPU can run. */
#include "kernels/kernel.h"

#if defined(__x86_64__)
#include <cpuid.h>

enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

/* A feature counts only if the CPU has it and the operating system saves its registers. */
static bool can_run(unsigned features, unsigned registers) {
  const unsigned basics = bit_OSXSAVE | bit_AVX | bit_POPCNT;
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basics) != basics) return false;
  __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  if ((a & registers) != registers) return false;
  return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & features) == features;
}
#endif

const rh_kernel *rh_kernel_at(int index) {
#if defined(__x86_64__)
  const unsigned avx2 = bit_AVX2 | bit_BMI | bit_BMI2;
  const unsigned avx512 = avx2 | bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL;
  if (can_run(avx512, SAVES_ZMM) && index-- == 0) return &rh_avx512;
  if (can_run(avx2, SAVES_YMM) && index-- == 0) return &rh_avx2;
#elif defined(__aarch64__)
  if (index-- == 0) return &rh_neon;
#endif
  return index == 0 ? &rh_portable : NULL;
}

const char *rh_kernel_name(const rh_kernel *kernel) { return kernel->name; }
