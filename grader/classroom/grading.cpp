#include "classroom/grading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/interrupt.hpp"
#include "classroom/challenge.hpp"

namespace grader {
namespace {

// The whole class on one problem.
class Sitting {
 public:
  Sitting(Pipeline& pipeline, ResultStore& store, Problem& problem, std::size_t number,
          const GradingOptions& options, ClassResults& results)
      : pipeline_(pipeline),
        store_(store),
        problem_(problem),
        number_(number),
        options_(options),
        results_(results),
        inquiry_(pipeline, store, problem, options.search, options.explain_all) {}

  void run(const Intake& intake, const fs::path& out) {
    for (const auto& handin : intake.handins) {
      if (handin.problem == number_ && handin.ambiguity.empty()) enter(handin);
    }
    if (entries_.empty()) return;
    std::optional<Examination> examination;
    try {
      examination.emplace(pipeline_, store_, problem_, options_.give_up_after);
    } catch (const JudgeError& error) {
      for (const auto& entry : entries_) {
        for (const Handin* handin : entry.handins) blame_judge(*handin, error);
      }
      return;
    }
    std::vector<Mark> marks;
    for (auto& result : examination->judge_all(entries_, "grading " + printable(problem_.name))) {
      marks.push_back({.state = Mark::State::Judged, .result = std::move(result)});
    }
    advise(*examination, marks);
    if (options_.challenge && inquiry_.can_generate()) {
      spare_marks("the challenge is incomplete", [&] {
        for (auto& found : challenge_class(pipeline_, store_, inquiry_, problem_, entries_,
                                           *options_.challenge, out, marks)) {
          found.problem = number_;
          results_.challenges.push_back(std::move(found));
        }
      });
    }
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const auto& handins = entries_[i].handins;
      for (std::size_t n = 1; n < handins.size(); ++n) hand_back(*handins[n], marks[i]);
      hand_back(*handins.front(), std::move(marks[i]));
    }
  }

 private:
  void enter(const Handin& handin) {
    throw_if_interrupted();
    std::string key;
    try {
      key = entry_key(pipeline_, load_handin(handin, pipeline_.languages()));
    } catch (const JudgeError& error) {
      return blame_judge(handin, error);
    }
    const auto [place, is_new] = places_.emplace(key, entries_.size());
    if (is_new) entries_.push_back({store_.program_id(key)});
    entries_[place->second].handins.push_back(&handin);
  }

  void blame_judge(const Handin& handin, const JudgeError& error) {
    hand_back(handin, {.state = Mark::State::Judged,
                       .result = {.verdict = Verdict::JudgeError,
                                  .message = printable(error.what(), true),
                                  .test_count = problem_.tests.size()}});
  }

  void advise(Examination& examination, std::vector<Mark>& marks) {
    const auto has_failed = [](const Mark& mark) {
      return !mark.is_judge_error() && mark.result.first_failure() != nullptr;
    };
    Pipeline::Stage stage(pipeline_, "explaining failures on " + printable(problem_.name),
                          std::count_if(marks.begin(), marks.end(), has_failed));
    for (std::size_t i = 0; i < marks.size(); ++i) {
      if (!has_failed(marks[i])) continue;
      throw_if_interrupted();
      spare_marks("some feedback has no example", [&] {
        inquiry_.advise(examination, entries_[i], options_.feedback_time, marks[i]);
      });
      stage.advance();
    }
  }

  // What goes beyond the marks must not cost them.
  void spare_marks(std::string_view consequence, const std::function<void()>& step) {
    try {
      step();
    } catch (const JudgeError& error) {
      const auto start = fmt::format("{}: {}: ", problem_.name, consequence);
      auto& warnings = results_.warnings;
      if (warnings.empty() || !warnings.back().starts_with(start)) {
        warnings.push_back(start + error.what());
      }
    }
  }

  void hand_back(const Handin& handin, Mark judged) {
    const auto source = load_handin(handin, pipeline_.languages());
    show_source(source, judged);
    use_own_names(source, judged);
    auto& result = judged.result;
    result.file = handin.file;
    result.problem = problem_.name;
    result.language = source.language->name;
    // A scoring package may accept a partial solution.
    if (options_.all_or_nothing && (result.verdict != Verdict::Accepted || result.score < 100)) {
      result.score = 0;
      if (result.points) result.points = 0;
    }
    const auto not_run = std::count_if(result.tests.begin(), result.tests.end(),
                                       [](const TestResult& test) { return !test.ran; });
    Mark& mark = results_.students[handin.student].marks[number_];
    judged.adjustment = std::move(mark.adjustment);
    judged.late = mark.late;
    judged.notes = std::move(mark.notes);
    if (not_run > 0) {
      judged.notes.push_back(fmt::format(
          "timed out on all {} tests tried, so the other {} did not run and count as TLE",
          result.tests.size() - not_run, not_run));
    }
    mark = std::move(judged);
  }

  Pipeline& pipeline_;
  ResultStore& store_;
  Problem& problem_;
  std::size_t number_;
  const GradingOptions& options_;
  ClassResults& results_;
  Inquiry inquiry_;
  std::vector<ClassEntry> entries_;
  std::map<std::string, std::size_t> places_;  // in entries_, by key
};

}  // namespace

ClassResults unjudged_class(const Intake& intake, const std::vector<Problem>& problems) {
  ClassResults results{
      .system = intake.system, .skipped = intake.skipped, .warnings = intake.warnings};
  for (const auto& problem : problems) {
    auto& graded = results.problems.emplace_back(GradedProblem{problem.summary()});
    for (const auto& test : problem.tests) {
      graded.tests.push_back({test.name, problem.groups[test.group].name, problem.is_sample(test)});
    }
  }
  const Mark missing{.result = {.message = "nothing to grade"}};
  for (const auto& student : intake.students) {
    results.students.push_back({student, std::vector<Mark>(problems.size(), missing)});
  }
  for (const auto& handin : intake.handins) {
    Mark& mark = results.students[handin.student].marks[handin.problem];
    mark.late = handin.late;
    mark.notes = handin.notes;
    if (handin.ambiguity.empty()) continue;
    mark.state = Mark::State::Ambiguous;
    mark.result = {.file = handin.file, .message = printable(handin.ambiguity)};
  }
  return results;
}

void grade(Pipeline& pipeline, ResultStore& store, const Intake& intake,
           std::vector<Problem>& problems, const GradingOptions& options, const fs::path& out,
           ClassResults& results) {
  results.all_or_nothing = options.all_or_nothing;
  results.challenged = options.challenge.has_value();
  for (std::size_t i = 0; i < problems.size(); ++i) {
    Sitting(pipeline, store, problems[i], i, options, results).run(intake, out);
  }
  store.flush();
}

}  // namespace grader
