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
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# yaml-cpp has a namespaced target only from 0.8.
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

if(GRADER_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
endif()
