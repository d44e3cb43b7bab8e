#include "tests/bench/desk.hpp"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

namespace grader::bench {
namespace {

void require_status(const Strings& command, const e2e::Outcome& outcome, int most) {
  if (outcome.status <= most) return;
  throw std::runtime_error(fmt::format("{} exited with {}\n{}", quote(join(command, " "), 200),
                                       outcome.status, cut(outcome.err + outcome.out, 2000)));
}

// Returns when the process has ended.
double sample_peak_mib(pid_t pid) {
  for (double kib = 0;; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
    std::ifstream status(fmt::format("/proc/{}/status", pid));
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    if (word != "VmHWM:" || !(status >> kib)) return kib / 1024;
  }
}

Timed time_command(const Strings& command, const e2e::Launch& launch, bool watching) {
  Timed timed;
  const auto start = Clock::now();
  e2e::Running running(command, launch);
  if (watching) timed.own_peak_mib = sample_peak_mib(running.pid());
  timed.outcome = running.wait();
  timed.seconds = in_seconds(since(start));
  require_status(command, timed.outcome, 1);
  return timed;
}

}  // namespace

Timed Desk::run(const Strings& command, const std::string& input) const {
  return time_command(command, {.input = input, .folder = path()}, false);
}

Timed Desk::prepare(const Strings& command, const std::string& input) const {
  Timed timed = run(command, input);
  require_status(command, timed.outcome, 0);
  return timed;
}

Timed Desk::grader(const Strings& arguments, const std::string& cache) const {
  return run(command_for(arguments, cache));
}

Timed Desk::watch(const Strings& arguments) const {
  return time_command(command_for(arguments, "cache"), {.folder = path()}, true);
}

Strings Desk::command_for(Strings arguments, const std::string& cache) const {
  arguments.insert(arguments.begin(), grader_);
  arguments.insert(arguments.end(), {"--json", "--cache-dir", cache});
  return arguments;
}

fs::path program_file(std::string_view name) {
  return e2e::source_folder() / "grader/tests/bench/programs" / name;
}

fs::path solution_file(std::string_view problem, std::string_view name) {
  return e2e::source_folder() / "reference" / problem / name;
}

Trial submissions_of(const Timed& timed) {
  Trial trial{timed.seconds, {}};
  const auto document = timed.outcome.json();
  for (const auto& submission : document.at("submissions")) {
    const fs::path file = submission.at("file").get<std::string>();
    trial.verdicts.push_back(file.filename().string() + " " +
                             submission.at("verdict").get<std::string>());
  }
  return trial;
}

Trial lines_of(const Timed& timed) {
  const auto lines = split_lines(timed.outcome.out);
  return {timed.seconds, Strings(lines.begin(), lines.end())};
}

}  // namespace grader::bench
