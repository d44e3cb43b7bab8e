#include "engine/sandbox/launcher/child.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

namespace grader::engine::launcher {
namespace {

using namespace std::chrono_literals;

constexpr Duration kLookInterval = 10ms;
constexpr Duration kTreeLookInterval = 40ms;  // finding a tree's members takes longer
constexpr std::size_t kMaxThreads = 1024;
constexpr std::size_t kMaxDeniedCalls = 1000;
// A run that lasts this many wall limits without reaching its limits is being starved by the host.
constexpr int kStarvedFactor = 20;

// A run may go this far past its limit before we stop it, so that we can tell that it was close.
Duration grace(const Limits& limits) { return std::min<Duration>(limits.cpu / 10, 50ms); }

Duration from_timeval(timeval time) {
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

}  // namespace

Child::Child(protocol::Start request, std::vector<Fd> descriptors, Confinement& confinement)
    : request_(std::move(request)),
      descriptors_(std::move(descriptors)),
      privileged_(confinement.privileged()),
      view_(confinement.view_for(request_.policy)) {
  const int error_pipe = errors_.open();
  if (request_.copies_errors) {
    errors_.copy_to(std::move(descriptors_.back()), request_.limits.output.count);
    descriptors_.pop_back();
  }
  std::vector<int> numbers;
  for (const auto& descriptor : descriptors_) {
    numbers.push_back(descriptor.get());
    if (numbers.size() == STDERR_FILENO) numbers.push_back(error_pipe);
  }
  spawned_ = spawn(request_, numbers, confinement, *view_);
  // A program must see the end of its input when its interactor closes stdout.
  if (request_.policy.converses && request_.policy.shielded) descriptors_.at(STDOUT_FILENO).reset();
  report_.id = request_.id;
  last_look_ = spawned_.start;
  next_look_ = last_look_ + kLookInterval;
}

// An interactor may wait for the program as long as the program lives. The program may wait while
// the interactor is busy, and for a reply while the two take turns, but not in a deadlock.
bool Child::is_excused(const Child* other) const {
  if (other == nullptr) return false;
  if (request_.policy.shielded) {
    // While the program waits for its reply, a poll with a timeout is only a way to sleep.
    return wait_ != Wait::Sleep && (wait_ != Wait::Poll || other->wait_ != Wait::Stream);
  }
  return other->wait_.value_or(Wait::Sleep) == Wait::Sleep ||
         (wait_ == Wait::Stream && other->has_worked_);
}

void Child::look(const Child* other) {
  const Forking forking = request_.policy.forking;
  const bool tree = forking == Forking::Free;
  const auto processes =
      forking != Forking::None ? members_of(pid(), privileged_) : std::vector{pid()};
  const Usage usage = usage_of(processes);
  const auto& limits = request_.limits;
  auto& seen = report_.stats;
  // If this check is late, we ourselves were delayed, and do not know what the child did meanwhile.
  const auto interval = tree ? kTreeLookInterval : kLookInterval;
  const auto elapsed = std::min(since(last_look_), 2 * interval);
  const auto worked = std::max(cpu_of(usage) - spawned_.setup_cpu - seen.cpu, Duration(0));
  if (request_.policy.converses) {
    wait_.reset();
    for (const pid_t each : usage.runnable ? std::vector<pid_t>() : processes)
      wait_ = std::max(wait_.value_or(Wait::Sleep), wait_of(each));
    has_worked_ = worked > Duration(0);
    if (other != nullptr) others_time_ = other->report_.stats.cpu + other->report_.stats.idle;
    if (stops_once_waiting_ && !has_worked_ && wait_.value_or(Wait::Sleep) != Wait::Sleep)
      stop(Stop::Cancelled);
  }
  if (!usage.runnable && !is_excused(other)) seen.idle += std::max(elapsed - worked, Duration(0));
  seen.cpu += worked;
  seen.peak_memory = std::max(seen.peak_memory, usage.memory);
  last_look_ = Clock::now();
  next_look_ = last_look_ + interval;

  if (usage.memory > limits.memory) stop(Stop::Memory);
  if (usage.threads > kMaxThreads || (!tree && processes.size() > kMostProcessesAtOnce))
    stop(Stop::Threads);
  if (output_size() > limits.output) stop(Stop::Output);
  // Deleted files take longer to find, so they are sought less often.
  const bool thorough = ++looks_ % 4 == 0;
  if (scratch_overflows(request_.policy.scratch,
                        thorough ? usage.live_threads : std::vector<pid_t>(), limits.scratch,
                        privileged_)) {
    stop(Stop::Scratch);
  }
  if (request_.policy.long_lived) return;
  if (seen.cpu > limits.cpu + grace(limits)) stop(Stop::Cpu);
  if (seen.cpu + seen.idle > limits.wall()) {
    // A source can make a compiler wait only by having it read a pipe. Any other wait is the host's
    // fault.
    const auto reads = [](pid_t each) { return wait_of(each) == Wait::Stream; };
    stop(!tree || std::any_of(processes.begin(), processes.end(), reads) ? Stop::Wall
                                                                         : Stop::Starved);
  }
  if (since(spawned_.start) - others_time_ > limits.wall() * kStarvedFactor) stop(Stop::Starved);
}

// A process that nobody waits for leaves no record of its time, so its last reading counts.
Duration Child::cpu_of(const Usage& usage) {
  if (request_.policy.forking != Forking::Bounded) return usage.cpu;
  for (const auto& [process, cpu] : usage.own_cpu)
    last_readings_[process] = std::max(last_readings_[process], cpu);
  Duration all{0};
  for (const auto& [process, cpu] : last_readings_) all += cpu;
  return std::max(all, usage.cpu + orphans_cpu_);
}

bool Child::take_process() {
  if (request_.policy.forking == Forking::Free) return true;
  if (++processes_started_ <= kMostProcessesInAll &&
      members_of(pid(), privileged_).size() < kMostProcessesAtOnce)
    return true;
  stop(Stop::Threads);
  return false;
}

bool Child::reap_orphan(pid_t orphan) {
  rusage usage{};
  if (::wait4(orphan, nullptr, 0, &usage) <= 0) return false;
  orphans_cpu_ += from_timeval(usage.ru_utime) + from_timeval(usage.ru_stime);
  report_.stats.peak_memory = std::max(report_.stats.peak_memory, kibibytes(usage.ru_maxrss));
  return true;
}

void Child::stop(Stop reason) {
  if (report_.stats.stop == Stop::None) report_.stats.stop = reason;
  privileged_(SYS_kill, -pid(), SIGKILL);
  privileged_(SYS_kill, pid(), SIGKILL);  // unconfined, it may have left its group
}

void Child::note_denied_call(int number) {
  if (report_.refused_call < 0) report_.refused_call = number;
  if (++denied_calls_ < kMaxDeniedCalls) return;
  report_.refused_call = number;
  stop(Stop::ForbiddenCall);
}

void Child::note_refused_memory(Bytes size) {
  report_.stats.refused_memory = std::max(report_.stats.refused_memory, size);
}

bool Child::take_shared_memory(Bytes size) {
  // Generous, since fast-output code maps a large buffer this way and touches little of it.
  const Bytes most = std::max(request_.limits.memory, gibibytes(1));
  if (size > most || shared_memory_ + size > most) return false;
  shared_memory_ = shared_memory_ + size;
  return true;
}

Bytes Child::output_size() const {
  struct stat status {};
  privileged_.stat(descriptors_.at(STDOUT_FILENO).get(), "", status);
  return {static_cast<std::uint64_t>(status.st_size) +
          (request_.policy.output_counts_errors ? errors_.total() : 0)};
}

protocol::Exited Child::finish() {
  auto& seen = report_.stats;
  seen.wall = since(spawned_.start);
  privileged_(SYS_kill, -pid(), SIGKILL);  // while its zombie still holds the group's number
  int status = 0;
  rusage usage{};
  ::wait4(pid(), &status, 0, &usage);
  while (reap_orphan(-pid())) {
  }
  seen.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  seen.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  seen.cpu = std::max(seen.cpu, from_timeval(usage.ru_utime) + from_timeval(usage.ru_stime) +
                                    orphans_cpu_ - spawned_.setup_cpu);
  seen.peak_memory = std::max(seen.peak_memory, kibibytes(usage.ru_maxrss));
  seen.errors = errors_.finish();
  seen.output_size = output_size();
  // So that the verdict does not depend on when the watchdog last looked.
  if (seen.stop == Stop::None && seen.output_size > request_.limits.output)
    seen.stop = Stop::Output;
  report_.scratch_is_empty = is_empty_folder(request_.policy.scratch);
  if (seen.stop == Stop::None && !report_.scratch_is_empty &&
      scratch_overflows(request_.policy.scratch, {}, request_.limits.scratch, privileged_)) {
    seen.stop = Stop::Scratch;
  }
  return std::move(report_);
}

}  // namespace grader::engine::launcher
