grader_library(problem
  SOURCES dmoj.cpp inclusion.cpp new_problem.cpp naming.cpp  problem.cpp
          problem_file.cpp test_builder.cpp test_folder.cpp test_names.cpp sample_names.cpp
          saved_tests.cpp solution_run.cpp tools.cpp unread_rules.cpp workspace.cpp
          package/generated_tests.cpp
          package/domjudge.cpp package/group_scores.cpp package/metadata.cpp package/package.cpp
          package/package_files.cpp package/programs.cpp score_tree.cpp package/scripts.cpp
          package/settings.cpp package/statement.cpp package/test_data.cpp
          expectation.cpp solutions.cpp submission_rules.cpp validators.cpp
  USES archive compile check)
# Never installed, so that an installed copy cannot find the checkout.
file(WRITE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/grader-checkout ${PROJECT_SOURCE_DIR})
grader_test(problem
  SOURCES draw_test.cpp naming_test.cpp problem_file_test.cpp problem_test.cpp test_folder_test.cpp
          sample_names_test.cpp solutions_test.cpp test_names_test.cpp unread_rules_test.cpp validate_test.cpp
  USES problem)
if(GRADER_TESTS)
  target_include_directories(problem_test PRIVATE ${PROJECT_SOURCE_DIR}/generators/include)
endif()
