// Provides the basic searches that both shrinkers use.
#pragma once

#include <cstdint>
#include <functional>

namespace grader::stress {

// Values for `effort`: how many places are tried for each length of edit.
constexpr std::int64_t kCoarse = 6;
constexpr std::int64_t kFine = 600;

// Tries `remove(start, count)` from the end to the start, at halving counts. `extent` (how many
// there are) and `spare` (how many may go) are read again after each try.
void sweep(const std::function<std::int64_t()>& extent, const std::function<std::int64_t()>& spare,
           std::int64_t effort, const std::function<bool(std::int64_t, std::int64_t)>& remove);

// Finds the smallest number below `most` for which `set` succeeds. It tries the first `scan`
// numbers in turn, and then bisects. The last successful call is with the smallest number found.
void minimise(std::uint64_t most, std::uint64_t scan,
              const std::function<bool(std::uint64_t)>& set);

}  // namespace grader::stress
