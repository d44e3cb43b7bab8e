// What all jobs share for as long as the process lives: the cache, the compilers, the queue and
// the sandboxes that are not in use.
#pragma once

#include <memory>
#include <mutex>

#include "engine/cache.hpp"
#include "engine/language/compiler.hpp"
#include "engine/queue.hpp"
#include "engine/sandbox/isolation.hpp"

namespace grader::engine {

struct EngineOptions {
  fs::path cache_folder{};
  Isolation isolation = Isolation::Auto;
  std::size_t jobs = 1;                  // how many programs may run at once
  std::vector<fs::path> include_path{};  // of a problem's own programs
  std::vector<fs::path> secrets{};       // which no program may read
};

// Safe to share between threads. Work is done through a Job.
class Engine {
 public:
  // `languages` must outlive it. Throws HostError when the isolation cannot be had.
  Engine(const Languages& languages, EngineOptions options);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  const Languages& languages() const { return languages_; }
  const EngineOptions& options() const { return options_; }
  const protocol::Setup& setup() const { return setup_; }
  Cache& cache() { return cache_; }
  Compiler& compiler() { return compiler_; }
  Queue& queue() { return queue_; }

  // A sandbox that is given back keeps its launcher, so the next job need not start one.
  std::unique_ptr<Sandbox> take_sandbox();
  void give_back(std::unique_ptr<Sandbox> sandbox);

 private:
  const Languages& languages_;
  EngineOptions options_;
  Cache cache_;
  Compiler compiler_;
  Queue queue_;
  TempFolder folder_;
  protocol::Setup setup_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Sandbox>> idle_;
  std::size_t sandboxes_made_ = 0;
};

}  // namespace grader::engine
