grader_library(base
  SOURCES cache.cpp counting.cpp encoding.cpp files.cpp hash.cpp host.cpp interrupt.cpp junk.cpp
          log.cpp pattern.cpp pool.cpp process.cpp temp_folder.cpp text.cpp units.cpp
          written_files.cpp yaml.cpp yaml_parser.cpp
  LINKS Boost::filesystem OpenSSL::Crypto grader_uchardet grader_utf8proc grader_yaml)
if(GRADER_QUICK_START)
  target_link_libraries(grader_base PRIVATE spdlog::spdlog_header_only)
  set_source_files_properties(log.cpp PROPERTIES COMPILE_DEFINITIONS FMT_HEADER_ONLY COMPILE_OPTIONS -O1)
else()
  target_link_libraries(grader_base PRIVATE spdlog::spdlog)
endif()
target_link_libraries(grader_base PUBLIC fmt::fmt Threads::Threads)
grader_test(base
  SOURCES cache_test.cpp encoding_test.cpp files_test.cpp pattern_test.cpp pool_test.cpp
          temp_folder_test.cpp text_test.cpp units_test.cpp written_files_test.cpp yaml_test.cpp
  USES base)
