// The options with which `grade` goes beyond one machine: --shard, --slurm and --sbatch.
#pragma once

#include "cli/session.hpp"
#include "course/cluster/array_run.hpp"

namespace grader::cli {

Parameters with_cluster_parameters(Parameters own);

struct ClusterOptions {
  // Throws InputError for options that do not go together, and where there is no Slurm.
  explicit ClusterOptions(Session& session);

  std::optional<Shard> shard;
  std::optional<course::Slurm> slurm;
  course::ArrayOptions array;  // with `slurm`
};

}  // namespace grader::cli
