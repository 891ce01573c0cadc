# The C core's own tests. scripts/check-c builds and runs them.
cmake_minimum_required(VERSION 3.20)
project(rankhands_tests LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(RANKHANDS_WERROR ON CACHE BOOL "")
add_subdirectory(../.. core)

add_compile_options(-Wall -Wextra -Werror)
link_libraries(rankhands)

function(add_self_test name)
  add_executable(${name} self_test.c odds_test.c fuzz_parse.c ${ARGN})
  target_link_options(${name} PRIVATE -Wl,--wrap=rh_score)
endfunction()

add_self_test(self_test)

# The AVX-512 kernels' source, on any CPU. These copies are linked in place of the library's.
add_self_test(self_test_simde ../../csrc/kernels/avx512.c ../../csrc/kernels/avx512_gfni.c)
target_include_directories(self_test_simde SYSTEM PRIVATE simde)
target_compile_definitions(self_test_simde PRIVATE EMULATED_AVX512)
target_compile_options(self_test_simde PRIVATE -Wno-psabi)

add_executable(fuzz_parse fuzz_parse.c)
target_link_options(fuzz_parse PRIVATE -fsanitize=fuzzer)
