# CPack runs this on the staged files, to put them where Debian looks.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(COPY_FILE ${share}/doc/grader/LICENSE ${share}/doc/grader/copyright)
execute_process(COMMAND gzip -9n ${share}/man/man1/grader.1 COMMAND_ERROR_IS_FATAL ANY)
