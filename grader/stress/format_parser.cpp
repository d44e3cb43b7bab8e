#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "stress/format_scanner.hpp"

namespace grader::stress {
namespace format {
namespace {

using Kind = Item::Kind;

class Parser {
 public:
  explicit Parser(InputFormat::Tree& tree) : tree_(tree), in_(tree) {}

  void parse() {
    tree_.lines = lines(0);
    if (in_.offset() < tree_.spec.size()) in_.fail("this closes nothing; remove it");
    if (tree_.lines.empty())
      in_.fail("the format is empty; write one such as `n:1..9; a[n]:1..99`");
  }

 private:
  std::vector<Line> lines(int depth) {
    if (depth > InputFormat::kMaxNesting) {
      in_.fail(fmt::format("nested over {} levels deep; simplify it", InputFormat::kMaxNesting));
    }
    std::vector<Line> result;
    do {
      if (auto items = line(depth, false); !items.empty()) result.push_back(std::move(items));
    } while (in_.take(";") || in_.take("\n"));
    return result;
  }

  Line line(int depth, bool follows_edge) {
    Line items;
    for (char next = 0; (next = in_.peek()) != 0 && next != ';' && next != '\n' && next != '}';) {
      items.push_back(item(depth, follows_edge));
      in_.take(",");
    }
    return items;
  }

  Item item(int depth, bool follows_edge) {
    Item result{.offset = in_.offset()};
    if (const char next = in_.peek(); next == '"' || next == '\'') {
      result.kind = Kind::Words;
      result.alternatives = {in_.enclosed(next)};
      return result;
    }
    const auto name = in_.word();
    if (name.empty() || is_digit(name[0])) {
      in_.fail_at(result.offset, "expected a named value such as n:1..9");
    }
    if (name == "repeat" && in_.peek() != ':' && in_.peek() != '[') {
      repeat(result, depth);
    } else if (in_.peek() == '(') {
      edges(result, name, depth, follows_edge);
    } else {
      named(result, name, depth, follows_edge);
    }
    if (follows_edge && (result.kind == Kind::Repeat || result.extents.size() > 1)) {
      in_.fail_at(result.offset,
                  "what follows a tree or graph goes on each edge's line; put a ; first");
    }
    return result;
  }

  void repeat(Item& result, int depth) {
    result.kind = Kind::Repeat;
    result.extents = {extent()};
    in_.expect("{", "and the lines to repeat, as in `repeat q { l:1..n r:l..n }`");
    const auto outer = in_.names.size();
    result.body = lines(depth + 1);
    in_.names.resize(outer);
    if (result.body.empty()) in_.fail("expected something to repeat");
    in_.expect("}", "to end the repeat");
  }

  void edges(Item& result, const std::string& name, int depth, bool follows_edge) {
    const Strings known = {"tree", "graph", "connected_graph"};
    const auto start = in_.offset() - name.size();
    if (!contains(known, name)) {
      in_.fail_at(start, fmt::format("unknown structure {} (there are {}){}", quote(name),
                                     join(known, ", "), suggestion(name, known)));
    }
    if (follows_edge) in_.fail_at(start, "a line holds one tree or graph; put a ; first");
    result.kind = name == "tree" ? Kind::Tree : Kind::Graph;
    result.connected = name != "graph";
    in_.expect("(", "");
    result.extents = {extent()};
    if (result.kind == Kind::Graph) {
      in_.expect(",", "and the number of edges, as in graph(n, m)");
      result.extents.push_back(extent());
    }
    in_.expect(")", "after the counts");
    const auto outer = in_.names.size();
    result.body = {line(depth, true)};
    in_.names.resize(outer);
  }

  void named(Item& result, const std::string& name, int depth, bool follows_edge) {
    while (in_.peek() == '[') {
      if (result.extents.size() == 2) in_.fail("at most two counts; put a repeat around the rest");
      in_.take("[");
      result.extents.push_back(extent());
      in_.expect("]", "after the count");
    }
    in_.expect(":", fmt::format("and what {} may be, as in {}:1..9", name, name));
    const auto start = in_.offset();
    const auto first = in_.word();
    if (result.extents.empty() && in_.peek() == '(' && first != "min" && first != "max" &&
        !first.empty()) {
      return edges(result, first, depth, follows_edge);
    }
    in_.rewind(start);
    if (!letters(result) && !words(result) && !permutation(result)) numbers(result);
    modifiers(result);
    if (result.kind == Kind::Numbers && result.extents.empty()) {
      result.variable = bounds_.size();
      bounds_.push_back({result.low, result.high});
      tree_.is_size.push_back(false);
    }
    in_.names.push_back({name, result.variable});
  }

  // "a-z", [01], or a..z where neither end names a value.
  bool letters(Item& result) {
    const auto start = in_.offset();
    std::string listed;
    if (const char open = in_.peek(); open == '"' || open == '\'' || open == '[') {
      listed = in_.enclosed(open == '[' ? ']' : open);
    } else {
      const auto low = in_.word();
      const auto high = in_.take("..") ? in_.word() : "";
      const auto is_letter = [](const std::string& end) {
        return end.size() == 1 && !is_digit(end[0]);
      };
      const auto is_value = [&](const std::string& end) {
        return in_.find(end) != nullptr && in_.find(end)->variable;
      };
      if (!is_letter(low) || !is_letter(high) || is_value(low) || (low != "a" && low != "A")) {
        in_.rewind(start);
        return false;
      }
      listed = low + "-" + high;
    }
    result.kind = Kind::Letters;
    for (std::string_view rest = listed; !rest.empty();) {
      if (rest.size() >= 3 && rest[1] == '-' && is_word_character(rest[0]) &&
          is_word_character(rest[2])) {
        if (rest[0] > rest[2])
          in_.fail_at(start, "this range of letters runs backwards; swap its ends");
        for (char c = rest[0]; c <= rest[2]; ++c) result.alternatives.emplace_back(1, c);
        rest.remove_prefix(3);
        continue;
      }
      std::size_t size = 1;
      while (size < rest.size() && (rest[size] & 0xc0) == 0x80) ++size;  // the rest of a character
      result.alternatives.emplace_back(rest.substr(0, size));
      rest.remove_prefix(size);
    }
    return true;
  }

  // add|remove
  bool words(Item& result) {
    const auto start = in_.offset();
    const auto alternative = [&] { return (in_.take("-") ? "-" : "") + in_.word(); };
    Strings found{alternative()};
    while (in_.take("|")) {
      found.push_back(alternative());
      if (found.back().empty()) in_.fail("expected another word, as in add|remove");
    }
    if (found.size() == 1 || found.front().empty()) {
      in_.rewind(start);
      return false;
    }
    result.kind = Kind::Words;
    result.alternatives = std::move(found);
    return true;
  }

  bool permutation(Item& result) {
    const auto start = in_.offset();
    if (!contains({"perm", "permutation"}, in_.word())) {
      in_.rewind(start);
      return false;
    }
    if (result.extents.size() != 1) in_.fail_at(start, "a permutation has one count, as p[n]:perm");
    result.kind = Kind::Permutation;
    return true;
  }

  void numbers(Item& result) {
    result.low = in_.expression();
    if (in_.take("..")) {
      result.high = in_.expression();
      return;
    }
    const bool like_a_range = result.low.steps.size() == 3 &&
                              result.low.steps[0].operation == Expression::Operation::Number &&
                              result.low.steps[2].operation == Expression::Operation::Subtract;
    if (like_a_range || in_.peek() == '.' || in_.peek() == '~') {
      in_.fail_at(like_a_range ? result.low.offset : in_.offset(),
                  "a range is written with two dots, as 1..9");
    }
    result.high = result.low;
  }

  void modifiers(Item& result) {
    while (true) {
      const auto start = in_.offset();
      const auto word = in_.word();
      if (!contains({"sorted", "distinct"}, word) || in_.peek() == ':' || in_.peek() == '[') {
        return in_.rewind(start);
      }
      if (result.kind != Kind::Numbers || result.extents.size() != 1) {
        in_.fail_at(start, quote(word) + " applies only to a row of numbers, as a[n]:1..9");
      }
      (word == "sorted" ? result.sorted : result.distinct) = true;
    }
  }

  Extent extent() {
    Extent result{in_.expression()};
    if (in_.take("..")) result.high = in_.expression();
    mark_sizes(result.low);
    if (result.high) mark_sizes(*result.high);
    return result;
  }

  void mark_sizes(const Expression& expression) {
    for (const auto& [operation, value] : expression.steps) {
      if (operation != Expression::Operation::Variable || tree_.is_size[value]) continue;
      tree_.is_size[value] = true;
      mark_sizes(bounds_[value].first);
      mark_sizes(bounds_[value].second);
    }
  }

  InputFormat::Tree& tree_;
  Scanner in_;
  std::vector<std::pair<Expression, Expression>> bounds_;  // of each variable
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
