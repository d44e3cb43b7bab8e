// Uses namespaces to give a child a root folder that holds only the paths of its policy.
#pragma once

#include <string>

#include "engine/sandbox/launcher/system.hpp"
#include "engine/sandbox/protocol.hpp"

namespace grader::engine::launcher {

// Enters new user, mount, pid, network, IPC and host-name namespaces, and returns as their process
// 1, in an empty working folder for the roots. The original process closes `channel` and waits.
void enter_namespaces(protocol::Channel& channel);

// A tree of mounts that a child enters by chroot: unlike a mount namespace for each run, it costs
// nothing after the first. Paths are the same inside and out.
class Root {
 public:
  Root(std::string folder, const protocol::Policy& policy, Privileged privileged);
  Root(const Root&) = delete;
  Root& operator=(const Root&) = delete;
  ~Root();

  const std::string& folder() const { return folder_; }

 private:
  void fill(const protocol::Policy& policy);
  void bind(const std::string& path, bool writable);
  void link(const std::string& path, const std::string& target);
  void make_parents(const std::string& path);
  void make_read_only(const std::string& target, bool recursive);

  std::string folder_;
  Privileged privileged_;
};

}  // namespace grader::engine::launcher
