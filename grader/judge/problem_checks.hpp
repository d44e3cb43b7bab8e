// Faults of a problem that would make its verdicts wrong, found before any is given. `audit` looks
// for many more.
#pragma once

#include "judge/test_runner.hpp"

namespace grader::judge {

// The tests must be built.  Throws InputError for a checker that
// accepts anything or an answer past the output limit, and JudgeError for a reference that gives
// some tests their answers but fails others.
void check_problem(engine::Job& job, const problem::ProblemSpec& problem, const TestRunner& runner);

// Throws JudgeError if the reference fails a test that has a stored answer. A brute force may be
// too slow for the large ones, so they are tried from the smallest up, for about a second.
void require_sound_reference(engine::Job& job, const problem::ProblemSpec& problem,
                             const TestRunner& runner, const engine::Program* built = nullptr);

// Tells a checker in another protocol, which always exits with 0, from one that judges.
class CheckerProbe {
 public:
  CheckerProbe(const problem::ProblemSpec& problem, const TestRunner& runner);

  // Whether another case could change the outcome.
  bool wants_more() const;
  void try_on(engine::Sandbox& sandbox, const Case& test);
  // Throws InputError if it gave full marks to an empty and a garbage output on each of several.
  void conclude() const;

 private:
  const problem::ProblemSpec& problem_;
  const TestRunner& runner_;
  bool is_cleared_;
  std::size_t fooled_ = 0;
};

// Text that no problem's input or output can be, each with its description.
struct Garbage {
  std::string_view what, bytes;
};
std::vector<Garbage> garbage_samples();

// Throws InputError if the answer is itself a right output, and longer than a program may print.
void require_room_for_answer(const problem::ProblemSpec& problem, const TestRunner& runner,
                             engine::Sandbox& sandbox, const Case& test, const std::string& whose);

}  // namespace grader::judge
