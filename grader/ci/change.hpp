// Finds how the working tree differs from the base revision, committed or not.
#pragma once

#include "ci/repo_results.hpp"
#include "ci/rules.hpp"
#include "engine/language/language.hpp"

namespace grader::ci {

// Only sources and the files that define rules are compared.
struct Change {
  std::set<std::string> paths{};                 // added, modified or deleted
  std::map<std::string, std::string> renames{};  // from the new name to the old
  // The problems whose tests or settings differ: the base's, or the working tree's if it is new.
  std::set<const RepoProblem*> subjects{};
};

Change find_change(const Git& git, const std::string& commit, const Rules& base, const Rules& head,
                   const engine::Languages& languages);

// The problems in the working tree that replace one of the base's problems.
std::vector<const RepoProblem*> successors_of(const RepoProblem& subject, const Rules& base,
                                              const Rules& head);

// Points out what the change does to the rules.
std::vector<RepoNotice> notices_of(const Change& change, const Rules& base, const Rules& head);

// Whether the rules at `tip` are still those of the base.
bool has_same_rules(const Git& git, const std::string& tip, const Rules& base);

// Whether the file is in one of the other languages that online judges commonly accept.
bool is_in_unknown_language(const std::string& path);

}  // namespace grader::ci
