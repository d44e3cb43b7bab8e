// Defines the questions that a shrinker may ask. A shrinker knows nothing of the problem, and
// starts no process itself.
#pragma once

#include <optional>
#include <string>

#include "draw/tape.hpp"

namespace grader::stress {

// An input, and the draws that made it if they are known.
struct Sample {
  std::string input{};
  std::optional<draw::Tape> tape{};
};

// Any of these may throw, to end the shrinking.
class Oracle {
 public:
  virtual ~Oracle() = default;

  // What the generator makes of an edited tape; empty if it makes nothing.
  virtual std::optional<Sample> replay(const draw::Tape& tape) = 0;
  virtual bool is_valid(const std::string& input) = 0;
  // Whether the input is valid and the program fails on it in the same way.
  virtual bool fails(const std::string& input) = 0;
  // A failing sample, smaller than any before.
  virtual void keep(const Sample& sample) = 0;
};

// Both shrinkers stop when no edit helps, and return the smallest input that they kept. This one
// edits the draws, so every candidate is valid. `start` must have a tape. When it is stuck, it
// tries up to `patience` random edits.
Sample shrink_tape(Sample start, Oracle& oracle, std::size_t patience = 0);
// Edits the text, and relies on the oracle to refuse what that makes invalid.
std::string shrink_text(const std::string& start, Oracle& oracle);

}  // namespace grader::stress
