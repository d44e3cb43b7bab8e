grader_library(problem USES submission)
# Never installed, so that an installed copy cannot find the checkout.
file(WRITE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/grader-checkout ${PROJECT_SOURCE_DIR})
