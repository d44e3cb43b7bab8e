#include "stress/shrink_searches.hpp"

#include <algorithm>

namespace grader::stress {

void sweep(const std::function<std::int64_t()>& extent, const std::function<std::int64_t()>& spare,
           std::int64_t effort, const std::function<bool(std::int64_t, std::int64_t)>& remove) {
  for (auto count = spare(); count > 0; count = std::min(count / 2, spare())) {
    for (auto end = extent(); end > 0 && count <= spare();) {
      const auto start = std::max<std::int64_t>(end - count, 0);
      const auto stride = std::max(count, (extent() + effort - 1) / effort);
      if (remove(start, count)) {
        end = std::min(start, extent());
      } else {
        end = start == 0 ? 0 : std::max(end - stride, count);
      }
    }
  }
}

void minimise(std::uint64_t most, std::uint64_t scan,
              const std::function<bool(std::uint64_t)>& set) {
  std::uint64_t low = 0;
  for (; low < std::min(most, scan); ++low) {
    if (set(low)) return;
  }
  // If none of these works, the value is probably needed as it is, and bisecting would be a waste.
  bool lowered = false;
  for (const std::uint64_t guess : {most / 2, most - 1, most - 2}) {
    if (lowered || guess < low || guess >= most || !set(guess)) continue;
    lowered = true;
    most = guess;
  }
  while (lowered && low < most) {
    const std::uint64_t middle = low + (most - low) / 2;
    if (set(middle)) {
      most = middle;
    } else {
      low = middle + 1;
    }
  }
}

}  // namespace grader::stress
