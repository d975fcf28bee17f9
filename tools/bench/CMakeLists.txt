# The programs that the benchmarks set beside clprobe. Google Benchmark has no C interface.
enable_language(CXX)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(benchmark REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(bench_launches STATIC launches.c)
target_link_libraries(bench_launches PUBLIC clprobe_core PRIVATE strict_warnings)

add_executable(floor floor.c)
target_link_libraries(floor PRIVATE bench_launches strict_warnings)

add_executable(compiler-floor compiler_floor.c)
target_link_libraries(compiler-floor PRIVATE clprobe_core strict_warnings)

add_executable(peer peer.cc)
target_link_libraries(peer PRIVATE bench_launches benchmark::benchmark)
