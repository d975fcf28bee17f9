# The libraries that `clprobe capture` loads into an application. They need only the C library, and
# take no sanitiser, since the application has none. clprobe finds them beside itself in the build
# tree, and in ../lib/clprobe once installed.
function(add_layer_library name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/layer)
  target_include_directories(${name} PRIVATE host)
  target_include_directories(${name} SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS} ${DEPS_INCLUDE_DIRS})
  target_compile_definitions(${name} PRIVATE _POSIX_C_SOURCE=200809L CL_TARGET_OPENCL_VERSION=300
                             CLPROBE_VERSION="${PROJECT_VERSION}")
  target_compile_options(${name} PRIVATE -fno-sanitize=all -Wno-deprecated-declarations)
  target_link_options(${name} PRIVATE -fno-sanitize=all LINKER:-z,nodelete LINKER:--no-undefined)
  target_link_libraries(${name} PRIVATE strict_warnings Threads::Threads ${CMAKE_DL_LIBS})
  add_dependencies(clprobe ${name})
  install(TARGETS ${name} DESTINATION lib/clprobe)
endfunction()

file(GLOB layer_sources CONFIGURE_DEPENDS host/layer/*.c)
add_layer_library(layer ${layer_sources})
add_layer_library(audit host/layer/fallback/audit.c)
add_layer_library(stand-in host/layer/fallback/stand_in.c)
target_link_options(stand-in PRIVATE LINKER:-soname,libOpenCL.so.1
                    LINKER:--version-script=${PROJECT_SOURCE_DIR}/host/layer/fallback/stand_in.map)
