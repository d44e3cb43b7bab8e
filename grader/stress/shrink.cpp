#include "stress/shrink.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"

namespace grader::stress {
namespace {

using namespace std::chrono_literals;

struct OutOfTime {};
struct Stalled {};

class Shrinking : public Oracle {
 public:
  Shrinking(StressHarness& harness, Failure& best, const engine::Limits& limits,
            Clock::time_point deadline, ShrinkReport& report)
      : harness_(harness),
        sandbox_(harness.job().sandbox()),
        best_(best),
        limits_(limits),
        deadline_(deadline),
        report_(report) {}

  // The last few smallest failures, in case the latest one does not fail again.
  std::deque<Failure> earlier;

  // Edits find a local minimum. Another failure may lead to a lower one, or be smaller as it is.
  void run(Search& search) {
    edit();
    const bool quick = harness_.is_quick();
    const std::size_t end = search.position() + (!quick ? 150 : has_draws_ ? 800 : 2000);
    const std::size_t most_runs = report_.runs + (quick ? 600 : 40);
    for (std::size_t restarts = 0;; ++restarts) {
      constexpr std::size_t kMostRestarts = 8;
      const bool any_size = restarts < kMostRestarts && report_.runs < most_runs && may_restart();
      auto other = search.next_similar_failure(best_, any_size, limits_, end, deadline_);
      if (!other) break;
      if (any_size) Shrinking(harness_, *other, limits_, deadline_, report_).edit_tape(0);
      if (any_size && count_words(other->example.input) >= count_words(best_.example.input))
        continue;
      replace_best(std::move(*other));
      if (has_draws_) edit();
    }
    if (!best_.tape) edit();
    check_time();
  }

  std::optional<Sample> replay(const draw::Tape& tape) override {
    spend(1);
    // After a careless cut, a large value may be read as a count. That is not worth writing out.
    auto size = std::ssize(best_.example.input);
    for (const auto& block : tape) size += std::ssize(block.values);
    return harness_.replay(sandbox_, best_.recipe, tape, 4 * size + 1000);
  }

  bool is_valid(const std::string& input) override {
    const auto [known, is_new] = valid_.emplace(std::hash<std::string>()(input), false);
    if (!is_new) return known->second;
    try {
      known->second = harness_.is_valid(sandbox_, input);
    } catch (const JudgeError&) {  // a validator may well crash on what is not an input at all
    }
    spend(1);
    return known->second;
  }

  bool fails(const std::string& input) override {
    const auto hash = std::hash<std::string>()(input);
    if (passing_.contains(hash)) return false;
    // A brute force may be slow on the larger values that some edits try on their way.
    constexpr std::size_t kFewTimeouts = 3;
    if (harness_.pace().timeouts() > first_timeouts_ + kFewTimeouts &&
        input.size() > best_.example.input.size())
      return false;
    try {
      if (is_valid(input)) {
        constexpr std::size_t kCostOfARun = 8;
        spend(kCostOfARun);
        ++report_.runs;
        auto example =
            harness_.test(sandbox_, input, limits_, [this] { return Clock::now() > deadline_; });
        if (example && example->run.verdict == best_.verdict()) {
          last_ = std::move(example);
          return true;
        }
      }
    } catch (const JudgeError&) {  // the reference fails on it, so it has no answer
    } catch (const Abandoned&) {
      throw OutOfTime();
    }
    passing_.insert(hash);
    return false;
  }

  void keep(const Sample& sample) override {
    if (sample.input == best_.example.input) {
      best_.tape = sample.tape;
    } else if ((last_ && last_->input == sample.input) || fails(sample.input)) {
      replace_best({*last_, sample.tape, best_.recipe});
    }
  }

 private:
  // False if a run is costly, or every size is already the least that it can be.
  bool may_restart() const {
    if (!has_draws_ || best_.verdict() == Verdict::TimeLimit ||
        best_.verdict() == Verdict::MemoryLimit)
      return false;
    return !best_.tape ||
           std::any_of(best_.tape->begin(), best_.tape->end(), [](const draw::Block& block) {
             return block.kind == draw::Kind::size && block.values != std::vector{block.low};
           });
  }

  void edit_tape(std::size_t patience) {
    if (best_.tape)
      until_stalled([&] { shrink_tape({best_.example.input, best_.tape}, *this, patience); });
  }

  void edit() {
    constexpr std::size_t kPatience = 800;
    edit_tape(!may_restart() ? 0 : harness_.is_quick() ? kPatience : kPatience / 20);
    // Edit the text even after a tape, since the generator may never draw the smallest inputs.
    if (harness_.has_validator() && (!best_.tape || harness_.validates_quickly()) &&
        edited_ != best_.example.input) {
      until_stalled([&] { shrink_text(std::string(best_.example.input), *this); });
      edited_ = best_.example.input;
    }
  }

  void until_stalled(const std::function<void()>& shrinker) {
    spent_ = 0;
    try {
      shrinker();
    } catch (const Stalled&) {
    }
  }

  // An input that stays too long to read is not worth shrinking value by value. The budget counts
  // calls to the oracle and not time, so that every run gives the same result.
  void spend(std::size_t cost) {
    constexpr std::size_t kReadableBytes = 400;
    constexpr std::size_t kPatience = 8000;
    check_time();
    show_progress();
    const std::size_t size = best_.example.input.size();
    if (size < size_at_progress_ - size_at_progress_ / 100) {
      size_at_progress_ = size;
      spent_ = 0;
    }
    spent_ += cost;
    if (spent_ > kPatience && size > kReadableBytes) throw Stalled();
  }

  void replace_best(Failure smaller) {
    constexpr std::size_t kKept = 4;
    earlier.push_front(std::exchange(best_, std::move(smaller)));
    if (earlier.size() > kKept) earlier.pop_back();
  }

  void check_time() const {
    if (Clock::now() > deadline_) throw OutOfTime();
  }

  // Some questions need no process, and come far faster than anybody can read.
  void show_progress() {
    if (since(shown_) < 20ms) return;
    shown_ = Clock::now();
    harness_.job().report(
        {fmt::format("shrinking: {} after {}", to_string(Bytes{best_.example.input.size()}),
                     count_of(report_.runs, "run"))});
  }

  StressHarness& harness_;
  engine::Sandbox& sandbox_;
  Failure& best_;
  bool has_draws_ = best_.tape.has_value();  // at the start; editing the text loses them
  engine::Limits limits_;
  Clock::time_point deadline_;
  Clock::time_point shown_{};
  std::size_t first_timeouts_ = harness_.pace().timeouts();
  ShrinkReport& report_;
  // By the hash of the input.
  std::unordered_set<std::size_t> passing_;
  std::unordered_map<std::size_t, bool> valid_;
  std::optional<Counterexample> last_;
  std::string edited_;
  std::size_t size_at_progress_ = SIZE_MAX, spent_ = 0;
};

// Runs it again under the real limits. On success `failure` holds the new run's measurements.
bool confirm(StressHarness& harness, Failure& failure, Verdict verdict) {
  engine::Sandbox& sandbox = harness.job().sandbox();
  auto example = harness.test_again(sandbox, failure.example);
  if (!example || example->run.verdict != verdict) return false;
  harness.require_valid(sandbox, example->input, "the shrinker");
  harness.require_steady_answer(sandbox, *example);
  failure.example = std::move(*example);
  return true;
}

// Each run that still times out costs its whole limit. An endless loop shrinks just as well under a
// short limit. A program that is only slow needs the real limit, and a margin so it fails again.
std::vector<engine::Limits> limits_to_try(const StressHarness& harness, const Failure& failure) {
  std::vector<engine::Limits> tries{harness.limits()};
  if (failure.verdict() != Verdict::TimeLimit) return tries;
  tries.front().cpu += tries.front().cpu / 5;
  engine::Limits brief = harness.limits();
  brief.cpu = harness.is_quick() ? 30ms : 300ms;
  if (brief.cpu < harness.limits().cpu) tries.insert(tries.begin(), brief);
  return tries;
}

}  // namespace

void shrink(StressHarness& harness, Search& search, Failure& failure, Duration budget,
            ShrinkReport& report) {
  const Failure original = failure;
  const auto deadline = Clock::now() + budget;
  const auto tries = limits_to_try(harness, failure);
  bool out_of_time = false;
  for (const engine::Limits& limits : tries) {
    // An input that fails only under a shorter limit must not be reported yet.
    const bool provisional = limits.cpu < harness.limits().cpu;
    Failure draft = failure;
    Failure& best = provisional ? draft : failure;
    Shrinking shrinking(harness, best, limits, provisional ? Clock::now() + budget / 3 : deadline,
                        report);
    try {
      out_of_time = false;
      shrinking.run(search);
    } catch (const OutOfTime&) {
      out_of_time = true;
    }
    bool confirmed = confirm(harness, best, original.verdict());
    for (auto& candidate : shrinking.earlier) {
      if (confirmed || provisional) break;
      confirmed = confirm(harness, candidate, original.verdict());
      if (confirmed) best = std::move(candidate);
    }
    if (!confirmed) continue;
    if (provisional) failure = std::move(draft);
    if (out_of_time)
      report.notes.emplace_back("shrinking ran out of time; --shrink-seconds gives it more");
    return;
  }
  failure = original;
  report.notes.emplace_back(
      "the failure does not always repeat, so this is the input as it was found; look for an "
      "uninitialised variable, the clock or randomness");
}

}  // namespace grader::stress
