grader_library(ci USES stress)
target_link_libraries(grader_ci PUBLIC pugixml::pugixml)
