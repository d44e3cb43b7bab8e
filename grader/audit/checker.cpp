#include "audit/checker.hpp"

#include <fmt/format.h>
#include "judge/problem_checks.hpp"

namespace grader::audit {
namespace {

struct TestProbe {
  std::size_t test;
  std::vector<std::optional<judge::Decision>> on_garbage{};
  std::optional<judge::Decision> on_answer{};
};

bool earns_something(const judge::Decision& decision) {
  if (decision.next_input) return false;  // a later pass decides
  const auto result = judge::TestRun{{}, decision}.result("");
  return result.points ? *result.points > 0 : result.earned_share() > 0;
}

void report_garbage(Auditor& auditor, const std::vector<TestProbe>& probes, std::size_t kind,
                    std::string_view what) {
  const problem::ProblemSpec& problem = auditor.problem;
  const TestProbe* fooled = nullptr;
  const TestProbe* broken = nullptr;
  std::size_t count = 0;
  for (const auto& probe : probes) {
    const auto& decision = probe.on_garbage[kind];
    if (!decision) continue;
    if (decision->verdict == Verdict::JudgeError) {
      if (broken == nullptr) broken = &probe;
    } else if (earns_something(*decision) && count++ == 0) {
      fooled = &probe;
    }
  }
  if (fooled != nullptr) {
    auditor.error("checker", judging_file(problem),
                  fmt::format("the checker accepts {} on {} of {} tried, first on {}; make it "
                              "reject an output that it cannot read",
                              what, count, count_of(probes.size(), "test"),
                              problem.tests[fooled->test].name));
  }
  if (broken != nullptr) {
    const auto& message = broken->on_garbage[kind]->message;
    auditor.require_sound_host();
    auditor.error("checker", judging_file(problem),
                  fmt::format("the checker fails on {} for {}, where a student should get WA; "
                              "make it reject an output that it cannot read:\n{}",
                              what, problem.tests[broken->test].name, message));
  }
}

// An answer file need not be an output: it may hold only what the checker needs to know.
void report_answers(Auditor& auditor, const std::vector<TestProbe>& probes,
                    const std::vector<bool>& solved) {
  const auto refused = [](const TestProbe& probe) {
    return probe.on_answer && probe.on_answer->verdict != Verdict::Accepted;
  };
  const auto of_another_form = [&](const TestProbe& probe) {
    return !probe.on_answer || (refused(probe) && solved[probe.test]);
  };
  if (std::none_of(probes.begin(), probes.end(), refused)) return;
  if (std::all_of(probes.begin(), probes.end(), of_another_form)) {
    auditor.note("the checker accepts the solutions but no answer file, so those are no outputs");
    return;
  }
  for (const auto& probe : probes) {
    if (!refused(probe)) continue;
    const problem::Test& test = auditor.problem.tests[probe.test];
    auditor.add(
        {solved[probe.test] ? AuditFinding::Warning : AuditFinding::Error, "checker",
         test.generator ? judging_file(auditor.problem) : test.answer,
         fmt::format("the checker gives {} to the answer of {} itself ({}); fix the "
                     "answer or the checker",
                     code_of(probe.on_answer->verdict), test.name, probe.on_answer->message)});
  }
}

}  // namespace

const fs::path& judging_file(const problem::ProblemSpec& problem) {
  if (!problem.checker.empty()) return problem.checker;
  return problem.interactor.empty() ? problem.location : problem.interactor;
}

void check_checker(Auditor& auditor, const judge::TestRunner& runner,
                   const std::vector<bool>& solved) {
  constexpr std::size_t kUsualTests = 30;
  const problem::ProblemSpec& problem = auditor.problem;
  auto garbage = judge::garbage_samples();
  garbage.insert(garbage.begin(), {"empty output", ""});
  const auto size = problem.tests.size();
  std::vector<TestProbe> probes;
  for (const auto test : spread_over(
           size, problem.has_judging_program() && auditor.options.budget ? kUsualTests : size)) {
    probes.emplace_back(TestProbe{test}).on_garbage.resize(garbage.size());
  }
  auditor.job.for_each(
      "trying the checker", probes.size(), problem.limits.memory,
      [&](std::size_t i, engine::Sandbox& sandbox) {
        auto& probe = probes[i];
        const judge::TestData data(problem.tests[probe.test], problem);
        const judge::Case test = data.as_case();
        const bool is_output = !problem.is_dialogue() && !trim(*test.answer).empty();
        // Where the answer is empty, an empty output may be right.
        const bool may_be_empty = !problem.is_dialogue() && !is_output;
        for (std::size_t kind = may_be_empty ? 1 : 0; kind < garbage.size(); ++kind) {
          probe.on_garbage[kind] = runner.check(sandbox, test, garbage[kind].bytes);
        }
        if (is_output) probe.on_answer = runner.check(sandbox, test, *test.answer);
      });

  // If no answer holds anything, an empty output cannot be what is meant on every test.
  const auto has_answer = [](const TestProbe& probe) { return probe.on_garbage[0].has_value(); };
  if (std::none_of(probes.begin(), probes.end(), has_answer)) {
    for (auto& probe : probes) {
      const judge::TestData data(problem.tests[probe.test], problem);
      auto decision = runner.check(auditor.job.sandbox(), data.as_case(), "");
      probe.on_garbage[0] = std::move(decision);
    }
    const auto passes = [](const TestProbe& probe) {
      return probe.on_garbage[0]->verdict == Verdict::Accepted && !probe.on_garbage[0]->next_input;
    };
    if (!std::all_of(probes.begin(), probes.end(), passes)) {
      for (auto& probe : probes) {
        if (passes(probe)) probe.on_garbage[0].reset();
      }
    }
  }
  for (std::size_t kind = 0; kind < garbage.size(); ++kind) {
    report_garbage(auditor, probes, kind, garbage[kind].what);
  }
  report_answers(auditor, probes, solved);
  auditor.summarise("checker",
                    "empty and garbage output tried on " + count_of(probes.size(), "test"));
}

}  // namespace grader::audit
