#include "cli/command_json.hpp"
#include "cli/session.hpp"
#include "judge/output/judge_text.hpp"

namespace grader::cli {
namespace {

ExitCode run_problems(Session& session) {
  std::vector<problem::ProblemSummary> summaries;
  for (const auto& problem : session.workspace().problems()) summaries.push_back(problem.summary());
  session.print(session.json ? problems_json(summaries)
                             : judge::problems_text(summaries, session.style));
  return kSuccess;
}

}  // namespace

Command problems_command() {
  return {"problems",
          "List the problems: your workspace's and the bundled ones",
          "grader problems",
          {},
          run_problems};
}

}  // namespace grader::cli
