grader_library(intake
  SOURCES candidates.cpp choosing.cpp course_layout.cpp course_names.cpp file_names.cpp intake.cpp
          inventory.cpp listing.cpp outline.cpp plain_layout.cpp programs.cpp staging.cpp
  USES compile archive problem)
