#include <algorithm>

#include "cli/command_json.hpp"
#include "cli/session.hpp"
#include "engine/doctor.hpp"
#include "judge/output/judge_text.hpp"

namespace grader::cli {
namespace {

ExitCode run_doctor(Session& session) {
  const auto checks =
      engine::check_host(session.languages(), session.options(), session.job_options());
  const bool works = std::none_of(checks.begin(), checks.end(), [](const engine::HostCheck& each) {
    return each.status == engine::HostCheck::Status::Failure;
  });
  session.print(session.json ? doctor_json(checks, works)
                             : judge::doctor_text(checks, session.style));
  return works ? kSuccess : kJudgeError;
}

}  // namespace

Command doctor_command() {
  return {"doctor",
          "Try the sandbox, each language, the cache and the clock on this host",
          "grader doctor",
          {},
          run_doctor};
}

}  // namespace grader::cli
