grader_library(base
  SOURCES cache.cpp encoding.cpp files.cpp hash.cpp host.cpp interrupt.cpp junk.cpp log.cpp
          pattern.cpp pool.cpp process.cpp temp_folder.cpp text.cpp units.cpp
          written_files.cpp yaml.cpp yaml_parser.cpp
  LINKS Boost::filesystem OpenSSL::Crypto PkgConfig::uchardet PkgConfig::utf8proc spdlog::spdlog yaml-cpp::yaml-cpp)
target_link_libraries(grader_base PUBLIC fmt::fmt Threads::Threads)
grader_test(base
  SOURCES cache_test.cpp encoding_test.cpp files_test.cpp pattern_test.cpp pool_test.cpp
          process_test.cpp temp_folder_test.cpp text_test.cpp units_test.cpp written_files_test.cpp
          yaml_test.cpp
  USES base)
