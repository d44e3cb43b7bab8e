#include "classroom/examination.hpp"

#include <algorithm>
#include <deque>

#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "judge/problem_checks.hpp"
#include "judge/referee.hpp"
#include "problem/inclusion.hpp"
#include "problem/test_builder.hpp"

namespace grader {
namespace {

// A batch ends with workers idle, and its failures are stored only then.
constexpr Duration kBatchTime = std::chrono::seconds(3);
constexpr std::size_t kMostInBatchPerWorker = 16;

}  // namespace

Examination::Examination(Pipeline& pipeline, ResultStore& store, Problem& problem,
                         const GradingOptions& options)
    : pipeline_(pipeline), store_(store), problem_(problem), keys_(problem.tests.size()) {
  build_tests(pipeline, problem);
  check_problem(pipeline, problem, Referee(pipeline, problem));
  options_ = {.all_tests = true,
              .probes = timeout_probes(problem, options.give_up_after.value_or(0)),
              .skips_lost_tests = !options.give_up_after,
              .all_or_nothing = options.all_or_nothing};
  const auto rules = Referee::key(pipeline, problem);
  compile_topic_ = "does not compile " + rules;
  pipeline.for_each("reading tests", keys_.size(), {}, [&](std::size_t i, Sandbox& /*unused*/) {
    const TestData data(problem.tests[i], problem);
    const Case test = data.as_case();
    Key key("test");
    key.add(rules).add(sha256(test.input)).add(sha256(*test.answer));
    if (const auto& setup = problem.tests[i].setup) key.add(Referee::key_of(problem, *setup));
    keys_[i] = key.digest();
  });
  ids_.reserve(keys_.size());
  for (const auto& key : keys_) ids_.push_back(store.test_id(key));
}

std::vector<std::vector<Host>> Examination::hosts_of(const std::vector<ClassEntry>& entries) {
  const std::set<ResultStore::Id> tests(ids_.begin(), ids_.end());
  std::vector<std::vector<Host>> hosts;
  hosts.reserve(entries.size());
  for (const auto& entry : entries)
    hosts.push_back(store_.hosts_of(entry.id, tests, compile_topic_));
  return hosts;
}

std::vector<SubmissionResult> Examination::judge_all(
    const std::vector<ClassEntry>& entries, const std::string& activity,
    const std::function<void(std::size_t)>& on_judged) {
  std::vector<SubmissionResult> results(entries.size());
  std::vector<std::size_t> fresh;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    throw_if_interrupted();
    if (const auto error = store_.finding(entries[i].id, compile_topic_)) {
      results[i] = unbuilt_result(entries[i].load(pipeline_.languages()),
                                  {.build = {.message = error->text}});
      results[i].test_count = ids_.size();
    } else if (auto alone = load(entries, {&i, 1});
               is_fully_known(problem_, alone.sources.front(), options_for(alone))) {
      judge_batch(std::move(alone), results);
    } else {
      fresh.push_back(i);
    }
  }

  log::debug("{} of {} to judge", fresh.size(), count_of(entries.size(), "program"));
  if (on_judged) on_judged(entries.size() - fresh.size());
  Pipeline::Stage stage(pipeline_, activity, fresh.size());
  const std::size_t workers = pipeline_.workers().width({});
  std::size_t each = 1;
  std::span<const std::size_t> uncompiled = fresh;
  for (std::span<const std::size_t> rest = fresh; !rest.empty();) {
    const auto batch = rest.first(std::min(each * workers, rest.size()));
    if (rest.size() - batch.size() < uncompiled.size()) {
      const auto next =
          uncompiled.first(std::min(kMostInBatchPerWorker * workers, uncompiled.size()));
      compile_ahead(entries, next);
      uncompiled = uncompiled.subspan(next.size());
    }
    rest = rest.subspan(batch.size());
    const auto start = Clock::now();
    judge_batch(load(entries, batch), results);
    for (const auto i : batch) keep(entries[i], results[i]);
    store_.flush();
    log::debug("stored the results of {}", count_of(batch.size(), "program"));
    stage.advance(batch.size());
    if (on_judged) on_judged(batch.size());
    each = since(start) < kBatchTime ? std::min(each * 2, kMostInBatchPerWorker)
                                     : std::max<std::size_t>(each * 3 / 4, 1);
  }
  return results;
}

Examination::Batch Examination::load(const std::vector<ClassEntry>& entries,
                                     std::span<const std::size_t> numbers) {
  Batch batch{numbers};
  for (const auto i : numbers) {
    batch.sources.push_back(entries[i].load(pipeline_.languages()));
    batch.programs.push_back(entries[i].id);
    batch.runs.push_back(store_.runs_of(entries[i].id));
  }
  return batch;
}

// Many at once keep the workers busy, and show which headers are worth precompiling. The cache
// keeps the programs, so an interruption loses nothing.
void Examination::compile_ahead(const std::vector<ClassEntry>& entries,
                                std::span<const std::size_t> numbers) {
  std::deque<Source> sources;
  std::vector<Pipeline::Order> orders;
  for (const auto i : numbers) {
    auto source = entries[i].load(pipeline_.languages());
    if (!size_complaint(problem_, source).empty()) continue;
    orders.push_back({&sources.emplace_back(with_included_files(problem_, std::move(source)))});
  }
  pipeline_.build_all(orders);
}

JudgeOptions Examination::options_for(const Batch& batch) {
  JudgeOptions options = options_;
  options.known = [this, &batch](std::size_t source, std::size_t test) {
    const auto found = batch.runs[source].find(ids_[test]);
    return found == batch.runs[source].end() ? std::nullopt : std::optional(found->second);
  };
  options.on_pass = [this, &batch](std::size_t source, std::size_t test, const TestResult& result) {
    store_.add_run(batch.programs[source], ids_[test], result);
  };
  options.on_compile_error = [this, &batch](std::size_t source, const std::string& message) {
    store_.add_finding(batch.programs[source], compile_topic_, {.text = message});
  };
  return options;
}

void Examination::judge_batch(Batch batch, std::vector<SubmissionResult>& results) {
  const auto options = options_for(batch);
  auto judged = judge(pipeline_, problem_, std::move(batch.sources), options);
  for (std::size_t n = 0; n < judged.size(); ++n) results[batch.numbers[n]] = std::move(judged[n]);
}

void Examination::keep(const ClassEntry& entry, SubmissionResult& result) {
  auto failure = std::exchange(result.failure, std::nullopt);

  // Where the judge failed, there is no mark, and the failures beside it are suspect too.
  if (const TestResult* ours = first_judge_error(result)) {
    if (result.verdict != Verdict::JudgeError) result.message = ours->message;
    result.verdict = Verdict::JudgeError;
    return;
  }
  if (failure) {
    // A package's verdict need not be that of its first failure.
    const TestResult* first = result.first_failure();
    store_.add_finding(
        entry.id, keys_[first - result.tests.data()],
        {FailingInput{.verdict = first->verdict, .message = first->message, .detail = *failure}});
  }
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    const TestResult& test = result.tests[i];
    if (test.ran && test.verdict != Verdict::Accepted) store_.add_run(entry.id, ids_[i], test);
  }
}

std::optional<FailingInput> Examination::failure_on(const ClassEntry& entry,
                                                    const SubmissionResult& result,
                                                    std::size_t test) {
  auto finding = store_.finding(entry.id, keys_[test]);
  if (!finding) {
    const auto source = entry.load(pipeline_.languages());
    const TestData data(problem_.tests[test], problem_);
    const auto trial = Referee(pipeline_, problem_)
                           .try_alone(pipeline_.build_tool(with_included_files(problem_, source)),
                                      pipeline_.workers().alone(), data.as_case(), result.limits);
    if (trial.decision.verdict == Verdict::JudgeError) throw JudgeError(trial.decision.message);
    finding.emplace();
    if (trial.decision.verdict != Verdict::Accepted) {
      finding->input = {.verdict = trial.decision.verdict,
                        .message = trial.decision.message,
                        .detail = detail_of(trial, data.as_case(), source)};
    }
    store_.add_finding(entry.id, keys_[test], *finding);
  }
  if (finding->input) finding->input->detail.input_file = problem_.tests[test].input;
  return finding->input;
}

}  // namespace grader
