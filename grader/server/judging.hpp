// Works through a server's queue. First verdicts and students' own runs come first. Feedback, which
// takes longer than a verdict, and rejudging run behind them. In both, students take turns.
#pragma once

#include <condition_variable>
#include <thread>

#include "course/store.hpp"
#include "server/own_run.hpp"
#include "server/rotation.hpp"

namespace grader::server {

// A student's latest run on their own input. It is not stored.
struct Trial {
  std::shared_ptr<const ServedAssignment> assignment{};
  std::size_t problem = 0;
  std::optional<OwnRun> result{};
};

// Safe to share between threads. Destruction stops the work, which a later start takes up again.
class Judging {
 public:
  // `runs` is a results.sqlite, which spares a rejudge the tests that have not changed.
  Judging(engine::Engine& engine, Database& database, const Catalogue& catalogue, fs::path runs);
  Judging(const Judging&) = delete;
  Judging& operator=(const Judging&) = delete;
  ~Judging();

  const fs::path& work_folder() const { return work_.path(); }

  void enqueue(const Entry& entry);
  // Enqueues all that is unfinished. What met a judge error waits longer each time, unless
  // `at_once`.
  void resume(bool at_once);
  // Whether it was waiting for its first verdict when this server started.
  bool was_inherited(Id submission) const { return inherited_.contains(submission); }

  // False if their last one has not ended.
  bool start_trial(Id person, const Trial& trial, Files files, std::string input);
  std::optional<Trial> trial_of(Id person) const;

  // How many steps it has made, the first being to compile. Empty unless it is being judged.
  std::optional<std::size_t> steps_of(Id submission) const;
  std::size_t people_ahead_of(Id person) const;

 private:
  using Task = std::function<void()>;
  struct Retry {
    Duration pause = std::chrono::seconds(1);
    Clock::time_point due{};
  };

  void serve(Rotation<Task>& rotation);
  void advance(Id submission);
  Stage judge(Entry entry, const ServedAssignment& assignment, std::size_t problem);
  course::Mark mark_for(Entry& entry, const ServedAssignment& assignment, std::size_t problem);
  engine::JobOptions job_options(bool is_first) const;
  std::shared_ptr<course::ResultStore> run_store();

  engine::Engine& engine_;
  Database& database_;
  const Catalogue& catalogue_;
  const fs::path runs_file_;
  const TempFolder work_;
  std::set<Id> inherited_;
  std::stop_source stop_;

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  Rotation<Task> first_, later_;
  std::set<Id> enqueued_;
  std::map<Id, std::size_t> steps_;
  std::map<Id, Retry> retries_;
  std::map<Id, Trial> trials_;
  std::shared_ptr<course::ResultStore> runs_;
  std::vector<std::jthread> threads_;
};

}  // namespace grader::server
