#include "stress/input_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "stress/format_tree.hpp"

namespace grader::stress {
namespace format {
namespace {

using draw::Int;
using draw::Spread;
using Kind = Item::Kind;
using Operation = Expression::Operation;

// The values drawn so far allow no input.
struct Unsatisfiable {
  std::size_t offset;
  std::string message;
};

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

// Uniform values rarely tie, repeat or reach a bound, and most bugs need one of those.
void design_values(draw::Random& random, std::vector<Int>& values, Int low, Int high) {
  const Int style = random.integer(0, 7);
  if (style == 0 || style == 1) {  // a narrow window
    const auto width = static_cast<std::uint64_t>(random.integer(0, 9, Spread::small));
    const Int start = random.integer(low, high, Spread::edges);
    if (draw::detail::distance(start, high) >= width) {
      low = start;
      high = draw::detail::advance(start, width);
    } else if (draw::detail::distance(low, high) >= width) {
      low = draw::detail::advance(high, -width);
    }
  }
  const Spread spread = style == 2 ? Spread::edges : style == 3 ? Spread::small : Spread::uniform;
  for (Int& value : values) value = random.integer(low, high, spread);
  if (!random.chance(1, 8)) return;
  std::sort(values.begin(), values.end());
  if (random.chance(1, 2)) std::reverse(values.begin(), values.end());
}

// Moves each repeat to the nearest free value, keeping the order of the rest.
void make_distinct(std::vector<Int>& values, Int high) {
  const auto order = draw::detail::order(values);
  const auto count = static_cast<Int>(values.size());
  for (Int i = 0; i < count; ++i) {
    Int& value = values[order[i]];
    value = std::min(value, high - (count - 1 - i));
    if (i > 0) value = std::max(value, values[order[i - 1]] + 1);
  }
}

class Writer {
 public:
  Writer(const InputFormat::Tree& tree, draw::Source& source)
      : tree_(tree), source_(source), variables_(tree.is_size.size()) {}

  std::string text;

  void write(const std::vector<Line>& lines) {
    for (const auto& line : lines) {
      for (const auto& item : line) write(item);
      end_line();
    }
  }

 private:
  Int value_of(const Expression& expression) {
    const auto overflow = [&] {
      return Unsatisfiable{expression.offset, "this overflows 64 bits or divides by zero"};
    };
    stack_.clear();
    for (const auto& [operation, value] : expression.steps) {
      if (operation == Operation::Number || operation == Operation::Variable) {
        stack_.push_back(operation == Operation::Number ? value : variables_[value]);
        continue;
      }
      const Wide right = stack_.back();
      stack_.pop_back();
      if (!calculate(operation, stack_.back(), right, stack_.back())) throw overflow();
    }
    if (stack_.back() < INT64_MIN || stack_.back() > INT64_MAX) throw overflow();
    return static_cast<Int>(stack_.back());
  }

  std::pair<Int, Int> range_of(const Expression& from, const Expression& to) {
    const Int low = value_of(from);
    const Int high = value_of(to);
    if (low <= high) return {low, high};
    throw Unsatisfiable{
        from.offset,
        fmt::format("the range {}..{} is empty; the lower bound goes first", low, high)};
  }

  Int count_of(const Extent& extent) {
    const auto [low, high] = range_of(extent.low, extent.high ? *extent.high : extent.low);
    const Int count = extent.high ? source_.size(low, high) : low;
    if (count < 0) throw Unsatisfiable{extent.low.offset, fmt::format("the count is {}", count)};
    return count;
  }

  void spend(const Item& item, Int rows, Int columns) {
    constexpr Int kMost = InputFormat::kMaxValues;
    if (rows <= kMost && columns <= kMost) spent_ += rows * std::max<Int>(columns, 1);
    if (rows <= kMost && columns <= kMost && spent_ <= kMost) return;
    throw InputError(tree_.pointing_at(
        item.offset, fmt::format("an input would hold over {} values; lower the counts", kMost)));
  }

  void put(std::string_view word) {
    if (line_has_words_) text += ' ';
    text += word;
    line_open_ = line_has_words_ = true;
  }
  void put(Int number) { put(std::to_string(number)); }

  void end_line() {
    if (line_open_) text += '\n';
    line_open_ = line_has_words_ = false;
  }

  void write(const Item& item) {
    std::vector<Int> counts;
    for (const auto& extent : item.extents) counts.push_back(count_of(extent));
    if (item.kind == Kind::Repeat) {
      end_line();
      spend(item, counts[0], 1);
      for (Int i = 0; i < counts[0]; ++i) write(item.body);
    } else if (item.kind == Kind::Tree || item.kind == Kind::Graph) {
      write_edges(item, counts);
    } else {
      write_values(item, counts);
    }
  }

  void write_edges(const Item& item, const std::vector<Int>& counts) {
    const Int vertices = counts[0];
    const Int edges = item.kind == Kind::Tree ? vertices - 1 : counts[1];
    spend(item, std::max(vertices, edges), 2);
    if (vertices < 1 || edges > vertices * (vertices - 1) / 2 ||
        (item.connected && edges < vertices - 1)) {
      throw Unsatisfiable{
          item.offset, fmt::format("no such graph has {} vertices and {} edges", vertices, edges)};
    }
    end_line();
    for (const auto& [from, to] :
         item.kind == Kind::Tree
             ? source_.tree(vertices)
             : source_.graph(vertices, edges, draw::Connected{item.connected})) {
      put(from);
      put(to);
      write(item.body);
    }
  }

  std::vector<Int> draw_values(const Item& item, Int rows, Int columns) {
    if (item.kind == Kind::Permutation) return source_.permutation(columns);
    const auto [low, high] =
        item.kind == Kind::Numbers
            ? range_of(item.low, item.high)
            : std::pair<Int, Int>(0, static_cast<Int>(item.alternatives.size()) - 1);
    if (item.variable) return {variables_[*item.variable] = draw_number(*item.variable, low, high)};
    if (item.extents.empty()) return {source_.integer(low, high)};
    const auto design = [&, low = low, high = high](draw::Random& random,
                                                    std::vector<Int>& values) {
      // In a third of the cases all rows share a few simple values, so that they match each other.
      const Int first = draw::simplest(low, high);
      const std::uint64_t few =
          std::min<std::uint64_t>(draw::detail::distance(first, high), 1 + source_.scale() % 2);
      const bool shared = source_.scale() % 3 == 0 && few > 0;
      design_values(random, values, shared ? first : low,
                    shared ? draw::detail::advance(first, few) : high);
    };
    if (item.extents.size() == 2) {
      return source_
          .designed_grid(
              rows, columns, low, high,
              [&](draw::Random& random, draw::Grid& grid) { design(random, grid.values); })
          .values;
    }
    if (item.distinct && columns > 0 &&
        draw::detail::distance(low, high) < static_cast<std::uint64_t>(columns - 1)) {
      throw Unsatisfiable{
          item.offset, fmt::format("{}..{} has fewer than {} distinct values", low, high, columns)};
    }
    auto values = source_.designed_array(columns, low, high, design);
    if (item.distinct) make_distinct(values, high);
    if (item.sorted) std::sort(values.begin(), values.end());
    return values;
  }

  // The scale differs from case to case, so it also chooses how a case's numbers are spread.
  Int draw_number(std::size_t variable, Int low, Int high) {
    if (tree_.is_size[variable]) return source_.size(low, high);
    constexpr std::array kSpreads{Spread::small, Spread::uniform, Spread::edges};
    return source_.integer(low, high, kSpreads.at(source_.scale() % kSpreads.size()));
  }

  void write_values(const Item& item, const std::vector<Int>& counts) {
    const Int rows = counts.size() == 2 ? counts[0] : 1;
    const Int columns = counts.empty() ? 1 : counts.back();
    spend(item, rows, columns);
    const auto values = draw_values(item, rows, columns);
    if (counts.size() == 2) end_line();
    for (Int row = 0; row < rows; ++row) {
      line_open_ = true;  // an empty row is still a line
      for (Int column = 0; column < columns; ++column) {
        const Int value = values[row * columns + column];
        if (item.alternatives.empty()) {
          put(value);
        } else if (item.kind == Kind::Letters && column > 0) {
          text += item.alternatives[value];
        } else {
          put(item.alternatives[value]);
        }
      }
      if (counts.size() == 2) end_line();
    }
  }

  const InputFormat::Tree& tree_;
  draw::Source& source_;
  std::vector<Int> variables_;
  std::vector<Wide> stack_;
  Int spent_ = 0;
  bool line_open_ = false, line_has_words_ = false;
};

}  // namespace
}  // namespace format

InputFormat::InputFormat(std::string spec)
    : tree_(std::make_shared<Tree>(parse_input_format(std::move(spec)))) {}

const std::string& InputFormat::text() const { return tree_->spec; }

std::optional<std::string> InputFormat::generate(draw::Source& source, std::string* why) const {
  try {
    format::Writer writer(*tree_, source);
    writer.write(tree_->lines);
    return std::move(writer.text);
  } catch (const format::Unsatisfiable& reason) {
    if (why != nullptr) *why = tree_->pointing_at(reason.offset, reason.message);
    return std::nullopt;
  }
}

}  // namespace grader::stress
