// The programs of one stress test, built and ready: generators, reference, validator, submission.
#pragma once

#include <deque>
#include <map>

#include "engine/job.hpp"
#include "judge/test_runner.hpp"
#include "problem/spec.hpp"
#include "problem/validators.hpp"
#include "stress/fork_server.hpp"
#include "stress/input_format.hpp"
#include "stress/oracle.hpp"
#include "stress/reference_pace.hpp"
#include "stress/stress_result.hpp"

namespace grader::stress {

// What a generator was called with. Calling it so again gives the same sample.
struct Recipe {
  std::size_t generator = 0;
  std::uint64_t seed = 0;
  int scale = draw::kFullScale;
  draw::Int reach = InputFormat::kAnyReach;
};

struct Failure {
  Counterexample example{};
  std::optional<draw::Tape> tape{};
  Recipe recipe{};

  Verdict verdict() const { return example.run.verdict; }
};

// Whether a generator is built on draw.hpp.
bool includes_draw(const engine::Source& source);

// Several workers may use it at once. A tool's failure is a JudgeError.
class StressHarness {
 public:
  // With a `format`, the problem's generators are not used. With `hurries`, the generators, the
  // validator and the checker are built as Compiler::hurried says.
  StressHarness(engine::Job& job, const problem::ProblemSpec& problem, const engine::Source& source,
                const InputFormat* format, bool hurries = false);

  bool is_hurried() const { return is_hurried_; }  // whether any tool is

  // Nothing else may be used unless this holds a program.
  const engine::BuildOutcome& submission() const { return submission_; }
  engine::Job& job() const { return job_; }
  const engine::Limits& limits() const { return limits_; }
  const judge::TestRunner& runner() const { return *runner_; }
  const engine::Program* reference() const { return reference_ ? &reference_->program() : nullptr; }
  // From now on, `test` passes over a failure on such an input.
  void withhold(std::function<bool(std::string_view)> is_withheld) {
    is_withheld_ = std::move(is_withheld);
  }
  // Whether `test` does without an answer that takes too long.
  void expect_slow_reference(bool expects) { is_paced_ = expects; }
  const ReferencePace& pace() const { return pace_; }
  std::size_t generator_count() const { return generator_count_; }
  std::string generator_name(std::size_t index) const;
  // Whether a new input's output can be judged, and not only timed.
  bool can_judge() const { return reference_ || judges_without_answers_; }
  bool has_validator() const { return !validator_->empty(); }
  bool validates_quickly() const { return quick_validator_ && quick_validator_->serves(); }
  // Whether no case waits for an interpreter to start.
  bool is_quick() const;

  // For a generator beyond the problem's own; returns its index. Call it between batches.
  std::size_t add_generator(const problem::GeneratorCall& call);

  Sample generate(engine::Sandbox& sandbox, const Recipe& recipe, const Cancelled& cancelled = {});
  // Empty when the edited tape gives no input.
  std::optional<Sample> replay(engine::Sandbox& sandbox, const Recipe& recipe,
                               const draw::Tape& tape,
                               draw::Int most_values = InputFormat::kMaxValues);
  bool is_valid(engine::Sandbox& sandbox, std::string_view input);
  // Throws JudgeError, with the validator's reason, unless the input is valid.
  void require_valid(engine::Sandbox& sandbox, std::string_view input, const std::string& whose);

  // None unless `can_judge`; an empty one where no answer is needed.
  std::optional<Contents> answer(engine::Sandbox& sandbox, std::string_view input,
                                 const Cancelled& cancelled = {});
  // Throws JudgeError unless the reference, in a process of its own, gives that answer again, or
  // another that the checker accepts.
  void require_steady_answer(engine::Sandbox& sandbox, const Counterexample& example) const;
  // The submission's run. Throws Abandoned when it was cancelled.
  judge::TestRun run(engine::Sandbox& sandbox, const judge::Case& test,
                     const engine::Limits& limits, const Cancelled& cancelled = {}) const;
  // Empty when the run passed.
  std::optional<Counterexample> counterexample_in(const judge::TestRun& tested,
                                                  const judge::Case& test) const;
  // The reference, then the submission. Empty when it passes.
  std::optional<Counterexample> test(engine::Sandbox& sandbox, std::string_view input,
                                     const engine::Limits& limits, const Cancelled& cancelled = {});
  // The same for a new case.
  std::optional<Counterexample> test(engine::Sandbox& sandbox, const Sample& sample,
                                     const Recipe& made, const engine::Limits& limits,
                                     const Cancelled& cancelled);
  // The same under the real limits. It waits for the reference, if that has answered it before.
  std::optional<Counterexample> test_again(engine::Sandbox& sandbox, const Counterexample& example);

 private:
  struct Generator {
    std::optional<ForkServer> tool;  // empty for the format
    bool draws = false;              // whether it includes draw.hpp
  };
  // A tool that is to be built, and where it then belongs.
  struct Wanted {
    engine::Source source;
    ForkServer::Setting setting;
    std::optional<ForkServer>* place;
  };
  Wanted want_generator(engine::Source source, const problem::GeneratorCall& call);
  void install(const Wanted& tool, engine::BuildOutcome outcome);
  Sample call_generator(engine::Sandbox& sandbox, const Recipe& recipe,
                        std::optional<draw::Tape> tape, const Cancelled& cancelled);

  std::optional<Contents> answer_in_time(engine::Sandbox& sandbox, std::string_view input,
                                         const Cancelled& cancelled,
                                         const ReferencePace::Question& question);
  std::optional<Counterexample> test_against(engine::Sandbox& sandbox, std::string_view input,
                                             const std::optional<Contents>& expected,
                                             const engine::Limits& limits,
                                             const Cancelled& cancelled);

  engine::Job& job_;
  const problem::ProblemSpec& problem_;
  const engine::Source& source_;
  const InputFormat* format_;
  engine::Limits limits_;
  std::optional<judge::TestRunner> runner_;
  bool judges_without_answers_;
  bool is_hurried_ = false, is_paced_ = false;
  ReferencePace pace_{format_ != nullptr};
  std::function<bool(std::string_view)> is_withheld_;
  engine::BuildOutcome submission_;
  std::size_t generator_count_;
  std::deque<Generator> generators_;
  std::optional<ForkServer> reference_, quick_validator_;
  std::optional<problem::InputValidator> validator_;
};

}  // namespace grader::stress
