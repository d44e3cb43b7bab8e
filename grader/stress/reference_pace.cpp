#include "stress/reference_pace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::stress {
namespace {

constexpr draw::Int kLeastReach = 4;

// A million, then a thousand, 100, 30, 15 and so on.
draw::Int shorter_reach(draw::Int reach) {
  for (const draw::Int step : {1'000'000, 1000, 100, 30, 15, 8}) {
    if (step < reach) return step;
  }
  return kLeastReach;
}

}  // namespace

ReferencePace::Bounds ReferencePace::bounds() const {
  const std::lock_guard lock(mutex_);
  return bounds_;
}

bool ReferencePace::is_worth_asking(const CaseSize& size) {
  const std::lock_guard lock(mutex_);
  const bool is_worth =
      size.scale.value_or(0) <= bounds_.scale &&
      (size.bytes < too_many_bytes_ || (!size.scale && size.bytes <= most_bytes_));
  if (!is_worth) ++unanswered_;
  return is_worth;
}

void ReferencePace::note_answer(const CaseSize& size, Duration took) {
  const std::lock_guard lock(mutex_);
  ++answered_;
  most_bytes_ = std::max(most_bytes_, size.bytes);
  most_values_ = std::max(most_values_, size.values);
  // One that fills a table first takes long on any input.
  quickest_ = std::min(quickest_, took);
  bounds_.patience = std::max(Bounds().patience, 3 * quickest_);
}

// If it has answered an input with as many values, then it is their size that slows it.
void ReferencePace::note_timeout(const CaseSize& size) {
  constexpr int kSmallScale = 150;
  const std::lock_guard lock(mutex_);
  ++unanswered_;
  if (answered_ == 0) bounds_.patience *= 2;
  const bool has_grown =
      answered_ > 0 && (size.scale ? size.values > most_values_ : size.bytes > most_bytes_);
  const bool lowers_values = !has_grown && size.reach > kLeastReach;
  if (lowers_values) bounds_.reach = std::min(bounds_.reach, shorter_reach(*size.reach));
  if (size.scale && answered_ > 0 && (!lowers_values || *size.scale > kSmallScale))
    bounds_.scale = std::min(bounds_.scale, *size.scale * 4 / 5);
  if (has_grown && !size.scale) too_many_bytes_ = std::min(too_many_bytes_, size.bytes);
}

bool ReferencePace::has_answered_none() const {
  const std::lock_guard lock(mutex_);
  return answered_ == 0 && unanswered_ > 0;
}

std::string ReferencePace::note() const {
  const std::lock_guard lock(mutex_);
  if (unanswered_ == 0) return {};
  return fmt::format(
      "the reference is too slow for large cases (over {}), so answers were compared only on "
      "smaller ones, of up to {}{}; {} tried only for crashes and timeouts",
      to_string(bounds_.patience), to_string(Bytes{most_bytes_}),
      bounds_.reach == InputFormat::kAnyReach
          ? ""
          : fmt::format(" and mostly with values within {} of their least", bounds_.reach),
      count_of(unanswered_, "case") + (unanswered_ == 1 ? " was" : " were"));
}

}  // namespace grader::stress
