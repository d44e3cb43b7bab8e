#include "engine/sandbox/launcher.hpp"

#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <atomic>
#include <csignal>

#include "base/folder_names.hpp"
#include "base/host.hpp"
#include "base/interrupt.hpp"
#include "engine/sandbox/syscall_filter.hpp"

namespace grader::engine {
namespace {

using protocol::Type;

// Waits for the process's end, but leaves it a zombie, whose id nothing else can take.
bool ends_cleanly(pid_t process) {
  siginfo_t end{};
  while (::waitid(P_PID, process, &end, WEXITED | WNOWAIT) != 0) {
    if (errno != EINTR) return true;
  }
  return end.si_code == CLD_EXITED && end.si_status == 0;
}

// A launcher leads a session, and no process that it confines can leave that session.
void kill_session(pid_t leader) {
  for (const auto& name : names_in(open_folder(AT_FDCWD, "/proc"))) {
    const auto process = static_cast<pid_t>(std::strtol(name.c_str(), nullptr, 10));
    if (process <= 0 || ::getsid(process) != leader) continue;
    if (const pid_t group = ::getpgid(process); group > 1) ::kill(-group, SIGKILL);
  }
}

}  // namespace

fs::path Launcher::executable() {
  static const fs::path path = executable_folder() / "grader-launcher";
  if (!is_file(path)) {
    throw JudgeError(path.string() +
                     " is missing; it is built with grader and must stay beside it");
  }
  return path;
}

Launcher::Launcher(const protocol::Setup& setup) : channel_(Fd()) {
  auto [ours, theirs] = make_socket_pair(SOCK_SEQPACKET);
  channel_ = protocol::Channel(std::move(ours));
  process_.emplace(executable(), Strings(), theirs.get(), false);
  theirs.reset();
  channel_.send(Type::Setup, setup);
  const auto reply = receive();
  if (reply.type != Type::Ready) throw StartError(reply.as<protocol::Failed>());
  layers_ = reply.as<protocol::Ready>().layers;
}

Launcher::~Launcher() {
  dismiss();
  // The kernel kills a dead launcher's children. It misses their own children, and a child in which
  // a thread called exec.
  if (!ends_cleanly(process_id())) kill_session(process_id());
  process_->wait();
}

std::uint32_t Launcher::start(protocol::Start request, std::span<const int> descriptors) {
  // Ids are unique in this process, so an id from a dead launcher never names a later one's child.
  static std::atomic<std::uint32_t> last_id{0};
  const auto id = request.id = ++last_id;
  if (channel_.send(Type::Start, std::move(request), descriptors)) return id;
  if (errno == E2BIG) throw StartError({id, E2BIG, "start a program"});
  throw LauncherLost();
}

void Launcher::kill(std::uint32_t id) { channel_.send(Type::Kill, protocol::Kill{id}); }

void Launcher::kill_once_waiting(std::uint32_t id) {
  channel_.send(Type::Kill, protocol::Kill{id, true});
}

std::optional<protocol::Exited> Launcher::next_exit(std::optional<Duration> timeout) {
  if (!wait_readable(channel_.descriptor(), timeout)) return std::nullopt;
  const auto message = receive();
  if (message.type == Type::Failed) throw StartError(message.as<protocol::Failed>());
  auto exited = message.as<protocol::Exited>();
  if (exited.refused_call >= 0) exited.stats.refused_call = syscall_name(exited.refused_call);
  return exited;
}

protocol::Message Launcher::receive() {
  auto message = channel_.receive();
  if (message) return std::move(*message);
  throw_if_interrupted();
  throw LauncherLost();
}

}  // namespace grader::engine
