grader_library(pages
  SOURCES class_report.cpp  feedback.cpp feedback_fields.cpp feedback_names.cpp likeness.cpp
          report_data.cpp template.cpp
  USES report archive)
target_include_directories(grader_pages PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Every page stands alone, so the grader carries their parts as text.
foreach(asset page.css report.css report.html dom.js student.js charts.js grid.js table.js report.js
              search.js history.js feedback.html feedback.txt case.html case.txt)
  string(MAKE_C_IDENTIFIER ${asset} variable)
  file(READ assets/${asset} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS assets/${asset})
endforeach()
configure_file(page_assets.hpp.in page_assets.hpp @ONLY)

grader_test(pages SOURCES class_report_test.cpp feedback_test.cpp likeness_test.cpp
  USES pages LINKS nlohmann_json::nlohmann_json)
if(GRADER_TESTS)
  target_compile_definitions(pages_test
    PRIVATE REPORT_DRIVER="${CMAKE_CURRENT_SOURCE_DIR}/report_driver.js")
endif()
