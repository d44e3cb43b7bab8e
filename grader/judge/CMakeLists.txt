grader_library(judge USES problem)
target_link_libraries(grader_judge PUBLIC nlohmann_json::nlohmann_json PRIVATE PkgConfig::re2)
