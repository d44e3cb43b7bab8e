#include "sandbox/launcher.hpp"

#include <sys/socket.h>

#include <array>
#include <atomic>
#include <csignal>

#include "base/host.hpp"
#include "base/interrupt.hpp"
#include "sandbox/syscall_filter.hpp"

namespace grader {

using protocol::Type;

fs::path Launcher::executable() {
  static const fs::path path = executable_folder() / "grader-launcher";
  if (!is_file(path)) {
    throw JudgeError(path.string() +
                     " is missing; it is built with grader and must stay beside it");
  }
  return path;
}

Launcher::Launcher(const protocol::Setup& setup) : channel_(Fd()) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno("make a socket pair");
  }
  channel_ = protocol::Channel(Fd(ends[0]));
  {
    const Fd theirs(ends[1]);
    process_.emplace(executable(), Strings(), theirs.get(), false);
  }
  channel_.send(Type::Setup, setup);
  const auto reply = receive();
  if (reply.type != Type::Ready) throw StartError(reply.as<protocol::Failed>());
  walls_ = reply.as<protocol::Ready>().walls;
}

Launcher::~Launcher() {
  dismiss();
  process_->wait();
}

std::uint32_t Launcher::start(protocol::Start request, std::span<const int> descriptors) {
  // Unique in the process, so that an id from a launcher that died names no child of the next.
  static std::atomic<std::uint32_t> last_id{0};
  const auto id = request.id = ++last_id;
  if (!channel_.send(Type::Start, std::move(request), descriptors)) throw LauncherLost();
  return id;
}

void Launcher::kill(std::uint32_t id) { channel_.send(Type::Kill, protocol::Kill{id}); }

std::optional<protocol::Exited> Launcher::next_exit(std::optional<Duration> timeout) {
  while (wait_readable(channel_.descriptor(), timeout)) {
    const auto message = receive();
    if (message.type == Type::Failed) throw StartError(message.as<protocol::Failed>());
    if (message.type == Type::Started) {
      const auto started = message.as<protocol::Started>();
      if (started.group > 1) groups_[started.id] = started.group;
      continue;
    }
    auto exited = message.as<protocol::Exited>();
    groups_.erase(exited.id);
    if (exited.refused_call >= 0) exited.evidence.refused_call = syscall_name(exited.refused_call);
    return exited;
  }
  return std::nullopt;
}

protocol::Message Launcher::receive() {
  auto message = channel_.receive();
  if (message) return std::move(*message);
  // Its children died with it, but not theirs.
  for (const auto& [id, group] : std::exchange(groups_, {})) ::kill(-group, SIGKILL);
  throw_if_interrupted();
  throw LauncherLost();
}

}  // namespace grader
