#include "stress/search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::stress {
namespace {

// A search opens with small cases, then growing ones, then a few at the limits. After that most
// cases are small, since those are cheap and find most bugs, with some of every size among them.
constexpr std::size_t kFirstEarlyLarge = 8;
constexpr std::size_t kRampStart = 160;
constexpr std::size_t kFullStart = 192;
constexpr std::size_t kOpening = 216;
constexpr int kSmallScale = 380;
constexpr int kRestartScale = 480;
constexpr int kMediumScale = 700;

// Generators often read the seed as an int.
constexpr std::uint64_t kSeedRange = 2'000'000'000;

int up_to(std::size_t index, int most) {
  return static_cast<int>(draw::Random(index).integer(0, most));
}

}  // namespace

// Seed 1 gives a generator the seeds 1, 2, 3 and so on, as a shell loop would.
Search::Search(StressHarness& harness, std::uint64_t seed, bool large_early)
    : harness_(harness),
      first_seed_((seed % kSeedRange + kSeedRange - 1) * 618'033'989 % kSeedRange),
      large_early_(large_early) {}

Recipe Search::recipe(std::size_t index, int scale) const {
  const auto size = harness_.pace().size_for(index, scale);
  return {index % harness_.generator_count(), 1 + (first_seed_ + index) % kSeedRange, size.scale,
          size.reach};
}

int Search::scale_of(std::size_t index) const {
  if (index < kRampStart) return static_cast<int>(index * kSmallScale / kRampStart);
  if (index < kFullStart) {
    return kSmallScale + static_cast<int>((index - kRampStart) * (draw::kFullScale - kSmallScale) /
                                          (kFullStart - kRampStart));
  }
  // Chosen at random and not every nth case, so that every generator gets large cases.
  if (index < kOpening || up_to(~index, static_cast<int>(large_period_) - 1) == 0) {
    return draw::kFullScale - up_to(index, index % 4 == 0 && index >= kOpening ? 300 : 2);
  }
  return up_to(index, up_to(index << 20, 7) == 0 ? kMediumScale : kSmallScale);
}

// Large cases are tried only while they are quick, or a slow program would use up the whole search.
std::optional<Failure> Search::try_large(std::size_t index, engine::Sandbox& sandbox,
                                         const Cancelled& cancelled) {
  const auto is_late = after(std::chrono::seconds(1));
  const Cancelled gives_up = [&] { return cancelled() || is_late(); };
  const Recipe made = recipe(index + index / 4, draw::kFullScale);
  try {
    auto sample = harness_.generate(sandbox, made, gives_up);
    auto example = harness_.test(sandbox, sample.input, harness_.limits(), gives_up);
    if (!example) return std::nullopt;
    if (example->run.verdict != Verdict::TimeLimit && harness_.is_valid(sandbox, sample.input))
      return Failure{std::move(*example), std::move(sample.tape), made};
  } catch (const Abandoned&) {
  } catch (const JudgeError&) {  // the reference may be meant for small inputs only
  }
  large_early_ = false;
  return std::nullopt;
}

std::optional<Failure> Search::next_failure(std::size_t end, Clock::time_point deadline) {
  const Probe probe = [&](std::size_t index, engine::Sandbox& sandbox,
                          const Cancelled& cancelled) -> std::optional<Failure> {
    if (large_early_ && index >= kFirstEarlyLarge && index < kRampStart && index % 4 == 0) {
      if (auto failure = try_large(index, sandbox, cancelled)) return failure;
    }
    const Recipe made = recipe(index, scale_of(index));
    auto sample = harness_.generate(sandbox, made, cancelled);
    if (index >= kFullStart && index < kOpening) full_scale_bytes_ += sample.input.size();
    const auto whose = [&] {
      return fmt::format("{} {}", harness_.generator_name(made.generator), made.seed);
    };
    std::optional<Counterexample> example;
    try {
      example = harness_.test(sandbox, sample, made, harness_.limits(), cancelled);
    } catch (const JudgeError&) {
      harness_.require_valid(sandbox, sample.input, whose());  // the likelier cause
      throw;
    }
    if (index % 16 == 0) {
      harness_.job().report(
          {fmt::format("searching: {} cases, {:.0f} a second", index + 1,
                       static_cast<double>(index + 1) / in_seconds(since(start_)))});
    }
    if (!example) return std::nullopt;
    harness_.require_valid(sandbox, sample.input, whose());
    return Failure{std::move(*example), std::move(sample.tape), made};
  };
  if (auto failure = sweep(std::min(end, kOpening), deadline, probe)) return failure;
  // The longer the largest inputs, the less often we try them. We go by size because, unlike time,
  // it is the same in every run.
  constexpr std::size_t kBytesOfASmallCase = 400;
  large_period_ = std::clamp<std::size_t>(
      full_scale_bytes_ / (kOpening - kFullStart) / kBytesOfASmallCase, 8, 400);
  return sweep(end, deadline, probe);
}

std::optional<Failure> Search::next_similar_failure(const Failure& best, bool any_size,
                                                    const engine::Limits& limits, std::size_t end,
                                                    Clock::time_point deadline) {
  const auto size_of = [&](const std::string& input) {
    return std::pair(count_words(input), best.tape ? 0 : input.size());
  };
  const auto to_beat = size_of(best.example.input);
  // Counts multiply in nested repeats, so cases far above the failure's own scale can be huge.
  constexpr int kHeadroom = 250;
  const int top_scale = std::min(kRestartScale, best.recipe.scale + kHeadroom);
  return sweep(end, deadline,
               [&](std::size_t index, engine::Sandbox& sandbox,
                   const Cancelled& cancelled) -> std::optional<Failure> {
                 const Recipe made = recipe(index, up_to(index, top_scale));
                 try {
                   auto sample = harness_.generate(sandbox, made, cancelled);
                   if (!any_size && size_of(sample.input) >= to_beat) return std::nullopt;
                   auto example = harness_.test(sandbox, sample, made, limits, cancelled);
                   if (example && example->run.verdict == best.verdict() &&
                       harness_.is_valid(sandbox, sample.input)) {
                     return Failure{std::move(*example), std::move(sample.tape), made};
                   }
                 } catch (const JudgeError&) {  // keep what has been found
                 }
                 return std::nullopt;
               });
}

std::optional<Failure> Search::sweep(std::size_t end, Clock::time_point deadline,
                                     const Probe& probe) {
  std::atomic<std::size_t> decisive = end;  // the lowest case that failed, or broke a tool
  std::exception_ptr error;
  std::mutex mutex;
  found_.reset();
  const auto settle = [&](std::size_t index, std::optional<Failure> failure,
                          std::exception_ptr thrown) {
    const std::lock_guard lock(mutex);
    if (index >= decisive) return;
    decisive = index;
    found_ = std::move(failure);
    error = std::move(thrown);
  };
  if (position_ >= end) return std::nullopt;

  harness_.job().on_each(
      harness_.limits().memory, harness_.is_quick(), [&](engine::Sandbox& sandbox) {
        while (position_ == 0 || Clock::now() < deadline) {
          const std::size_t index = position_++;
          if (index >= decisive) return;
          try {
            if (auto failure = probe(index, sandbox, [&] { return index > decisive; })) {
              settle(index, std::move(failure), nullptr);
            }
          } catch (const Abandoned&) {
          } catch (const std::runtime_error&) {
            settle(index, std::nullopt, std::current_exception());
          }
        }
      });
  position_ = std::min<std::size_t>({position_, decisive + 1, end});
  if (error) std::rethrow_exception(error);
  return std::exchange(found_, std::nullopt);
}

std::string seed_warning(StressHarness& harness, const Recipe& first) {
  constexpr std::uint64_t kSeedsTried = 16;
  engine::Sandbox& sandbox = harness.job().sandbox();
  const auto sample = harness.generate(sandbox, first);
  if (sample.tape) return {};
  const auto name = harness.generator_name(first.generator);
  const auto with_seed = [&](std::uint64_t step) {
    return harness.generate(sandbox, {first.generator, first.seed + step, first.scale}).input;
  };
  std::uint64_t step = 1;
  while (step < kSeedsTried && with_seed(step) == sample.input) ++step;
  constexpr const char* kRemedy = "seed it from its first argument";
  if (step == kSeedsTried && trim(sample.input).empty()) {
    throw JudgeError("the generator " + name +
                     " prints nothing; it must write the input to stdout");
  }
  if (step == kSeedsTried) {
    return fmt::format("{} ignores its seed: {} seeds gave the same input; {}", name, kSeedsTried,
                       kRemedy);
  }
  if (with_seed(0) == sample.input && with_seed(0) == sample.input) return {};
  return fmt::format(
      "{} ignores its seed: one seed gave different inputs, so a run cannot be repeated; {}", name,
      kRemedy);
}

}  // namespace grader::stress
