// Defines a parsed input format, which its parser and its generator share.
#pragma once

#include "base/text.hpp"
#include "stress/input_format.hpp"

namespace grader::stress {
namespace format {

// Steps are in postfix order, so that a long expression needs no deep recursion.
struct Expression {
  enum class Operation { Number, Variable, Add, Subtract, Multiply, Divide, Power, Min, Max };
  struct Step {
    Operation operation;
    draw::Int value = 0;  // the number, or the variable's index
  };
  std::vector<Step> steps{};
  std::size_t offset = 0;  // in the spec
};

// A count that is given, or drawn from a range and not printed.
struct Extent {
  Expression low;
  std::optional<Expression> high{};
};

struct Item;
using Line = std::vector<Item>;

struct Item {
  enum class Kind { Numbers, Letters, Words, Permutation, Tree, Graph, Repeat };
  Kind kind = Kind::Numbers;
  std::size_t offset = 0;
  std::vector<Extent> extents{};  // for a tree, graph or repeat, its arguments
  Expression low{}, high{};
  std::optional<std::size_t> variable{};  // where a single number is kept
  Strings alternatives{};                 // words, or letters of one character each
  bool sorted = false, distinct = false, connected = false;
  std::vector<Line> body{};  // what is repeated, or what follows each edge
};

}  // namespace format

struct InputFormat::Tree {
  std::string spec;
  std::vector<format::Line> lines{};
  // For each variable, whether a count depends on it; such values start small in a search.
  std::vector<bool> is_size{};

  // The message, then the spec with a caret under the offset.
  std::string pointing_at(std::size_t offset, const std::string& message) const;
};

InputFormat::Tree parse_input_format(std::string spec);  // throws InputError

}  // namespace grader::stress
