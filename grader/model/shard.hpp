// One of several equal parts of a job.
#pragma once

#include <cstddef>

namespace grader {

struct Shard {
  std::size_t number = 1;  // from 1
  std::size_t count = 1;

  // Deals out items in turn, so that no two shards differ by more than one.
  bool owns(std::size_t item) const { return item % count == number - 1; }
};

}  // namespace grader
