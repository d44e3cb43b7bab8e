// Defines a parsed input format, which its parser and its generator share.
#pragma once

#include <algorithm>
#include "base/text.hpp"
#include "stress/input_format.hpp"

namespace grader::stress {
namespace format {

// Steps are in postfix order, so that a long expression needs no deep recursion.
struct Expression {
  // From Sum to Element, they are of the row in a variable. Element takes the index.
  enum class Operation {
    Number,
    Variable,
    Sum,
    Least,
    Greatest,
    Element,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max
  };
  struct Step {
    Operation operation;
    draw::Int value = 0;  // the number, or the variable's index
  };
  std::vector<Step> steps{};
  std::size_t offset = 0;  // in the spec
};

struct Range {
  Expression low{}, high{};
};

// A count that is given as `n`, drawn from `1..n` and not printed, or counted by `i=2..n`.
struct Extent {
  enum class Kind { Given, Drawn, Indexed };
  Kind kind = Kind::Given;
  Range range{};
  std::size_t variable = 0;  // holds the drawn count, or the index
};

// sum(cost) <= limit, over the rounds of a repeat.
struct Budget {
  Expression cost{}, limit{};
};

struct Item;
using Line = std::vector<Item>;
using Lines = std::vector<Line>;

struct Item {
  enum class Kind {
    Numbers,
    Letters,
    Words,
    Permutation,
    Value,
    Echo,
    Tree,
    Graph,
    Dag,
    Digraph,
    Repeat
  };
  Kind kind = Kind::Numbers;
  std::size_t offset = 0;
  std::vector<Extent> extents{};          // for a tree, graph or repeat, its arguments
  std::vector<Range> ranges{};            // several for a set; a Value is the first one's `low`
  int decimals = 0;                       // the numbers count in units of this place
  std::optional<std::size_t> variable{};  // where it is kept, or what an Echo prints again
  Strings alternatives{};                 // words, or letters of one character each
  bool sorted = false, distinct = false, connected = false, is_hidden = false;
  draw::Int first_vertex = 1;
  std::vector<Lines> bodies{};  // the alternatives of a repeat, or what follows each edge
  std::vector<Budget> budgets{};

  bool is_indexed() const {
    return std::ranges::count(extents, Extent::Kind::Indexed, &Extent::kind) > 0;
  }
};

struct Variable {
  Range range{};         // of a single number
  bool is_size = false;  // a count depends on it, so it starts small in a search
  bool is_used = false;  // its row or its text is needed later
};

}  // namespace format

struct InputFormat::Tree {
  std::string spec;
  format::Item whole{};  // a repeat of one round
  std::vector<format::Variable> variables{};

  // The message, then the spec with a caret under the offset.
  std::string pointing_at(std::size_t offset, const std::string& message) const;
};

InputFormat::Tree parse_input_format(std::string spec);  // throws InputError

}  // namespace grader::stress
