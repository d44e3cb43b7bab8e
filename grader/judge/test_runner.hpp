// Runs a program on one case and decides on it, by the problem's rule, checker or interactor. Every
// command is made of this step.
#pragma once

#include "judge/checker_program.hpp"
#include "judge/test_run.hpp"

namespace grader::judge {

// How to run one case.
struct RunPlan {
  engine::Limits limits{};
  // Other runs share the processor's caches and slow this one. So a run that may have passed the
  // time limit through no fault of its own is repeated alone, and so is one that took longer than
  // `rerun_above`, whose best time then counts.
  bool may_rerun = true;
  Duration rerun_above = Duration::max();
  bool trusts_timeouts =
      false;  // the limit has a margin, so using all its CPU time leaves no doubt
  std::function<bool()> cancelled{};
  std::function<void(engine::Command&)> adjust{};  // changes the program's command
  bool keeps_compiled_names = false;  // in stderr, instead of the author's names for the files
  bool keeps_errors = false;          // these two are as in RunHooks
  decltype(engine::RunHooks::on_output) on_output{};
};

// Several workers may use it at once. A checker or an interactor that fails gives the verdict JE;
// what the host cannot do is a HostError.
class TestRunner {
 public:
  // Builds the checker and the interactor, and throws JudgeError if they do not compile. The
  // problem must outlive it.
  // With `hurries`, a checker is built as Compiler::hurried says.
  TestRunner(engine::Job& job, const problem::ProblemSpec& problem, bool hurries = false);

  // A case with no answer is only timed, unless an interactor judges it. To have a checker judge
  // without an answer, give an empty one.
  TestRun run(const engine::Program& program, engine::Sandbox& sandbox, const Case& test,
              const RunPlan& plan) const;

  // The decision on a clean run that printed `output`. For an interactive problem, that is all
  // that the interactor hears.
  Decision check(engine::Sandbox& sandbox, const Case& test, std::string_view output) const;

 private:
  TestRun run_timed(const engine::Program& program, engine::Sandbox& sandbox, const Case& test,
                    const RunPlan& plan) const;
  TestRun run_passes(const engine::Program& program, engine::Sandbox& sandbox, const Case& test,
                     const RunPlan& plan) const;
  TestRun run_once(const engine::Program& program, engine::Sandbox& sandbox, const Case& test,
                   const RunPlan& plan) const;
  Decision decide_dialogue(engine::Sandbox& sandbox, const Case& test, const engine::Run& run,
                           std::optional<Decision> failure, const engine::RunHooks& hooks) const;
  Decision then_check_log(engine::Sandbox& sandbox, const Case& test, Decision first,
                          const fs::path& folder, const engine::RunHooks& hooks) const;
  Decision check_text(engine::Sandbox& sandbox, const Case& test, std::string_view output,
                      const engine::RunHooks& hooks) const;

  const problem::ProblemSpec& problem_;
  std::optional<CheckerProgram> checker_, interactor_;
};

}  // namespace grader::judge
