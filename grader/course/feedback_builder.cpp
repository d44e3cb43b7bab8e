#include "course/feedback_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "judge/explain.hpp"
#include "judge/test_runner.hpp"

namespace grader::course {
namespace {

constexpr Bytes kLongestCopy = kibibytes(8);
// Most mistakes show within a few dozen; a count, unlike a time, gives the same result every time.
constexpr std::size_t kFeedbackCases = 2000;

bool is_crash(Verdict verdict) {
  return verdict == Verdict::RuntimeError || verdict == Verdict::MemoryLimit;
}

std::string copy_if_short(std::string_view input) {
  return std::string(input.size() <= kLongestCopy.count ? input : "");
}

}  // namespace

FeedbackBuilder::FeedbackBuilder(engine::Job& job, ResultStore& store,
                                 const judge::PreparedProblem& problem,
                                 stress::StressOptions search, Explaining explaining)
    : job_(job),
      store_(store),
      problem_(problem.spec()),
      hidden_(problem_),
      search_(std::move(search)),
      explaining_(explaining),
      rules_key_(problem.fingerprint(job).rules) {
  search_.probes_checker = false;
  search_.fixed_tests = false;  // which are hidden
  search_.large_early = true;
  search_.is_withheld = [this](std::string_view input) { return hidden_.contains(input); };
}

const std::string& FeedbackBuilder::tools_key() {
  if (!tools_key_.empty()) return tools_key_;
  Key key("tools");
  key.add(rules_key_).add(search_.format ? search_.format->text() : "");
  judge::add_stress_tools(key, job_, problem_,
                          [&](const engine::Source& tool) { return job_.compiler().key(tool); });
  return tools_key_ = key.digest();
}

ProgramFinding FeedbackBuilder::counterexample(const ClassEntry& entry, Duration search_time,
                                               Duration shrink_time, std::size_t cases) {
  const auto topic =
      fmt::format("search {} {} {} {}", tools_key(), search_.seed, search_time.count(), cases);
  // One that was shown earlier may have become a test since.
  if (auto known = store_.finding(entry.id, topic);
      known && !(known->input && hidden_.contains(known->input->input)))
    return std::move(*known);
  auto options = search_;
  options.search_time = search_time;
  options.shrink_time = shrink_time;
  options.cases = cases;
  auto result = stress::stress(job_, problem_, entry.load(), options);
  throw_if_interrupted();  // stress answers Ctrl-C with what it has
  if (result.submission.verdict == Verdict::JudgeError) throw JudgeError(result.submission.message);
  ProgramFinding finding;
  if (auto& found = result.counterexample; found && found->expected) {
    finding = {FailingInput{.input = std::move(found->input),
                            .verdict = found->run.verdict,
                            .message = found->run.message,
                            .detail = std::move(found->detail)},
               std::move(*found->expected)};
    finding.input->detail.input_file.clear();
  }
  store_.add_finding(entry.id, topic, finding);
  return finding;
}

std::string FeedbackBuilder::explanation(const ClassEntry& entry, const judge::Case& test,
                                         Verdict verdict) {
  const bool is_wanted = is_crash(verdict)
                             ? explaining_ != Explaining::Nothing
                             : explaining_ == Explaining::All && verdict == Verdict::WrongAnswer;
  if (!is_wanted) return {};
  Key key("explanation");
  key.add(rules_key_).add(sha256(test.input));
  if (const auto& setup = test.setup_in(problem_); &setup != &problem_.setup)
    key.add(judge::setup_key(problem_, setup));
  const auto topic = key.digest();
  if (auto known = store_.finding(entry.id, topic)) return std::move(known->text);
  std::string text;
  try {
    text = judge::examine_case(job_, problem_, entry.load(), test, verdict);
  } catch (const JudgeError& error) {
    return judge::not_examined(error);
  }
  store_.add_finding(entry.id, topic, {.text = text});
  return text;
}

std::optional<FailingInput> FeedbackBuilder::show_failure(CachedJudge& cached_judge,
                                                          const ClassEntry& entry,
                                                          const judge::SubmissionResult& result,
                                                          std::size_t test) {
  auto failure = cached_judge.failure_on(entry, result, test);
  if (!failure) return failure;
  const judge::TestData data(cached_judge.problem().tests[test], cached_judge.problem());
  failure->input = copy_if_short(data.as_case().input);
  failure->explanation = explanation(entry, data.as_case(), failure->verdict);
  return failure;
}

// The first one, also where a wrong answer comes before it.
void FeedbackBuilder::locate_hidden_crash(CachedJudge& cached_judge, const ClassEntry& entry,
                                          Mark& mark) {
  const auto& tests = mark.result.tests;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (!is_crash(tests[i].verdict) || problem_.is_sample(problem_.tests[i])) continue;
    if (const auto failure = show_failure(cached_judge, entry, mark.result, i))
      mark.crash_place = judge::place_in_explanation(failure->explanation, entry.load());
    return;
  }
}

void FeedbackBuilder::advise(CachedJudge& cached_judge, const ClassEntry& entry,
                             Duration search_time, Mark& mark) {
  auto& result = mark.result;
  const std::size_t first = result.first_failure() - result.tests.data();
  if (auto failure = show_failure(cached_judge, entry, result, first)) {
    result.hints = failure->detail.hints;
    result.failure = std::move(failure->detail);
    result.explanation = std::move(failure->explanation);
  }
  if (explaining_ != Explaining::Nothing) {
    locate_hidden_crash(cached_judge, entry, mark);
    mark.accepting_options = cached_judge.accepting_options(entry, result);
  }

  bool only_slow = true;
  for (std::size_t i = first; i < result.tests.size(); ++i) {
    const judge::TestResult& test = result.tests[i];
    if (test.verdict == Verdict::Accepted || !test.ran) continue;
    only_slow = only_slow && test.verdict == Verdict::TimeLimit;
    if (!problem_.is_sample(problem_.tests[i])) continue;
    mark.example = show_failure(cached_judge, entry, result, i);
    if (!mark.example) continue;
    mark.example->sample = test.name;
    return;
  }
  // No small input shows that a program is too slow.
  if (only_slow || search_time.count() == 0 || !stress::can_stress(problem_, search_)) return;
  auto found = counterexample(entry, search_time, search_time * 2, kFeedbackCases);
  if (!found.input) return;
  auto& example = mark.example.emplace(std::move(*found.input));
  example.explanation = explanation(entry, {example.input, found.answer}, example.verdict);
  example.input = copy_if_short(example.input);
}

}  // namespace grader::course
