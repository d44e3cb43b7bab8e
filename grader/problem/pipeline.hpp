// What every command that runs programs shares: one cache, one compiler, one pool.
#pragma once

#include <map>
#include <mutex>
#include "compile/compiler.hpp"
#include "model/progress.hpp"
#include "sandbox/workers.hpp"

namespace grader {

struct PipelineOptions {
  fs::path cache_folder{};
  Isolation isolation = Isolation::Auto;
  std::size_t jobs = 1;
  std::vector<fs::path> include_path{};
  std::vector<fs::path> secrets{};
  ProgressSink progress = [](const Progress&) {};
  Encoding encoding{};  // of the problem's own programs
};

// A build, or the JudgeError that prevented it.
struct BuildOutcome {
  Build build{};
  std::string host_error{};
};

class Pipeline {
 public:
  // `languages` must outlive it. Throws JudgeError when the isolation cannot be had; but with
  // `groundwork` that was begun earlier, that is left to the first step that needs a sandbox.
  Pipeline(const Languages& languages, PipelineOptions options,
           std::unique_ptr<Groundwork> groundwork = nullptr);

  const Languages& languages() const { return languages_; }
  Cache& cache() { return cache_; }
  Compiler& compiler() { return compiler_; }
  Workers& workers() { return workers_; }
  void report(const Progress& progress) const { options_.progress(stage_.value_or(progress)); }

  // While this lives, its progress is shown instead of that of the steps within it.
  class Stage {
   public:
    Stage(Pipeline& pipeline, std::string activity, std::size_t total);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() { pipeline_.stage_.reset(); }

    void advance(std::size_t steps = 1);  // between batches

   private:
    Pipeline& pipeline_;
    std::string activity_;
  };

  // Workers::for_each, with progress.
  void for_each(std::string_view activity, std::size_t count, Bytes memory,
                const Workers::Task& task);

  struct Order {
    const Source* source;
    Variant variant{};
  };
  // In parallel, after the headers that they make worth precompiling. Equal sources compile once.
  std::vector<BuildOutcome> build_all(const std::vector<Order>& orders);

  // Read only once, so that an edit during the run cannot change the rules half way.
  Source load_tool(const fs::path& path) const;
  Program build_tool(const Source& source);  // throws JudgeError

  // Compiler::require_running, remembered. Call it between batches.
  void require_running(const Language& language);

 private:
  const Languages& languages_;
  PipelineOptions options_;
  Cache cache_;
  Compiler compiler_;
  Workers workers_;
  Strings running_languages_;
  mutable std::mutex tools_mutex_;
  mutable std::map<fs::path, Source> tools_;
  std::optional<Progress> stage_;
};

// A generator, validator or reference. Throws InputError.
Source load_tool(const fs::path& path, const Languages& languages,
                 const std::vector<fs::path>& include_path, const Encoding& encoding);

// The program of a generator, validator or reference. Throws JudgeError if there is none.
Program require_tool(BuildOutcome outcome, const Source& source);

}  // namespace grader
