grader_library(problem USES submission
  LINKS pugixml::pugixml nlohmann_json::nlohmann_json toml11::toml11)
# Never installed, so that an installed copy cannot find the checkout.
file(WRITE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/grader-checkout ${PROJECT_SOURCE_DIR})
