// Runs Slurm's commands for the jobs that start in one folder. Jobs are recognised by that folder
// and not by a stored id, so we also find those of a run that was killed while submitting.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::course {

class Slurm {
 public:
  struct Task {
    std::string job, state, reason;
  };

  // `options` are the user's, from sbatch_words. Throws InputError if a command is not in PATH.
  Slurm(const fs::path& folder, Strings options);

  const fs::path& folder() const { return folder_; }
  // Where Slurm's own messages go. A task should append its output there too.
  fs::path log_of(std::size_t task) const;

  // Returns the job's id. Throws InputError if sbatch refuses.
  std::string submit(const fs::path& script, const std::vector<std::size_t>& tasks) const;
  // The tasks that are waiting, running or ending. Throws JudgeError if Slurm does not answer.
  std::vector<Task> queue() const;
  // Waits until they have gone; false if some remain after `patience`. It works after Ctrl-C too.
  bool cancel_all(Duration patience) const;

 private:
  Strings on_our_clusters(Strings command) const;

  fs::path folder_;
  Strings options_;
  std::string sbatch_, squeue_, scancel_;
};

}  // namespace grader::course
