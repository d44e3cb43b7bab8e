add_executable(grader add_command.cpp cache_command.cpp doctor_command.cpp judge_command.cpp
  main.cpp parser.cpp problems_command.cpp run_command.cpp
  session.cpp stress_command.cpp tests_command.cpp)
target_link_libraries(grader PRIVATE grader_diagnose grader_stress grader_report CLI11::CLI11)
# Parsing a command line is quick unoptimised, and optimising it takes half a minute.
# Its own options also keep it out of the unity file.
set_source_files_properties(parser.cpp PROPERTIES
  COMPILE_DEFINITIONS "GRADER_VERSION=\"${PROJECT_VERSION}\"" COMPILE_OPTIONS -O0)
