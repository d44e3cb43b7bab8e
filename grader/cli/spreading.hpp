// The options with which `grade` goes beyond one machine: --shard, --slurm and --sbatch.
#pragma once

#include "cli/session.hpp"
#include "cluster/array_run.hpp"

namespace grader::cli {

Parameters with_spreading_parameters(Parameters own);

struct Spreading {
  // Throws InputError for options that do not go together, and where there is no Slurm.
  explicit Spreading(Session& session);

  std::optional<Shard> shard;
  std::optional<Slurm> slurm;
  ArrayOptions array;  // with `slurm`
};

}  // namespace grader::cli
