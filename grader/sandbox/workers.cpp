#include "sandbox/workers.hpp"

#include <algorithm>

#include "base/host.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "sandbox/host_fault.hpp"

namespace grader {

Workers::Workers(std::unique_ptr<Groundwork> groundwork, std::size_t jobs)
    : groundwork_(std::move(groundwork)),
      available_(available_memory()),
      most_by_tasks_(
          std::max<std::size_t>(spare_tasks(jobs * kTasksOfAWorker) / kTasksOfAWorker, 1)),
      sandboxes_(jobs),
      pool_(jobs) {}

const protocol::Setup& Workers::setup() {
  if (sandboxes_.front()) return setup_;
  groundwork_->wait();
  auto proven = groundwork_->take_sandbox();
  setup_ = std::move(proven.setup);
  sandboxes_.front() = std::move(proven.sandbox);
  log::debug("confinement: {}; {}; {} available", describe(setup_), count_of(pool_.size(), "job"),
             to_string(available_));
  return setup_;
}

Sandbox& Workers::alone() {
  setup();
  return *sandboxes_.front();
}

Workers::~Workers() {
  for (const auto& sandbox : sandboxes_) {
    if (sandbox) sandbox->dismiss();
  }
}

std::size_t Workers::width(Bytes memory) const {
  return workers_that_fit(most_by_tasks_, memory, available_);
}

void Workers::for_each(std::size_t count, Bytes memory, const Task& task) {
  setup();
  if (width(memory) < std::min(count, pool_.size())) {
    log::debug("the host allows {} at once", count_of(width(memory), "run"));
  }
  pool_.for_each(count, width(memory),
                 [&](std::size_t index, std::size_t worker) { task(index, sandbox_of(worker)); });
}

Sandbox& Workers::sandbox_of(std::size_t worker) {
  throw_if_interrupted();
  auto& sandbox = sandboxes_[worker];
  if (!sandbox)
    sandbox = std::make_unique<Sandbox>(setup_, groundwork_->folder() / std::to_string(worker));
  return *sandbox;
}

void Workers::on_each(Bytes memory, bool pinned, const std::function<void(Sandbox&)>& task) {
  setup();
  cpu_set_t allowed{};
  ::sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<int> processors;
  for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
    if (CPU_ISSET(processor, &allowed)) processors.push_back(processor);
  }
  pinned = pinned && processors.size() == width(memory);
  pool_.for_each(width(memory), width(memory), [&](std::size_t /*index*/, std::size_t worker) {
    Sandbox& sandbox = sandbox_of(worker);
    std::optional<Sandbox::Pin> pin;
    if (pinned) pin.emplace(sandbox, processors[worker]);
    task(sandbox);
  });
}

std::size_t workers_that_fit(std::size_t jobs, Bytes memory, Bytes available) {
  // For what a run passes its limit by before it is stopped, and for its output.
  const Bytes each = memory + mebibytes(128);
  return std::clamp<std::size_t>(available.count / each.count, 1, jobs);
}

}  // namespace grader
