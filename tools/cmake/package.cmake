# Install rules and CPack's settings. tools/package makes the .deb and the tarball from them.
include(GNUInstallDirs)
set(packaging ${PROJECT_SOURCE_DIR}/tools/packaging)
set(CLPROBE_ZSH_DIR share/zsh/site-functions CACHE STRING "zsh's completions, below the prefix")

find_program(AWK awk REQUIRED)
add_custom_command(OUTPUT clprobe.1
  COMMAND ${CMAKE_COMMAND} -E env CLPROBE=$<TARGET_FILE:clprobe>
          ${AWK} -v output=clprobe.1 -f ${packaging}/man.awk ${packaging}/clprobe.1.in
  DEPENDS clprobe ${packaging}/man.awk ${packaging}/clprobe.1.in
  COMMENT "Writing the man page" VERBATIM)
add_custom_target(man ALL DEPENDS clprobe.1)

install(TARGETS clprobe)
install(FILES ${PROJECT_BINARY_DIR}/clprobe.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${packaging}/clprobe.bash RENAME clprobe
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${packaging}/_clprobe DESTINATION ${CLPROBE_ZSH_DIR})
file(GLOB front_pages CONFIGURE_DEPENDS *.md)
install(FILES ${front_pages} TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# A binary that holds GLib must come with the licences, and the LGPL asks for a way to relink it.
if(CLPROBE_STATIC)
  set(CLPROBE_GLIB_NOTICE /usr/share/doc/libglib2.0-dev/copyright CACHE FILEPATH "GLib's notice")
  set(CLPROBE_JANSSON_NOTICE /usr/share/doc/libjansson-dev/copyright CACHE FILEPATH
      "Jansson's notice")
  set(CLPROBE_PCRE2_NOTICE /usr/share/doc/libpcre2-dev/copyright CACHE FILEPATH "PCRE2's notice")
  set(CLPROBE_ZSTD_NOTICE /usr/share/doc/libzstd-dev/copyright CACHE FILEPATH "zstd's notice")
  set(CLPROBE_XXHASH_NOTICE /usr/share/doc/libxxhash-dev/copyright CACHE FILEPATH "xxHash's notice")
  set(CLPROBE_ELFUTILS_NOTICE /usr/share/doc/libdw-dev/copyright CACHE FILEPATH "elfutils' notice")
  set(CLPROBE_ZLIB_NOTICE /usr/share/doc/zlib1g-dev/copyright CACHE FILEPATH "zlib's notice")
  set(CLPROBE_BZIP2_NOTICE /usr/share/doc/libbz2-dev/copyright CACHE FILEPATH "bzip2's notice")
  set(CLPROBE_LZMA_NOTICE /usr/share/doc/liblzma-dev/copyright CACHE FILEPATH "liblzma's notice")
  set(CLPROBE_LGPL3_NOTICE /usr/share/common-licenses/LGPL-3 CACHE FILEPATH "The LGPL 3's text")
  set(CLPROBE_LGPL_NOTICE /usr/share/common-licenses/LGPL-2.1 CACHE FILEPATH "The LGPL's text")
  set(licences ${CMAKE_INSTALL_DOCDIR}/licences)
  foreach(name GLIB JANSSON PCRE2 ZSTD XXHASH ELFUTILS ZLIB BZIP2 LZMA LGPL LGPL3)
    install(FILES ${CLPROBE_${name}_NOTICE} DESTINATION ${licences} RENAME ${name}.txt)
  endforeach()

  configure_file(${packaging}/NOTICE.in NOTICE @ONLY)
  add_custom_target(source_archive ALL
    COMMAND ${CMAKE_COMMAND} -E tar czf ${PROJECT_BINARY_DIR}/source.tar.gz
            CMakeLists.txt cl host tools/cmake tools/packaging
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} BYPRODUCTS source.tar.gz VERBATIM)
  install(FILES ${PROJECT_BINARY_DIR}/NOTICE ${PROJECT_BINARY_DIR}/source.tar.gz
          DESTINATION ${licences})
endif()

set(CPACK_PACKAGE_CONTACT "clprobe maintainers" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION
"clprobe builds plain and hand-optimised versions of OpenCL kernels at run time,
times them or reads their generated code, and keeps a table for each vendor.")
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)
string(TOLOWER "clprobe-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, libclang-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "clinfo, libamd-comgr-dev, rocm-device-libs, intel-opencl-icd, libigc-dev")
include(CPack)
