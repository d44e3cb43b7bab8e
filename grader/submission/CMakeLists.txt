grader_library(submission USES engine)
