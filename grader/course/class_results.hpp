// Defines the results of grading a class, as plain data.
#pragma once

#include <array>
#include <tuple>
#include "course/marking_scheme.hpp"
#include "course/roster.hpp"
#include "judge/judge_error.hpp"
#include "judge/results.hpp"
#include "judge/score_rounding.hpp"

namespace grader::course {

struct GradedTest {
  std::string name{}, group{};
  bool is_public = false;
};

struct ShownFile {
  std::string name{}, text{};
  bool is_cut = false;  // too long to show whole
};

struct GradedProblem {
  problem::ProblemSummary summary{};
  std::vector<GradedTest> tests{};
  std::vector<ShownFile> starter{};

  Strings samples() const {
    Strings names;
    for (const auto& test : tests) {
      if (test.is_public) names.push_back(test.name);
    }
    return names;
  }
};

// An input that a student may see, and what their program does on it.
struct FailingInput {
  std::string sample{};  // the public test's name; empty for a freshly generated input
  std::string input{};   // whole, to copy; empty if it is too long for that
  Verdict verdict = Verdict::WrongAnswer;
  std::string message{};
  judge::FailureDetail detail{};
  std::string explanation{};  // of a crash
};

// A teacher's own correction.
struct Adjustment {
  double score = 0;  // 0 to 100
  std::string reason{};
};

// One row of a sheet in reviews/.
struct Review {
  std::optional<std::size_t> part{};  // the problems come first, and then the manual parts
  std::optional<double> points{};
  std::string comment{}, private_note{};
};

// A student's result on an assignment. Both are empty while there is none.
struct Standing {
  std::optional<double> score{}, points{};
};

struct Host {
  std::string name{}, architecture{}, processor{};
};

inline constexpr const char* kEarlierAttemptNote =
    "an earlier attempt counts, since it is the best";

// One student on one problem.
struct Mark {
  enum class State { Judged, Missing, Ambiguous, Waiting };  // only a server has the last

  State state = State::Missing;
  // A judged result has every test of the problem, or none (CE, JE). Its message, hints, failure
  // and explanation, and its tests' messages, may quote hidden tests. If nothing was judged, only
  // `file` and `message` (the reason) are set.
  judge::SubmissionResult result{};
  std::optional<Adjustment> adjustment{};
  std::optional<bool> late{};  // where the archive tells
  Strings notes{};             // "the latest of 3 attempts"
  std::vector<ShownFile> sources{};
  std::string source_digest{};  // equal for identical sources, whatever the files are called
  // After a CE this holds no input. It holds the compiler's message for the student, if that
  // differs from the teacher's.
  std::optional<FailingInput> example{};
  std::string crash_place{};           // the student's own line where it crashed on a hidden test
  std::optional<FailingInput> luck{};  // from --challenge: accepted, yet it fails on this
  std::vector<Host> hosts{};           // where it was judged; the host that ran most tests is first
  std::string compiler{};          // the compiler's or interpreter's name, and a hash of its build
  std::string assumed_encoding{};  // of its sources, if they are not Unicode and none was named
  Strings accepting_options{};     // see lenient_checks
  double late_share = 0;           // of the score, that is deducted
  std::optional<double> reviewed{};  // what people add to the score
  bool is_earlier = false;           // than the latest attempt

  bool is_judge_error() const { return state == State::Judged && judge::has_judge_error(result); }
  // What the tests gave. Empty if nothing was judged or the verdict is JE.
  std::optional<double> judged_score() const {
    return state == State::Judged && !is_judge_error() ? std::optional(result.score) : std::nullopt;
  }
  // A legacy package may accept a program that fails tests.
  bool passed_all() const {
    return result.verdict == Verdict::Accepted && result.first_failure() == nullptr;
  }
  // The verdict's code, or why there is none.
  std::string status() const {
    constexpr std::array kStates = {"", "missing", "ambiguous", "waiting"};
    if (state != State::Judged) return kStates.at(static_cast<std::size_t>(state));
    return std::string(code_of(is_judge_error() ? Verdict::JudgeError : result.verdict));
  }

  // The score that counts. It is empty, not zero, if nothing was judged or the verdict is JE.
  std::optional<double> score() const {
    if (adjustment) return adjustment->score;
    const bool is_by_hand = state == State::Missing && reviewed;
    if (!is_by_hand && !judged_score()) return std::nullopt;
    if (!reviewed && late_share == 0) return result.score;
    return judge::rounded_score(std::clamp(result.score + reviewed.value_or(0), 0.0, 100.0) *
                                (1 - late_share));
  }

  // Takes the mark of one of the student's attempts, unless it has a better one. Without a verdict
  // on each, the best is not known.
  void offer(Mark judged) {
    const auto rank = [](const Mark& mark) {
      return std::tuple(mark.is_judge_error(), mark.result.score * (1 - mark.late_share),
                        !mark.is_earlier, mark.result.file);
    };
    if (state == State::Judged && rank(*this) >= rank(judged)) return;
    judged.adjustment = std::move(adjustment);
    *this = std::move(judged);
  }
};

struct StudentMarks {
  Student student{};
  std::vector<Mark> marks{};  // one for each problem, in their order
  std::vector<Review> reviews{};
  std::optional<Adjustment> adjustment{};  // of a whole assignment
  std::optional<Standing> standing{};      // with an assignment, once it is settled

  // The assignment's score, or else the rounded mean over the problems, where a missing one is 0.
  // Empty if all are missing, or if one is ambiguous or JE and the teacher has not adjusted it.
  std::optional<double> total() const {
    if (standing) return standing->score;
    std::optional<double> sum;
    for (const auto& mark : marks) {
      const auto score = mark.score();
      if (!score && mark.state != Mark::State::Missing) return std::nullopt;
      if (score) sum = sum.value_or(0) + *score;
    }
    if (!sum) return std::nullopt;
    return judge::rounded_score(*sum / static_cast<double>(marks.size()));
  }
};

// A counterexample from --challenge.
struct Challenge {
  std::size_t problem = 0;
  std::string input_file{}, answer_file{};  // relative to the output folder
  Excerpt input{};
  std::vector<std::size_t> lucky{};  // the accepted students who fail on it
  std::size_t failing = 0;           // how many of the whole class do
};

// A score that differs from the previous run's.
struct MarkChange {
  std::size_t student = 0, problem = 0;
  std::optional<double> before{}, after{};
};

struct ClassResults {
  std::string archive{};  // its name, without a folder
  CourseSystem system = CourseSystem::None;
  std::vector<GradedProblem> problems{};
  std::vector<StudentMarks> students{};  // by name
  std::vector<submission::SkippedFile> skipped{};
  std::vector<Challenge> challenges{};
  std::vector<MarkChange> changes{};
  Strings warnings{};
  bool all_or_nothing = false;
  bool challenged = false;
  bool is_rerun = false;
  std::optional<MarkingScheme> scheme{};  // of the assignment, if there is one

  MarkingScheme marking_scheme() const {
    return scheme.value_or(MarkingScheme{.points = std::vector<double>(problems.size(), 100)});
  }
  std::vector<problem::ProblemSummary> summaries() const {
    std::vector<problem::ProblemSummary> all;
    all.reserve(problems.size());
    for (const auto& problem : problems) all.push_back(problem.summary);
    return all;
  }
};

}  // namespace grader::course
