# What `cmake --install` installs, and the .deb that CPack makes of it. The program finds its data
# at ../share/grader, so the layout under the prefix is fixed and the prefix may move.
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(TARGETS grader grader-launcher grader-server RUNTIME DESTINATION bin)
install(DIRECTORY config generators reference testdata examples DESTINATION share/grader
  PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ DESTINATION share)
install(DIRECTORY docs DESTINATION share/doc/grader)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/grader)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/packaging_deb.cmake)
set(CPACK_PACKAGE_CONTACT "The grader authors" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "online judge in one command")
set(CPACK_PACKAGE_DESCRIPTION
  "Compiles a program in C++, Java, Python and more, runs it confined under time and
memory limits, and checks its output. Also searches for small failing inputs,
and grades a class.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The bundled problems' generators and references are compiled where they are used.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, gcc, libc6-dev, libjs-katex, tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "default-jdk-headless | java-sdk-headless, python3, git")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pypy3, rustc, golang-go, nodejs, slurm-client")
include(CPack)
