#include "judge/judge.hpp"

#include <algorithm>
#include <deque>

#include "judge/contender.hpp"
#include "judge/included_faults.hpp"
#include "judge/problem_checks.hpp"
#include "judge/trial.hpp"
#include "problem/inclusion.hpp"
#include "problem/test_builder.hpp"

namespace grader {
namespace {

void run_tests(Pipeline& pipeline, std::vector<Contender*> open) {
  while (!open.empty()) {
    std::vector<std::pair<Contender*, std::size_t>> runs;
    Bytes memory;
    for (Contender* contender : open) {
      memory = std::max(memory, contender->limits().memory);
      for (const auto test : contender->open_tests()) runs.emplace_back(contender, test);
    }
    const bool in_company = std::min(runs.size(), pipeline.workers().width(memory)) > 1;
    pipeline.for_each("judging", runs.size(), memory, [&](std::size_t i, Sandbox& sandbox) {
      const auto [contender, test] = runs[i];
      if (contender->needs(test)) contender->run(test, sandbox, in_company);
    });
    std::erase_if(open, [&](Contender* contender) {
      return !contender->settle_doubts(pipeline.workers().alone());
    });
  }
}

// Makes it JE if it crashed on the first test and `require_sound_setting` then throws.
void excuse_first_crash(SubmissionResult& result,
                        const std::function<void()>& require_sound_setting) {
  if (result.tests.empty() || result.tests.front().verdict != Verdict::RuntimeError) return;
  try {
    require_sound_setting();
  } catch (const JudgeError& error) {
    result.verdict = result.tests.front().verdict = Verdict::JudgeError;
    result.message = printable(error.what(), true);
  }
}

}  // namespace

void excuse_if_runtime_is_broken(Pipeline& pipeline, const Language& language,
                                 SubmissionResult& result) {
  excuse_first_crash(result, [&] { pipeline.require_running(language); });
}

SubmissionResult unbuilt_result(const Source& source, const BuildOutcome& outcome) {
  SubmissionResult result{.file = source.path, .language = source.language->name};
  if (!outcome.host_error.empty()) {
    result.verdict = Verdict::JudgeError;
    result.message = printable(outcome.host_error, true);
  } else if (!outcome.build.program) {
    result.verdict = Verdict::CompileError;
    result.message = outcome.build.message;
    result.hints = hints_for(source, result.verdict, result.message);
  }
  return result;
}

std::vector<std::size_t> timeout_probes(const Problem& problem, std::size_t count) {
  if (count == 0 || count >= problem.tests.size()) return {};
  std::vector<std::pair<std::uintmax_t, std::size_t>> by_size;
  for (std::size_t i = 1; i < problem.tests.size(); ++i) {
    by_size.emplace_back(fs::file_size(problem.tests[i].input), i);
  }
  std::sort(by_size.begin(), by_size.end());
  std::vector<std::size_t> probes;
  const std::size_t others = count - 1;
  for (std::size_t i = 0, rank = 0; i < others; ++i, ++rank) {
    rank =
        std::clamp(by_size.size() * i * i / (others * others), rank, by_size.size() - others + i);
    probes.push_back(by_size[rank].second);
  }
  probes.push_back(0);
  return probes;
}

bool is_fully_known(const Problem& problem, const Source& source, const JudgeOptions& options) {
  return Contender(source, 0, problem, options).open_tests().empty();
}

std::vector<SubmissionResult> judge(Pipeline& pipeline, Problem& problem,
                                    std::vector<Source> sources, const JudgeOptions& options) {
  std::deque<Contender> contenders;
  std::vector<std::size_t> unfinished;
  std::vector<Pipeline::Order> orders;
  std::vector<SubmissionResult> results;
  results.reserve(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    auto complaint = size_complaint(problem, sources[i]);
    sources[i] = with_included_files(problem, std::move(sources[i]));
    const auto& contender = contenders.emplace_back(sources[i], i, problem, options);
    if (!complaint.empty()) {
      results.push_back(unbuilt_result(sources[i], {.build = {.message = std::move(complaint)}}));
      continue;
    }
    results.push_back({.file = sources[i].path, .language = sources[i].language->name});
    if (contender.open_tests().empty()) continue;
    unfinished.push_back(i);
    orders.push_back({&sources[i]});
  }
  auto outcomes = pipeline.build_all(orders);
  const auto compiled = [](const BuildOutcome& each) { return each.build.program.has_value(); };
  std::optional<Referee> referee;
  try {
    if (std::any_of(outcomes.begin(), outcomes.end(), compiled)) {
      referee.emplace(pipeline, problem);
      build_tests(pipeline, problem);
      check_problem(pipeline, problem, *referee);
    }
  } catch (const JudgeError& error) {
    for (auto& outcome : outcomes) {
      if (compiled(outcome)) outcome = {.host_error = error.what()};
    }
  }

  std::vector<Contender*> open;
  for (std::size_t n = 0; n < unfinished.size(); ++n) {
    const std::size_t i = unfinished[n];
    try {
      if (!compiled(outcomes[n]) && outcomes[n].host_error.empty())
        require_included_files_compile(pipeline, problem, sources[i], outcomes[n].build.message);
    } catch (const JudgeError& error) {
      outcomes[n].host_error = error.what();
    }
    results[i] = unbuilt_result(sources[i], outcomes[n]);
    if (results[i].verdict == Verdict::CompileError && outcomes[n].build.is_repeatable &&
        options.on_compile_error)
      options.on_compile_error(i, results[i].message);
    if (!compiled(outcomes[n])) continue;
    contenders[i].enter(std::move(*outcomes[n].build.program), *referee);
    open.push_back(&contenders[i]);
  }
  run_tests(pipeline, open);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    results[i].problem = problem.name;
    results[i].test_count = problem.tests.size();
    if (results[i].verdict == Verdict::Accepted) contenders[i].report(results[i]);
  }
  for (const auto i : unfinished) {
    excuse_first_crash(results[i], [&] {
      pipeline.require_running(*sources[i].language);
      require_included_files_run(pipeline, problem, *referee, sources[i]);
    });
  }
  return results;
}

}  // namespace grader
