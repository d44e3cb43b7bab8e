grader_library(compile
  SOURCES compiler.cpp language.cpp layout.cpp program.cpp scanning.cpp source.cpp toolchain.cpp
  USES sandbox)
