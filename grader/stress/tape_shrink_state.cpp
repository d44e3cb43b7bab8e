#include "stress/tape_shrink_state.hpp"

#include "base/text.hpp"

namespace grader::stress {
namespace {

TapeSize weight_of(const Sample& sample) {
  TapeSize weight{.words = count_words(sample.input)};
  for (const draw::Block& block : *sample.tape) {
    weight.values += block.values.size();
    for (const draw::Int value : block.values) weight.distance += distance_of(block, value);
  }
  return weight;
}

}  // namespace

TapeShrinkState::TapeShrinkState(Sample start, Oracle& oracle)
    : oracle_(oracle),
      current_(std::move(start)),
      weight_(weight_of(current_)),
      best_(current_),
      best_weight_(weight_) {}

bool TapeShrinkState::move_to(const draw::Tape& candidate, bool only_words_count) {
  if (candidate == tape()) return false;
  auto sample = oracle_.replay(candidate);
  if (!sample || !sample->tape) return false;
  const TapeSize weight = weight_of(*sample);
  if (only_words_count ? weight.words > weight_.words : weight >= weight_) return false;
  if (sample->input != current_.input && !oracle_.fails(sample->input)) return false;
  current_ = std::move(*sample);
  weight_ = weight;
  if (weight_ < best_weight_) {
    best_ = current_;
    best_weight_ = weight_;
    oracle_.keep(best_);
  }
  return true;
}

bool TapeShrinkState::edit(const std::function<void(draw::Tape&)>& change) {
  draw::Tape candidate = tape();
  change(candidate);
  return attempt(candidate);
}

void TapeShrinkState::return_to_best() {
  current_ = best_;
  weight_ = best_weight_;
}

Dependents TapeShrinkState::dependents_of(std::size_t number) {
  draw::Tape probe = tape();
  --probe[number].values[0];
  const auto lowered = oracle_.replay(probe);
  return lowered && lowered->tape ? Dependents::between(tape(), *lowered->tape, number)
                                  : Dependents();
}

}  // namespace grader::stress
