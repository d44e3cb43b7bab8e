#include "course/grading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/interrupt.hpp"
#include "course/challenge.hpp"
#include "course/hosts.hpp"
#include "course/included_files.hpp"
#include "course/similarity/starter.hpp"
#include "problem/inclusion.hpp"
#include "submission/assembly.hpp"

namespace grader::course {
namespace {

// The whole class on one problem.
class ProblemGrader {
 public:
  ProblemGrader(engine::Job& job, ResultStore& store, problem::ProblemSpec problem,
                std::size_t number, const GradingOptions& options, ClassResults& results)
      : job_(job),
        store_(store),
        problem_(std::move(problem)),
        number_(number),
        options_(options),
        results_(results) {
    problem_.all_or_nothing = options.all_or_nothing;
  }

  void use(const judge::PreparedProblem& prepared) { prepared_ = &prepared; }

  void run(const Intake& intake, const fs::path& out) {
    for (const auto& submission : intake.submissions) {
      if (submission.problem != number_ || !submission.ambiguity.empty()) continue;
      try {
        enter(submission);
      } catch (const engine::MissingTool& error) {
        blame_judge(submission, error);
      }
    }
    if (entries_.empty()) return;
    std::optional<CachedJudge> cached_judge;
    try {
      prepare();
      cached_judge.emplace(job_, store_, *prepared_, options_.give_up_after);
      cached_judge->on_progress = options_.on_progress;
    } catch (const JudgeError& error) {
      for (const auto& entry : entries_) {
        for (const Submission* submission : entry.submissions) blame_judge(*submission, error);
      }
      return;
    }
    auto results =
        cached_judge->judge_all(entries_, "grading " + printable(problem_.name), options_.on_steps);
    score_quality(*cached_judge, results);
    auto hosts = cached_judge->hosts_of(entries_);
    std::vector<Mark> marks;
    marks.reserve(results.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      marks.push_back({.state = Mark::State::Judged,
                       .result = std::move(results[i]),
                       .hosts = std::move(hosts[i])});
    }
    advise(*cached_judge, marks);
    for (std::size_t i = 0; i < entries_.size() && !problem_.included.empty(); ++i)
      hide_included_files(problem::with_included_files(job_, problem_, entries_[i].load()),
                          marks[i]);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const auto& submissions = entries_[i].submissions;
      for (std::size_t n = 1; n < submissions.size(); ++n) hand_back(*submissions[n], marks[i]);
      hand_back(*submissions.front(), std::move(marks[i]));
    }
    challenge(out);
  }

  void challenge_graded(const Intake& intake, const fs::path& out) {
    if (!stress::can_stress(problem_, options_.search)) return;
    spare_marks(kIncompleteChallenge, [&] {
      for (const auto& submission : intake.submissions) {
        if (submission.problem == number_ && submission.ambiguity.empty()) enter(submission);
      }
      prepare();
      challenge(out);
    });
  }

 private:
  static constexpr std::string_view kIncompleteChallenge = "the challenge is incomplete";

  Mark& mark_of(const Submission& submission) {
    return results_.students[submission.student].marks[number_];
  }

  void prepare() {
    if (prepared_ == nullptr) prepared_ = &own_prepared_.emplace(job_, problem_);
    feedback_.emplace(job_, store_, *prepared_, options_.search, options_.explaining);
  }

  // Throws MissingTool.
  void enter(const Submission& submission) {
    throw_if_interrupted();
    const auto source = problem::with_format_language(job_, problem_, load_submission(submission));
    copies_.emplace(&submission, source);
    const auto key = entry_key(job_, source);
    const auto [place, is_new] = places_.emplace(key, entries_.size());
    if (is_new) entries_.push_back({store_.program_id(key, portable_key(source))});
    entries_[place->second].submissions.push_back(&submission);
    auto& compiler = compilers_[source.language];
    if (compiler.empty()) compiler = describe_tools(job_.compiler().toolchain(*source.language));
  }

  // The marks must have been handed back.
  void challenge(const fs::path& out) {
    if (!options_.challenge || !stress::can_stress(problem_, options_.search)) return;
    std::vector<Challenged> standings;
    standings.reserve(entries_.size());
    const auto counts = [&](const Submission* one) {
      return mark_of(*one).result.file == one->file;
    };
    const auto has_passed = [&](const Submission* one) {
      return counts(one) && mark_of(*one).passed_all();
    };
    for (const auto& entry : entries_)
      standings.push_back({std::ranges::any_of(entry.submissions, has_passed)});
    spare_marks(kIncompleteChallenge, [&] {
      for (auto& found : challenge_class(job_, store_, *feedback_, prepared_->spec(), entries_,
                                         *options_.challenge, out, standings)) {
        found.problem = number_;
        results_.challenges.push_back(std::move(found));
      }
    });
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      for (const Submission* submission : entries_[i].submissions) {
        if (!counts(submission)) continue;
        auto& luck = mark_of(*submission).luck = standings[i].luck;
        if (!luck) continue;
        hide_included_files(problem::with_included_files(job_, problem_, entries_[i].load()),
                            *luck);
        copies_.at(submission).use_own_names(*luck);
      }
    }
  }

  void blame_judge(const Submission& submission, const JudgeError& error) {
    hand_back(submission, {.state = Mark::State::Judged,
                           .result = {.verdict = Verdict::JudgeError,
                                      .message = printable(error.what(), true),
                                      .test_count = problem_.tests.size()},
                           .hosts = {this_host()}});
  }

  void score_quality(CachedJudge& cached_judge, std::vector<judge::SubmissionResult>& results) {
    if (problem_.coursework.quality.empty()) return;
    engine::Job::Stage stage(job_, "checking quality on " + printable(problem_.name),
                             results.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      throw_if_interrupted();
      try {
        cached_judge.score_quality(entries_[i], results[i]);
      } catch (const JudgeError& error) {
        results[i] = judge::judge_error_result(problem_, entries_[i].load(), error);
      }
      stage.advance();
    }
  }

  void advise(CachedJudge& cached_judge, std::vector<Mark>& marks) {
    const auto has_failed = [](const Mark& mark) {
      return !mark.is_judge_error() && mark.result.first_failure() != nullptr;
    };
    const std::size_t failed = std::count_if(marks.begin(), marks.end(), has_failed);
    options_.on_steps(marks.size() - failed);
    engine::Job::Stage stage(job_, "explaining failures on " + printable(problem_.name), failed);
    for (std::size_t i = 0; i < marks.size(); ++i) {
      if (!has_failed(marks[i])) continue;
      throw_if_interrupted();
      spare_marks("some feedback has no example", [&] {
        feedback_->advise(cached_judge, entries_[i], options_.feedback_time, marks[i]);
      });
      stage.advance();
      options_.on_steps(1);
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

  void hand_back(const Submission& submission, Mark judged) {
    OwnCopy& copy = copies_.at(&submission);
    copy.show_in(judged);
    copy.use_own_names(judged);
    auto& result = judged.result;
    result.file = submission.file;
    result.problem = problem_.name;
    result.language = copy.language().name;

    judged.compiler = compilers_[&copy.language()];
    judged.late = submission.late;
    judged.late_share = submission.late_share;
    judged.is_earlier = submission.is_earlier;
    judged.notes = submission.notes;
    for (auto& note : std::exchange(result.build_notes, {}))
      judged.notes.push_back(std::move(note));
    for (auto& note : notes_on_tests(result, options_.give_up_after.has_value()))
      judged.notes.push_back(std::move(note));
    mark_of(submission).offer(std::move(judged));
  }

  engine::Job& job_;
  ResultStore& store_;
  problem::ProblemSpec problem_;
  std::size_t number_;
  const GradingOptions& options_;
  ClassResults& results_;
  std::optional<judge::PreparedProblem> own_prepared_;
  const judge::PreparedProblem* prepared_ = nullptr;
  std::optional<FeedbackBuilder> feedback_;
  std::vector<ClassEntry> entries_;
  std::map<std::string, std::size_t> places_;  // in entries_, by key
  std::map<const Submission*, OwnCopy> copies_;
  std::map<const engine::Language*, std::string> compilers_;
};

bool is_replaced_whole(const Submission& submission, const problem::ProblemSpec& problem) {
  return std::ranges::all_of(submission.program.files, [&](const auto& own) {
    const auto replaces_it = [&](const problem::IncludedFile& file) {
      return submission::path_ends_in(own.name, file.name);
    };
    return own.kind == engine::FileKind::Data ||
           (own.kind == engine::FileKind::Header &&
            std::ranges::any_of(problem.included, replaces_it));
  });
}

}  // namespace

Strings notes_on_tests(const judge::SubmissionResult& result, bool gives_up) {
  auto notes = judge::near_limit_notes(result);
  const auto not_run = std::ranges::count(result.tests, false, &judge::TestResult::ran);
  if (not_run == 0) return notes;
  notes.push_back(
      gives_up
          ? fmt::format(
                "timed out on all {} tests tried, so the other {} did not run and count as TLE",
                result.tests.size() - not_run, not_run)
          : fmt::format("after a timeout, {} could no longer change the score, and did not run",
                        count_of(not_run, "test")));
  return notes;
}

void fit_to_problems(Intake& intake, const std::vector<problem::ProblemSpec>& problems,
                     const engine::Languages& languages) {
  std::map<std::pair<std::size_t, const engine::Language*>, std::string> reasons;
  for (auto& submission : intake.submissions) {
    submission.encoding = problems[submission.problem].encoding;
    if (!submission.ambiguity.empty()) continue;
    const auto [reason, is_new] = reasons.try_emplace({submission.problem, submission.language});
    if (is_new)
      reason->second = problem::refusal_of_language(problems[submission.problem],
                                                    *submission.language, languages);
    submission.ambiguity = reason->second;
    if (reason->second.empty() && is_replaced_whole(submission, problems[submission.problem])) {
      submission.ambiguity = submission.file +
                             " would be replaced by the problem's own header of that name, and "
                             "there is no other source; judge it by hand";
    }
  }
  std::erase_if(intake.submissions,
                [](const Submission& one) { return one.is_earlier && !one.ambiguity.empty(); });
}

ClassResults unjudged_class(const Intake& intake,
                            const std::vector<problem::ProblemSpec>& problems) {
  ClassResults results{.system = intake.system,
                       .skipped = intake.skipped,
                       .warnings = intake.warnings,
                       .scheme = intake.scheme};
  for (const auto& problem : problems) {
    if (problem.encoding.is_assumed) {
      results.warnings.push_back(
          assumption_note("the tests of " + problem.name + " are", problem.encoding.name));
    }
    auto& graded = results.problems.emplace_back(
        GradedProblem{problem.summary(), {}, read_starter(problem.coursework.starter)});
    for (const auto& test : problem.tests) {
      graded.tests.push_back({test.name, problem.groups[test.group].name, problem.is_sample(test)});
    }
  }
  const Mark missing{.result = {.message = "nothing to grade"}};
  for (const auto& student : intake.students) {
    results.students.push_back({student, std::vector<Mark>(problems.size(), missing)});
  }
  for (std::size_t i = 0; i < intake.reviews.size(); ++i)
    results.students[i].reviews = intake.reviews[i];
  for (const auto& submission : intake.submissions) {
    if (submission.is_earlier) continue;
    Mark& mark = results.students[submission.student].marks[submission.problem];
    mark.late = submission.late;
    mark.notes = submission.notes;
    if (submission.ambiguity.empty()) continue;
    mark.state = Mark::State::Ambiguous;
    mark.result = {.file = submission.file, .message = printable(submission.ambiguity)};
  }
  return results;
}

void grade(engine::Job& job, ResultStore& store, const Intake& intake,
           const std::vector<problem::ProblemSpec>& problems, const GradingOptions& options,
           const fs::path& out, ClassResults& results) {
  results.all_or_nothing = options.all_or_nothing;
  results.challenged = options.challenge.has_value();
  if (job.engine().setup().shows_file_sizes()) {
    results.warnings.emplace_back(
        "on this host a program can learn the size of an answer file, which may be enough to pass "
        "a YES/NO test; grade where `grader doctor` finds that namespaces work, or look for calls "
        "of stat in the sources");
  }
  for (std::size_t i = 0; i < problems.size(); ++i) {
    ProblemGrader(job, store, problems[i], i, options, results).run(intake, out);
  }
  store.flush();
}

Mark grade_one(engine::Job& job, ResultStore& store, const judge::PreparedProblem& problem,
               Submission submission, const GradingOptions& options) {
  submission.student = submission.problem = 0;
  const Intake intake{.students = {{}}, .submissions = {std::move(submission)}};
  ClassResults results{.students = {{.marks = {{}}}}};
  ProblemGrader grader(job, store, problem.spec(), 0, options, results);
  grader.use(problem);
  grader.run(intake, {});
  store.flush();
  return std::move(results.students.front().marks.front());
}

void challenge_graded(engine::Job& job, ResultStore& store, const Intake& intake,
                      const std::vector<problem::ProblemSpec>& problems,
                      const GradingOptions& options, const fs::path& out, ClassResults& results) {
  results.challenged = true;
  for (std::size_t i = 0; i < problems.size(); ++i) {
    ProblemGrader(job, store, problems[i], i, options, results).challenge_graded(intake, out);
  }
  store.flush();
}

}  // namespace grader::course
