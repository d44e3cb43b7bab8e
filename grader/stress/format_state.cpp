#include "stress/format_state.hpp"

#include <fmt/format.h>

#include <map>
#include <numeric>
#include <span>

namespace grader::stress::format {
namespace {

using Operation = Expression::Operation;

// So that 2^63-1 can be written.
using Wide = __int128;

bool multiply(Wide a, Wide b, Wide& result) {
  const auto fits = [](Wide value) { return value >= INT64_MIN && value <= INT64_MAX; };
  if (!fits(a) || !fits(b)) return false;
  result = a * b;
  return true;
}

// False on overflow or division by zero.
bool calculate(Operation operation, Wide a, Wide b, Wide& result) {
  switch (operation) {
    case Operation::Add:
      return !__builtin_add_overflow(a, b, &result);
    case Operation::Subtract:
      return !__builtin_sub_overflow(a, b, &result);
    case Operation::Multiply:
      return multiply(a, b, result);
    case Operation::Divide:
      if (b == 0) return false;
      if (b == -1) return !__builtin_sub_overflow(0, a, &result);
      result = a / b;
      return true;
    case Operation::Power:
      if (b < 0 || b > 64) return false;
      for (result = 1; b > 0; --b) {
        if (!multiply(result, a, result)) return false;
      }
      return true;
    default:
      result = operation == Operation::Min ? std::min(a, b) : std::max(a, b);
      return true;
  }
}

bool names_variable(const Expression& expression, Operation operation, std::size_t variable) {
  return std::ranges::any_of(expression.steps, [&](const Expression::Step& step) {
    return step.operation == operation && step.value == static_cast<draw::Int>(variable);
  });
}

}  // namespace

void State::Value::keep(std::vector<Int> values) {
  row = std::move(values);
  sum = std::accumulate(row.begin(), row.end(), Wide{0});
  if (row.empty()) return;
  least = std::ranges::min(row);
  greatest = std::ranges::max(row);
}

State::Int State::value_of(const Expression& expression) {
  const auto refusal = [&](const char* why) { return Unsatisfiable{expression.offset, why}; };
  constexpr const char* kOverflow = "this overflows 64 bits or divides by zero";
  stack_.clear();
  for (const auto& [operation, value] : expression.steps) {
    if (operation == Operation::Number || operation == Operation::Variable) {
      stack_.push_back(operation == Operation::Number ? value : values_[value].number);
    } else if (operation == Operation::Sum) {
      stack_.push_back(values_[value].sum);
    } else if (operation == Operation::Least || operation == Operation::Greatest) {
      if (values_[value].row.empty()) throw refusal("an empty row has no least or greatest value");
      stack_.push_back(operation == Operation::Least ? values_[value].least
                                                     : values_[value].greatest);
    } else if (operation == Operation::Element) {
      const Wide index = stack_.back() - values_[value].first_index;
      if (index < 0 || index >= std::ssize(values_[value].row))
        throw refusal("an index is outside its row");
      stack_.back() = values_[value].row[static_cast<std::size_t>(index)];
    } else {
      const Wide right = stack_.back();
      stack_.pop_back();
      if (!calculate(operation, stack_.back(), right, stack_.back())) throw refusal(kOverflow);
    }
  }
  if (stack_.back() < INT64_MIN || stack_.back() > INT64_MAX) throw refusal(kOverflow);
  return static_cast<Int>(stack_.back());
}

State::Bounds State::bounds_of(const Range& range) {
  const Int low = value_of(range.low);
  const Int high = value_of(range.high);
  if (low <= high) return {low, high};
  throw Unsatisfiable{
      range.low.offset,
      fmt::format("the range {}..{} is empty; the lower bound goes first", low, high)};
}

// With the variables from `first_free` on at their lower bounds. Empty if it cannot be told.
std::optional<State::Int> State::least_cost(const Budget& budget, std::size_t first_free) {
  std::map<std::size_t, Int> drawn;
  for (const auto& [operation, value] : budget.cost.steps) {
    if (operation == Operation::Variable && value >= static_cast<Int>(first_free))
      drawn[value] = values_[value].number;
  }
  std::optional<Int> cost;
  try {
    for (const auto& each : drawn)
      values_[each.first].number = value_of(tree_.variables[each.first].range.low);
    cost = value_of(budget.cost);
  } catch (const Unsatisfiable&) {
  }
  for (const auto& [variable, number] : drawn) values_[variable].number = number;
  return cost;
}

State::Int State::affordable(std::size_t variable, Bounds bounds) {
  auto [low, high] = bounds;
  for (const auto& [budget, used, later_rounds] : accounts) {
    if (!names_variable(budget->cost, Operation::Variable, variable)) continue;
    const Wide room = Wide{value_of(budget->limit)} - used -
                      Wide{later_rounds} * least_cost(*budget, 0).value_or(0);
    for (Int fits = low; fits < high;) {
      const Int middle = values_[variable].number = std::midpoint(high, fits);
      const auto cost = least_cost(*budget, variable + 1);
      if (cost && *cost <= room) {
        fits = middle;
      } else {
        high = middle - 1;
      }
    }
  }
  return high;
}

void State::fit_row(std::size_t variable, Int least, std::vector<Int>& row) {
  for (const auto& [budget, used, later_rounds] : accounts) {
    if (!names_variable(budget->cost, Operation::Sum, variable)) continue;
    Wide spare =
        Wide{value_of(budget->limit)} - used - Wide{least} * std::ssize(row) * (later_rounds + 1);
    for (Int& value : row) {
      value = static_cast<Int>(least + std::min(Wide{value} - least, std::max<Wide>(spare, 0)));
      spare -= Wide{value} - least;
    }
  }
}

void State::charge(std::size_t count) {
  for (auto& account : std::span(accounts).last(count)) {
    const Budget& budget = *account.budget;
    if (__builtin_add_overflow(account.used, value_of(budget.cost), &account.used) ||
        account.used > value_of(budget.limit))
      throw Unsatisfiable{budget.cost.offset, "even the least values pass this limit"};
    --account.later_rounds;
  }
}

}  // namespace grader::stress::format
