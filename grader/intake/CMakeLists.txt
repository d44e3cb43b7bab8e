grader_library(intake
  SOURCES archive_listing.cpp branch.cpp candidates.cpp choosing.cpp course_layout.cpp
          course_names.cpp disk_listing.cpp file_names.cpp gradescope_export.cpp intake.cpp
          inventory.cpp plain_claims.cpp plain_layout.cpp timestamps.cpp
  USES compile archive problem)
grader_test(intake SOURCES choosing_test.cpp exports_test.cpp inventory_test.cpp layout_test.cpp
  USES intake)
if(GRADER_TESTS)
  target_compile_definitions(intake_test PRIVATE
    GRADER_LANGUAGES="${PROJECT_SOURCE_DIR}/config/languages.yaml")
endif()
