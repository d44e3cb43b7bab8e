// Names one of several equal parts of a job.
#pragma once

#include <cstddef>

namespace grader {

struct Shard {
  std::size_t number = 1;  // from 1
  std::size_t count = 1;

  // Shards take the items in turn, so their sizes differ by at most one.
  bool owns(std::size_t item) const { return item % count == number - 1; }
};

}  // namespace grader
