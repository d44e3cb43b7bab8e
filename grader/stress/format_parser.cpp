#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "stress/format_values.hpp"

namespace grader::stress {
namespace format {
namespace {

using Kind = Item::Kind;
using NameKind = Scanner::Name::Kind;

class Parser {
 public:
  explicit Parser(InputFormat::Tree& tree) : tree_(tree), in_(tree) {}

  void parse() {
    const Expression one{{{Expression::Operation::Number, 1}}};
    tree_.whole = {.kind = Kind::Repeat, .extents = {{.range = {one, one}}}};
    Scope scope{tree_.whole};
    tree_.whole.bodies = {lines(scope)};
    if (in_.peek() == '|') in_.fail("alternatives go in a repeat, as `repeat q { 1 x:1..9 | 2 }`");
    if (in_.offset() < tree_.spec.size()) in_.fail("this closes nothing; remove it");
    if (tree_.whole.bodies[0].empty())
      in_.fail("the format is empty; write one such as `n:1..9; a[n]:1..99`");
  }

 private:
  // The repeat that is being read.
  struct Scope {
    Item& repeat;
    int depth = 0;
    Bar bar = Bar::JoinsWords;
    std::optional<std::size_t> bare_word{};  // where the first one stands
  };

  Lines lines(Scope& scope) {
    if (scope.depth > InputFormat::kMaxNesting) {
      in_.fail(fmt::format("nested over {} levels deep; simplify it", InputFormat::kMaxNesting));
    }
    Lines result;
    do {
      if (auto items = line(scope, false); !items.empty()) result.push_back(std::move(items));
    } while (in_.take(";") || in_.take("\n"));
    return result;
  }

  Line line(Scope& scope, bool follows_edge) {
    Line items;
    while (in_.peek() != 0 && !contains(";\n}|", std::string(1, in_.peek()))) {
      if (!budget(scope)) items.push_back(item(scope, follows_edge));
      in_.take(",");
    }
    return items;
  }

  // sum(n*m) <= 2e5
  bool budget(Scope& scope) {
    const auto start = in_.offset();
    const bool is_sum = in_.word() == "sum" && in_.take("(");
    const auto inner = in_.offset();
    int open = is_sum ? 1 : 0;
    for (; open > 0 && in_.peek() != 0; in_.rewind(in_.offset() + 1))
      open += in_.peek() == '(' ? 1 : in_.peek() == ')' ? -1 : 0;
    const bool is_budget = is_sum && in_.peek() == '<';
    in_.rewind(is_budget ? inner : start);
    if (!is_budget) return false;
    const Scanner::Name* row = in_.find(in_.word());
    const bool is_row = row != nullptr && row->kind == NameKind::Row && in_.peek() == ')';
    in_.rewind(is_row ? start : inner);
    auto cost = in_.expression();
    if (!is_row) in_.expect(")", "after what is summed");
    in_.expect("<=", "and the limit, as in sum(n)<=2e5");
    cost.offset = start;
    scope.repeat.budgets.push_back({std::move(cost), in_.expression()});
    return true;
  }

  Item item(Scope& scope, bool follows_edge) {
    Item result{.offset = in_.offset()};
    if (const char next = in_.peek(); next == '"' || next == '\'') {
      result.kind = Kind::Words;
      result.alternatives = {in_.enclosed(next)};
      return result;
    }
    auto name = in_.word();
    const auto is_keyword = [&](const char* word) {
      return name == word && in_.peek() != ':' && in_.peek() != '[';
    };
    if (is_keyword("let")) {
      result.is_hidden = true;
      name = in_.word();
      if (name.empty() || is_digit(name[0]))
        in_.fail_at(result.offset, "expected a name after let, as in `let k:1..9`");
      named(result, name, scope, follows_edge);
    } else if (is_keyword("repeat")) {
      repeat(result, scope.depth);
    } else if (bare(result, name, scope)) {
      if (scope.depth > 0) scope.bar = Bar::SeparatesSpaced;
    } else if (in_.peek() == '(') {
      edges(result, name, scope, follows_edge);
    } else {
      named(result, name, scope, follows_edge);
    }
    if (follows_edge && (result.kind == Kind::Repeat || result.extents.size() > 1)) {
      in_.fail_at(result.offset,
                  "what follows a tree or graph goes on each edge's line; put a ; first");
    }
    return result;
  }

  // What is printed as it stands: 1, n-1, len(s), an earlier row, or a query's word.
  bool bare(Item& result, const std::string& name, Scope& scope) {
    const char next = in_.peek();
    const bool is_literal = name.empty() ? next == '-' || next == '(' : is_digit(name[0]);
    if ((name.empty() && !is_literal) || (is_literal && (next == ':' || next == '.')))
      in_.fail_at(result.offset, "expected a named value such as n:1..9");
    const bool is_call = next == '(' && contains({"len", "sum", "min", "max"}, name);
    if (!is_literal && !is_call && (next == ':' || next == '[' || next == '(')) return false;
    const Scanner::Name* known = in_.find(name);
    if (is_literal || is_call || (known != nullptr && known->kind == NameKind::Whole)) {
      in_.rewind(result.offset);
      result.kind = Kind::Value;
      result.ranges = {{in_.expression()}};
    } else if (known != nullptr) {
      result.kind = Kind::Echo;
      result.variable = known->variable;
      tree_.variables[known->variable].is_used = true;
    } else if (scope.depth > 0) {
      result.kind = Kind::Words;
      result.alternatives = {name};
      if (!scope.bare_word) scope.bare_word = in_.offset();
    } else {
      return false;
    }
    return true;
  }

  void repeat(Item& result, int depth) {
    result.kind = Kind::Repeat;
    const auto outer = in_.names.size();
    result.extents = {extent()};
    result.distinct = in_.take("distinct");
    in_.expect("{", "and the lines to repeat, as in `repeat q { l:1..n r:l..n }`");
    const auto inner = in_.names.size();
    Scope scope{result, depth + 1, Bar::MaySeparate};
    do {
      result.bodies.push_back(lines(scope));
      in_.names.resize(inner);
      if (result.bodies.back().empty()) in_.fail("expected something to repeat");
    } while (in_.take("|"));
    in_.names.resize(outer);
    if (scope.bare_word && result.bodies.size() == 1)
      in_.fail_at(*scope.bare_word,
                  "expected `:` and what it may be, as in x:1..9; a fixed word goes in quotes");
    in_.expect("}", "to end the repeat");
  }

  void edges(Item& result, const std::string& name, Scope& scope, bool follows_edge) {
    const Strings known = {"tree", "graph", "connected_graph", "dag", "digraph"};
    const auto start = in_.offset() - name.size();
    if (!contains(known, name)) {
      in_.fail_at(start, fmt::format("unknown structure {} (there are {}){}", quote(name),
                                     join(known, ", "), suggestion(name, known)));
    }
    if (follows_edge) in_.fail_at(start, "a line holds one tree or graph; put a ; first");
    if (result.is_hidden) in_.fail_at(start, "let takes a value, and no tree or graph");
    result.kind = name == "tree"      ? Kind::Tree
                  : name == "dag"     ? Kind::Dag
                  : name == "digraph" ? Kind::Digraph
                                      : Kind::Graph;
    result.connected = name == "tree" || name == "connected_graph";
    const auto outer = in_.names.size();
    in_.expect("(", "");
    result.extents = {extent()};
    if (result.kind != Kind::Tree) {
      in_.expect(",", "and the number of edges, as in graph(n, m)");
      result.extents.push_back(extent());
    }
    if (in_.take(",")) {
      if (!in_.take("from") || !in_.take("=") || (in_.peek() != '0' && in_.peek() != '1'))
        in_.fail("expected from=0 or from=1, the number of the first vertex");
      result.first_vertex = in_.take("0") ? 0 : static_cast<draw::Int>(in_.take("1"));
    }
    in_.expect(")", "after the counts");
    result.bodies = {{line(scope, true)}};
    in_.names.resize(outer);
  }

  void named(Item& result, const std::string& name, Scope& scope, bool follows_edge) {
    const auto outer = in_.names.size();
    while (in_.peek() == '[') {
      if (result.extents.size() == 2) in_.fail("at most two counts; put a repeat around the rest");
      in_.take("[");
      result.extents.push_back(extent());
      in_.expect("]", "after the count");
    }
    in_.expect(":", fmt::format("and what {} may be, as in {}:1..9", name, name));
    const auto start = in_.offset();
    const auto first = in_.word();
    if (result.extents.empty() && in_.peek() == '(' &&
        !contains({"", "min", "max", "len", "sum"}, first))
      return edges(result, first, scope, follows_edge);
    in_.rewind(start);
    parse_values(in_, result, scope.bar);
    in_.names.resize(outer);

    const bool is_numeric = result.kind == Kind::Numbers || result.kind == Kind::Permutation;
    const bool is_single = result.extents.empty();
    result.variable = add_variable(is_numeric && is_single ? result.ranges.front() : Range());
    const auto kind = !is_numeric ? NameKind::Text
                      : is_single ? (result.decimals > 0 ? NameKind::Real : NameKind::Whole)
                                  : (result.decimals > 0 ? NameKind::Text : NameKind::Row);
    in_.names.push_back({name, kind, *result.variable, result.decimals});
    if (!is_single) in_.names.back().length = count_in(result.extents.front());
  }

  static Expression count_in(const Extent& extent) {
    using enum Expression::Operation;
    if (extent.kind == Extent::Kind::Drawn)
      return {{{Variable, static_cast<draw::Int>(extent.variable)}}};
    Expression count = extent.range.high;
    if (extent.kind == Extent::Kind::Given) return count;
    count.steps.insert(count.steps.end(), extent.range.low.steps.begin(),
                       extent.range.low.steps.end());
    count.steps.insert(count.steps.end(), {{Subtract}, {Number, 1}, {Add}});
    return count;
  }

  // An index comes into scope, and the caller takes it out again.
  Extent extent() {
    const auto start = in_.offset();
    const auto index = in_.word();
    const bool is_indexed = !index.empty() && !is_digit(index[0]) && in_.take("=");
    if (!is_indexed) in_.rewind(start);
    Extent result;
    result.range.high = result.range.low = in_.expression();
    if (is_indexed) in_.expect("..", "and the last index, as in p[i=2..n]");
    if (is_indexed || in_.take("..")) {
      result.kind = is_indexed ? Extent::Kind::Indexed : Extent::Kind::Drawn;
      result.range.high = in_.expression();
      result.variable = add_variable(result.range);
      tree_.variables.back().is_size = true;
    }
    mark_sizes(result.range);
    if (is_indexed) in_.names.push_back({index, NameKind::Whole, result.variable});
    return result;
  }

  std::size_t add_variable(Range range) {
    tree_.variables.push_back({std::move(range)});
    return tree_.variables.size() - 1;
  }

  void mark_sizes(const Range& range) {
    for (const auto* bound : {&range.low, &range.high}) {
      for (const auto& [operation, value] : bound->steps) {
        if (operation == Expression::Operation::Variable &&
            !std::exchange(tree_.variables[value].is_size, true))
          mark_sizes(tree_.variables[value].range);
      }
    }
  }

  InputFormat::Tree& tree_;
  Scanner in_;
};

}  // namespace
}  // namespace format

InputFormat::Tree parse_input_format(std::string spec) {
  if (spec.size() > InputFormat::kMaxLength) {
    throw InputError(
        fmt::format("the format is over the limit of {} characters; use repeat, or a --generator",
                    InputFormat::kMaxLength));
  }
  InputFormat::Tree tree{std::move(spec)};
  format::Parser(tree).parse();
  return tree;
}

}  // namespace grader::stress
