#include "engine/sandbox/host_fault.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "base/error.hpp"
#include "base/host.hpp"
#include "base/text.hpp"

namespace grader::engine {
namespace {

const std::size_t kills_at_start = out_of_memory_kills();

Bytes hard_limit(__rlimit_resource resource) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  return {limit.rlim_max};
}

bool says(const RunStats& run, std::initializer_list<std::string_view> complaints) {
  return std::any_of(complaints.begin(), complaints.end(),
                     [&](std::string_view words) { return contains(run.errors, words); });
}

bool says_no_task(const RunStats& run) {
  return says(run, {errno_text(EAGAIN), "EAGAIN", "native thread", "can't start new thread",
                    "Cannot create worker"});
}
bool says_no_memory(const RunStats& run) {
  return says(run, {errno_text(ENOMEM), "bad_alloc", "MemoryError", "out of memory",
                    "memory exhausted", "Could not reserve", "Could not allocate",
                    "insufficient memory", "failed to map segment"});
}
bool says_no_space(const RunStats& run) {
  return says(run, {errno_text(ENOSPC), errno_text(EDQUOT)});
}
bool was_killed(const RunStats& run) {
  return run.stop == Stop::None &&
         (run.signal == SIGKILL || says(run, {"Killed signal", "signal 9 "}));
}

// A quota shows only when we really try to take the space.
bool can_take(const fs::path& folder, Bytes size) {
  const auto path = folder / ".space";
  const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  const int error = file ? ::posix_fallocate(file.get(), 0, static_cast<off_t>(size.count)) : errno;
  if (file) ::unlink(path.c_str());
  return error != ENOSPC && error != EDQUOT;
}

bool lacks_space(const RunStats& run, const fs::path& scratch) {
  if (run.stop == Stop::Scratch) return false;
  // The program may have deleted what filled the disk, as a compiler does.
  if (says_no_space(run))
    return !can_take(scratch, std::min(Limits().scratch, hard_limit(RLIMIT_FSIZE)));
  struct statvfs disk {};
  return ::statvfs(scratch.c_str(), &disk) == 0 &&
         ((disk.f_blocks > 0 && disk.f_bavail == 0) || (disk.f_files > 0 && disk.f_favail == 0));
}

bool lacks_tasks(const RunStats& run) {
  constexpr std::size_t kPromised = 1024;
  if (says_no_task(run)) return spare_tasks(kPromised) < kPromised;
  static const bool is_cramped = spare_tasks(kTasksOfAWorker) < kTasksOfAWorker / 2;
  return is_cramped;
}

// Runtimes and threads reserve far more addresses than they use.
bool lacks_addresses(const RunStats& run, const Limits& limits, Bytes allowed) {
  if (allowed.count == RLIM_INFINITY || run.stop != Stop::None) return false;
  const bool is_tight = allowed.count < 2 * limits.memory.count;
  return says_no_task(run) || (run.signal == SIGSEGV && is_tight) ||
         (says_no_memory(run) && allowed < limits.memory + gibibytes(4));
}

std::string limit_too_low(const std::string& allowed, std::string_view flag) {
  return fmt::format("this host allows {}; raise that limit (ulimit {}), and run the same command",
                     allowed, flag);
}

}  // namespace

std::string host_fault(const RunStats& run, const Limits& limits, const fs::path& scratch) {
  if (run.stop == Stop::Cancelled) return {};
  if (lacks_space(run, scratch)) {
    return "the temporary folder's disk is full; free some space, or set TMPDIR to another folder";
  }
  if (lacks_tasks(run)) return limit_too_low("too few processes and threads", "-u");
  // An overflow of the stack cannot be told from another bad address.
  if (const auto allowed = hard_limit(RLIMIT_STACK);
      run.signal == SIGSEGV && allowed < limits.memory) {
    return "the program crashed, perhaps only because " +
           limit_too_low("a stack of just " + to_string(allowed), "-Hs");
  }
  for (const auto& [resource, flag] : {std::pair{RLIMIT_AS, "-v"}, {RLIMIT_DATA, "-d"}}) {
    if (const auto allowed = hard_limit(resource); lacks_addresses(run, limits, allowed))
      return limit_too_low("a process only " + to_string(allowed) + " of memory", flag);
  }
  if (const auto allowed = hard_limit(RLIMIT_FSIZE);
      allowed < std::max(limits.scratch, limits.output) &&
      (run.signal == SIGXFSZ || says(run, {::strsignal(SIGXFSZ), errno_text(EFBIG)}))) {
    return limit_too_low("files of only " + to_string(allowed), "-f");
  }
  constexpr std::uint64_t kPromisedFiles = 256;
  if (says(run, {errno_text(EMFILE)}) && hard_limit(RLIMIT_NOFILE).count < kPromisedFiles)
    return limit_too_low("too few open files", "-n");
  if (!was_killed(run)) return {};
  if (const auto seconds = hard_limit(RLIMIT_CPU).count;
      static_cast<double>(seconds) <= in_seconds(limits.cpu)) {
    return limit_too_low(fmt::format("a process only {} s of CPU time", seconds), "-t");
  }
  if (out_of_memory_kills() == kills_at_start) return {};
  return "the machine ran out of memory; close other programs, or try fewer --jobs";
}

void require_no_host_fault(const RunStats& run, const Limits& limits, const fs::path& scratch) {
  if (const auto fault = host_fault(run, limits, scratch); !fault.empty()) throw HostError(fault);
}

bool reports_resource_shortage(const RunStats& run) {
  return says_no_task(run) || says_no_memory(run) || says_no_space(run) || was_killed(run);
}

}  // namespace grader::engine
