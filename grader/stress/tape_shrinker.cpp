// Greedy passes over a tape, each keeping an edit when the result is smaller and still fails.
// Passes that remove things come before those that lower values, and coarse before fine, so that
// the many runs of a fine pass are spent on an input that is already small.
#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

#include "stress/oracle.hpp"
#include "stress/reduction.hpp"
#include "stress/tape_edits.hpp"

namespace grader {
namespace {

using draw::Block;
using draw::Int;
using draw::Tape;

// Words of input, then values drawn, then how far those are from the simplest.
using Weight = std::tuple<std::size_t, std::size_t, unsigned __int128>;

Weight weight_of(const Sample& sample) {
  Weight weight{count_words(sample.input), 0, 0};
  for (const Block& block : *sample.tape) {
    std::get<1>(weight) += block.values.size();
    for (const Int value : block.values) std::get<2>(weight) += distance_of(block, value);
  }
  return weight;
}

class Shrinker {
 public:
  Shrinker(Sample start, Oracle& oracle)
      : oracle_(oracle),
        current_(std::move(start)),
        weight_(weight_of(current_)),
        best_(current_),
        best_weight_(weight_) {}

  Sample run(std::size_t patience) {
    do {
      settle();
    } while (wander(patience));
    return best_;
  }

 private:
  void settle() {
    for (Weight before; before != best_weight_;) {
      descend(kCoarse);
      raise_and_crop();
      before = best_weight_;
      descend(kFine);
      lower_values();
    }
  }

  const Tape& tape() const { return *current_.tape; }

  // With `level`, a failing candidate need only have no more words.
  bool attempt(const Tape& candidate, bool level = false) {
    if (candidate == tape()) return false;
    auto sample = oracle_.replay(candidate);
    if (!sample || !sample->tape) return false;
    const Weight weight = weight_of(*sample);
    if (level ? std::get<0>(weight) > std::get<0>(weight_) : weight >= weight_) return false;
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

  bool edit(const std::function<void(Tape&)>& change) {
    Tape candidate = tape();
    change(candidate);
    return attempt(candidate);
  }

  void descend(Int effort) {
    for (Weight before; before != weight_;) {
      crop(effort);
      before = weight_;
      flatten(effort);
    }
  }

  void crop(Int effort) {
    for (Weight before; before != weight_;) {
      before = weight_;
      // Of a long tape only the start is searched for counts, until it has become short.
      for (std::size_t i = 0; i < tape().size() && static_cast<Int>(i) < 4 * effort; ++i) {
        if (is_single(tape()[i])) remove_units(i, effort);
      }
      if (effort == kFine) remove_short_runs(std::nullopt);
    }
  }

  Dependents dependents_of(std::size_t number) {
    Tape probe = tape();
    --probe[number].values[0];
    const auto lowered = oracle_.replay(probe);
    return lowered && lowered->tape ? Dependents::between(tape(), *lowered->tape, number)
                                    : Dependents();
  }

  // Lowers a count, and removes what the removed units stood for.
  void remove_units(std::size_t number, Int effort) {
    const auto value = [&] {
      return number < tape().size() && is_single(tape()[number]) ? tape()[number].values[0] : 0;
    };
    const auto spare = [&] { return value() > 0 ? value() - simplest_of(tape()[number]) : 0; };
    if (spare() <= 0) return;
    const auto dependents = dependents_of(number);
    if (!dependents.shapes.empty()) {
      sweep(value, spare, effort, [&](Int start, Int count) {
        return (!dependents.positions.empty() &&
                attempt(without_band(tape(), number, dependents, start, count, true))) ||
               attempt(without_band(tape(), number, dependents, start, count, false));
      });
    }
    if (dependents.blocks == 0) return;
    // Where its units start on the tape is unknown, so runs are tried at each offset into a unit.
    const auto each = static_cast<Int>(dependents.blocks);
    const auto units = [&] {
      return (static_cast<Int>(tape().size()) - static_cast<Int>(number) - 1) / each;
    };
    for (Int offset = 0; offset < std::min<Int>(each, 4); ++offset) {
      sweep(units, spare, effort, [&](Int start, Int count) {
        return remove_run(number + 1 + offset + start * each, count * each, number, count);
      });
    }
    if (effort == kFine) remove_short_runs(number);
  }

  bool remove_run(std::size_t first, std::size_t length, std::optional<std::size_t> number,
                  Int units) {
    if (first + length > tape().size() || (number && !is_single(tape()[*number]))) return false;
    return edit([&](Tape& candidate) {
      if (number) candidate[*number].values[0] -= units;
      candidate.erase(candidate.begin() + first, candidate.begin() + first + length);
    });
  }

  // For units of varying length, and loops that no count controls.
  void remove_short_runs(std::optional<std::size_t> number) {
    constexpr std::size_t kShortTape = 100;
    for (std::size_t length = 8; length > 0 && tape().size() <= kShortTape; --length) {
      for (std::size_t first = number ? *number + 1 : 0; first < tape().size();) {
        if (!remove_run(first, length, number, 1)) ++first;
      }
    }
  }

  // Every value of the tape but the sizes, as one list.
  static std::vector<std::pair<Block*, Int*>> cells_of(Tape& tape) {
    std::vector<std::pair<Block*, Int*>> cells;
    for (Block& block : tape) {
      if (block.kind == draw::Kind::size) continue;
      for (Int& value : block.values) cells.emplace_back(&block, &value);
    }
    return cells;
  }

  // Sets runs of values to their simplest.
  void flatten(Int effort) {
    const auto count = [&] { return static_cast<Int>(cells_of(*current_.tape).size()); };
    const Int total = count();
    for (Int length = total; length > 0 && total / length <= effort;
         length = length == 1 ? 0 : (length + 1) / 2) {
      for (Int start = 0; start < total; start += length) {
        edit([&](Tape& candidate) {
          const auto cells = cells_of(candidate);
          for (Int i = start; i < std::min<Int>(start + length, cells.size()); ++i) {
            *cells[i].second = simplest_of(*cells[i].first);
          }
        });
      }
    }
  }

  void lower_values() {
    for (std::size_t i = 0; i < tape().size(); ++i) {
      if (tape()[i].values.size() > 1) lower_together(i);
    }
    lower_equal_values();
    const std::uint64_t scan = std::get<1>(weight_) <= 4 ? 64 : 3;
    for (std::size_t i = 0; i < tape().size(); ++i) {
      for (std::size_t cell = 0; i < tape().size() && cell < tape()[i].values.size(); ++cell) {
        const Int value = tape()[i].values[cell];
        minimise(distance_of(tape()[i], value), scan, [&](std::uint64_t distance) {
          if (i >= tape().size() || cell >= tape()[i].values.size()) return false;
          const Int lowered = at_distance(tape()[i], value, distance);
          return lowered == tape()[i].values[cell] ||
                 edit([&](Tape& candidate) { candidate[i].values[cell] = lowered; });
        });
      }
    }
  }

  // Edits that keep a block's values in order: ranks for values, narrower gaps, or a cap.
  void lower_together(std::size_t index) {
    const Block block = tape()[index];
    const auto map = [&](const std::function<std::uint64_t(std::uint64_t)>& change) {
      if (index >= tape().size()) return false;
      Tape candidate = tape();
      candidate[index] = block;
      for (Int& value : candidate[index].values)
        value = at_distance(block, value, change(distance_of(block, value)));
      return candidate == tape() || attempt(candidate);
    };
    std::set<std::uint64_t> seen;
    for (const Int value : block.values) seen.insert(distance_of(block, value));
    const std::vector<std::uint64_t> distances(seen.begin(), seen.end());
    const auto rank = [&](std::uint64_t distance) -> std::uint64_t {
      return std::lower_bound(distances.begin(), distances.end(), distance) - distances.begin();
    };
    const Weight before = weight_;
    for (const std::uint64_t first : {0, 1}) {
      if (weight_ == before) map([&](std::uint64_t distance) { return rank(distance) + first; });
    }
    constexpr std::size_t kFewGaps = 12;
    for (std::size_t i = 0; i < std::min(distances.size(), kFewGaps) && weight_ == before; ++i) {
      const std::uint64_t gap = distances[i] - (i == 0 ? 0 : distances[i - 1]);
      minimise(gap, 2, [&](std::uint64_t narrowed) {
        return map([&](std::uint64_t distance) {
          return distance < distances[i] ? distance : distance - gap + narrowed;
        });
      });
    }
    if (weight_ == before) {
      minimise(distances.back(), 2, [&](std::uint64_t cap) {
        return map([&](std::uint64_t distance) { return std::min(distance, cap); });
      });
    }
  }

  // A failure that needs two values to be equal survives only if they fall together.
  void lower_equal_values() {
    constexpr std::size_t kFewCells = 200;
    std::multiset<Int> values;
    for (const auto& [block, value] : cells_of(*current_.tape)) values.insert(*value);
    if (values.size() > kFewCells) return;
    for (Int shared : std::set(values.begin(), values.end())) {
      if (values.count(shared) < 2) continue;
      const Block anywhere{INT64_MIN, INT64_MAX, 0, 0, {}};
      const Tape start = tape();
      minimise(distance_of(anywhere, shared), 4, [&](std::uint64_t distance) {
        Tape candidate = start;
        for (const auto& [block, value] : cells_of(candidate)) {
          if (*value == shared) *value = at_distance(anywhere, shared, distance);
        }
        return candidate == tape() || attempt(candidate);
      });
    }
  }

  // A failure that needs much of something (rooms, a large sum) shrinks further once every value
  // gives all that it can.
  void raise_and_crop() {
    for (const bool upward : {true, false}) {
      Tape raised = tape();
      for (const auto& [block, value] : cells_of(raised)) {
        if (upward || block->low < 0) *value = upward ? block->high : block->low;
      }
      if (attempt(raised, true)) crop(kCoarse);
      current_ = best_;
      weight_ = best_weight_;
    }
  }

  // A failure that rests on a balance, such as of areas, survives no single removal. Drifting at
  // random among failing inputs of the same size finds one that has something to spare. Ends after
  // `patience` steps without progress; true if the input became shorter.
  bool wander(std::size_t patience) {
    const std::size_t words = std::get<0>(weight_);
    for (std::size_t idle = 0; idle < patience; ++idle) {
      std::vector<std::size_t> sizes;
      for (std::size_t i = 0; i < tape().size(); ++i) {
        const Block& block = tape()[i];
        if (block.kind == draw::Kind::size && is_single(block) &&
            block.values[0] > std::max<Int>(block.low, 0))
          sizes.push_back(i);
      }
      if (sizes.empty()) break;
      Tape candidate = tape();
      if (random_.chance(2, 5)) {
        const std::size_t size = sizes[random_.integer(0, std::ssize(sizes) - 1)];
        const Int unit = random_.integer(0, tape()[size].values[0] - 1);
        candidate = without_band(candidate, size, dependents_of(size), unit, 1, true);
      }
      jiggle(candidate, random_);
      const std::size_t before = std::get<0>(weight_);
      if (attempt(candidate, true) && std::get<0>(weight_) < before) idle = 0;
    }
    current_ = best_;
    weight_ = best_weight_;
    return std::get<0>(weight_) < words;
  }

  draw::Random random_{1};
  Oracle& oracle_;
  Sample current_;
  Weight weight_;
  Sample best_;
  Weight best_weight_;
};

}  // namespace

Sample shrink_tape(Sample start, Oracle& oracle, std::size_t patience) {
  return Shrinker(std::move(start), oracle).run(patience);
}

}  // namespace grader
