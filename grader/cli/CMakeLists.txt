file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(grader ${sources})
target_link_libraries(grader PRIVATE grader_classroom grader_gradebook grader_pages grader_report
                      CLI11::CLI11)
# Parsing a command line is quick unoptimised, and optimising it takes half a minute.
# Its own options also keep it out of the unity file.
set_source_files_properties(parser.cpp PROPERTIES
  COMPILE_DEFINITIONS "GRADER_VERSION=\"${PROJECT_VERSION}\"" COMPILE_OPTIONS -O0)
