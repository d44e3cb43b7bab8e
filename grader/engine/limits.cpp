#include "engine/limits.hpp"

namespace grader::engine {

Limits Allowance::apply(Limits limits) const {
  limits.cpu = std::chrono::duration_cast<Duration>(limits.cpu * time_factor) + extra_time;
  const double scaled = static_cast<double>(limits.memory.count) * memory_factor;
  limits.memory = Bytes{static_cast<std::uint64_t>(scaled)} + extra_memory;
  return limits;
}

}  // namespace grader::engine
