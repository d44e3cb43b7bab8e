#include <algorithm>

#include "cli/session.hpp"
#include "diagnose/doctor.hpp"
#include "report/json.hpp"
#include "report/terminal.hpp"

namespace grader::cli {
namespace {

ExitCode run_doctor(Session& session) {
  const auto checkups = examine_host(session.languages(), session.options(), session.job_options());
  const bool works = std::none_of(checkups.begin(), checkups.end(), [](const Checkup& each) {
    return each.status == Checkup::Status::Failure;
  });
  session.print(session.json ? doctor_json(checkups, works) : doctor_text(checkups, session.style));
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
