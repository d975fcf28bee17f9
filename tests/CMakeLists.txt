# Each tests/**/NAME_test.c is one Check program, linked with everything in tests/support.
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC
  CLPROBE_BINARY="$<TARGET_FILE:clprobe>" SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC clprobe_core PkgConfig::CHECK)

file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "\\.c$" "" name ${suite})
  string(REPLACE "/" "_" name ${name})
  add_executable(${name} ${suite})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} clprobe)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
