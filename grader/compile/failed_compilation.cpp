#include "compile/failed_compilation.hpp"

#include <csignal>
#include <cstring>

namespace grader {
namespace {

constexpr std::size_t kMessageSize = 4000;
constexpr std::size_t kMessageLines = 40;

bool made_too_large_a_file(const Evidence& run) {
  return run.signal == SIGXFSZ || contains(run.errors, ::strsignal(SIGXFSZ));
}

}  // namespace

std::string message_of(const Run& run, const fs::path& scratch) {
  return replace_all(run.evidence.errors, scratch.native() + "/", "") +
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
bool ended_before_linking(const Evidence& run) {
  return run.exit_code == 1 && contains(run.errors, "error: ") &&
         !contains(run.errors, "collect2") && !contains(run.errors, "linker");
}

std::string limit_passed(const Evidence& run) {
  const Limits limits = Compilation::limits();
  if (run.stop == Stop::Cpu || run.stop == Stop::Wall) return to_string(limits.cpu);
  if (run.stop == Stop::Memory) return to_string(limits.memory) + " of memory";
  if (run.stop == Stop::Scratch || made_too_large_a_file(run)) {
    return to_string(limits.scratch) + " of files";
  }
  return run.stop == Stop::None ? "" : "its limits on output, threads and system calls";
}

void require_healthy_host(const Evidence& run, const fs::path& scratch) {
  std::error_code ignored;
  const bool full = contains(run.errors, errno_text(EDQUOT)) ||
                    (contains(run.errors, errno_text(ENOSPC)) &&
                     fs::space(scratch, ignored).available < Compilation::limits().scratch.count);
  if (full) {
    throw JudgeError("the disk is full, so nothing compiles; free some space, or set TMPDIR");
  }
  if (made_too_large_a_file(run)) require_file_size(Compilation::limits().scratch);
  static const Pattern killed("^[^ :]+: (fatal error: Killed signal|error: .*signal 9 )");
  if (run.stop == Stop::Starved ||
      (run.stop == Stop::None && (run.signal == SIGKILL || killed.find(run.errors)))) {
    throw JudgeError("the machine is too busy, or short of memory, to compile; try fewer --jobs");
  }
}

}  // namespace grader
