// Defines the records that a finished shard leaves for the merge. They are stored as CBOR, because
// sources and outputs need not be UTF-8.
#pragma once

#include "cluster/terms.hpp"

namespace grader {

struct ShardSummary {
  Terms terms{};
  Strings warnings{};  // those that judging added
  Strings sources{};   // the keys of its programs, the same on every host
  std::size_t mark_count = 0;
  bool was_challenged = false;
  bool is_flawed = false;  // it had a judge error or a warning, so another run may do better
};

struct PlacedMark {
  std::size_t student = 0, problem = 0;
  Mark mark{};
};

struct FoundChallenge {
  Challenge challenge{};
  std::string input{}, answer{};
};

// For ShardSummary, PlacedMark, FoundChallenge and ClassResults.
template <typename Record>
std::string encode_record(const Record& record);
// Empty if the bytes are damaged.
template <typename Record>
std::optional<Record> decode_record(std::string_view bytes);

}  // namespace grader
