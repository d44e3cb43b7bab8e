// Loads a plain folder of tests as a problem.
#pragma once

#include "problem/formats/unread_rules.hpp"
#include "problem/spec.hpp"

namespace grader::problem {

// Every test earns an equal share of 100 points.
Group default_group();

// For tests in no group: the samples are public, and every test earns an equal share.
void group_by_samples(ProblemSpec& problem, const std::vector<bool>& is_sample);

// In natural order, all in group 0. Throws InputError when there are none, when two files claim
// one place, or when half of a test is missing (with `answers_optional`, only its input).
std::vector<Test> find_tests(const fs::path& folder, bool answers_optional);

// Whether it has an input at any depth. Throws InputError for a folder that is far too large.
bool holds_tests(const fs::path& folder);

struct FolderOptions {
  bool answers_optional = false;
  // The user has said how outputs are checked, so rules that we cannot read are only warned about.
  bool has_check = false;
  std::string settings = "--check or --checker, and --time-limit and --memory-limit";  // the flags
  fs::path root{};  // left out of the paths in warnings

  static FolderOptions from(const Overrides& given);

  // For a rule of the problem that is not read. Throws InputError, or only warns with `has_check`.
  void refuse_or_warn(const std::string& place, const std::string& cause) const;
};

// With the default limits and check. A DMOJ init.yml that lists the tests is obeyed. Throws
// InputError, also if the folder gives its rules in another judge's format.
ProblemSpec load_test_folder(const fs::path& folder, const FolderOptions& options = {});

// A file in it, at any depth, whose rules load_test_folder does not read.
std::optional<UnreadRules> unread_rules_in(const fs::path& folder);

}  // namespace grader::problem
