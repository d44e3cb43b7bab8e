// Decides which problem judges a source, and what verdict it must get.
#pragma once

#include "ci/change.hpp"
#include "engine/language/outline.hpp"

namespace grader::ci {

// Without --since, `base` is `head` and there is no change.
struct Revisions {
  const Rules& base;
  const Rules& head;
  const Change* change = nullptr;

  bool changed(const std::string& path) const {
    return change != nullptr && change->paths.contains(path);
  }
};

struct Placement {
  const RepoProblem* subject = nullptr;  // null if no problem is known
  const Rules* rules = nullptr;          // that it belongs to
  problem::Verdicts expected{};
  bool was_program = false;        // it had a main function in the base revision
  bool is_newly_placed = false;    // only the working tree's rules give it a problem
  bool has_changed_rules = false;  // the working tree's rules treat it differently
  std::string remark{};            // what a reviewer should know of this
};

// The base revision's rules decide first, using the file as it was there. The working tree's rules
// can only give a problem to a file that has none.
Placement place(const Revisions& revisions, const std::string& path,
                const engine::Language& language, const engine::Outline& outline);

// Of the base revision's file.
engine::Outline outline_in_base(const Rules& base, const std::string& path,
                                const engine::Language& language);

}  // namespace grader::ci
