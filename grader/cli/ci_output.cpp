#include "cli/ci_output.hpp"

#include <fcntl.h>

#include <cstdio>
#include <cstdlib>

#include <fmt/format.h>
#include "base/warning.hpp"
#include "ci/github.hpp"
#include "ci/junit.hpp"
#include "ci/repo_json.hpp"
#include "ci/repo_text.hpp"
#include "cli/output_guard.hpp"
#include "judge/judge_error.hpp"

namespace grader::cli {
namespace {

ExitCode ci_exit_code(const ci::RepoResults& results) {
  using Outcome = ci::CheckedSolution::Outcome;
  ExitCode code = kSuccess;
  for (const auto& solution : results.solutions) {
    if (solution.outcome == Outcome::JudgeError || judge::has_judge_error(solution.result)) {
      return kJudgeError;
    }
    if (solution.outcome == Outcome::Failed) code = kRejected;
  }
  for (const auto& notice : results.notices) {
    if (notice.level == ci::RepoNotice::Level::Error) code = kRejected;
  }
  return code;
}

// A summary that cannot be written must not cost the verdict.
void append_step_summary(const ci::RepoResults& results) {
  // GitHub drops a step's whole summary past 1 MiB, and the step may add more.
  constexpr std::uint64_t kMostSummary = 1'000'000;
  const char* path = std::getenv("GITHUB_STEP_SUMMARY");
  if (path == nullptr || *path == '\0') return;
  try {
    const Fd file(::open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0644));
    if (!file) throw_errno(fmt::format("open {}", path));
    const auto used = std::min(size_of(file).count, kMostSummary);
    write_all(file.get(), "\n" + ci::github_summary(results, kMostSummary - used), path);
  } catch (const JudgeError& error) {
    warn(fmt::format("there is no step summary: {}", error.what()));
  }
}

void tell_github(const ci::RepoResults& results, std::FILE* stream) {
  const char* flag = std::getenv("GITHUB_ACTIONS");
  if (flag == nullptr || std::string_view(flag) != "true") return;
  // Not through the session, which would disarm them.
  std::fputs(ci::github_annotations(results).c_str(), stream);
  std::fflush(stream);
  append_step_summary(results);
}

}  // namespace

ExitCode deliver_ci(Session& session, const ci::RepoResults& results) {
  if (!session.json) session.print(ci::repo_text(results, session.style));
  tell_github(results, session.json ? stderr : stdout);
  // After the text, so that a bad path loses nothing; before the JSON, since its error is a
  // document.
  if (session.arguments.has("--junit")) {
    OutputGuard(session, "--junit", ".xml").write(ci::junit_xml(results), Readers::Anyone);
  }
  if (session.json) session.print(ci::repo_json(results));
  return ci_exit_code(results);
}

}  // namespace grader::cli
