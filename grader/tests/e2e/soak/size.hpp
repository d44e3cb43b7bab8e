// Soak tests have a short form, and a full one that scripts/soak selects.
#pragma once

#include <cstdlib>

namespace grader::e2e {

inline bool is_full_soak() { return std::getenv("GRADER_FULL_SOAK") != nullptr; }

inline std::size_t soak_size(std::size_t in_short, std::size_t in_full) {
  return is_full_soak() ? in_full : in_short;
}

}  // namespace grader::e2e
