// Tells whether a generated input happens to be one of a problem's hidden tests.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "problem/spec.hpp"

namespace grader::course {

// Safe to share between workers. The problem must outlive it, and its tests be built before use.
class HiddenInputs {
 public:
  explicit HiddenInputs(const problem::ProblemSpec& problem) : problem_(problem) {}

  // Spacing aside, and unless a sample has it too.
  bool contains(std::string_view input);

 private:
  const problem::ProblemSpec& problem_;
  std::mutex mutex_;
  // By their number of words. Tests are hashed only once an input with as many is asked about.
  std::optional<std::map<std::size_t, std::vector<const problem::Test*>>> unread_;
  std::set<std::string> hidden_, shown_;
};

}  // namespace grader::course
