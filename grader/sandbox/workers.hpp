// The worker pool with a sandbox for each worker.
#pragma once

#include <mutex>

#include "base/pool.hpp"
#include "sandbox/groundwork.hpp"

namespace grader {

class Workers {
 public:
  using Task = std::function<void(std::size_t index, Sandbox& sandbox)>;

  Workers(std::unique_ptr<Groundwork> groundwork, std::size_t jobs);
  ~Workers();

  // Waits for the groundwork, as all that needs a sandbox does. Throws JudgeError when the
  // isolation cannot be had.
  const protocol::Setup& setup();

  // How many tasks run at once if each may need `memory`: the jobs asked for, or as many as fit.
  std::size_t width(Bytes memory) const;
  // As Pool::for_each.
  void for_each(std::size_t count, Bytes memory, const Task& task);
  // Runs `task` once on each worker. With `pinned`, and if there is a worker for every processor,
  // each keeps to its own.
  void on_each(Bytes memory, bool pinned, const std::function<void(Sandbox&)>& task);
  // For work on the calling thread between batches, with nothing running beside it.
  Sandbox& alone();

 private:
  Sandbox& sandbox_of(std::size_t worker);

  std::unique_ptr<Groundwork> groundwork_;
  protocol::Setup setup_;
  Bytes available_;
  std::size_t most_by_tasks_;  // the jobs, or as many as the limit on processes allows
  std::vector<std::unique_ptr<Sandbox>> sandboxes_;
  Pool pool_;
};

// The most tasks that fit in `available` if each needs `memory`; at least 1, at most `jobs`.
std::size_t workers_that_fit(std::size_t jobs, Bytes memory, Bytes available);

}  // namespace grader
