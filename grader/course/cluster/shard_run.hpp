// Grades one shard of a class.
#pragma once

#include "course/cluster/shard_settings.hpp"

namespace grader::course {

// Grades the shard's own programs as `grade` does, and leaves the other marks in `results` alone.
// All that a merge needs is left in the store, which must be that of `request.out`.
void grade_shard(const GradingRequest& request, Shard shard, ResultStore& store,
                 ClassResults& results);

// How many steps (see GradingOptions) the run in that folder has done, read without disturbing it.
// Empty if none has begun since `forget_shard_progress`.
std::optional<std::size_t> shard_progress(const fs::path& folder);
void forget_shard_progress(const fs::path& folder);

// The folders that job arrays have made under `out`, for any number of tasks.
std::vector<fs::path> array_shards_in(const fs::path& out);
// Waits for the shard's run to end. Then removes our files, and the folder if it is empty.
void remove_shard(const fs::path& folder);

// For --rejudge: forgets the runs in the store of `out`, and those of its job arrays.
void forget_all_runs(const fs::path& out, ResultStore& store);

}  // namespace grader::course
