#include "stress/stress.hpp"

#include <csignal>

#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "judge/included_faults.hpp"
#include "judge/judge.hpp"
#include "judge/problem_checks.hpp"
#include "problem/inclusion.hpp"
#include "stress/climb.hpp"
#include "stress/shrink.hpp"
#include "stress/tape_recovery.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

class StressTest {
 public:
  StressTest(Pipeline& pipeline, Problem& problem, const Source& source,
             const StressOptions& options)
      : pipeline_(pipeline),
        problem_(problem),
        source_(source),
        options_(options),
        rig_(pipeline, problem, source, options.format ? &*options.format : nullptr, options.tools),
        search_(rig_, options.seed, options.large_early),
        climb_(rig_, search_) {
    rig_.withhold(options.is_withheld);
  }

  StressResult run() {
    result_.submission = unbuilt_result(source_, rig_.submission());
    result_.submission.problem = problem_.name;
    result_.submission.limits = rig_.limits();
    result_.seed = options_.seed;
    if (result_.submission.verdict == Verdict::CompileError)
      require_included_files_compile(pipeline_, problem_, source_, result_.submission.message);
    if (!rig_.submission().build.program) return result_;
    try {
      require_sound_tools();
      find();
      if (failure_) reduce();
    } catch (const Interrupted&) {
      if (interrupting_signal() != SIGINT) throw;
      result_.interrupted = true;
      if (!failure_) failure_ = std::move(search_.unconfirmed());
      if (result_.searched == 0s) end_search();
    }
    conclude();
    return std::move(result_);
  }

 private:
  void require_sound_tools() {
    Sandbox& sandbox = pipeline_.workers().alone();
    if (!options_.slowest) require_sound_reference(pipeline_, problem_, rig_.referee());
    if (problem_.is_checked || !rig_.can_judge() || options_.slowest) return;
    CheckerProbe probe(problem_, rig_.referee());
    constexpr int kCases = 10;
    constexpr int kScaleStep = 30;
    for (int i = 0; i < kCases && probe.wants_more(); ++i) {
      const auto input = rig_.generate(sandbox, search_.recipe(i, (i + 1) * kScaleStep)).input;
      try {
        probe.try_on(sandbox, {input, rig_.answer(sandbox, input, after(1s))->view()});
      } catch (const Abandoned&) {
        break;
      }
    }
    probe.conclude();
  }

  void find() {
    for (std::size_t i = 0; i < rig_.generator_count(); ++i) {
      const auto complaint = seed_complaint(rig_, search_.recipe(i, 0));
      if (complaint.empty()) continue;
      log::warn("{}", complaint);  // now, since the search that follows may be a waste
      result_.notes.push_back(printable(complaint));
    }
    start_ = Clock::now();
    while (!failure_) {
      const auto deadline = start_ + options_.search_time;
      auto found = options_.slowest ? climb_.run(options_.cases, deadline)
                                    : search_.next_failure(options_.cases, deadline);
      if (!found) break;
      if (is_real(*found)) failure_ = std::move(found);
    }
    end_search();
    if (options_.slowest) {
      finish_climb();
    } else if (!failure_ && options_.fixed_tests && !problem_.tests.empty()) {
      try_fixed_tests();
    }
  }

  void end_search() {
    result_.searched = since(start_);
    result_.cases =
        options_.slowest ? climb_.cases() : std::min(search_.position(), options_.cases);
  }

  // Time is trusted only when measured alone, a crash only if the runtime works at all, and an
  // answer only if the reference repeats it.
  bool is_real(const Failure& found) {
    if (found.verdict() == Verdict::RuntimeError) pipeline_.require_running(*source_.language);
    rig_.require_steady_answer(pipeline_.workers().alone(), found.example);
    if (found.verdict() != Verdict::TimeLimit) return true;
    search_.unconfirmed() = found;
    const auto again =
        rig_.run(pipeline_.workers().alone(), {found.example.input, std::nullopt}, rig_.limits());
    search_.unconfirmed().reset();
    return again.decision.verdict == Verdict::TimeLimit;
  }

  void try_fixed_tests() {
    const auto judged = judge(pipeline_, problem_, {source_}).front();
    if (judged.verdict == Verdict::JudgeError) throw JudgeError(judged.message);
    result_.fixed_tests = judged.tests.size();
    if (judged.first_failure() == nullptr) return;
    const TestResult& failed = *judged.first_failure();
    const Test& test = problem_.tests[&failed - judged.tests.data()];
    const TestData files(test, problem_);
    const Case data = files.as_case();
    auto example =
        rig_.counterexample_in(rig_.run(pipeline_.workers().alone(), data, rig_.limits()), data);
    if (!example) {  // it failed once, which is enough to show
      example = {std::string(data.input), std::string(*data.answer), "", failed, *judged.failure};
    }
    result_.origin = test.name;
    is_bound_to_its_test_ = (test.setup && Referee::key_of(problem_, *test.setup) !=
                                               Referee::key_of(problem_, problem_.setup)) ||
                            (!problem_.interactor.empty() && !trim(*data.answer).empty());
    failure_ = {std::move(*example)};
    recover_tape(rig_, test, *failure_);
  }

  // The reference gets one chance at the result, and may be too slow for it.
  void finish_climb() {
    if (!failure_) climb_.measure_alone();
    if (!climb_.slowest()) return;
    const auto& input = failure_ ? failure_->example.input : climb_.slowest()->input;
    Sandbox& sandbox = pipeline_.workers().alone();
    try {
      const auto expected =
          rig_.answer(sandbox, input, after(std::max<Duration>(2s, problem_.limits.cpu)));
      if (!expected) return;
      const Case test{input, expected->view()};
      if (failure_) {
        failure_->example.expected = expected->view();
        failure_->example.detail.expected = excerpt_of(expected->view(), 7);
      } else if (auto example =
                     rig_.counterexample_in(rig_.run(sandbox, test, rig_.limits()), test)) {
        failure_ = climb_.as_failure(std::move(*example));
      }
    } catch (const Abandoned&) {
      result_.notes.emplace_back(
          "the reference is too slow for this input, so the output was not checked");
    }
  }

  void reduce() {
    result_.first_size = {failure_->example.input.size()};
    // The slowest input is wanted as it is. Without a reference, only a fixed test has an answer.
    if (options_.slowest && (failure_->verdict() == Verdict::TimeLimit ||
                             (rig_.can_judge() && !failure_->example.expected))) {
      return;
    }
    if (!rig_.can_judge() && failure_->verdict() == Verdict::WrongAnswer) return;
    if (is_bound_to_its_test_) return;
    log::debug("shrinking a {} on {}", code_of(failure_->verdict()), to_string(result_.first_size));
    const auto start = Clock::now();
    shrink(rig_, search_, *failure_, options_.shrink_time, shrinking_);
    result_.shrunk = since(start);
    if (!failure_->tape && !rig_.has_validator()) {
      result_.notes.emplace_back(
          "this is the smallest failure seen; with --validator, --input-format or a generator "
          "that uses draw.hpp it would be shrunk further");
    }
  }

  // In the cache, where a person can get at an input too long to show.
  std::string file_for(const std::string& input) {
    return pipeline_.cache().store(Key("input").add(input).digest(), {{"input", input}}) / "input";
  }

  void conclude() {
    result_.shrink_runs = shrinking_.runs;
    result_.notes.insert(result_.notes.end(), shrinking_.notes.begin(), shrinking_.notes.end());
    result_.slowest = climb_.slowest();
    if (result_.slowest) result_.slowest->input_file = file_for(result_.slowest->input);
    if (!failure_) return;
    auto& example = result_.counterexample.emplace(std::move(failure_->example));
    example.detail.input_file = file_for(example.input);
    result_.submission.verdict = example.run.verdict;
    result_.submission.message = example.run.message;
    result_.submission.hints = example.detail.hints;
    result_.submission.tests = {example.run};
  }

  Pipeline& pipeline_;
  Problem& problem_;
  const Source& source_;
  const StressOptions& options_;
  Rig rig_;
  Search search_;
  Climb climb_;
  Clock::time_point start_ = Clock::now();
  std::optional<Failure> failure_;
  // A smaller input would lack the fixed test's own setup, or what its interactor is told.
  bool is_bound_to_its_test_ = false;
  ShrinkReport shrinking_;
  StressResult result_;
};

}  // namespace

bool can_stress(const Problem& problem, const StressOptions& options) {
  return (!problem.reference.empty() || problem.judges_without_answers()) &&
         (options.format || !problem.stress.empty());
}

StressResult stress(Pipeline& pipeline, Problem& problem, const Source& source,
                    const StressOptions& options) {
  if (auto complaint = size_complaint(problem, source); !complaint.empty()) {
    auto refused = unbuilt_result(source, {.build = {.message = std::move(complaint)}});
    return {.submission = std::move(refused), .seed = options.seed};
  }
  try {
    return StressTest(pipeline, problem, with_included_files(problem, source), options).run();
  } catch (const JudgeError& error) {
    throw JudgeError(std::string("JE (judge error): ") + error.what());
  }
}

}  // namespace grader
