// Learns which cases a brute force answers in time, so that a search can keep to those.
//
// It may be slowed by how many values an input has, or by how large they are. So once it has been
// too slow, cases take turns among several reaches, and each reach has a highest scale of its own.
#pragma once

#include <mutex>

#include "base/units.hpp"
#include "stress/input_format.hpp"

namespace grader::stress {

// How large a case is asked to be.
struct CaseSize {
  int scale = draw::kFullScale;
  draw::Int reach = InputFormat::kAnyReach;  // only an input format obeys it
};

// Several workers may use it at once.
class ReferencePace {
 public:
  struct Question {
    std::size_t bytes = 0;
    std::optional<CaseSize> size{};  // of a new case that has a tape
    std::size_t values = 0;          // on that tape
  };

  explicit ReferencePace(bool has_reach);

  // What case number `index` should be, if it would be of that scale with a quick reference.
  CaseSize size_for(std::size_t index, int scale) const;
  Duration patience() const;

  // If not, the case counts as one without an answer.
  bool is_worth_asking(const Question& question);
  void note_answer(const Question& question, Duration took);
  void note_timeout(const Question& question);

  std::size_t timeouts() const;
  bool has_answered_none() const;  // though it was asked
  std::string note() const;        // for the user; empty if it was never too slow

 private:
  struct Level {
    draw::Int reach;
    int top_scale = draw::kFullScale;  // negative once no case of this reach is worth trying
  };

  mutable std::mutex mutex_;
  std::vector<Level> levels_;  // the widest first
  std::size_t answered_ = 0, unanswered_ = 0, timeouts_ = 0;
  std::size_t most_bytes_ = 0, fewest_values_ = SIZE_MAX;  // of those that it answered
  std::size_t too_many_bytes_ = SIZE_MAX;
  Duration quickest_ = Duration::max();
};

}  // namespace grader::stress
