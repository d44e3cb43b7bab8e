#include "stress/stress.hpp"

#include <csignal>

#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/warning.hpp"
#include "judge/included_faults.hpp"
#include "judge/judge.hpp"
#include "judge/problem_checks.hpp"
#include "problem/inclusion.hpp"
#include "stress/shrink.hpp"
#include "stress/slow_input_search.hpp"
#include "stress/tape_recovery.hpp"

namespace grader::stress {
namespace {

using namespace std::chrono_literals;

// Unoptimised tools are enough for a search of the usual length. A longer one starts with them, in
// case the bug is easy to find, and then starts again with optimised ones.
constexpr Duration kLongestHurriedSearch = 10s, kHurriedStart = 3s;
struct NeedsOptimisedTools {};

class StressTest {
 public:
  StressTest(engine::Job& job, const problem::ProblemSpec& problem, const engine::Source& source,
             const StressOptions& options, bool hurries)
      : job_(job),
        problem_(problem),
        source_(source),
        options_(options),
        harness_(job, problem, source, options.format ? &*options.format : nullptr, hurries),
        search_(harness_, options.seed, options.large_early),
        climb_(harness_, search_) {
    harness_.withhold(options.is_withheld);
    harness_.expect_slow_reference(options.reference_may_be_slow);
  }

  bool is_hurried() const { return harness_.is_hurried(); }

  StressResult run() {
    result_.submission = judge::unbuilt_result(source_, harness_.submission());
    result_.submission.problem = problem_.name;
    result_.submission.limits = harness_.limits();
    result_.seed = options_.seed;
    if (result_.submission.verdict == Verdict::CompileError)
      judge::require_included_files_compile(job_, problem_, source_, 0, result_.submission.message);
    if (!harness_.submission().build.program) return result_;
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
    engine::Sandbox& sandbox = job_.sandbox();
    if (!options_.slowest)
      judge::require_sound_reference(job_, problem_, harness_.runner(), harness_.reference());
    if (!options_.probes_checker || !harness_.can_judge() || options_.slowest) return;
    judge::CheckerProbe probe(problem_, harness_.runner());
    constexpr int kCases = 10;
    constexpr int kScaleStep = 30;
    for (int i = 0; i < kCases && probe.wants_more(); ++i) {
      const auto input = harness_.generate(sandbox, search_.recipe(i, (i + 1) * kScaleStep)).input;
      try {
        probe.try_on(sandbox, {input, harness_.answer(sandbox, input, after(1s))->view()});
      } catch (const Abandoned&) {
        break;
      }
    }
    probe.conclude();
  }

  void find() {
    for (std::size_t i = 0; i < harness_.generator_count(); ++i) {
      const auto why = seed_warning(harness_, search_.recipe(i, 0));
      if (why.empty()) continue;
      warn(why);  // now, since the search that follows may be a waste
      result_.notes.push_back(printable(why));
    }
    search();
    if (!failure_ && harness_.pace().has_answered_none()) {
      // No case was small enough, so the reference gets all the time that a tool may take.
      harness_.expect_slow_reference(false);
      search_.restart();
      search();
    } else if (const auto note = harness_.pace().note(); !note.empty()) {
      result_.notes.push_back(note);
    }
    if (!harness_.can_judge() && !options_.slowest)
      result_.notes.emplace_back(
          "there is no reference, so the search was only for crashes and timeouts; to compare "
          "answers, give --reference FILE");
    if (options_.slowest) {
      finish_climb();
    } else if (!failure_ && options_.fixed_tests && !problem_.tests.empty()) {
      try_fixed_tests();
    }
  }

  void search() {
    start_ = Clock::now();
    while (!failure_) {
      const auto deadline = start_ + (is_only_a_start_ ? kHurriedStart : options_.search_time);
      auto found = options_.slowest ? climb_.run(options_.cases, deadline)
                                    : search_.next_failure(options_.cases, deadline);
      if (!found) break;
      if (is_real(*found)) failure_ = std::move(found);
    }
    if (is_only_a_start_ && !failure_ && search_.position() < options_.cases)
      throw NeedsOptimisedTools();
    end_search();
  }

  void end_search() {
    result_.searched = since(start_);
    result_.cases =
        options_.slowest ? climb_.cases() : std::min(search_.position(), options_.cases);
  }

  // Time is trusted only when measured alone, a crash only if the runtime works at all, and an
  // answer only if the reference repeats it.
  bool is_real(const Failure& found) {
    if (found.verdict() == Verdict::RuntimeError) job_.require_running(*source_.language);
    harness_.require_steady_answer(job_.sandbox(), found.example);
    if (found.verdict() != Verdict::TimeLimit) return true;
    search_.unconfirmed() = found;
    const engine::Sandbox::Alone alone(job_.sandbox());
    const auto again =
        harness_.run(job_.sandbox(), {found.example.input, std::nullopt}, harness_.limits());
    search_.unconfirmed().reset();
    return again.decision.verdict == Verdict::TimeLimit;
  }

  void try_fixed_tests() {
    const judge::PreparedProblem prepared(job_, problem_);
    const auto judged = judge::judge(job_, prepared, {source_}, {}).front();
    if (judged.verdict == Verdict::JudgeError) throw JudgeError(judged.message);
    result_.fixed_tests = judged.tests.size();
    if (judged.first_failure() == nullptr) return;
    const judge::TestResult& failed = *judged.first_failure();
    const problem::Test& test = prepared.spec().tests[&failed - judged.tests.data()];
    const judge::TestData files(test, prepared.spec());
    const judge::Case data = files.as_case();
    auto example =
        harness_.counterexample_in(harness_.run(job_.sandbox(), data, harness_.limits()), data);
    if (!example) {  // it failed once, which is enough to show
      example = {std::string(data.input), std::string(*data.answer), "", failed, *judged.failure};
    }
    result_.origin = test.name;
    is_bound_to_its_test_ = (test.setup && judge::setup_key(problem_, *test.setup) !=
                                               judge::setup_key(problem_, problem_.setup)) ||
                            (!problem_.interactor.empty() && !trim(*data.answer).empty());
    failure_ = {std::move(*example)};
    recover_tape(harness_, test, *failure_);
  }

  // The reference gets one chance at the result, and may be too slow for it.
  void finish_climb() {
    if (!failure_) climb_.measure_alone();
    if (!climb_.slowest()) return;
    const auto& input = failure_ ? failure_->example.input : climb_.slowest()->input;
    engine::Sandbox& sandbox = job_.sandbox();
    try {
      const auto expected =
          harness_.answer(sandbox, input, after(std::max<Duration>(2s, problem_.limits.cpu)));
      if (!expected) return;
      const judge::Case test{input, expected->view()};
      if (failure_) {
        failure_->example.expected = expected->view();
        failure_->example.detail.expected = excerpt_of(expected->view(), 7);
      } else if (auto example = harness_.counterexample_in(
                     harness_.run(sandbox, test, harness_.limits()), test)) {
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
                             (harness_.can_judge() && !failure_->example.expected))) {
      return;
    }
    if (!harness_.can_judge() && failure_->verdict() == Verdict::WrongAnswer) return;
    if (is_bound_to_its_test_) return;
    // A stored test has its answer, which a brute force may be too slow to give.
    if (!result_.origin.empty() && options_.reference_may_be_slow &&
        !harness_.test(job_.sandbox(), failure_->example.input, harness_.limits()))
      return;
    log::debug("shrinking a {} on {}", code_of(failure_->verdict()), to_string(result_.first_size));
    const auto start = Clock::now();
    shrink(harness_, search_, *failure_, options_.shrink_time, shrinking_);
    result_.shrunk = since(start);
    if (!failure_->tape && !harness_.has_validator()) {
      result_.notes.emplace_back(
          "this is the smallest failure seen; with --validator, --input-format or a generator "
          "that uses draw.hpp it would be shrunk further");
    }
  }

  void conclude() {
    result_.shrink_runs = shrinking_.runs;
    result_.notes.insert(result_.notes.end(), shrinking_.notes.begin(), shrinking_.notes.end());
    result_.slowest = climb_.slowest();
    if (result_.slowest)
      result_.slowest->input_file = keep_input(job_.cache(), result_.slowest->input);
    if (!failure_) return;
    auto& example = result_.counterexample.emplace(std::move(failure_->example));
    example.detail.input_file = keep_input(job_.cache(), example.input);
    result_.submission.verdict = example.run.verdict;
    result_.submission.message = example.run.message;
    result_.submission.hints = example.detail.hints;
    result_.submission.tests = {example.run};
  }

  engine::Job& job_;
  const problem::ProblemSpec& problem_;
  const engine::Source& source_;
  const StressOptions& options_;
  StressHarness harness_;
  bool is_only_a_start_ = is_hurried() && options_.search_time > kLongestHurriedSearch;
  Search search_;
  SlowInputSearch climb_;
  Clock::time_point start_ = Clock::now();
  std::optional<Failure> failure_;
  // A smaller input would lack the fixed test's own setup, or what its interactor is told.
  bool is_bound_to_its_test_ = false;
  ShrinkReport shrinking_;
  StressResult result_;
};

}  // namespace

fs::path keep_input(engine::Cache& cache, const std::string& input) {
  return cache.store(Key("input").add(input).digest(), {{"input", input}}) / "input";
}

bool can_stress(const problem::ProblemSpec& problem, const StressOptions& options) {
  // What a reference prints is no regular expression.
  return problem.check.kind != problem::CheckKind::Regex &&
         (!problem.reference.empty() || problem.judges_without_answers()) &&
         (options.format || !problem.stress.empty());
}

StressResult stress(engine::Job& job, const problem::ProblemSpec& problem,
                    const engine::Source& source, const StressOptions& options) {
  if (problem.has_unit_tests())
    throw InputError(problem.name + " has unit tests, and so no inputs to vary",
                     "use `grader judge`");
  if (auto why = problem::refusal_of_source(problem, source, job.languages()); !why.empty()) {
    auto refused = judge::unbuilt_result(source, {.build = {.message = std::move(why)}});
    return {.submission = std::move(refused), .seed = options.seed};
  }
  try {
    const auto whole = problem::with_included_files(job, problem, source);
    bool may_be_hurried = !options.slowest;
    try {
      StressTest test(job, problem, whole, options, may_be_hurried);
      may_be_hurried = test.is_hurried();
      return test.run();
    } catch (const NeedsOptimisedTools&) {
    } catch (const JudgeError& error) {
      if (!may_be_hurried) throw;
      log::debug("trying again with optimised tools: {}", error.what());
    }
    return StressTest(job, problem, whole, options, false).run();
  } catch (const JudgeError& error) {
    throw JudgeError(std::string("JE (judge error): ") + error.what());
  }
}

}  // namespace grader::stress
