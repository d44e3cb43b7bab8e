file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(grader ${sources})
target_link_libraries(grader PRIVATE grader_audit grader_cluster grader_gradebook grader_pages grader_report
                      grader_repo CLI11::CLI11)
# Parsing a command line is quick unoptimised, and optimising it takes half a minute.
# Its own options also keep it out of the unity file.
set_source_files_properties(parser.cpp PROPERTIES
  COMPILE_DEFINITIONS "GRADER_VERSION=\"${PROJECT_VERSION}\"" COMPILE_OPTIONS -O0)

# A library that is loaded on use is dropped from those that the program starts with.
set_source_files_properties(deferred_libraries.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
foreach(library ARCHIVE SQLITE)
  if(GRADER_${library}_SONAME)
    set_property(SOURCE deferred_libraries.cpp APPEND PROPERTY COMPILE_DEFINITIONS
      "GRADER_${library}_SONAME=\"${GRADER_${library}_SONAME}\"")
  endif()
endforeach()
target_link_libraries(grader PRIVATE PkgConfig::archive SQLite::SQLite3 ${CMAKE_DL_LIBS})
target_link_options(grader PRIVATE -Wl,--as-needed)
# For scripts/package, since ldd does not show them.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/deferred-libraries
  CONTENT "${GRADER_ARCHIVE_SONAME} ${GRADER_SQLITE_SONAME}\n")

# Only where no shared library would bring the C++ library in anyway.
if(GRADER_STATIC_yaml AND GRADER_PUGIXML MATCHES "\\.a$")
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" GRADER_HAS_STATIC_RUNTIME)
  if(GRADER_HAS_STATIC_RUNTIME)
    target_link_options(grader PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()

# What the program says of itself, laid out as it is installed.
set(share ${PROJECT_BINARY_DIR}/share)
add_custom_command(TARGET grader POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${share}/man/man1 ${share}/bash-completion/completions
          ${share}/zsh/site-functions ${share}/fish/vendor_completions.d
  COMMAND grader manual > ${share}/man/man1/grader.1
  COMMAND grader completions bash > ${share}/bash-completion/completions/grader
  COMMAND grader completions zsh > ${share}/zsh/site-functions/_grader
  COMMAND grader completions fish > ${share}/fish/vendor_completions.d/grader.fish)
