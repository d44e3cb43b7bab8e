// Runs a program on one case and decides on it, by the problem's rule, checker or interactor: the
// step that every command is made of.
#pragma once

#include "judge/arbiter.hpp"

namespace grader {

// Several workers may use it at once. A checker or an interactor that fails gives the verdict JE;
// what the host cannot do is a JudgeError.
class Referee {
 public:
  // Builds the checker and the interactor, so call it between batches. Throws JudgeError if they
  // do not compile. The problem must outlive it.
  Referee(Pipeline& pipeline, const Problem& problem);

  // Changes with all that bears on a verdict but the tests: Problem::rules_key, the checker, the
  // interactor and the named files. Builds nothing.
  static std::string key(Pipeline& pipeline, const Problem& problem);
  // Changes with what a test has of its own, besides its input and answer.
  static std::string key_of(const Problem& problem, const TestSetup& setup);

  // A case with no answer is only timed, unless an interactor judges it. To have a checker judge
  // without an answer, give an empty one.
  Trial try_case(const Program& program, Sandbox& sandbox, const Case& test, const Limits& limits,
                 const RunHooks& hooks = {}) const;
  // For a caller with nothing else running: also repeats a run whose time is in doubt.
  Trial try_alone(const Program& program, Sandbox& sandbox, const Case& test,
                  const Limits& limits) const;

  // As try_case, but stderr keeps the names under which the files were compiled.
  Trial examine(const Program& program, Sandbox& sandbox, const Case& test, const Limits& limits,
                const RunHooks& hooks) const;

  // The decision on a clean run that printed `output`. For an interactive problem, that is all
  // that the interactor hears.
  Decision check(Sandbox& sandbox, const Case& test, std::string_view output) const;

 private:
  Trial attempt(const Program& program, Sandbox& sandbox, const Case& test, const Limits& limits,
                RunHooks hooks, bool own_names) const;
  Decision settle(Sandbox& sandbox, const Case& test, const Run& run,
                  std::optional<Decision> failure, const RunHooks& hooks) const;
  Decision then_check_log(Sandbox& sandbox, const Case& test, Decision ruling,
                          const fs::path& folder, const RunHooks& hooks) const;
  Decision check_text(Sandbox& sandbox, const Case& test, std::string_view output,
                      const RunHooks& hooks) const;

  const Problem& problem_;
  std::optional<Arbiter> checker_, interactor_;
};

}  // namespace grader
