grader_library(course USES stress LINKS SQLite::SQLite3 ${CCTZ_LIBRARY})
target_link_libraries(grader_course PUBLIC SQLiteCpp)
target_include_directories(grader_course PUBLIC ${CMAKE_CURRENT_BINARY_DIR})

# Every page stands alone, so the grader carries their parts as text.
foreach(asset page.css report.css report.html dom.js student.js charts.js grid.js table.js report.js
              search.js history.js feedback.html feedback.txt mark.html case.html case.txt excerpt.html)
  string(MAKE_C_IDENTIFIER ${asset} variable)
  file(READ pages/assets/${asset} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pages/assets/${asset})
endforeach()
configure_file(pages/page_assets.hpp.in page_assets.hpp @ONLY)
