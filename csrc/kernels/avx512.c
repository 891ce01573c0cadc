/* The plain AVX-512 kernel, which runs from Skylake on. */
#include "kernels/lanes/wide.h"

#include "kernels/lanes/nibbles.h"
#include "kernels/lanes/ids.h"

#define KERNEL rh_avx512
#define KERNEL_NAME "avx512"
#define KERNEL_NEEDS RH_AVX2 | RH_AVX512
#include "kernels/body.h"
