// Uses Landlock to keep a child from using any path that its policy does not list.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/sandbox/launcher/system.hpp"
#include "engine/sandbox/protocol.hpp"

namespace grader::engine::launcher {

// The kernel's ABI, at most `newest`. Throws where there is no Landlock.
int landlock_abi(int newest);

class Landlock {
 public:
  // With `own_proc`, /proc shows only the child, and all of it may be read.
  Landlock(int abi, const protocol::Policy& policy, bool own_proc, Privileged privileged);

  // For a child before exec: allocates nothing. False, with errno, on failure.
  bool restrict_self() const;
  // The path must hold no symbolic links.
  bool allows(std::string_view path) const { return is_under_any(path, real_paths_); }

 private:
  struct Rule {
    Fd path;
    std::uint64_t access;
  };
  void allow(const char* path, std::uint64_t access);
  Fd make_ruleset() const;
  bool add_rule(const Fd& ruleset, const Fd& path, std::uint64_t access) const;

  int abi_;
  Privileged privileged_;
  std::vector<Rule> rules_;
  std::vector<std::string> real_paths_;
  Fd shared_ruleset_;  // where no rule depends on the child
};

}  // namespace grader::engine::launcher
