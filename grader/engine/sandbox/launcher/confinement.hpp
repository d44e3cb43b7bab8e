// Sets up a launcher's isolation and seccomp filter, and the files that each policy may see.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/sandbox/launcher/landlock.hpp"
#include "engine/sandbox/launcher/namespaces.hpp"

namespace grader::engine::launcher {

struct View {
  std::vector<std::string> readable;
  std::string scratch;
  std::optional<Root> root;
  std::optional<Landlock> landlock;
};

class Confinement {
 public:
  // Confines the calling process. Throws Failure.
  Confinement(protocol::Setup setup, protocol::Channel& channel);

  const protocol::Setup& setup() const { return setup_; }
  Privileged privileged() const { return {setup_.filters.password}; }
  // Where seccomp notifications arrive; -1 if the filter sends none.
  int listener() const { return listener_.get(); }

  // The last few views are kept ready.
  std::shared_ptr<const View> view_for(const protocol::Policy& policy);

  // For a child before exec: allocates nothing. Returns the step that failed, with errno, or null.
  const char* confine_child(const View& view, const protocol::Policy& policy) const;

 private:
  long load_filter(const std::string& program, long flags, bool own_pid) const;

  protocol::Setup setup_;
  Fd listener_;
  std::vector<std::shared_ptr<const View>> views_;  // the most recently used last
  std::size_t views_made_ = 0;
};

}  // namespace grader::engine::launcher
