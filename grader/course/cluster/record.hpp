// Defines the records that a finished shard leaves for the merge. encode_record can store each of
// them, and ClassResults.
#pragma once

#include "course/cluster/shard_settings.hpp"
#include "course/codec.hpp"

namespace grader::course {

struct ShardSummary {
  ShardSettings settings{};
  Strings warnings{};  // those that judging added
  Strings sources{};   // the keys of its programs, the same on every host
  std::size_t mark_count = 0;
  bool was_challenged = false;
  bool needs_retry = false;  // it had a judge error or a warning, so another run may do better
};

struct PlacedMark {
  std::size_t student = 0, problem = 0;
  Mark mark{};
};

struct FoundChallenge {
  Challenge challenge{};
  std::string input{}, answer{};
};

}  // namespace grader::course
