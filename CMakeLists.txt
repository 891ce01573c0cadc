cmake_minimum_required(VERSION 3.20)
project(rankhands LANGUAGES C)

option(RANKHANDS_WERROR "Treat warnings in the C core as errors" OFF)

if(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
  message(FATAL_ERROR "rank-hands uses GNU vector extensions: build it with GCC or Clang")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The core. Only a kernel's own file gets its instruction set's flags, so one build runs on any CPU of an architecture.
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" RANKHANDS_X86_64)
check_symbol_exists(__aarch64__ "" RANKHANDS_AARCH64)
file(GLOB sources CONFIGURE_DEPENDS csrc/*/*.c)
if(NOT RANKHANDS_X86_64)
  list(FILTER sources EXCLUDE REGEX "/avx[0-9a-z_]+\\.c$")
endif()
if(NOT RANKHANDS_AARCH64)
  list(FILTER sources EXCLUDE REGEX "/neon\\.c$")
endif()
set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
set_source_files_properties(csrc/kernels/avx2.c PROPERTIES COMPILE_OPTIONS "${avx2}")
set(avx512 ${avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512)
set_source_files_properties(csrc/kernels/avx512.c PROPERTIES COMPILE_OPTIONS "${avx512}")
set_source_files_properties(csrc/kernels/avx512_gfni.c PROPERTIES COMPILE_OPTIONS
  "${avx512};-mavx512vbmi;-mavx512bitalg;-mgfni")

add_library(rankhands STATIC ${sources})
target_include_directories(rankhands PUBLIC csrc)
target_compile_options(rankhands PRIVATE -Wall -Wextra $<$<BOOL:${RANKHANDS_WERROR}>:-Werror>)
# GCC's regrouping of long vector expressions runs it out of registers.
target_compile_options(rankhands PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-reassoc -fno-tree-ter>)

# One extension for each Cython file. Without SKBUILD, only the core is built.
if(SKBUILD)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  file(GLOB bindings CONFIGURE_DEPENDS src/*.pyx)
  file(GLOB declarations CONFIGURE_DEPENDS src/*.pxd src/*.pxi)
  foreach(binding ${bindings})
    get_filename_component(name ${binding} NAME_WE)
    add_custom_command(
      OUTPUT ${name}.c
      DEPENDS ${binding} ${declarations}
      COMMAND Python::Interpreter -m cython -3 --module-name rankhands.${name} -I ${CMAKE_CURRENT_SOURCE_DIR}/src
              ${binding} -o ${name}.c
      VERBATIM)
    Python_add_library(${name} MODULE WITH_SOABI ${name}.c)
    target_link_libraries(${name} PRIVATE rankhands)
    install(TARGETS ${name} DESTINATION rankhands)
  endforeach()
endif()
