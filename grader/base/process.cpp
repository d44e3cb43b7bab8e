#include "base/process.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>  // Boost 1.74 uses it without including it
#include <array>
#include <boost/version.hpp>

// Boost looks for vfork in POSIX, which has dropped it. Linux has not.
#define BOOST_POSIX_HAS_VFORK 1

// Only the first API is in every supported release; from 1.86 it has its own folder.
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/posix.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/posix.hpp>
namespace bp = boost::process;
#endif

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace grader {

struct Process::Child {
  bp::child process;
};

Process::Process(const fs::path& executable, const Strings& arguments, int channel,
                 bool with_stderr)
    : child_(std::make_unique<Child>()) {
  try {
    // After a fork, each page that any of our threads writes would fault once more.
    child_->process = bp::child(
        bp::exe = executable.string(), bp::args = arguments, bp::posix::use_vfork,
        bp::posix::fd.bind(STDIN_FILENO, channel), bp::posix::fd.bind(STDOUT_FILENO, channel),
        bp::posix::fd.bind(STDERR_FILENO, with_stderr ? channel : STDERR_FILENO));
  } catch (const std::system_error& error) {
    throw HostError("cannot start " + executable.string() + ": " + error.code().message(),
                    remedy_for(error.code().value()));
  }
}

Process::~Process() {
  std::error_code ignored;
  // Boost's terminate() does not wait, and would leave a zombie.
  if (child_->process.running(ignored)) ::kill(id(), SIGKILL);
  child_->process.wait(ignored);
}

int Process::id() const { return child_->process.id(); }

int Process::wait() {
  std::error_code ignored;
  child_->process.wait(ignored);
  return child_->process.exit_code();
}

bool is_executable(const fs::path& file) {
  return is_file(file) && ::access(file.c_str(), X_OK) == 0;
}

std::vector<fs::path> executables_named(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::vector<fs::path> found;
  for (const fs::path folder : split_at(path != nullptr ? path : "/usr/bin:/bin", ':')) {
    if (folder.is_absolute() && is_executable(folder / name)) found.push_back(folder / name);
  }
  return found;
}

ToolReply run_tool(const ToolCall& call) {
  Strings words;
  if (!call.folder.empty() || !call.unset.empty() || !call.settings.empty())
    words.emplace_back("/usr/bin/env");
  if (!call.folder.empty()) words.insert(words.end(), {"-C", call.folder});
  for (const auto& name : call.unset) words.insert(words.end(), {"-u", name});
  words.insert(words.end(), call.settings.begin(), call.settings.end());
  words.insert(words.end(), call.command.begin(), call.command.end());

  auto ends = make_socket_pair(SOCK_STREAM);
  const Fd& ours = ends.first;
  Process tool(words.front(), {words.begin() + 1, words.end()}, Fd(std::move(ends.second)).get(),
               call.with_stderr);
  write_all(ours.get(), call.input, "to " + call.command.front());
  ::shutdown(ours.get(), SHUT_WR);

  const auto has_more = [&] {
    if (!call.is_cleanup) return wait_readable(ours.get(), call.patience);
    pollfd watched{ours.get(), POLLIN, 0};
    return ::poll(&watched, 1, static_cast<int>(in_milliseconds(call.patience))) > 0;
  };
  ToolReply reply;
  std::array<char, 65536> block;
  while (reply.text.size() <= call.most_output.count && has_more()) {
    const auto got = ::read(ours.get(), block.data(), block.size());
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) {
      reply.succeeded = tool.wait() == 0;
      if (!call.is_cleanup) throw_if_interrupted();  // a terminal sends Ctrl-C to the tool too
      return reply;
    }
    reply.text.append(block.data(), got);
  }
  reply.was_stopped = true;
  return reply;
}

}  // namespace grader
