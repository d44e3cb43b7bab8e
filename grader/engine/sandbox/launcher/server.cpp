#include "engine/sandbox/launcher/server.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>

#include "engine/sandbox/launcher/seccomp_notify.hpp"

namespace grader::engine::launcher {
namespace {

using protocol::Type;

class Server {
 public:
  Server(const protocol::Channel& channel, Confinement& confinement, const Fd& child_signals)
      : channel_(channel), confinement_(confinement), child_signals_(child_signals) {}
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  ~Server() {
    for (auto& child : children_) child.stop(Stop::Cancelled);
    for (auto& child : children_) child.finish();
  }

  // Waits for events and handles them. False when the worker is gone.
  bool turn() {
    enum { kChannel, kExits, kQuestions, kFirstChild };
    watched_ = {{channel_.descriptor(), POLLIN, 0},
                {child_signals_.get(), POLLIN, 0},
                {confinement_.listener(), POLLIN, 0}};
    int timeout = -1;
    for (auto& child : children_) {
      watched_.push_back({child.errors().descriptor(), POLLIN, 0});
      const auto wait =
          static_cast<int>(std::max(1 - in_milliseconds(since(child.next_poll())), 0.0));
      timeout = timeout < 0 ? wait : std::min(timeout, wait);
    }
    ::poll(watched_.data(), watched_.size(), timeout);

    std::size_t index = kFirstChild;
    for (auto& child : children_) {
      if (watched_[index++].revents != 0) child.errors().drain();
    }
    if (watched_[kExits].revents != 0) reap();
    if ((watched_[kQuestions].revents & POLLIN) != 0) answer_notification(confinement_, children_);
    for (auto& child : children_) {
      if (child.next_poll() <= Clock::now()) child.look(other_side_of(child));
    }
    return watched_[kChannel].revents == 0 || obey();
  }

 private:
  // A worker holds one dialogue at a time.
  const Child* other_side_of(const Child& child) const {
    if (!child.request().policy.converses) return nullptr;
    for (const auto& other : children_) {
      if (&other != &child && other.request().policy.converses) return &other;
    }
    return nullptr;
  }

  bool obey() {
    auto message = channel_.receive();
    if (!message) return false;
    if (message->type == Type::Start) {
      start(message->as<protocol::Start>(), std::move(message->descriptors));
      return true;
    }
    const auto kill = message->as<protocol::Kill>();
    for (auto& child : children_) {
      if (child.request().id != kill.id) continue;
      if (kill.once_waiting) {
        child.stop_once_waiting();
      } else {
        child.stop(Stop::Cancelled);
      }
    }
    return true;
  }

  void start(protocol::Start request, std::vector<Fd> descriptors) {
    const auto id = request.id;
    keep_to(request.processor);
    try {
      children_.emplace_back(std::move(request), std::move(descriptors), confinement_);
    } catch (const Failure& failure) {
      channel_.send(Type::Failed, protocol::Failed{id, failure.code, failure.step});
    }
  }

  void keep_to(int processor) {
    if (processor == processor_) return;
    if (processor_ < 0) ::sched_getaffinity(0, sizeof all_processors_, &all_processors_);
    processor_ = processor;
    cpu_set_t chosen = all_processors_;
    if (processor >= 0) {
      CPU_ZERO(&chosen);
      CPU_SET(processor, &chosen);
    }
    confinement_.privileged()(SYS_sched_setaffinity, 0, sizeof chosen, &chosen);
  }

  void reap() {
    signalfd_siginfo pending{};
    if (::read(child_signals_.get(), &pending, sizeof pending) < 0) return;
    while (true) {
      siginfo_t exit{};
      if (::waitid(P_ALL, 0, &exit, WEXITED | WNOHANG | WNOWAIT) != 0 || exit.si_pid == 0) return;
      const auto group = confinement_.privileged()(SYS_getpgid, exit.si_pid);
      const auto child = std::find_if(children_.begin(), children_.end(), [&](const Child& each) {
        return each.pid() == exit.si_pid || each.pid() == group;
      });
      if (child == children_.end() || child->pid() != exit.si_pid) {
        if (child == children_.end() || !child->reap_orphan(exit.si_pid))
          ::waitpid(exit.si_pid, nullptr, 0);
        continue;
      }
      channel_.send(Type::Exited, child->finish());
      children_.erase(child);
    }
  }

  const protocol::Channel& channel_;
  Confinement& confinement_;
  const Fd& child_signals_;
  std::list<Child> children_;
  std::vector<pollfd> watched_;
  int processor_ = -1;
  cpu_set_t all_processors_{};
};

}  // namespace

void serve(const protocol::Channel& channel, Confinement& confinement, const Fd& child_signals) {
  Server server(channel, confinement, child_signals);
  while (server.turn()) {
  }
}

}  // namespace grader::engine::launcher
