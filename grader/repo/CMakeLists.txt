grader_library(repo
  SOURCES change.cpp check.cpp checkout.cpp config.cpp fence.cpp git.cpp problem_job.cpp loading.cpp
          placement.cpp rules.cpp rules_naming.cpp survey.cpp tree.cpp
  USES diagnose intake stress)
# Its files share their headers, which cost more than they do.
set_target_properties(grader_repo PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
grader_test(repo SOURCES check_test.cpp config_test.cpp USES repo)
