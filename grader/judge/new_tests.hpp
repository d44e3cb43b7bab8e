// Checks a case that a user gives or a search finds, and saves it as a test.
#pragma once

#include "engine/job.hpp"
#include "problem/saved_tests.hpp"
#include "problem/workspace.hpp"

namespace grader::judge {

struct SavedTest {
  std::string input_file{}, answer_file{};
  bool is_new = true;
};

// As PREFIX-1, PREFIX-2 and so on, never over another file. An input that the
// folder already stores is not saved again. Throws InputError.
SavedTest save_test(const problem::ProblemSpec& problem, const fs::path& folder,
                    const std::string& prefix, std::string_view input, std::string_view answer);

// The same, wherever that problem's new tests go.
SavedTest save_test(const problem::ProblemSpec& problem, const problem::Workspace& workspace,
                    const std::string& prefix, std::string_view input, std::string_view answer);

struct NewCase {
  std::string input;
  std::optional<std::string> answer;
};

// Validates the input as it is, and takes the answer from the reference where there is one. Throws
// InputError, also when the two answers differ and no checker judges. `name` is what errors call
// the input.
NewCase validate_case(engine::Job& job, const problem::ProblemSpec& problem, NewCase given,
                      const std::string& name);
// The same for a pasted case, whose blanks are tidied if that is all it lacks.
NewCase validate_pasted_case(engine::Job& job, const problem::ProblemSpec& problem, NewCase given,
                             const std::string& name);

}  // namespace grader::judge
