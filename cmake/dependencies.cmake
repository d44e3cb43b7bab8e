# Every library comes from the distribution's packages; scripts/packages.sh names them.
find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS filesystem)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
# Only SHA-256 is used, and loading the whole shared library would cost each command 2 ms.
find_library(GRADER_STATIC_CRYPTO libcrypto.a)
if(GRADER_STATIC_CRYPTO)
  set(OPENSSL_CRYPTO_LIBRARY ${GRADER_STATIC_CRYPTO})
endif()
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
# Static where there is an archive, since every shared library slows each start.
find_library(GRADER_PUGIXML NAMES libpugixml.a pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp>=2.5)
pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# yaml-cpp has a namespaced target only from 0.8.
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# Loading shared libraries would be a third of a short command. So the small ones are compiled in
# where the distribution has their archives, and the large ones are loaded on use.
if(GRADER_SANITIZE OR GRADER_FUZZ)
  set(GRADER_QUICK_START OFF)
endif()

# compile_in(NAME FILE SHARED) makes grader_NAME: the archive that lies beside the shared library
# FILE, if there is one, or else the target SHARED.
function(compile_in name file shared)
  string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive "${file}")
  add_library(grader_${name} INTERFACE)
  if(GRADER_QUICK_START AND EXISTS "${archive}")
    target_link_libraries(grader_${name} INTERFACE ${archive})
    target_include_directories(grader_${name} SYSTEM INTERFACE
      $<TARGET_PROPERTY:${shared},INTERFACE_INCLUDE_DIRECTORIES>)
    set(GRADER_STATIC_${name} ON PARENT_SCOPE)
  else()
    target_link_libraries(grader_${name} INTERFACE ${shared})
  endif()
endfunction()

get_target_property(yaml_file yaml-cpp::yaml-cpp LOCATION)
compile_in(yaml "${yaml_file}" yaml-cpp::yaml-cpp)
compile_in(uchardet "${uchardet_LINK_LIBRARIES}" PkgConfig::uchardet)
compile_in(utf8proc "${utf8proc_LINK_LIBRARIES}" PkgConfig::utf8proc)

# load_on_use(NAME FILE) sets GRADER_NAME_SONAME if FILE is a shared library, and adds it to
# GRADER_DEFERRED_FILES. See cli/deferred_libraries.cpp.
function(load_on_use name file)
  if(NOT GRADER_QUICK_START OR NOT CMAKE_READELF)
    return()
  endif()
  execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${CMAKE_READELF} -d ${file}
    OUTPUT_VARIABLE tags ERROR_QUIET)
  if(tags MATCHES "soname: \\[([^]]+)\\]")
    set(GRADER_${name}_SONAME ${CMAKE_MATCH_1} PARENT_SCOPE)
    set(GRADER_DEFERRED_FILES ${GRADER_DEFERRED_FILES} ${file} PARENT_SCOPE)
  endif()
endfunction()

list(GET archive_LINK_LIBRARIES 0 archive_file)
load_on_use(ARCHIVE ${archive_file})
load_on_use(SQLITE ${SQLite3_LIBRARY})

if(GRADER_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
endif()
