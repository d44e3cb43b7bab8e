// Decides what a source is judged on, and what verdict it must get.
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
  std::vector<Target> targets{};  // it must pass all of them
  std::string why_untested{};     // if there is none
  problem::Verdicts expected{};
  bool is_named = false;           // the file itself, not its folder, names its problem
  bool was_program = false;        // it had a main function in the base revision
  bool is_newly_placed = false;    // only the working tree's rules give it tests
  bool has_changed_rules = false;  // the working tree's rules treat it differently
  std::string remark{};            // what a reviewer should know of this

  const RepoProblem* subject() const { return targets.empty() ? nullptr : targets.front().subject; }
  bool has_driver() const { return subject() != nullptr && subject()->has_driver; }
};

// The base revision's rules decide first, using the file as it was there. The working tree's rules
// and the change's own tests can only add to that.
Placement place(const Revisions& revisions, const std::string& path,
                const engine::Language& language, const engine::Outline& outline);

// The path that a file had in the base revision.
std::string former_path(const Revisions& revisions, const std::string& path);
// Of the base revision's file.
engine::Outline outline_in_base(const Rules& base, const std::string& path,
                                const engine::Language& language);

}  // namespace grader::ci
