#include "ci/placement.hpp"

#include <algorithm>

#include "submission/file_names.hpp"

namespace grader::ci {
namespace {

const RepoProblem* subject_in(const Rules& rules, const std::string& path,
                              const std::string& heading) {
  const RepoProblem* named = rules.by_path(path);
  return named != nullptr ? named : rules.by_comment(path, heading);
}

// A new sum2.c with a new tests/sum2 does not answer `sum`. But 2234_kim.c still answers 2234.
bool is_sequel(const Rules& base, const std::string& path, const RepoProblem& old,
               const RepoProblem& next) {
  const auto words = problem::words_of_name(next.name());
  const auto is_old_number = [&](const std::string& word) {
    return is_number(word) && base.find(word) == &old;
  };
  if (std::any_of(words.begin(), words.end(), is_old_number) ||
      !base.config().problem_of(path).empty()) {
    return false;
  }
  const auto parts = submission::split_at(submission::split_extension(path).stem, '/');

  const auto names_next = [&](const std::string& part) {
    return name_key(part) == name_key(next.name());
  };
  const auto names_old = [&](const std::string& part) {
    return base.find(part) == &old || (!names_next(part) && base.by_path(part + ".") == &old);
  };
  return std::none_of(parts.begin(), parts.end(), names_old) &&
         std::any_of(parts.begin(), parts.end(), names_next);
}

}  // namespace

engine::Outline outline_in_base(const Rules& base, const std::string& path,
                                const engine::Language& language) {
  const auto& file = base.tree().files().at(path);
  if (file.origin.empty() || file.blob.size > mebibytes(16).count) return {};
  return engine::outline_file(base.tree().fetch(path), language);
}

Placement place(const Revisions& revisions, const std::string& path,
                const engine::Language& language, const engine::Outline& outline) {
  const Rules& base = revisions.base;
  const Rules& head = revisions.head;
  Placement result{subject_in(base, path, outline.heading), &base,
                   base.expectation(path, outline.heading)};
  if (revisions.change == nullptr) return result;

  const auto& renames = revisions.change->renames;
  const auto former = renames.contains(path) && !base.tree().has(path) ? renames.at(path) : path;
  const RepoProblem* before = nullptr;
  if (revisions.changed(path) && base.tree().has(former) && base.exclusion(former).empty()) {
    const auto old = outline_in_base(base, former, language);
    before = subject_in(base, former, old.heading);
    result.was_program = old.has_main;
    // A rename may correct the file's problem, even to one that has no tests here.
    const bool is_refiled =
        former != path && (base.by_path(path) != nullptr || base.names_unknown_problem(path));
    if (before != nullptr && !is_refiled) result.subject = before;
    if (before != nullptr && before != result.subject) {
      result.remark = "it was " + former + ", a solution of " + before->name();
    } else if (before != nullptr &&
               (former == path || base.config().expectation_of(path).empty())) {
      result.expected = base.expectation(former, old.heading);
    }
  }

  const RepoProblem* claimed = subject_in(head, path, outline.heading);
  const RepoProblem* known = claimed != nullptr ? base.find(claimed->name()) : nullptr;
  const auto expected = head.expectation(path, outline.heading);
  if (claimed != nullptr && known == nullptr &&
      (result.subject == nullptr ||
       (!base.tree().has(former) && is_sequel(base, path, *result.subject, *claimed)))) {
    if (result.subject != nullptr) {
      result.remark = "it is judged as the new problem " + claimed->name() + ", not as " +
                      result.subject->name();
    }
    return {claimed, &head, expected, result.was_program, true, true, result.remark};
  }
  if (result.subject == nullptr) {
    result.subject = known;
    result.is_newly_placed = result.has_changed_rules = known != nullptr;
  } else if (known != result.subject || expected != result.expected ||
             head.config().ignores(path)) {
    result.has_changed_rules = true;
    result.remark =
        "the change gives it another problem or verdict, or none; it is judged as the "
        "base revision has it, on " +
        result.subject->name();
  } else if (revisions.changed(path) && before == nullptr && !result.expected.empty() &&
             base.config().expectation_of(path).empty()) {
    result.remark = "it is a new wrong solution, so it passes by failing";
  }
  return result;
}

}  // namespace grader::ci
