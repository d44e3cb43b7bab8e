// The searches that shrinking is made of, whatever is being shrunk.
#pragma once

#include <cstdint>
#include <functional>

namespace grader {

// Efforts: how many places are tried for each length of edit.
constexpr std::int64_t kCoarse = 6;
constexpr std::int64_t kFine = 600;

// Tries `remove(start, count)` from the end to the start, at halving counts. `extent` (how many
// there are) and `spare` (how many may go) are read again after each try.
void sweep(const std::function<std::int64_t()>& extent, const std::function<std::int64_t()>& spare,
           std::int64_t effort, const std::function<bool(std::int64_t, std::int64_t)>& remove);

// Seeks the least number below `most` that `set` succeeds with: the first `scan` in turn, and the
// rest by bisection. Its last success is at the least that was found.
void minimise(std::uint64_t most, std::uint64_t scan,
              const std::function<bool(std::uint64_t)>& set);

}  // namespace grader
