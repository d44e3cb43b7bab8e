// One caller's work on the engine, such as a command, or one submission to a server.
#pragma once

#include <map>

#include "base/progress.hpp"
#include "engine/engine.hpp"
#include "engine/pool.hpp"

namespace grader::engine {

struct JobOptions {
  ProgressSink progress = [](const Progress&) {};
  Priority priority = Priority::Foreground;
  // Setting it kills the job's runs, and its functions then throw JobCancelled.
  std::stop_token stop{};
  bool has_share = false;  // see Queue::Share
};

// A build, or the error of the host that prevented it.
struct BuildOutcome {
  Build build{};
  std::optional<HostError> host_error{};
  bool is_problems_fault = false;  // a file that the problem adds is why it does not compile
};

// Any number of jobs may be under way at once, each driven by a thread of its own. A job spreads
// its work over further threads, called workers, and the engine's queue decides when each run
// starts. Unless it says otherwise, a function is for the driving thread.
class Job {
 public:
  using Task = std::function<void(std::size_t index, Sandbox& sandbox)>;

  explicit Job(Engine& engine, JobOptions options = {});
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  Engine& engine() const { return engine_; }
  const Languages& languages() const { return engine_.languages(); }
  Cache& cache() const { return engine_.cache(); }
  Compiler& compiler() const { return engine_.compiler(); }

  // The driving thread's own.
  Sandbox& sandbox() { return sandbox_of(0); }
  // How many workers there are for tasks that each need `memory`.
  std::size_t width(Bytes memory) const { return engine_.queue().width(memory); }
  // As Pool::for_each, with progress. `memory` is what a task usually needs.
  void for_each(std::string_view activity, std::size_t count, Bytes memory, const Task& task);
  // Runs `task` once on each worker. With `pinned`, and if there is a worker for every processor,
  // each keeps to its own.
  void on_each(Bytes memory, bool pinned, const std::function<void(Sandbox&)>& task);

  // From any worker.
  void report(const Progress& progress) const { options_.progress(stage_.value_or(progress)); }

  // While this lives, its progress is shown instead of that of the steps within it.
  class Stage {
   public:
    Stage(Job& job, std::string activity, std::size_t total);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() { job_.stage_.reset(); }
    void advance(std::size_t steps = 1);

   private:
    Job& job_;
    std::string activity_;
  };

  struct Order {
    const Source* source;
    Variant variant{};
  };
  // In parallel, after the headers that they make worth precompiling. Equal sources compile once.
  std::vector<BuildOutcome> build_all(const std::vector<Order>& orders);

  // Remembers what `read` gives, so that an edit cannot change the rules half way. From any worker.
  Source read_once(const fs::path& path, const std::function<Source()>& read) const;
  // Throws JudgeError. For `hurries`, see Compiler::hurried.
  Program build_tool(const Source& source, bool hurries = false);
  // Compiler::require_running, once for each language.
  void require_running(const Language& language);

 private:
  Sandbox& sandbox_of(std::size_t worker);
  void spread(std::size_t count, Bytes memory, const Pool::Task& task);

  Engine& engine_;
  JobOptions options_;
  std::optional<Queue::Share> share_;
  std::vector<std::unique_ptr<Sandbox>> sandboxes_;  // by worker, taken when first needed
  Pool pool_;
  Strings running_languages_;
  mutable std::mutex tools_mutex_;
  mutable std::map<fs::path, Source> tools_;
  std::optional<Progress> stage_;
};

// Why one of a problem's own programs does not compile.
std::string tool_errors(const Build& build);
// The program of a generator, validator, checker or reference. Throws JudgeError if there is none.
Program require_tool(BuildOutcome outcome, const Source& source);

}  // namespace grader::engine
