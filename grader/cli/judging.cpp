#include "cli/judging.hpp"

#include "judge/explain.hpp"
#include "judge/quality/quality.hpp"
#include "judge/time_limit.hpp"
#include "stress/stress.hpp"

namespace grader::cli {

Parameter full_parameter() {
  return {Parameter::Flag, "--full", "", "Show every failing test whole, and all of stderr"};
}

std::vector<judge::SubmissionResult> judge_sources(Session& session, problem::ProblemSpec& problem,
                                                   const std::vector<engine::Source>& sources,
                                                   judge::StopRule stop,
                                                   std::deque<judge::TestViews>& views) {
  engine::Job& job = session.job();
  problem = judge::with_time_limit(job, std::move(problem));
  std::vector<judge::SubmissionResult> results;
  try {
    const judge::PreparedProblem prepared(job, problem);
    std::vector<judge::JudgeRequest> requests;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      requests.push_back({sources[i], {.stop = stop}});
      if (!views.empty()) views[i].attach(requests.back(), prepared.spec());
    }
    results = judge::judge(job, prepared, std::move(requests));
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (!judge::has_quality(problem, results[i])) continue;
      judge::score_quality(
          problem, judge::find_quality_faults(job, prepared, sources[i], results[i]), results[i]);
    }
    for (std::size_t i = 0; session.arguments.has("--explain") && i < sources.size(); ++i)
      judge::explain(job, prepared, sources[i], results[i]);
  } catch (const JudgeError& error) {
    results.clear();
    for (const auto& source : sources)
      results.push_back(judge::judge_error_result(problem, source, error));
  }
  // A test that was unpacked is gone once the command ends.
  for (auto& result : results) {
    if (!result.failure || !problem.storage ||
        !is_within(result.failure->input_file, problem.storage->path()))
      continue;
    if (const auto input = read_own_file(result.failure->input_file))
      result.failure->input_file = stress::keep_input(job.cache(), std::string(input->view()));
  }
  return results;
}

}  // namespace grader::cli
