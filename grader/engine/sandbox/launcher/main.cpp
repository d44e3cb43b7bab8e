// The launcher starts programs for one worker, watches them and returns the measurements. It is a
// separate, tiny executable because a child's peak memory starts from its parent's. It stays alive
// between runs because setting up the isolation costs more than a run. Its socket arrives as stdin,
// and the messages are in protocol.hpp.
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <exception>

#include "engine/sandbox/launcher/server.hpp"

namespace grader::engine::launcher {
namespace {

// Runs as a confined child to prove that the isolation works. The status names the first failure.
int trial(const char* forbidden_file) {
  if (::open("file", O_WRONLY | O_CREAT, 0600) < 0) return 1;
  if (::open("/dev/stdin", O_RDONLY) < 0) return 2;
  if (::kill(::getpid(), 0) != 0) return 3;
  if (::open(forbidden_file, O_RDONLY) >= 0) return 4;
  if (::socket(AF_UNIX, SOCK_STREAM, 0) >= 0) return 5;
  struct stat status {};
  if (::stat("file", &status) != 0) return 6;
  return ::stat(forbidden_file, &status) == 0 ? 7 : 0;
}

// Closes all that we inherited but the socket, and fills the numbers that children's descriptors
// take, so that nothing opened later collides with them.
Fd keep_only_the_socket() {
  for (const auto& name : names_in(open_folder(AT_FDCWD, "/proc/self/fd"))) {
    const auto number = static_cast<int>(std::strtol(name.c_str(), nullptr, 10));
    if (number != STDIN_FILENO) ::close(number);
  }
  constexpr int kReserved = protocol::kMaxDescriptors + 1;
  Fd socket(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, kReserved));
  ::close(STDIN_FILENO);
  for (int number = 0; number < kReserved; ++number) ::open("/", O_PATH | O_CLOEXEC);
  return socket;
}

// What children inherit must not depend on how the grader was started.
void reset_process() {
  ::setsid();  // Ctrl-C is for the grader to handle
  ::umask(022);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  // A crash reporter behind a pipe ignores a limit of 0, but not of 1.
  for (const auto& [resource, value] : {std::pair{RLIMIT_CORE, 1}, {RLIMIT_SIGPENDING, 4096}}) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max = std::min<rlim_t>(value, limit.rlim_max);
    ::setrlimit(resource, &limit);
  }

  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Fd child_signals() {
  sigset_t exits;
  ::sigemptyset(&exits);
  ::sigaddset(&exits, SIGCHLD);
  ::sigprocmask(SIG_SETMASK, &exits, nullptr);
  return Fd(static_cast<int>(
      check(::signalfd(-1, &exits, SFD_CLOEXEC | SFD_NONBLOCK), "watch for exits")));
}

int run() {
  // abort() sends a signal, and the filter would wait for ever for this process to allow that.
  std::set_terminate([] { ::_exit(1); });
  reset_process();
  protocol::Channel channel(keep_only_the_socket());
  const auto setup = channel.receive();
  if (!setup) return 2;
  try {
    const Fd signals = child_signals();
    Confinement confinement(setup->as<protocol::Setup>(), channel);
    channel.send(protocol::Type::Ready, protocol::Ready{confinement.setup().layers});
    serve(channel, confinement, signals);
    ::_exit(0);  // the kernel takes all the mounts down at once, which is much quicker
  } catch (const Failure& failure) {
    channel.send(protocol::Type::Failed, protocol::Failed{0, failure.code, failure.step});
    return 1;
  }
}

}  // namespace
}  // namespace grader::engine::launcher

int main(int argc, char** argv) {
  if (argc == 3 && std::string_view(argv[1]) == "--trial")
    return grader::engine::launcher::trial(argv[2]);
  return grader::engine::launcher::run();
}
