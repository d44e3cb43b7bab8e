// What a student may see of their marks. Every page, zip and file for a student is made from this
// alone, so `student_view` is the one place that keeps hidden tests hidden.
#pragma once

#include "course/class_results.hpp"

namespace grader::course {

struct MarkView {
  enum class State { Judged, JudgeError, Missing, Ambiguous };
  struct Example {
    std::string heading;
    FailingInput failing;
  };

  std::string problem{}, file{};
  State state = State::Missing;
  std::optional<double> score{};  // what counts
  std::optional<Adjustment> adjustment{};
  bool is_late = false;
  std::string ambiguity{};
  Strings notes{};

  // The rest is set only if the state is Judged.
  Verdict verdict = Verdict::Accepted;
  double judged_score = 0;
  engine::Limits limits{};
  std::string compiler_message{};
  std::vector<judge::GroupResult> groups{};
  std::vector<Verdict> group_verdicts{};  // only in an attempt_view
  // A hidden test has a number for its name, and at most a standard cause for its message.
  std::vector<judge::TestResult> tests{};
  bool has_hidden_tests = false;
  bool omits_hidden_tests = false;  // from `tests`, and from the groups' counts
  std::vector<Example> examples{};
  bool lacks_example = false;  // it failed, and there is no input to show
  std::string remark{}, crash_place{};
  Strings hints{}, crash_causes{};
};

struct StudentView {
  std::string name{}, id{};
  std::optional<double> total{};
  bool all_or_nothing = false;
  std::vector<MarkView> marks{};
  std::vector<submission::SkippedFile> skipped{};
  Strings reviews{};
  std::optional<MarkingScheme> scheme{};
  std::optional<double> points{};
};

// Of one of `results.students`. With `reveal_hidden`, hidden tests count as samples.
StudentView student_view(const ClassResults& results, std::size_t student, bool reveal_hidden);

// Of one attempt on a server. A student can ask there again and again, and so could read a hidden
// test bit by bit from its time or its crash. They get only a verdict and a score for each group.
MarkView attempt_view(const GradedProblem& problem, const Mark& mark, bool is_for_staff);

}  // namespace grader::course
