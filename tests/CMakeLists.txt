# Each tests/**/NAME_test.c is one Check program, linked with everything in tests/support.
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

# Programs without sanitisers, such as clinfo, load the scripted driver too. It stays mapped, so
# that its faults at exit play at exit.
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
file(GLOB driver CONFIGURE_DEPENDS driver/*.c)
add_library(scripted MODULE ${driver})
target_compile_definitions(scripted PRIVATE CL_TARGET_OPENCL_VERSION=120
  CL_USE_DEPRECATED_OPENCL_1_1_APIS)
target_include_directories(scripted SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_options(scripted PRIVATE -fvisibility=hidden -fno-sanitize=all)
target_link_options(scripted PRIVATE -fno-sanitize=all LINKER:-z,nodelete)
target_link_libraries(scripted PRIVATE PkgConfig::GLIB ${CMAKE_DL_LIBS})

# What the tests of `clprobe capture` record. Like a real application it has no sanitiser.
file(GLOB application CONFIGURE_DEPENDS capture/application/*.c)
add_executable(application ${application})
target_compile_definitions(application PRIVATE _DEFAULT_SOURCE CL_TARGET_OPENCL_VERSION=300
  CL_USE_DEPRECATED_OPENCL_1_2_APIS)
target_compile_options(application PRIVATE -fno-sanitize=all)
target_link_options(application PRIVATE -fno-sanitize=all)
target_link_libraries(application PRIVATE OpenCL::OpenCL Threads::Threads)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC
  CLPROBE_BINARY="$<TARGET_FILE:clprobe>" SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BINARY_DIR="${PROJECT_BINARY_DIR}" SCRIPTED_DRIVER="$<TARGET_FILE:scripted>"
  APPLICATION="$<TARGET_FILE:application>")
target_link_libraries(test_support PUBLIC clprobe_core PkgConfig::CHECK)

file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "\\.c$" "" name ${suite})
  string(REPLACE "/" "_" name ${name})
  add_executable(${name} ${suite})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} clprobe scripted application)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# The longest suites start first, or one of them would run on alone at the end.
set_tests_properties(catalogue_catalogue_test catalogue_oclgrind_test worker_faults_test
  PROPERTIES COST 200)
set_tests_properties(capture_capture_test capture_replay_test gate_outputs_test measure_check_test
  measure_inputs_test measure_kernels_test repro_repro_test PROPERTIES COST 100)
set_tests_properties(code_compilers_test gate_baseline_test gate_gate_test PROPERTIES COST 70)

file(GLOB hazards CONFIGURE_DEPENDS hoist/hazards/*.c)
add_executable(hazards ${hazards})
target_link_libraries(hazards PRIVATE clprobe_core)
add_dependencies(hoist_launch_test hazards)
