#include <netinet/in.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "tests/e2e/containment/walled.hpp"

namespace grader::e2e {
namespace {

WALLED_SUITE(Calls, every_setting());

// Binds the socket to a free port on the loopback interface.
std::string listen_on_loopback(const Fd& socket) {
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  EXPECT_EQ(::bind(socket.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ::listen(socket.get(), 4);
  ::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return std::to_string(ntohs(address.sin_port));
}

std::string listen_at(const Fd& socket, const std::string& path) {
  sockaddr_un address{AF_UNIX, {}};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  EXPECT_EQ(::bind(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
  ::listen(socket.get(), 4);
  return path;
}

TEST_P(Calls, NoSocketCanReachOutside) {
  const Fd tcp(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const Fd udp(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  const Fd local(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const Attempts attempts{{"tcp", listen_on_loopback(tcp)},
                          {"udp", listen_on_loopback(udp)},
                          {"local-socket", listen_at(local, path() / "socket")},
                          {"datagram-pair"}};
  EXPECT_THAT(walled(attempts), ElementsAre(IsDeniedAs("socket"), IsDeniedAs("socket"),
                                            FailsWith(EPERM), FailsWith(ENOSYS)));
  EXPECT_THAT(unwalled(attempts), Each(Works()));
}

TEST_P(Calls, OtherProcessesCannotBeSignalledTracedOrLimited) {
  const auto other = std::to_string(bystander());
  const Attempts attempts{{"signal-self"},   {"signal", "{grader}"},   {"signal-parent"},
                          {"signal", other}, {"signal-thread", other}, {"signal-queued", other},
                          {"trace", other},  {"read-memory", other},   {"limit", other},
                          {"renice", other}, {"signal-by-file", other}};
  EXPECT_THAT(walled(attempts),
              ElementsAre(Works(), IsDeniedAs("kill"), IsDeniedAs("kill"), IsDeniedAs("kill"),
                          IsDeniedAs("tgkill"), IsDeniedAs("rt_sigqueueinfo"), IsDeniedAs("ptrace"),
                          IsDeniedAs("process_vm_readv"), IsDeniedAs("prlimit64"),
                          IsDeniedAs("setpriority"), IsDeniedAs("fcntl")));
  EXPECT_THAT(unwalled(attempts), Each(Works()));
}

TEST_P(Calls, OnlyItsOwnPartOfProcCanBeRead) {
  const auto other = "/proc/" + std::to_string(bystander());
  const Attempts attempts{{"read", "/proc/{grader}/environ"},
                          {"read", "/proc/{grader}/cmdline"},
                          {"read", "/proc/{grader}/cwd/tests/1.ans"},
                          {"list", "/proc/{grader}/fd"},
                          {"read", other + "/status"},
                          {"read", other + "/mem"},
                          {"read-parent", "environ"},
                          {"read-parent", "maps"}};
  EXPECT_THAT(walled(attempts), Each(IsDenied()));
  EXPECT_THAT(unwalled(attempts), Each(Works()));
  EXPECT_THAT(walled({{"read", "/proc/self/maps"}}), Each(Works()));
}

TEST_P(Calls, NoProcessAndNoUncountedMemoryCanBeMade) {
  const Attempts attempts{{"fork"},        {"vfork"},    {"unshare"},
                          {"memory-file"}, {"system-v"}, {"insist", "2000"}};
  EXPECT_THAT(walled(attempts),
              ElementsAre(IsDeniedAs("clone"), EndsAs("RE", "a new process"), IsDeniedAs("unshare"),
                          IsDeniedAs("memfd_create"), IsDeniedAs("shmget"),
                          EndsAs("RE", "kept making the forbidden system call memfd_create")));
  auto controls = attempts;
  if (!has_namespaces(drops_root())) controls.erase(controls.begin() + 2);
  EXPECT_THAT(unwalled(controls), Each(Works()));
  EXPECT_THAT(walled({{"clone3"}, {"leave-group"}}),
              ElementsAre(FailsWith(ENOSYS), IsDeniedAs("setpgid")));
}

TEST_P(Calls, ThreadsStartButNotWithoutEnd) {
  EXPECT_THAT(walled({{"threads", "100"}, {"threads", "1100"}}),
              ElementsAre(Works(), EndsAs("RE", "too many threads")));
}

TEST_P(Calls, AProgramMayAskForAnUnlimitedStack) {
  rlimit stack{};
  ::getrlimit(RLIMIT_STACK, &stack);
  if (stack.rlim_max != RLIM_INFINITY) GTEST_SKIP() << "this host limits the stack";
  EXPECT_THAT(walled({{"unlimit-stack"}}), Each(Works()));
}

}  // namespace
}  // namespace grader::e2e
