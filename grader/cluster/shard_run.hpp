// Grades one shard of a class.
#pragma once

#include "cluster/terms.hpp"

namespace grader {

// As `grade`, for the shard's own programs: the other marks in `results` stay as they are. Leaves
// all that a merge needs in the store, which must be that of `job.out`.
void grade_shard(const GradingJob& job, Shard shard, ResultStore& store, ClassResults& results);

// How many steps (see GradingOptions) the run in that folder has done, read without disturbing it.
// Empty if none has begun since `forget_shard_progress`.
std::optional<std::size_t> shard_progress(const fs::path& folder);
void forget_shard_progress(const fs::path& folder);

}  // namespace grader
