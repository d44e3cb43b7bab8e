// Files that give a problem's limits, checker or scoring in a form that the grader does not read.
// Judging by the tests alone would give wrong verdicts, so loaders look for these and refuse.
#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::problem {

struct UnreadRules {
  fs::path file{};
  std::string cause{};  // "UOJ problems are not supported, so this one's limits ... are not read"
  bool is_of_package = false;  // it is a part of a Kattis package
};

// By its name alone, for a path relative to a folder of tests.
bool may_hold_rules(const std::string& path);

// `paths` are what `folder` holds at any depth, relative to it. A subfolder's file counts only if
// one of `inputs` lies in that subfolder too. The folder's own init.yml is left to the DMOJ reader.
std::optional<UnreadRules> find_unread_rules(const fs::path& folder, const Strings& paths,
                                             const Strings& inputs);

// Of the problem that `folder` is a part of, such as the package around data/secret.
std::optional<UnreadRules> find_rules_above(const fs::path& folder);

}  // namespace grader::problem
