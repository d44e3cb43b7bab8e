// The values that an input has drawn so far, and what they leave for the next.
#pragma once

#include "stress/format_tree.hpp"

namespace grader::stress::format {

// The values drawn so far allow no input.
struct Unsatisfiable {
  std::size_t offset;
  std::string message;
};

// Any function may throw Unsatisfiable.
class State {
 public:
  using Int = draw::Int;
  using Bounds = std::pair<Int, Int>;

  struct Value {
    Int number = 0;
    std::vector<Int> row{};
    Int first_index = 1;
    Strings lines{};  // as they are printed
    bool is_grid = false;
    __int128 sum = 0;
    Int least = 0, greatest = 0;

    void keep(std::vector<Int> values);  // as its row
  };

  explicit State(const InputFormat::Tree& tree) : tree_(tree), values_(tree.variables.size()) {}

  Value& operator[](std::size_t variable) { return values_[variable]; }
  Int value_of(const Expression& expression);
  Bounds bounds_of(const Range& range);

  // A budget of a repeat that is under way.
  struct Account {
    const Budget* budget = nullptr;
    Int used = 0;
    Int later_rounds = 0;
  };
  std::vector<Account> accounts;

  // These leave the later rounds room for their least values. The first gives the highest value
  // that a variable may take, and the second lowers a row.
  Int affordable(std::size_t variable, Bounds bounds);
  void fit_row(std::size_t variable, Int least, std::vector<Int>& row);
  // At the end of a round, for the last `count` accounts.
  void charge(std::size_t count);

 private:
  std::optional<Int> least_cost(const Budget& budget, std::size_t first_free);

  const InputFormat::Tree& tree_;
  std::vector<Value> values_;
  std::vector<__int128> stack_;
};

}  // namespace grader::stress::format
