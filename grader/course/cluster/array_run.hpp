// Grades a class as a Slurm job array, a task for each shard.
#pragma once

#include "course/cluster/shard_settings.hpp"
#include "course/cluster/slurm.hpp"

namespace grader::course {

struct ArrayOptions {
  std::size_t tasks = 1;  // fewer are used for a class with fewer programs
  // The runs are forgotten here and not in the tasks, so a task that is retried still resumes.
  bool rejudge = false;
  // The command that grades the class here, as its options and then its positionals. A task adds
  // --shard, --out and --jobs between the two.
  Strings command{}, positionals{};
  std::function<void(const std::string&)> tell{};                // a line of news
  ProgressSink on_progress = [](const Progress& /*unused*/) {};  // as well as the job's
};

// Grades the class as `grade` does. It submits only the shards that have no finished results for
// today's settings, and submits lost ones again. It leaves no job behind unless it is killed, and
// then the next run cancels them. Throws JudgeError if a shard keeps failing.
void grade_on_slurm(const GradingRequest& request, const Slurm& slurm, const ArrayOptions& options,
                    ResultStore& store, ClassResults& results);

// In a task, uses the time limits that the submitting run inferred, so that all shards agree.
void adopt_inferred_limits(std::vector<problem::ProblemSpec>& problems);

}  // namespace grader::course
