grader_library(audit USES stress)
