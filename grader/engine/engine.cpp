#include "engine/engine.hpp"

#include "base/host.hpp"
#include "base/log.hpp"
#include "engine/sandbox/host_fault.hpp"

namespace grader::engine {
namespace {

// As many as were asked for, or as the limit on processes allows.
std::size_t affordable_jobs(std::size_t jobs) {
  return std::max<std::size_t>(spare_tasks(jobs * kTasksOfAWorker) / kTasksOfAWorker, 1);
}

}  // namespace

Engine::Engine(const Languages& languages, EngineOptions options)
    : languages_(languages),
      options_(std::move(options)),
      cache_(options_.cache_folder),
      compiler_(cache_, options_.secrets, options_.isolation != Isolation::None),
      queue_(affordable_jobs(options_.jobs), available_memory()) {
  auto proven = verify_sandbox(options_.isolation, folder_.path());
  setup_ = std::move(proven.setup);
  idle_.push_back(std::move(proven.sandbox));
  log::debug("confinement: {}; {}", describe(setup_), count_of(queue_.width({}), "job"));
}

// The launchers end side by side, and are then waited for.
Engine::~Engine() {
  for (const auto& sandbox : idle_) sandbox->dismiss();
}

std::unique_ptr<Sandbox> Engine::take_sandbox() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) {
    return std::make_unique<Sandbox>(setup_, folder_.path() / std::to_string(++sandboxes_made_));
  }
  auto sandbox = std::move(idle_.back());
  idle_.pop_back();
  return sandbox;
}

void Engine::give_back(std::unique_ptr<Sandbox> sandbox) {
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(sandbox));
}

}  // namespace grader::engine
