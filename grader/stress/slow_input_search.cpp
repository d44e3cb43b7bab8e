#include "stress/slow_input_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "stress/tape_edits.hpp"

namespace grader::stress {

std::optional<SlowInputSearch::Candidate> SlowInputSearch::propose(std::size_t index, bool fresh,
                                                                   engine::Sandbox& sandbox) {
  std::shared_ptr<const Candidate> parent;
  {
    const std::lock_guard lock(mutex_);
    parent = best_;
  }
  const Recipe recipe = search_.recipe(index, draw::kFullScale - static_cast<int>(index % 3));
  draw::Random random(recipe.seed);
  if (fresh || !parent || !parent->sample.tape || random.chance(1, 8)) {
    return Candidate{harness_.generate(sandbox, recipe), recipe};
  }
  draw::Tape tape = *parent->sample.tape;
  do {
    mutate(tape, random);
  } while (random.chance(1, 3));
  auto sample = harness_.replay(sandbox, parent->recipe, tape);
  if (!sample || sample->input == parent->sample.input) return std::nullopt;
  return Candidate{std::move(*sample), parent->recipe};
}

void SlowInputSearch::try_candidate(Candidate candidate, engine::Sandbox& sandbox) {
  const judge::Case test{candidate.sample.input, std::nullopt};
  // A record is measured twice and the lower time counts, or noise would set most of them.
  candidate.cpu = Duration::max();
  for (int measured = 0; measured < 2; ++measured) {
    const judge::TestRun tested =
        harness_.run(sandbox, test, harness_.limits(), [this] { return failed_.load(); });
    candidate.cpu = std::min(candidate.cpu, tested.run.stats.cpu);
    candidate.was_stopped = tested.run.stats.stop != engine::Stop::None;
    if (auto example = harness_.counterexample_in(tested, test)) {
      if (!harness_.is_valid(sandbox, test.input) || failed_.exchange(true)) return;
      failure_ = {std::move(*example), candidate.sample.tape, candidate.recipe};
      break;
    }
    const std::lock_guard lock(mutex_);
    if (best_ && candidate.cpu <= best_->cpu) return;
  }
  if (!harness_.is_valid(sandbox, test.input)) return;
  const std::lock_guard lock(mutex_);
  if (best_ && candidate.cpu <= best_->cpu) return;
  slowest_ = {candidate.sample.input, candidate.cpu, candidate.was_stopped};
  best_ = std::make_shared<Candidate>(std::move(candidate));
}

std::optional<Failure> SlowInputSearch::run(std::size_t most_cases, Clock::time_point deadline) {
  constexpr std::size_t kMostFresh = 24;
  const auto start = Clock::now();
  const auto exploring_ends = start + (deadline - start) / 5;

  failed_ = false;
  harness_.job().on_each(harness_.limits().memory, false, [&](engine::Sandbox& sandbox) {
    while (!failed_ && (cases_ == 0 || Clock::now() < deadline)) {
      const std::size_t index = cases_++;
      if (index >= most_cases) return;
      const bool fresh =
          index < std::min(kMostFresh, most_cases / 4) && Clock::now() < exploring_ends;
      try {
        if (auto candidate = propose(index, fresh, sandbox))
          try_candidate(std::move(*candidate), sandbox);
      } catch (const Abandoned&) {
      }
      const std::lock_guard lock(mutex_);
      harness_.job().report(
          {fmt::format("climbing: {} cases, {:.0f} a second; the slowest takes {}", index + 1,
                       static_cast<double>(index + 1) / in_seconds(since(start)),
                       to_string(best_ ? best_->cpu : Duration(0)))});
    }
  });
  cases_ = std::min<std::size_t>(cases_, most_cases);
  return std::exchange(failure_, std::nullopt);
}

void SlowInputSearch::measure_alone() {
  if (!slowest_) return;
  const engine::Sandbox::Alone alone(harness_.job().sandbox());
  std::array<std::pair<Duration, bool>, 3> times{};
  for (auto& time : times) {
    const auto seen =
        harness_.run(harness_.job().sandbox(), {slowest_->input, std::nullopt}, harness_.limits())
            .run.stats;
    time = {seen.cpu, seen.stop != engine::Stop::None};
  }
  std::sort(times.begin(), times.end());
  std::tie(slowest_->cpu, slowest_->was_stopped) = times[1];
}

Failure SlowInputSearch::as_failure(Counterexample example) const {
  return {std::move(example), best_->sample.tape, best_->recipe};
}

}  // namespace grader::stress
