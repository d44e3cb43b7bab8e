// Draws the numbers, letters and edges of an input format's items.
#pragma once

#include "stress/format_state.hpp"

namespace grader::stress::format {

// Whatever a tape holds decodes to valid values, or to Unsatisfiable, so any edit is safe.
class Draws {
 public:
  using Int = draw::Int;

  // Numbers that count nothing stay within `reach` of their simplest.
  Draws(const InputFormat::Tree& tree, State& state, draw::Source& source, Int reach)
      : tree_(tree), state_(state), source_(source), reach_(reach) {}

  Int count(const Extent& extent);
  // Row by row. For letters and words, their places among the alternatives.
  std::vector<Int> values(const Item& item, Int rows, Int columns);
  std::vector<draw::Edge> edges(const Item& item, Int vertices, Int count);

  bool is_uniform = false;  // for single numbers, which otherwise often repeat

 private:
  State::Bounds within_reach(State::Bounds bounds) const;
  Int number(std::size_t variable, State::Bounds bounds);
  std::vector<Int> block(const Item& item, Int rows, Int columns, State::Bounds bounds);
  std::vector<Int> indexed(const Item& item, Int rows, Int columns);
  std::vector<Int> members(const Item& item, Int rows, Int columns);

  const InputFormat::Tree& tree_;
  State& state_;
  draw::Source& source_;
  Int reach_;
};

}  // namespace grader::stress::format
