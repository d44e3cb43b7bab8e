// A problem as the browser extension Competitive Companion sends it, and as cph stores it.
#pragma once

#include "problem/formats/practice_settings.hpp"

namespace grader::problem {

struct CompanionProblem {
  static constexpr Bytes kMaxSize = mebibytes(32);
  static constexpr std::size_t kMaxTests = 1000;

  // Nothing in it is trusted. Throws InputError.
  static CompanionProblem parse(std::string_view json);
  static CompanionProblem load(const fs::path& cph_file);

  struct Sample {
    std::string input, output;
  };
  PracticeSettings settings{};
  std::vector<Sample> tests{};
  std::string source{}, checker{};  // cph's, as paths
};

// cph's file for that source, also after its folder has moved. Empty if there is none.
fs::path cph_file_of(const fs::path& source);
// Keeps all else that the file holds. Throws InputError.
void add_cph_test(const fs::path& cph_file, std::string_view input, std::string_view output);

}  // namespace grader::problem
