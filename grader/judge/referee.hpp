// Runs a program on one case and decides on it, by the problem's rule, checker or interactor: the
// step that every command is made of.
#pragma once

#include "judge/trial.hpp"
#include "problem/pipeline.hpp"

namespace grader {

// Several workers may use it at once. A checker or an interactor that fails gives the verdict JE;
// what the host cannot do is a JudgeError.
class Referee {
 public:
  // Builds the checker and the interactor, so call it between batches. Throws JudgeError if they
  // do not compile. The problem must outlive it.
  Referee(Pipeline& pipeline, const Problem& problem);

  Trial try_case(const Program& program, Sandbox& sandbox, const Case& test, const Limits& limits,
                 const RunHooks& hooks = {}) const;
  // For a caller with nothing else running: also repeats a run whose time is in doubt.
  Trial try_alone(const Program& program, Sandbox& sandbox, const Case& test,
                  const Limits& limits) const;

  // The decision on a clean run that printed `output`. For an interactive problem, that is all
  // that the interactor hears.
  Decision check(Sandbox& sandbox, const Case& test, std::string_view output) const;

 private:
  const CheckRule& rule_for(const Case& test) const;

  const Problem& problem_;
};

}  // namespace grader
