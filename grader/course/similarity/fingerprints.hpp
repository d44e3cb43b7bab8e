// A program's code without its names, layout and comments.
#pragma once

#include <cstdint>
#include <vector>

#include "course/class_results.hpp"

namespace grader::course {

// The hash of a few tokens in a row. There is one for each token but the last few of a file.
struct Fingerprint {
  std::uint64_t hash = 0;
  std::uint32_t file = 0, first_line = 0, last_line = 0;
};

std::vector<Fingerprint> fingerprints_of(const std::vector<ShownFile>& files);

}  // namespace grader::course
