#include "course/cached_judge.hpp"

#include <algorithm>
#include <deque>

#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "course/form_advice.hpp"
#include "judge/quality/quality.hpp"
#include "judge/test_runner.hpp"
#include "problem/inclusion.hpp"
#include "problem/unit_program.hpp"

namespace grader::course {
namespace {

// A batch ends with workers idle, and its failures are stored only then.
constexpr Duration kBatchTime = std::chrono::seconds(3);
constexpr std::size_t kMostInBatchPerWorker = 16;

// Empty if the excerpt leaves something out.
std::optional<std::string> whole_text_of(const Excerpt& excerpt) {
  const auto text = excerpt.text();
  const bool is_whole = !excerpt.continues && text.size() >= excerpt.size.count &&
                        text.size() <= excerpt.size.count + 1;
  return is_whole ? std::optional(text) : std::nullopt;
}

std::string key_of_all(const judge::Fingerprint& fingerprint) {
  Key key("tests");
  for (const auto& test : fingerprint.tests) key.add(test.key);
  return key.digest();
}

}  // namespace

CachedJudge::CachedJudge(engine::Job& job, ResultStore& store,
                         const judge::PreparedProblem& problem,
                         std::optional<std::size_t> give_up_after)
    : job_(job),
      store_(store),
      problem_(problem),
      fingerprint_(problem.fingerprint(job)),
      policy_{.stop = give_up_after ? judge::StopRule::Never : judge::StopRule::LostTests,
              .order = judge::timeout_probes(problem.spec(), give_up_after.value_or(0)),
              .gives_up = true},
      all_tests_(key_of_all(fingerprint_)),
      compile_topic_("does not compile " + fingerprint_.rules +
                     (problem.spec().has_unit_tests() ? all_tests_ : "")),
      notes_topic_("build notes " + fingerprint_.rules) {
  ids_.reserve(fingerprint_.tests.size());
  for (const auto& test : fingerprint_.tests) ids_.push_back(store.test_id(test.key));
}

void CachedJudge::score_quality(const ClassEntry& entry, judge::SubmissionResult& result) {
  if (!judge::has_quality(problem(), result)) return;
  const auto topic = judge::quality_key(problem()) + all_tests_;
  auto finding = store_.finding(entry.id, topic);
  if (!finding) {
    finding = {.lists = judge::find_quality_faults(job_, problem_, entry.load(), result)};
    store_.add_finding(entry.id, topic, *finding);
  }
  judge::score_quality(problem(), finding->lists, result);
}

Strings CachedJudge::accepting_options(const ClassEntry& entry,
                                       const judge::SubmissionResult& result) {
  auto checks = lenient_checks(problem());
  const auto ran_cleanly = [](const judge::TestResult& test) {
    return test.verdict == Verdict::Accepted || test.verdict == Verdict::WrongAnswer;
  };
  const auto keep_those_that_accept = [&](std::string_view output, std::string_view answer) {
    std::erase_if(checks, [&](const LenientCheck& check) {
      return judge::check_output(output, answer, check.rule).has_value();
    });
  };
  // Most wrong programs show it in their first failure, and need not run again.
  if (const auto& first = result.failure; first && first->has_answer) {
    const auto output = whole_text_of(first->output);
    const auto answer = whole_text_of(first->expected);
    if (output && answer) keep_those_that_accept(*output, *answer);
  }
  if (checks.empty() || !std::ranges::all_of(result.tests, ran_cleanly)) return {};
  const auto topic = "form " + all_tests_;
  if (auto known = store_.finding(entry.id, topic)) return std::move(known->lists.at(0));
  const auto program = job_.build_tool(problem::with_included_files(job_, problem(), entry.load()));
  for (std::size_t i = 0; i < result.tests.size() && !checks.empty(); ++i) {
    if (result.tests[i].verdict == Verdict::Accepted) continue;
    const judge::TestData data(problem().tests[i], problem());
    const auto tested =
        problem_.runner().run(program, job_.sandbox(), data.as_case(), {result.limits});
    if (!tested.decision.mismatch) checks.clear();
    keep_those_that_accept(tested.run.output.view(), data.as_case().answer.value_or(""));
  }
  Strings options;
  for (const auto& check : checks) options.push_back(check.options);
  store_.add_finding(entry.id, topic, {.lists = {options}});
  return options;
}

std::vector<std::vector<Host>> CachedJudge::hosts_of(const std::vector<ClassEntry>& entries) {
  const std::set<ResultStore::Id> tests(ids_.begin(), ids_.end());
  std::vector<std::vector<Host>> hosts;
  hosts.reserve(entries.size());
  for (const auto& entry : entries)
    hosts.push_back(store_.hosts_of(entry.id, tests, compile_topic_));
  return hosts;
}

std::vector<judge::SubmissionResult> CachedJudge::judge_all(
    const std::vector<ClassEntry>& entries, const std::string& activity,
    const std::function<void(std::size_t)>& on_judged) {
  std::vector<judge::SubmissionResult> results(entries.size());
  std::vector<std::size_t> fresh;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    throw_if_interrupted();
    if (const auto error = store_.finding(entries[i].id, compile_topic_)) {
      results[i] = judge::unbuilt_result(entries[i].load(), {.build = {.message = error->text}});
      results[i].test_count = ids_.size();
    } else if (auto request = request_for(entries[i]); judge::is_fully_known(problem(), request)) {
      results[i] = std::move(judge::judge(job_, problem_, {std::move(request)}).front());
      if (const auto notes = store_.finding(entries[i].id, notes_topic_)) {
        for (const auto line : split_lines(notes->text)) results[i].build_notes.emplace_back(line);
      }
    } else {
      fresh.push_back(i);
    }
  }

  log::debug("{} of {} to judge", fresh.size(), count_of(entries.size(), "program"));
  if (on_judged) on_judged(entries.size() - fresh.size());
  engine::Job::Stage stage(job_, activity, fresh.size());
  const std::size_t workers = job_.width({});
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
    std::vector<judge::JudgeRequest> requests;
    for (const auto i : batch) requests.push_back(request_for(entries[i]));
    auto judged = judge::judge(job_, problem_, std::move(requests));
    for (std::size_t n = 0; n < batch.size(); ++n)
      keep(entries[batch[n]], results[batch[n]] = std::move(judged[n]));
    store_.flush();
    log::debug("stored the results of {}", count_of(batch.size(), "program"));
    stage.advance(batch.size());
    if (on_judged) on_judged(batch.size());
    each = since(start) < kBatchTime ? std::min(each * 2, kMostInBatchPerWorker)
                                     : std::max<std::size_t>(each * 3 / 4, 1);
  }
  return results;
}

// Passes are stored as they come. Failures wait for `keep`, since a broken runtime may yet excuse
// them.
judge::JudgeRequest CachedJudge::request_for(const ClassEntry& entry) {
  judge::JudgeRequest request{entry.load(), policy_};
  request.policy.known = [this, runs = store_.runs_of(entry.id)](std::size_t test) {
    const auto found = runs.find(ids_[test]);
    return found == runs.end() ? std::nullopt : std::optional(found->second);
  };
  request.events.on_compiled = [this, id = entry.id](const engine::BuildOutcome& outcome) {
    if (on_progress) on_progress();
    if (!outcome.build.program && !outcome.host_error && outcome.build.is_repeatable)
      store_.add_finding(id, compile_topic_, {.text = outcome.build.message});
    if (outcome.build.program && !outcome.build.program->notes.empty())
      store_.add_finding(id, notes_topic_, {.text = join(outcome.build.program->notes, "\n")});
  };
  request.events.on_test = [this, id = entry.id](std::size_t test, const judge::TestResult& result,
                                                 const judge::TestRun& /*tested*/) {
    if (on_progress) on_progress();
    if (result.verdict == Verdict::Accepted) store_.add_run(id, ids_[test], result);
  };
  return request;
}

// Many at once keep the workers busy, and show which headers are worth precompiling. The cache
// keeps the programs, so an interruption loses nothing.
void CachedJudge::compile_ahead(const std::vector<ClassEntry>& entries,
                                std::span<const std::size_t> numbers) {
  std::deque<engine::Source> sources;
  std::vector<engine::Job::Order> orders;
  for (const auto i : numbers) {
    const auto source = entries[i].load();
    if (!problem::refusal_of_source(problem(), source, job_.languages()).empty()) continue;
    try {
      for (auto& each : problem::sources_for(job_, problem(), source))
        orders.push_back({&sources.emplace_back(std::move(each))});
    } catch (const JudgeError&) {
      return;  // judging will tell of it
    }
  }
  job_.build_all(orders);
}

void CachedJudge::keep(const ClassEntry& entry, judge::SubmissionResult& result) {
  auto failure = std::exchange(result.failure, std::nullopt);

  // Where the judge failed, there is no mark, and the failures beside it are suspect too.
  if (judge::has_judge_error(result)) return;
  if (failure) {
    // A package's verdict need not be that of its first failure.
    const judge::TestResult* first = result.first_failure();
    store_.add_finding(
        entry.id, fingerprint_.tests[first - result.tests.data()].key,
        {FailingInput{.verdict = first->verdict, .message = first->message, .detail = *failure}});
  }
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    const judge::TestResult& test = result.tests[i];
    if (test.ran && test.verdict != Verdict::Accepted) store_.add_run(entry.id, ids_[i], test);
  }
}

std::optional<FailingInput> CachedJudge::failure_on(const ClassEntry& entry,
                                                    const judge::SubmissionResult& result,
                                                    std::size_t test) {
  if (const auto& own = result.tests[test]; own.verdict == Verdict::CompileError)
    return FailingInput{
        .verdict = own.verdict, .message = own.message, .detail = {.has_answer = false}};
  auto finding = store_.finding(entry.id, fingerprint_.tests[test].key);
  if (!finding) {
    const auto source = entry.load();
    const judge::TestData data(problem().tests[test], problem());
    const auto tested = problem_.runner().run(
        job_.build_tool(problem::source_for(job_, problem(), source, *data.as_case().setup)),
        job_.sandbox(), data.as_case(), {result.limits});
    if (tested.decision.verdict == Verdict::JudgeError) throw JudgeError(tested.decision.message);
    finding.emplace();
    if (tested.decision.verdict != Verdict::Accepted) {
      finding->input = {.verdict = tested.decision.verdict,
                        .message = tested.decision.message,
                        .detail = judge::detail_of(tested, data.as_case(), source)};
    }
    store_.add_finding(entry.id, fingerprint_.tests[test].key, *finding);
  }
  if (finding->input) finding->input->detail.input_file = problem().tests[test].input;
  return finding->input;
}

}  // namespace grader::course
