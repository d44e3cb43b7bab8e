#include "course/cluster/array_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/warning.hpp"
#include "base/written_files.hpp"
#include "course/cluster/merge.hpp"
#include "course/cluster/sbatch_options.hpp"
#include "course/cluster/shard_run.hpp"
#include "course/out_folder.hpp"

namespace grader::course {
namespace {

using std::chrono::seconds;

constexpr int kMostAttempts = 3;
constexpr const char* kLimitsVariable = "GRADER_TIME_LIMITS_US";
constexpr Duration kLongestSilence = std::chrono::minutes(10);  // of squeue

class ArrayRun {
 public:
  ArrayRun(const GradingRequest& request, const Slurm& slurm, const ArrayOptions& options,
           ResultStore& store)
      : request_(request),
        slurm_(slurm),
        options_(options),
        store_(store),
        plan_(request.intake),
        count_(std::clamp<std::size_t>(plan_.program_count(), 1, options.tasks)),
        shards_folder_(real_path(request.out) / OutFolder::kShards),
        flag_(slurm.folder() / ".submitted") {}

  ShardSet run() {
    cancel_leftovers();
    if (options_.rejudge) forget_all_runs(request_.out, store_);
    const auto settings = shard_settings_of(request_, plan_);
    std::vector<fs::path> folders;
    for (std::size_t number = 1; number <= count_; ++number) {
      folders.push_back(folder_of(number));
      const auto summary = summary_of(number);
      if (!summary || summary->needs_retry || summary->settings != settings)
        open_.push_back(number);
    }
    if (!open_.empty()) prepare(folders);
    for (int attempt = 1; !open_.empty(); ++attempt) {
      if (attempt > kMostAttempts) give_up();
      submit_and_wait(attempt > 1);
      std::erase_if(open_, [&](std::size_t number) { return summary_of(number).has_value(); });
    }
    return ShardSet(folders, &settings);
  }

 private:
  fs::path folder_of(std::size_t number) const {
    return shards_folder_ / fmt::format("{}-of-{}", number, count_);
  }

  std::optional<ShardSummary> summary_of(std::size_t number) const {
    try {
      return ShardFile(folder_of(number)).summary();
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  void cancel_leftovers() {
    if (!is_file(flag_)) return;
    if (!slurm_.queue().empty()) {
      options_.tell("Cancelling the tasks that an earlier run left; what they have done is kept");
      if (!slurm_.cancel_all(seconds(120))) {
        throw JudgeError(
            "an earlier run's tasks are still in Slurm's queue; run this again once squeue shows "
            "that they have ended");
      }
    }
    fs::remove(flag_);
  }

  // A late submission or another N moves programs between shards, so the stored runs are collected
  // and shared out again.
  void prepare(const std::vector<fs::path>& folders) {
    make_private_folders(shards_folder_);
    for (const auto& folder : array_shards_in(request_.out)) {
      try {
        store_.import(ShardFile(folder).file(), ResultStore::OnClash::KeepOurs);
      } catch (const InputError& error) {
        log::debug("{}", error.what());
        continue;
      }
      if (std::find(folders.begin(), folders.end(), folder) == folders.end()) remove_shard(folder);
    }
    for (const auto number : open_) {
      throw_if_interrupted();
      const auto folder = folder_of(number);
      const OutFolder held(
          folder, [&] { options_.tell("Waiting for a task that is using " + folder.string()); });
      const Shard shard{number, count_};
      ResultStore store(folder / OutFolder::kStore);
      store.replace_problems({});  // this run has checked the assignment, so no task refuses it
      store.import(request_.out / OutFolder::kStore, ResultStore::OnClash::TakeTheirs,
                   plan_.sources_of(shard));
      mark_shard_begun(folder, shard);
    }
  }

  std::string script() const {
    const auto quoted = [](const Strings& words) {
      std::string text;
      for (const auto& word : words) text += " " + shell_word(word);
      return text;
    };
    Strings limits;
    limits.reserve(request_.problems.size());
    for (const auto& problem : request_.problems)
      limits.push_back(std::to_string(problem.limits.cpu.count()));
    return fmt::format(R"sh(#!/bin/sh
# Written by `grader grade --slurm` each time it submits.
exec >>{logs}/"shard-$SLURM_ARRAY_TASK_ID.log" 2>&1
echo "task ${{SLURM_ARRAY_JOB_ID}}_$SLURM_ARRAY_TASK_ID starts on $SLURMD_NODENAME"
cd {here} || exit
export {variable}={limits}
exec{command} \
  --jobs "${{SLURM_CPUS_PER_TASK:-${{SLURM_CPUS_ON_NODE:-1}}}}" \
  --shard "$SLURM_ARRAY_TASK_ID/{count}" \
  --out {shards}/"$SLURM_ARRAY_TASK_ID-of-{count}" \
  --{positionals}
)sh",
                       fmt::arg("logs", shell_word(slurm_.folder().native())),
                       fmt::arg("here", shell_word(fs::current_path().native())),
                       fmt::arg("variable", kLimitsVariable),
                       fmt::arg("limits", shell_word(join(limits, " "))),
                       fmt::arg("command", quoted(options_.command)), fmt::arg("count", count_),
                       fmt::arg("shards", shell_word(shards_folder_.native())),
                       fmt::arg("positionals", quoted(options_.positionals)));
  }

  void submit_and_wait(bool is_retry) {
    const auto file = slurm_.folder() / "task.sh";
    WrittenFiles(request_.out).write(OutFolder::kSlurm / file.filename(), script());
    for (const auto number : open_) forget_shard_progress(folder_of(number));
    write_file(flag_, "");
    try {
      const auto id = slurm_.submit(file, open_);
      options_.tell(fmt::format("{} {} {} of {} as Slurm job {}; the logs are in {}",
                                is_retry ? "Resubmitted the unfinished" : "Submitted",
                                open_.size() == 1 ? "shard" : "shards", array_indices(open_),
                                count_, id, slurm_.folder().string()));
      wait_for_tasks();
    } catch (...) {
      withdraw();
      throw;
    }
    fs::remove(flag_);
  }

  void withdraw() const {
    try {
      if (slurm_.cancel_all(seconds(10))) fs::remove(flag_);
    } catch (const JudgeError& error) {
      warn(fmt::format("any job of this run is left to the next one to cancel, since {}",
                       error.what()));
    }
  }

  // Returns whether any task is left.
  bool read_queue(std::string& waiting_for) const {
    const auto tasks = slurm_.queue();
    const auto waits = [](const Slurm::Task& task) { return task.state == "PENDING"; };
    waiting_for = !tasks.empty() && std::all_of(tasks.begin(), tasks.end(), waits)
                      ? tasks.front().reason
                      : "";
    for (const auto& task : tasks) {
      if (waits(task) && !contains({"None", "Priority", "Resources", "BeginTime"}, task.reason)) {
        warn(fmt::format("Slurm job {} is waiting: {}", task.job, task.reason));
      }
    }
    return !tasks.empty();
  }

  void wait_for_tasks() const {
    constexpr auto kSteps = GradingOptions::kStepsPerProgram;
    std::size_t programs = 0;
    for (const auto number : open_) programs += plan_.sources_of({number, count_}).size();
    const auto start = Clock::now();
    auto asked = start;
    auto answered = start;
    std::string waiting_for = "None";
    while (true) {
      std::size_t steps = 0;
      for (const auto number : open_) steps += shard_progress(folder_of(number)).value_or(0);
      if (steps == 0 && !waiting_for.empty()) {
        request_.job.report({"waiting in Slurm's queue" +
                             (waiting_for == "None" ? "" : ": " + printable(waiting_for))});
      } else {
        const Progress progress{"grading on Slurm", std::min(steps / kSteps, programs), programs};
        request_.job.report(progress);
        options_.on_progress(progress);
      }
      wait_readable(-1, std::chrono::milliseconds(500));
      // Everyone on the cluster shares the controller, so a long job asks it less and less often.
      if (since(asked) < std::clamp<Duration>(since(start) / 20, seconds(1), seconds(30))) continue;
      asked = Clock::now();
      try {
        if (!read_queue(waiting_for)) return;
        answered = Clock::now();
      } catch (const JudgeError& error) {
        if (since(answered) > kLongestSilence) throw;
        warn(fmt::format("{}; trying again", error.what()));
      }
    }
  }

  [[noreturn]] void give_up() const {
    const auto file = slurm_.log_of(open_.front());
    const auto text = read_own_file(file);
    const auto lines = split_lines(text ? trim(text->view()) : "");
    const auto clue =
        lines.empty()
            ? fmt::format("there is no log at {}, so check that the nodes share --out",
                          file.string())
            : fmt::format("see {}, which ends with {}", file.string(), quote(lines.back(), 400));
    throw JudgeError(fmt::format(
        "{} {} of {} did not finish in {} attempts; {}. The same command resumes",
        open_.size() == 1 ? "shard" : "shards", array_indices(open_), count_, kMostAttempts, clue));
  }

  const GradingRequest& request_;
  const Slurm& slurm_;
  const ArrayOptions& options_;
  ResultStore& store_;
  ShardPlan plan_;
  std::size_t count_;
  fs::path shards_folder_;
  fs::path flag_;                  // exists while one of our jobs may be queued
  std::vector<std::size_t> open_;  // the shards still to run
};

}  // namespace

void grade_on_slurm(const GradingRequest& request, const Slurm& slurm, const ArrayOptions& options,
                    ResultStore& store, ClassResults& results) {
  results.all_or_nothing = request.options.all_or_nothing;
  ArrayRun(request, slurm, options, store).run().merge_marks(store, results);
  if (request.options.challenge) {
    challenge_graded(request.job, store, request.intake, request.problems, request.options,
                     request.out, results);
  }
}

void adopt_inferred_limits(std::vector<problem::ProblemSpec>& problems) {
  const char* given = std::getenv(kLimitsVariable);
  const auto limits = split_words(given == nullptr ? "" : given);
  for (std::size_t i = 0; limits.size() == problems.size() && i < limits.size(); ++i) {
    const auto limit = parse_number(limits[i]);
    if (!limit || !problems[i].lacks_time_limit()) continue;
    problems[i].time_limit_rule->is_applied = true;
    problems[i].limits.cpu = Duration(static_cast<Duration::rep>(*limit));
  }
}

}  // namespace grader::course
