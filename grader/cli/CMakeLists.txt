file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(grader_cli OBJECT ${sources})
target_link_libraries(grader_cli PUBLIC grader_audit grader_ci grader_course CLI11::CLI11)
# One program twice, and only the second loads the HTTP library; see served.hpp.
add_executable(grader served/elsewhere.cpp)
target_link_libraries(grader PRIVATE grader_cli)
add_executable(grader-server served/listen.cpp served/serve.cpp served/endpoint.cpp)
target_link_libraries(grader-server PRIVATE grader_cli grader_server)
add_dependencies(grader grader-server)
# Parsing a command line is quick unoptimised, and optimising it takes half a minute.
# Its own options also keep it out of the unity file.
set_source_files_properties(parser.cpp PROPERTIES
  COMPILE_DEFINITIONS "GRADER_VERSION=\"${PROJECT_VERSION}\"" COMPILE_OPTIONS -O0)

# What the program says of itself, laid out as it is installed.
set(share ${PROJECT_BINARY_DIR}/share)
add_custom_command(TARGET grader POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${share}/man/man1 ${share}/bash-completion/completions
          ${share}/zsh/site-functions ${share}/fish/vendor_completions.d
  COMMAND grader manual > ${share}/man/man1/grader.1
  COMMAND grader completions bash > ${share}/bash-completion/completions/grader
  COMMAND grader completions zsh > ${share}/zsh/site-functions/_grader
  COMMAND grader completions fish > ${share}/fish/vendor_completions.d/grader.fish)
