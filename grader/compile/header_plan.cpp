#include "compile/header_plan.hpp"

#include <algorithm>

#include "compile/include_prefix.hpp"

namespace grader {
namespace {

constexpr int kWholeLibrary = 130;
// Precompiling takes about as long as this many uses save.
constexpr int kUsesToPay = 4;
// Whoever comes back with the same headers is editing a solution, or has more of them.
constexpr int kUsesToCome = 8;
constexpr std::size_t kMostRemembered = 8;

int cost_alone(const std::string& header) {
  if (header == "bits/stdc++.h") return kWholeLibrary;
  if (is_c_header(header)) return 0;
  const bool is_large = header.ends_with("stream") ||
                        contains({"complex", "iomanip", "iterator", "random", "regex"}, header);
  return is_large ? 28 : 12;
}

class HeaderPlanner {
 public:
  explicit HeaderPlanner(const HeaderFacts& facts) : facts_(facts) {
    for (const auto& [headers, count] : facts.sources) {
      const std::size_t kind = kinds_.size();
      kinds_.push_back({count});
      for (auto& start : useful_starts(headers)) {
        if (facts.is_built(start)) kinds_[kind].saved = cost_of(start);
        users_[std::move(start)].push_back(kind);
      }
      // A source's own code costs about as much as a small header.
      work_ += count * (cost_of(headers) - kinds_[kind].saved + 20);
    }
  }

  HeaderPlan plan() {
    // One that outlasts all the other work would leave the other workers idle.
    const int work_each = work_ / static_cast<int>(facts_.workers);
    while (
        choose(0, [&](const Strings& start) { return kUsesToPay * cost_of(start) <= work_each; })) {
    }
    // A guess may be wrong, so a command stakes at most one precompiling of the whole library.
    int stake = 0;
    while (choose(kUsesToCome, [&](const Strings& start) {
      return (stake == 0 || stake + cost_of(start) <= kWholeLibrary) && facts_.was_wanted(start);
    })) {
      stake += cost_of(plan_.to_build.back());
    }
    for (const Strings* start : paying(kUsesToCome)) {
      if (plan_.to_remember.size() < kMostRemembered) plan_.to_remember.push_back(*start);
    }
    return std::move(plan_);
  }

 private:
  struct Kind {
    int count;
    int saved = 0;  // by the best header so far
  };

  // The starts that save more than they cost, the most profitable first.
  std::vector<const Strings*> paying(int uses_to_come) const {
    std::multimap<int, const Strings*, std::greater<>> by_profit;
    for (const auto& [start, users] : users_) {
      const int cost = cost_of(start);
      int saving = 0;
      int best = 0;
      for (const auto kind : users) {
        const int each = std::max(cost - kinds_[kind].saved, 0);
        saving += kinds_[kind].count * each;
        best = std::max(best, each);
      }
      const int profit = saving + uses_to_come * best - kUsesToPay * cost;
      if (profit > 0) by_profit.emplace(profit, &start);
    }
    std::vector<const Strings*> starts;
    starts.reserve(by_profit.size());
    for (const auto& [profit, start] : by_profit) starts.push_back(start);
    return starts;
  }

  bool choose(int uses_to_come, const std::function<bool(const Strings&)>& is_allowed) {
    for (const Strings* start : paying(uses_to_come)) {
      if (!is_allowed(*start)) continue;
      for (const auto kind : users_.at(*start)) {
        kinds_[kind].saved = std::max(kinds_[kind].saved, cost_of(*start));
      }
      plan_.to_build.push_back(*start);
      return true;
    }
    return false;
  }

  const HeaderFacts& facts_;
  std::vector<Kind> kinds_;
  std::map<Strings, std::vector<std::size_t>> users_;
  int work_ = 0;
  HeaderPlan plan_;
};

}  // namespace

// The headers share most of their text, so the largest counts in full and the others a little.
int cost_of(const Strings& headers) {
  int largest = 0;
  int sum = 0;
  for (const auto& header : headers) {
    largest = std::max(largest, cost_alone(header));
    sum += cost_alone(header);
  }
  return std::min(largest + (sum - largest) / 3, kWholeLibrary);
}

std::vector<Strings> useful_starts(const Strings& headers) {
  std::vector<Strings> starts;
  Strings start;
  for (const auto& header : headers) {
    const int before = cost_of(start);
    start.push_back(header);
    if (cost_of(start) > before) starts.push_back(start);
  }
  return starts;
}

HeaderPlan plan_headers(const HeaderFacts& facts) { return HeaderPlanner(facts).plan(); }

}  // namespace grader
