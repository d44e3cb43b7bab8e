// What workers start from: a temporary folder and one proven sandbox.
#pragma once

#include <exception>
#include <mutex>
#include <optional>
#include <thread>

#include "base/temp_folder.hpp"
#include "sandbox/isolation.hpp"

namespace grader {

// It is laid on a thread of its own, so that the caller can read its configuration meanwhile.
class Groundwork {
 public:
  explicit Groundwork(Isolation isolation);
  Groundwork(const Groundwork&) = delete;
  Groundwork& operator=(const Groundwork&) = delete;
  ~Groundwork();

  void wait();  // throws what prove_sandbox did

  // Only after that.
  ProvenSandbox take_sandbox() { return std::move(proven_); }
  const fs::path& folder() const { return folder_->path(); }

 private:
  std::optional<TempFolder> folder_;
  ProvenSandbox proven_;
  std::exception_ptr failure_;
  std::mutex placing_;
  std::thread thread_;
};

}  // namespace grader
