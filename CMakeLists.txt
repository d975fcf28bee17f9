cmake_minimum_required(VERSION 4.4)
project(clprobe VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Shows which optimisations each OpenCL compiler performs")

option(CLPROBE_STATIC "Link the libraries statically, for machines that lack them" OFF)
option(CLPROBE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLPROBE_WERROR "Treat warnings as errors" OFF)
option(CLPROBE_TESTS "Build the tests, which need Check" OFF)
option(CLPROBE_BENCHMARKS "Build the benchmark's floor and peer programs" OFF)
option(CLPROBE_FUZZ "Build the fuzzer of tools/fuzz, which needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
# clang serves the linters and the fuzzer.
if((CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16) OR
   (CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "clprobe needs GCC 16 or clang 22, but ${CMAKE_C_COMPILER} is version "
                      "${CMAKE_C_COMPILER_VERSION}. Set CC to a newer one, and run CMake with --fresh.")
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)
pkg_check_modules(DEPS REQUIRED IMPORTED_TARGET glib-2.0>=2.68 jansson>=2.13 libzstd libxxhash>=0.8
                  libdw>=0.177 libelf)
# Only libclang's headers are needed: the library is found at run time.
file(GLOB llvm_prefixes /usr/lib/llvm-* /usr/lib/llvm/* /usr/lib64/llvm* /opt/rocm/llvm)
find_path(LIBCLANG_INCLUDE_DIR clang-c/Index.h PATHS ${llvm_prefixes} PATH_SUFFIXES include REQUIRED
          DOC "The folder that holds clang-c/Index.h, from libclang-dev 14 or later")

if(CLPROBE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  # gcc's shared UBSan would bring in the system's libstdc++, which is too old for some drivers.
  add_link_options(-fsanitize=address,undefined $<$<C_COMPILER_ID:GNU>:-static-libubsan>)
endif()

# The strict type warnings, for the program's own source.
add_library(strict_warnings INTERFACE)
target_compile_options(strict_warnings INTERFACE
  -Wall -Wextra -Wconversion -Wsign-conversion -Wshadow -Wstrict-prototypes
  -Wmissing-prototypes -Wold-style-definition -Wwrite-strings -Wcast-qual -Wformat=2 -Wvla
  $<$<BOOL:${CLPROBE_WERROR}>:-Werror>)

# The catalogue and the report's assets are compiled in; see host/base/embedded.h.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     cl/*.cl cl/*.h host/*.html host/*.css host/*.js host/*.in)
list(TRANSFORM embedded REPLACE "(.+)"
     "{\"\\1\", (const char *)(const unsigned char[]){\n#embed \"${PROJECT_SOURCE_DIR}/\\1\" suffix(,)\n0}},")
list(JOIN embedded "\n" embedded_rows)
file(CONFIGURE OUTPUT embedded_files.c @ONLY CONTENT [[
#include "base/embedded.h"
const EmbeddedFile embedded_files[] = {
@embedded_rows@
{}};
]])

file(GLOB_RECURSE sources CONFIGURE_DEPENDS host/*.c)
list(FILTER sources EXCLUDE REGEX "/host/(cli/main\\.c$|layer/)")
add_library(clprobe_core STATIC ${sources} ${PROJECT_BINARY_DIR}/embedded_files.c)
target_include_directories(clprobe_core PUBLIC host)
target_include_directories(clprobe_core SYSTEM PUBLIC ${LIBCLANG_INCLUDE_DIR})
target_compile_definitions(clprobe_core PUBLIC _POSIX_C_SOURCE=200809L
  CL_TARGET_OPENCL_VERSION=120 CLPROBE_VERSION="${PROJECT_VERSION}")
target_link_libraries(clprobe_core PRIVATE strict_warnings)
if(CLPROBE_STATIC)
  foreach(library glib-2.0 jansson pcre2-8 zstd xxhash dw elf z bz2 lzma)
    find_library(${library}_ARCHIVE lib${library}.a HINTS ${DEPS_LIBRARY_DIRS} REQUIRED)
    target_link_libraries(clprobe_core PUBLIC ${${library}_ARCHIVE})
  endforeach()
  target_include_directories(clprobe_core SYSTEM PUBLIC ${DEPS_INCLUDE_DIRS})
else()
  target_link_libraries(clprobe_core PUBLIC PkgConfig::DEPS)
endif()
target_link_libraries(clprobe_core PUBLIC OpenCL::OpenCL Threads::Threads m ${CMAKE_DL_LIBS})

add_executable(clprobe host/cli/main.c)
target_link_libraries(clprobe PRIVATE clprobe_core strict_warnings)

include(tools/cmake/layer.cmake)
include(tools/cmake/package.cmake)
if(CLPROBE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(CLPROBE_BENCHMARKS)
  add_subdirectory(tools/bench)
endif()
if(CLPROBE_FUZZ)
  target_compile_options(clprobe_core PRIVATE -fsanitize=fuzzer-no-link)
  add_executable(fuzz tools/fuzz/fuzz.c)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz PRIVATE clprobe_core strict_warnings)
endif()
