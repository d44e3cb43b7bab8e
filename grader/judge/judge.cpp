#include "judge/judge.hpp"

#include <algorithm>
#include <deque>
#include <span>

#include "judge/crash_cause.hpp"
#include "judge/included_faults.hpp"
#include "judge/staff_note.hpp"
#include "judge/submission_run.hpp"
#include "judge/test_run.hpp"
#include "problem/inclusion.hpp"
#include "problem/unit_program.hpp"

namespace grader::judge {
namespace {

void run_tests(engine::Job& job, const TestRunner& runner, std::deque<SubmissionRun>& submissions) {
  std::vector<std::pair<SubmissionRun*, std::vector<std::size_t>>> tasks;
  Bytes memory;
  for (auto& submission : submissions) {
    if (!submission.request().program) continue;
    memory = std::max(memory, submission.limits().memory);
    const auto tests = submission.open_tests();
    if (submission.request().policy.is_sequential) {
      tasks.emplace_back(&submission, tests);
    } else {
      for (const auto test : tests) tasks.emplace_back(&submission, std::vector{test});
    }
  }
  job.for_each("judging", tasks.size(), memory, [&](std::size_t i, engine::Sandbox& sandbox) {
    for (const auto test : tasks[i].second) tasks[i].first->run(test, runner, sandbox);
  });
}

// A source that compiles with only some files of unit tests is still judged on those. Otherwise the
// first failure stands for all, unless one is not the student's fault.
engine::BuildOutcome overall(const problem::ProblemSpec& problem,
                             std::span<const engine::BuildOutcome> outcomes) {
  const auto rank = [](const engine::BuildOutcome& outcome) {
    return outcome.host_error || outcome.is_problems_fault ? 2 : outcome.build.program ? 1 : 0;
  };
  auto chosen = *std::ranges::max_element(outcomes, {}, rank);
  if (rank(chosen) == 0 && problem.has_unit_tests() && !problem.coursework.unit_files[0].is_public)
    chosen.build.message = with_staff_note(kFailsHiddenFile, "\n" + chosen.build.message);
  return chosen;
}

void blame_problem(engine::BuildOutcome& outcome, const JudgeError& error) {
  outcome.build.is_repeatable = false;
  outcome.build.message = error.what();
  outcome.is_problems_fault = true;
}

// Gives each request that has tests to run its program. Returns the results of those that get none.
std::vector<std::optional<SubmissionResult>> compile_all(engine::Job& job,
                                                         const problem::ProblemSpec& problem,
                                                         std::vector<JudgeRequest>& requests) {
  std::vector<std::optional<engine::BuildOutcome>> outcomes(requests.size());
  std::vector<std::vector<engine::Source>> sources(requests.size());
  std::vector<engine::Job::Order> orders;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    auto refusal = problem::refusal_of_source(problem, requests[i].source, job.languages());
    requests[i].source = problem::with_included_files(job, problem, std::move(requests[i].source));
    if (!refusal.empty()) {
      outcomes[i] = {.build = {.message = std::move(refusal), .is_repeatable = false}};
    } else if (!requests[i].program && !is_fully_known(problem, requests[i])) {
      try {
        sources[i] = problem::sources_for(job, problem, requests[i].source);
      } catch (const JudgeError& error) {
        blame_problem(outcomes[i].emplace(), error);
      }
      for (const auto& source : sources[i]) orders.push_back({&source});
    }
  }
  auto built = job.build_all(orders);
  std::span rest = built;
  std::vector<std::optional<SubmissionResult>> failures(requests.size());
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const auto own = rest.first(sources[i].size());
    rest = rest.subspan(own.size());
    for (std::size_t n = 0; n < own.size(); ++n) {
      try {
        if (!own[n].build.program && !own[n].host_error)
          require_included_files_compile(job, problem, sources[i][n], n, own[n].build.message);
      } catch (const JudgeError& error) {
        blame_problem(own[n], error);
      }
      requests[i].builds.push_back(own[n].build);
    }
    if (!own.empty()) outcomes[i] = overall(problem, own);
    if (!outcomes[i]) continue;
    if (requests[i].events.on_compiled) requests[i].events.on_compiled(*outcomes[i]);
    requests[i].program = outcomes[i]->build.program;
    if (!requests[i].program) failures[i] = unbuilt_result(requests[i].source, *outcomes[i]);
  }
  return failures;
}

// Makes the test's verdict, and so the submission's, JE if `find_other_cause` throws.
void excuse(SubmissionResult& result, std::size_t test,
            const std::function<void()>& find_other_cause) {
  try {
    find_other_cause();
  } catch (const JudgeError& error) {
    result.verdict = result.tests[test].verdict = Verdict::JudgeError;
    result.message = result.tests[test].message = printable(error.what(), true);
  }
}

}  // namespace

void excuse_if_runtime_is_broken(engine::Job& job, const engine::Language& language,
                                 SubmissionResult& result) {
  if (result.tests.empty() || result.tests.front().verdict != Verdict::RuntimeError) return;
  excuse(result, 0, [&] { job.require_running(language); });
}

SubmissionResult unbuilt_result(const engine::Source& source, const engine::BuildOutcome& outcome) {
  SubmissionResult result{.file = source.path, .language = source.language->name};
  if (outcome.host_error || outcome.is_problems_fault) {
    result.verdict = Verdict::JudgeError;
    result.message =
        printable(outcome.host_error ? outcome.host_error->what() : outcome.build.message, true);
  } else if (!outcome.build.program) {
    result.verdict = Verdict::CompileError;
    result.message = outcome.build.message;
    result.hints = hints_for(source, result.verdict, result.message);
  }
  return result;
}

std::vector<std::size_t> timeout_probes(const problem::ProblemSpec& problem, std::size_t count) {
  if (count == 0 || count >= problem.tests.size()) return {};
  auto sized = problem::tests_by_size(problem);
  std::erase(sized, 0);
  std::vector<std::size_t> probes;
  const std::size_t others = count - 1;
  for (std::size_t i = 0, rank = 0; i < others; ++i, ++rank) {
    rank = std::clamp(sized.size() * i * i / (others * others), rank, sized.size() - others + i);
    probes.push_back(sized[rank]);
  }
  probes.push_back(0);
  return probes;
}

SubmissionResult judge_error_result(const problem::ProblemSpec& problem,
                                    const engine::Source& source, const JudgeError& error) {
  return {.file = source.path,
          .problem = problem.name,
          .language = source.language->name,
          .verdict = Verdict::JudgeError,
          .message = printable(error.what(), true),
          .test_count = problem.tests.size()};
}

bool is_fully_known(const problem::ProblemSpec& problem, const JudgeRequest& request) {
  return SubmissionRun(problem, request).open_tests().empty();
}

std::vector<SubmissionResult> judge(engine::Job& job, const PreparedProblem& problem,
                                    std::vector<JudgeRequest> requests) {
  const problem::ProblemSpec& spec = problem.spec();
  const auto custom = custom_grader(job, spec);
  auto unbuilt = compile_all(job, spec, requests);
  std::deque<SubmissionRun> submissions;
  for (const auto& request : requests) submissions.emplace_back(spec, request);
  run_tests(job, problem.runner(), submissions);

  DriverCheck drivers(job, spec, problem.runner());
  std::vector<SubmissionResult> results;
  results.reserve(requests.size());
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const engine::Source& source = requests[i].source;
    auto& result =
        results.emplace_back(unbuilt[i] ? std::move(*unbuilt[i]) : submissions[i].result(custom));
    result.problem = spec.name;
    result.test_count = spec.tests.size();
    if (!requests[i].program) continue;
    result.build_notes = requests[i].program->notes;
    excuse_if_runtime_is_broken(job, *source.language, result);
    for (std::size_t test = 0; test < result.tests.size() && result.verdict != Verdict::JudgeError;
         ++test) {
      const Verdict verdict = result.tests[test].verdict;
      if (verdict == Verdict::WrongAnswer || verdict == Verdict::RuntimeError)
        excuse(result, test, [&] { drivers.require_reference_passes(source, test); });
    }
  }
  return results;
}

std::vector<SubmissionResult> judge(engine::Job& job, const PreparedProblem& problem,
                                    const std::vector<engine::Source>& sources,
                                    const JudgePolicy& policy) {
  std::vector<JudgeRequest> requests;
  requests.reserve(sources.size());
  for (const auto& source : sources) requests.push_back({source, policy});
  return judge(job, problem, std::move(requests));
}

}  // namespace grader::judge
