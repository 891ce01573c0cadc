cmake_minimum_required(VERSION 3.20)
project(rankhands LANGUAGES C)

option(RANKHANDS_WERROR "Treat warnings in the C core as errors" OFF)
option(RANKHANDS_COMPILE_PYTHON "Compile the modules in src/typed_modules.txt, unless the install is editable" ON)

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

# The busiest Python modules, compiled as they are. An editable install runs their source, so that an edit shows at once.
if(SKBUILD AND RANKHANDS_COMPILE_PYTHON AND NOT SKBUILD_STATE STREQUAL "editable")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/typed_modules.txt)
  file(STRINGS src/typed_modules.txt modules REGEX "^[^#]")
  list(TRANSFORM modules PREPEND rankhands/)
  file(GLOB_RECURSE python_sources CONFIGURE_DEPENDS python/*.py python/*.pyi)
  set(typed ${CMAKE_CURRENT_BINARY_DIR}/typed)

  # Each module gets a small extension of its own name, which Python prefers to the source beside it.
  foreach(module ${modules})
    string(REGEX REPLACE "\\.py$" "" path ${module})
    string(REGEX REPLACE "/__init__$" "" loader ${typed}/${path})
    string(MAKE_C_IDENTIFIER ${path} target)
    get_filename_component(name ${path} NAME)
    get_filename_component(package ${path} DIRECTORY)
    list(APPEND loaders ${loader}.c)
    Python_add_library(${target} MODULE WITH_SOABI ${loader}.c)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${typed}/${package})
    add_dependencies(${target} typed_to_c)
    install(TARGETS ${target} DESTINATION ${package})
  endforeach()

  set(code ${typed}/__native_rankhands.c)
  add_custom_command(
    OUTPUT ${code} ${loaders}
    DEPENDS src/typed_to_c.py src/typed_modules.txt ${python_sources}
    COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/src/typed_to_c.py ${typed} ${modules}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python
    VERBATIM)
  add_custom_target(typed_to_c DEPENDS ${code})
  Python_add_library(rankhands__mypyc MODULE WITH_SOABI ${code})
  add_dependencies(rankhands__mypyc typed_to_c)
  target_include_directories(rankhands__mypyc PRIVATE ${typed} ${typed}/support)
  # The code is mostly calls into Python, so -O2 would double the build for little. What pays is to make those calls
  # directly, and to keep the paths for errors out of the processor's cache.
  target_compile_options(rankhands__mypyc PRIVATE -O1 -fwrapv -fno-strict-aliasing -w)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_compile_options(rankhands__mypyc PRIVATE -fno-plt
      $<$<C_COMPILER_ID:GNU>:-freorder-blocks-algorithm=stc -freorder-blocks-and-partition -freorder-functions>
      $<$<C_COMPILER_ID:GNU>:-finline-small-functions -fpartial-inlining>)
  endif()
  install(TARGETS rankhands__mypyc DESTINATION .) # mypyc works out each module's path from this place.
endif()
