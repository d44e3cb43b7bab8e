#include "engine/sandbox/sandbox.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "base/host.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"
#include "engine/sandbox/executable.hpp"
#include "engine/sandbox/interactive_run.hpp"

namespace grader::engine {
namespace {

using namespace std::chrono_literals;

constexpr int kAttempts = 4;
constexpr Bytes kSmallFiles = kibibytes(64);
constexpr Bytes kMostShownLive = mebibytes(1);
constexpr Duration kCancelPoll = 20ms;

protocol::Start request_for(const Command& command, const fs::path& scratch, int processor) {
  Strings environment = command.environment;
  for (const auto& setting : Strings{"PATH=/usr/bin:/bin", "HOME=" + scratch.string(),
                                     "TMPDIR=" + scratch.string(), "LANG=C.UTF-8"}) {
    const auto name = setting.substr(0, setting.find('=') + 1);
    const bool given = std::any_of(environment.begin(), environment.end(),
                                   [&](const std::string& each) { return each.starts_with(name); });
    if (!given) environment.push_back(setting);
  }
  return {.executable = command.executable,
          .arguments = command.arguments,
          .policy = {.readable = command.readable,
                     .scratch = scratch,
                     .environment = std::move(environment),
                     .forking = command.forking,
                     .permits = command.permits},
          .limits = command.limits,
          .stack = command.stack.value_or(stack_for(command.limits)),
          .processor = processor};
}

void note_unloadable(RunStats& stats, const Command& command) {
  if (stats.signal == SIGSEGV && stats.refused_memory.count == 0) {
    stats.refused_memory = unloadable_size(command.executable);
  }
}

void copy_files(const Command& command, const fs::path& folder) {
  for (const auto& [name, origin] : command.files) {
    std::error_code in_the_way;
    fs::create_directories((folder / name).parent_path(), in_the_way);
    const auto bytes = read_own_file(origin);
    if (bytes && !in_the_way && !is_taken(folder / name)) write_file(folder / name, bytes->view());
  }
}

}  // namespace

Strings system_paths() {
  return {"/bin",         "/etc/alternatives", "/etc/ld.so.cache", "/lib",
          "/lib64",       "/usr/bin",          "/usr/lib",         "/usr/lib64",
          "/usr/libexec", "/usr/local/lib",    "/usr/local/lib64"};
}

Bytes stack_for(const Limits& limits) {
  // The stack exceeds the memory limit, so deep recursion gives MLE and not a crash. But each
  // thread reserves a stack of this size, and the kernel refuses more than the machine's memory.
  static const Bytes half_the_machine{total_memory().count / 2};
  static const Bytes inherited = [] {
    rlimit limit{};
    ::getrlimit(RLIMIT_STACK, &limit);
    return Bytes{limit.rlim_max};
  }();
  return std::min({limits.memory + gibibytes(1), half_the_machine, inherited});
}

Sandbox::Sandbox(protocol::Setup setup, fs::path folder)
    : setup_(std::move(setup)), folder_(std::move(folder)) {
  scratch_ = new_scratch();
}

Sandbox::Pin::Pin(Sandbox& sandbox, int processor) : sandbox_(sandbox) {
  sandbox.launcher();  // start it first, or it would inherit the pinning to one processor
  ::sched_getaffinity(0, sizeof before_, &before_);
  cpu_set_t one{};
  CPU_SET(processor, &one);
  if (::sched_setaffinity(0, sizeof one, &one) == 0) sandbox.processor_ = processor;
}

Sandbox::Pin::~Pin() {
  ::sched_setaffinity(0, sizeof before_, &before_);
  sandbox_.processor_ = -1;
}

fs::path Sandbox::new_scratch() {
  auto scratch = folder_ / ("scratch-" + std::to_string(scratches_made_++));
  make_folders(scratch);
  return scratch;
}

Launcher& Sandbox::launcher() {
  if (!launcher_) launcher_ = std::make_unique<Launcher>(setup_);
  return *launcher_;
}

void Sandbox::dismiss() {
  if (launcher_) launcher_->dismiss();
}

std::optional<Queue::Turn> Sandbox::wait_for_turn(const Limits& limits) const {
  if (user.queue == nullptr) return std::nullopt;
  const Queue::Request request{std::min(limits.memory, user.usual_memory), user.priority,
                               user.is_alone, user.share};
  return std::optional<Queue::Turn>(std::in_place, *user.queue, request, user.stop);
}

Run Sandbox::run(const Command& command, std::string_view input, const RunHooks& hooks) {
  const auto turn = wait_for_turn(command.limits);
  if (hooks.cancelled && hooks.cancelled()) return {.stats = {.stop = Stop::Cancelled}};
  RunHooks own = hooks;
  if (user.stop.stop_possible()) {
    own.cancelled = [&] {
      return user.stop.stop_requested() || (hooks.cancelled && hooks.cancelled());
    };
  }
  auto run = run_in_turn(command, input, own);
  if (user.stop.stop_requested()) throw JobCancelled();
  run.was_concurrent = turn && turn->was_concurrent();
  return run;
}

Run Sandbox::run_in_turn(const Command& command, std::string_view input, const RunHooks& hooks) {
  std::optional<Command> adjusted;
  if (hooks.adjust) hooks.adjust(adjusted.emplace(command));
  for (int tries = 1;; ++tries) {
    try {
      return attempt(adjusted ? *adjusted : command, input, hooks);
    } catch (const LauncherLost&) {
      launcher_.reset();
      scratch_ = new_scratch();  // its child may not be quite dead yet
      partner_scratch_.clear();
      if (tries == kAttempts) throw;
      log::debug("a launcher died; starting another");
    } catch (const StartError& error) {
      const auto refused = error.code == ENOMEM ? unloadable_size(command.executable) : Bytes{};
      if (refused.count == 0) throw;
      return {.stats = {.signal = SIGSEGV, .refused_memory = refused}};
    }
  }
}

Run Sandbox::attempt(const Command& command, std::string_view input, const RunHooks& hooks) {
  if (!std::exchange(scratch_is_empty_, false) && !empty_folder(scratch_)) scratch_ = new_scratch();
  copy_files(command, scratch_);
  if (hooks.prepare) hooks.prepare(scratch_);
  auto request = request_for(command, scratch_, processor_);
  request.policy.output_counts_errors = hooks.output_counts_errors;
  if (hooks.partner != nullptr) {
    if (partner_scratch_.empty() || !empty_folder(partner_scratch_))
      partner_scratch_ = new_scratch();
    copy_files(hooks.partner->command, partner_scratch_);
    hooks.partner->prepare(partner_scratch_);
    auto run =
        run_interactive(launcher(), std::move(request),
                        request_for(hooks.partner->command, partner_scratch_, processor_), hooks);
    note_unloadable(run.stats, command);
    return run;
  }
  // With files in memory, unlike pipes, nobody has to feed or drain them, and input can be mapped.
  Fd in = sealed_file(input);
  Fd out = next_output_ ? std::move(next_output_) : memory_file();
  std::vector descriptors{in.get(), out.get()};
  if (hooks.side_output != nullptr) {
    rewrite(*hooks.side_output, "");
    descriptors.push_back(hooks.side_output->get());
  }
  const Fd errors = hooks.keeps_errors ? memory_file() : Fd();
  if (errors) descriptors.push_back(errors.get());
  request.copies_errors = hooks.keeps_errors;
  // A copy, since the program may yet shorten its output.
  const auto so_far = [](const Fd& file) {
    std::string bytes(file ? std::min(size_of(file), kMostShownLive).count : 0, '\0');
    bytes.resize(std::max<ssize_t>(::pread(file.get(), bytes.data(), bytes.size(), 0), 0));
    return bytes;
  };
  const auto id = launcher().start(std::move(request), descriptors);
  spent_ = {};
  next_output_ = memory_file();
  std::optional<protocol::Exited> exited;
  while (!exited || exited->id != id) {  // others are of servers
    try {
      exited = launcher_->next_exit(hooks.cancelled || hooks.on_output ? std::optional(kCancelPoll)
                                                                       : std::nullopt);
      if (!exited && hooks.on_output) hooks.on_output(so_far(out), so_far(errors));
      if (!exited && hooks.cancelled && hooks.cancelled()) launcher_->kill(id);
    } catch (const StartError& error) {
      if (error.id == id) throw;
      log::debug("a server did not start: {}", error.what());
    }
  }
  note_unloadable(exited->stats, command);
  scratch_is_empty_ = exited->scratch_is_empty;
  Run run{std::move(exited->stats), Contents(out, command.limits.output)};
  if (errors) run.errors = Contents(errors);
  if (input.size() + run.stats.output_size.count < kSmallFiles.count)
    spent_ = {std::move(in), std::move(out)};
  return run;
}

Sandbox::ServerProcess Sandbox::start_server(const Command& command,
                                             std::span<const int> descriptors) {
  auto request = request_for(command, new_scratch(), processor_);
  copy_files(command, request.policy.scratch);
  request.policy.shielded = true;
  request.policy.long_lived = true;
  try {
    return {launcher().start(request, descriptors), request.policy.scratch};
  } catch (const LauncherLost&) {
    launcher_.reset();
    return {launcher().start(request, descriptors), request.policy.scratch};
  }
}

void Sandbox::stop_server(std::uint32_t id) {
  if (launcher_) launcher_->kill(id);
}

}  // namespace grader::engine
