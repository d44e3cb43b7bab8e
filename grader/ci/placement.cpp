#include "ci/placement.hpp"

#include <algorithm>

#include "submission/file_names.hpp"

namespace grader::ci {
namespace {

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
  const auto parts = split_at(submission::split_extension(path).stem, '/');

  const auto names_next = [&](const std::string& part) {
    return problem::name_key(part) == problem::name_key(next.name());
  };
  const auto names_old = [&](const std::string& part) {
    return base.find(part) == &old || (!names_next(part) && base.by_path(part + ".") == &old);
  };
  return std::none_of(parts.begin(), parts.end(), names_old) &&
         std::any_of(parts.begin(), parts.end(), names_next);
}

bool is_same_problem(const Target& a, const Target& b) {
  return a.subject == b.subject && a.listed == b.listed;
}

// Places a source under --since.
class Placer {
 public:
  Placer(const Revisions& revisions, const std::string& path, const std::string& heading)
      : revisions_(revisions),
        path_(path),
        heading_(heading),
        former_(former_path(revisions, path)),
        kept_(base_.target_of(path, heading)),
        result_{.expected = base_.expectation(path, heading)} {
    // A new source must not loosen the check of tests that are there already.
    if (revisions.changed(path)) kept_.tolerance.clear();
  }

  Placement run(const engine::Language& language) {
    if (revisions_.changed(path_) && base_.tree().has(former_) &&
        (base_.exclusion(former_).empty() || base_.is_loose_among_tests(former_)))
      recall(outline_in_base(base_, former_, language));
    const Target next = head_.target_of(path_, heading_);
    if (kept_.lacks_answers() && next.has_tests() && !next.lacks_answers()) kept_.beside.clear();
    const Target claimed = in_base(next);
    if (!kept_.has_tests() || is_new_sequel(claimed)) {
      adopt(claimed);
    } else {
      keep(claimed);
    }
    Target& first = result_.targets.front();
    const auto is_changed = [&](const problem::BesideTest& test) {
      return revisions_.changed(test.input) || revisions_.changed(test.answer);
    };
    if (first.rules == &base_ &&
        (next.beside != first.beside || std::ranges::any_of(next.beside, is_changed))) {
      first.next_beside = next.beside;
      result_.has_changed_rules = true;
    }
    return std::move(result_);
  }

 private:
  void recall(const engine::Outline& old) {
    Target before = base_.target_of(former_, old.heading);
    const auto declared = declared_address(old.heading);
    const auto declares = declared_address(heading_);
    result_.was_program = old.has_main;
    has_new_address_ = declares && (!declared || declared->url != declares->url);
    was_tested_ = before.has_tests();
    if (!was_tested_) return;
    // A rename may correct the file's problem, even to one that has no tests here.
    const bool is_refiled =
        former_ != path_ && !declared && before.has_problem() &&
        (base_.names_known_problem(path_) || base_.names_unknown_problem(path_));
    if (is_refiled && !is_same_problem(before, kept_)) {
      result_.remark = "it was " + former_ + ", a solution of " + before.name();
      return;
    }
    if (before.beside.empty()) before.beside = kept_.beside;
    kept_ = std::move(before);
    if (former_ == path_ || base_.config().expectation_of(path_).empty())
      result_.expected = base_.expectation(former_, old.heading);
  }

  // What the working tree judges it on, with the base revision's version of any problem it has.
  Target in_base(const Target& next) const {
    const RepoProblem* known = next.subject != nullptr ? base_.find(next.subject->name()) : nullptr;
    Target target{&base_, known,
                  base_.listed_for(path_, heading_, known != nullptr ? known : next.subject)};
    if (known == nullptr) target.next_subject = next.subject;
    if (target.has_problem()) return target;
    // A collection that only the change names is not used.
    target = next;
    if (next.subject == nullptr || next.subject->listed == nullptr) target.listed = nullptr;
    return target;
  }

  bool is_new_sequel(const Target& claimed) const {
    return claimed.rules == &head_ && claimed.subject != nullptr && kept_.subject != nullptr &&
           !base_.tree().has(former_) && is_sequel(base_, path_, *kept_.subject, *claimed.subject);
  }

  void adopt(const Target& claimed) {
    if (kept_.has_tests())
      result_.remark =
          "it is judged as the new problem " + claimed.name() + ", not as " + kept_.name();
    if (claimed.rules == &head_) result_.expected = head_.expectation(path_, heading_);
    result_.is_newly_placed = result_.has_changed_rules = claimed.has_tests();
    result_.targets = {claimed};
  }

  void keep(const Target& claimed) {
    result_.targets = {kept_};
    const bool is_same = claimed.rules == &base_ && is_same_problem(claimed, kept_);
    if (is_same && claimed.next_subject != nullptr) {
      result_.targets.front().next_subject = claimed.next_subject;
      result_.has_changed_rules = true;
    }
    const bool is_added =
        !is_same && claimed.has_problem() && (has_new_address_ || kept_.subject == nullptr);
    if (is_added) result_.targets.push_back(claimed);
    if ((!is_same && kept_.has_problem()) || head_.config().ignores(path_) ||
        head_.expectation(path_, heading_) != result_.expected) {
      result_.remark =
          "the change gives it another problem or verdict, or none; it is judged as the base "
          "revision has it, on " +
          kept_.name() + (is_added ? ", and on " + claimed.name() + " too" : "");
      result_.has_changed_rules = true;
    } else if (is_added) {
      result_.has_changed_rules = true;
    } else if (revisions_.changed(path_) && !was_tested_ && !result_.expected.empty() &&
               base_.config().expectation_of(path_).empty()) {
      result_.remark = "it is a new wrong solution, so it passes by failing";
    }
  }

  const Revisions& revisions_;
  const Rules& base_ = revisions_.base;
  const Rules& head_ = revisions_.head;
  const std::string& path_;
  const std::string& heading_;
  const std::string former_;
  Target kept_;  // what the base revision judges it on
  Placement result_;
  bool was_tested_ = false;
  bool has_new_address_ = false;
};

}  // namespace

std::string former_path(const Revisions& revisions, const std::string& path) {
  const auto& renames = revisions.change->renames;
  return renames.contains(path) && !revisions.base.tree().has(path) ? renames.at(path) : path;
}

engine::Outline outline_in_base(const Rules& base, const std::string& path,
                                const engine::Language& language) {
  const auto& file = base.tree().files().at(path);
  if (file.origin.empty() || file.blob.size > mebibytes(16).count) return {};
  return engine::outline_file(base.tree().fetch(path), language);
}

Placement place(const Revisions& revisions, const std::string& path,
                const engine::Language& language, const engine::Outline& outline) {
  const Rules& head = revisions.head;
  auto result = revisions.change != nullptr
                    ? Placer(revisions, path, outline.heading).run(language)
                    : Placement{.targets = {head.target_of(path, outline.heading)},
                                .expected = head.expectation(path, outline.heading)};
  if (const Target& first = result.targets.front(); first.has_tests()) {
    result.is_named = first.has_problem() && first.rules->has_name_of_problem(path);
  } else {
    result.targets.clear();
    result.is_named = head.has_name_of_problem(path);
    result.why_untested = head.why_untested(path, outline.heading);
  }
  return result;
}

}  // namespace grader::ci
