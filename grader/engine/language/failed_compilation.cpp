#include "engine/language/failed_compilation.hpp"

#include <csignal>
#include <cstring>
#include "engine/language/diagnostics.hpp"
#include "engine/sandbox/host_fault.hpp"

namespace grader::engine {
namespace {

constexpr std::size_t kMessageSize = 4000;
constexpr std::size_t kMessageLines = 40;

bool made_too_large_a_file(const RunStats& run) {
  return run.signal == SIGXFSZ || contains(run.errors, ::strsignal(SIGXFSZ));
}

}  // namespace

std::string message_of(const Run& run, const fs::path& scratch) {
  return replace_all(run.stats.errors, scratch.native() + "/", "") +
         std::string(cut(run.output.view(), 4 * kMessageSize));
}

std::string cut_short(std::string_view message) {
  constexpr std::size_t kLineSize = 400;
  std::string result;
  std::size_t lines = 0;
  for (const auto line : split_lines(trim(message))) {
    if (++lines > kMessageLines || result.size() > kMessageSize) return result + "[cut short]";
    result += printable(cut(line, kLineSize), true) + (line.size() > kLineSize ? "…\n" : "\n");
  }
  return std::string(trim(result));
}

// GCC and Clang each say so when it was the linker that failed.
bool ended_before_linking(const RunStats& run) {
  return run.exit_code == 1 && contains(run.errors, "error: ") &&
         !contains(run.errors, "collect2") && !contains(run.errors, "linker");
}

bool has_error_in(const Source& source, std::string_view message) {
  const auto error = first_error_in(message);
  return error && !lacks_library(error->headline) &&
         std::any_of(source.files.begin(), source.files.end(),
                     [&](const SourceFile& file) { return file.name == error->file; });
}

bool warnings_hide_errors(const Compilation& compilation, const RunStats& run) {
  const auto gap = run.errors.find(" bytes left out]\n");
  const auto& words = compilation.command.arguments;
  const auto bears_on_errors = [](const std::string& word) {
    return word == "-w" || word.starts_with("-Werror") || word == "-pedantic-errors";
  };
  return gap != std::string::npos && compilation.source.language->layout == Layout::C &&
         !first_error_in(run.errors.substr(0, gap)) &&
         std::none_of(words.begin(), words.end(), bears_on_errors);
}

bool has_same_first_error(Compilation compilation, std::string_view message, Sandbox& sandbox) {
  const auto before = first_error_in(message);
  if (!before) return false;
  compilation.change({.add = {"-fsyntax-only", "-w"}});
  const auto run = compilation.run(sandbox);
  const auto now = first_error_in(message_of(run, sandbox.scratch()));
  return now && now->headline == before->headline;
}

bool rejects_standard(std::string_view message) {
  static const Pattern unknown("^[^ :]*:? ?error: (unrecognized|invalid value) .*-std=");
  return unknown.find(message).has_value();
}

std::string limit_passed(const RunStats& run, const Limits& limits) {
  if (run.stop == Stop::Cpu || run.stop == Stop::Wall) return to_string(limits.cpu);
  if (run.stop == Stop::Memory) return to_string(limits.memory) + " of memory";
  if (run.stop == Stop::Scratch || made_too_large_a_file(run)) {
    return to_string(limits.scratch) + " of files";
  }
  return run.stop == Stop::None ? "" : "its limits on output, threads and system calls";
}

void require_healthy_host(const RunStats& run, const Limits& limits, const fs::path& scratch) {
  require_no_host_fault(run, limits, scratch);
  if (run.stop == Stop::Starved) {
    throw HostError("the machine is too busy to compile; try again later, or with fewer --jobs");
  }
}

}  // namespace grader::engine
