// Learns which cases a brute force answers in time, so that a search can keep to those.
#pragma once

#include <mutex>

#include "base/units.hpp"
#include "stress/input_format.hpp"

namespace grader::stress {

struct CaseSize {
  std::size_t bytes = 0;
  // These are known of a new case that has a tape.
  std::optional<int> scale{};
  std::size_t values = 0;
  std::optional<draw::Int> reach{};  // only an input format has one
};

// Several workers may use it at once.
class ReferencePace {
 public:
  struct Bounds {
    Duration patience = std::chrono::seconds(1);  // for one answer
    int scale = draw::kFullScale;
    draw::Int reach = InputFormat::kAnyReach;
  };
  Bounds bounds() const;

  // If not, the case counts as one without an answer.
  bool is_worth_asking(const CaseSize& size);
  void note_answer(const CaseSize& size, Duration took);
  void note_timeout(const CaseSize& size);

  bool has_answered_none() const;  // though it was asked
  std::string note() const;        // for the user; empty if it was never too slow

 private:
  mutable std::mutex mutex_;
  Bounds bounds_;
  std::size_t answered_ = 0, unanswered_ = 0;
  std::size_t most_bytes_ = 0, most_values_ = 0;  // of those that it answered
  std::size_t too_many_bytes_ = SIZE_MAX;
  Duration quickest_ = Duration::max();
};

}  // namespace grader::stress
