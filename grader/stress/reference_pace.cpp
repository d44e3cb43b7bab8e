#include "stress/reference_pace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::stress {

using namespace std::chrono_literals;

ReferencePace::ReferencePace(bool has_reach) : levels_{{InputFormat::kAnyReach}} {
  if (has_reach) levels_.insert(levels_.end(), {{1000}, {30}, {8}, {3}});
}

CaseSize ReferencePace::size_for(std::size_t index, int scale) const {
  const std::lock_guard lock(mutex_);
  // The largest cases need no answer to show a crash or a timeout, so those stay.
  if (unanswered_ == 0 || scale >= draw::kFullScale - 2) return {scale};
  const auto usable =
      std::ranges::count_if(levels_, [](const Level& level) { return level.top_scale >= 0; });
  draw::Random random(index);
  const Level& level = levels_[levels_.size() - random.integer(1, usable)];
  return {scale <= level.top_scale
              ? scale
              : static_cast<int>(random.integer(level.top_scale / 2, level.top_scale)),
          level.reach};
}

// One that fills a table first takes long on any input.
Duration ReferencePace::patience() const {
  const std::lock_guard lock(mutex_);
  if (answered_ == 0) return 1s;
  return std::max<Duration>(unanswered_ == 0 ? 1000ms : 200ms, 3 * quickest_);
}

bool ReferencePace::is_worth_asking(const Question& question) {
  const std::lock_guard lock(mutex_);
  const auto& size = question.size;
  const bool is_worth =
      size ? size->scale <= std::ranges::find(levels_, size->reach, &Level::reach)->top_scale
           : question.bytes < too_many_bytes_ || question.bytes <= most_bytes_;
  if (!is_worth) ++unanswered_;
  return is_worth;
}

void ReferencePace::note_answer(const Question& question, Duration took) {
  const std::lock_guard lock(mutex_);
  ++answered_;
  most_bytes_ = std::max(most_bytes_, question.bytes);
  if (question.size) fewest_values_ = std::min(fewest_values_, question.values);
  quickest_ = std::min(quickest_, took);
}

void ReferencePace::note_timeout(const Question& question) {
  constexpr int kTinyScale = 40;
  const std::lock_guard lock(mutex_);
  ++unanswered_;
  ++timeouts_;
  if (!question.size) {
    if (answered_ > 0 && question.bytes > most_bytes_)
      too_many_bytes_ = std::min(too_many_bytes_, question.bytes);
    return;
  }
  const auto [scale, reach] = *question.size;
  const bool is_least = question.values <= fewest_values_ || scale < kTinyScale;
  for (auto& level : levels_) {
    const bool is_last = &level == &levels_.back();
    if (level.reach >= reach)
      level.top_scale = std::min(level.top_scale, is_least && !is_last ? -1 : scale * 3 / 4);
  }
}

std::size_t ReferencePace::timeouts() const {
  const std::lock_guard lock(mutex_);
  return timeouts_;
}

bool ReferencePace::has_answered_none() const {
  const std::lock_guard lock(mutex_);
  return answered_ == 0 && unanswered_ > 0;
}

std::string ReferencePace::note() const {
  const std::lock_guard lock(mutex_);
  if (unanswered_ == 0) return {};
  return fmt::format(
      "the reference is too slow for large cases, so the search went on with smaller ones, and "
      "compared answers on inputs of up to {}; {} tried only for crashes and timeouts",
      to_string(Bytes{most_bytes_}),
      count_of(unanswered_, "case") + (unanswered_ == 1 ? " was" : " were"));
}

}  // namespace grader::stress
