grader_library(archive
  SOURCES structure.cpp unpack.cpp zip_writer.cpp
  USES base
  LINKS PkgConfig::archive)
grader_test(archive SOURCES archive_test.cpp USES archive LINKS PkgConfig::archive)
