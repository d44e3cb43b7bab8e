#include "stress/input_format.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "base/error.hpp"
#include "stress/format_draws.hpp"

namespace grader::stress {
namespace format {
namespace {

using draw::Int;
using Kind = Item::Kind;

std::string number_text(Int value, int decimals) {
  if (decimals == 0) return std::to_string(value);
  auto digits = fmt::format(
      "{:0{}}", draw::detail::distance(std::min<Int>(value, 0), std::max<Int>(value, 0)),
      decimals + 1);
  return (value < 0 ? "-" : "") + digits.insert(digits.size() - decimals, ".");
}

class Writer {
 public:
  Writer(const InputFormat::Tree& tree, draw::Source& source, InputFormat::Bounds bounds)
      : tree_(tree),
        source_(source),
        state_(tree),
        draws_(tree, state_, source, bounds.reach),
        most_(bounds.values) {}

  std::string text;

  void write(const Item& item) {
    std::vector<Int> counts;
    for (const auto& extent : item.extents) counts.push_back(draws_.count(extent));
    if (item.kind == Kind::Repeat) {
      write_repeat(item, counts[0]);
    } else if (!item.bodies.empty()) {
      write_edges(item, counts);
    } else if (item.kind == Kind::Value) {
      spend(item, 1, 1);
      put(std::to_string(state_.value_of(item.ranges[0].low)));
    } else if (item.kind == Kind::Echo) {
      const State::Value& earlier = state_[*item.variable];
      for (const auto& line : earlier.lines) spend(item, 1, std::ssize(line) / 2);
      put_lines(earlier.lines, earlier.is_grid);
    } else {
      write_values(item, counts);
    }
  }

 private:
  void write(const Lines& lines) {
    for (const auto& line : lines) {
      for (const auto& item : line) write(item);
      end_line();
    }
  }

  void spend(const Item& item, Int rows, Int columns) {
    constexpr Int kMost = InputFormat::kMaxValues;
    if (rows <= kMost && columns <= kMost) spent_ += rows * std::max<Int>(columns, 1);
    if (rows <= kMost && columns <= kMost && spent_ <= most_) return;
    if (most_ < kMost) throw Unsatisfiable{item.offset, "the input has grown"};
    throw InputError(tree_.pointing_at(
        item.offset, fmt::format("an input would hold over {} values; lower the counts", kMost)));
  }

  void put(std::string_view word) {
    if (line_has_words_) text += ' ';
    text += word;
    line_open_ = line_has_words_ = true;
  }

  void put_lines(const Strings& lines, bool is_grid) {
    if (is_grid) end_line();
    for (const auto& line : lines) {
      line_open_ = true;  // an empty row is still a line
      if (!line.empty()) put(line);
      if (is_grid) end_line();
    }
  }

  void end_line() {
    if (line_open_) text += '\n';
    line_open_ = line_has_words_ = false;
  }

  // Every alternative is drawn, and one is printed. So each round takes the same room on the tape,
  // and removing one or changing its choice leaves the others as they were.
  void write_one_of(const std::vector<Lines>& bodies) {
    if (bodies.size() == 1) return write(bodies[0]);
    const auto choice = static_cast<std::size_t>(source_.choice(std::ssize(bodies)));
    const auto start = text.size();
    const auto accounts = state_.accounts.size();
    std::optional<std::string> chosen;
    Unsatisfiable obstacle{};
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      try {
        write(bodies[i]);
        if (!chosen || i <= choice) chosen = text.substr(start);
      } catch (const Unsatisfiable& reason) {
        obstacle = reason;
        end_line();
        state_.accounts.resize(accounts);
      }
      text.resize(start);
    }
    if (!chosen) throw Unsatisfiable(obstacle);
    text += *chosen;
  }

  void write_new_round(const Item& item, std::unordered_set<std::string>& seen) {
    constexpr int kTries = 200;
    const auto start = text.size();
    const auto blocks = source_.tape().size();
    const Int spent = spent_;
    const bool was_uniform = draws_.is_uniform;
    for (int tries = 1;; ++tries) {
      write_one_of(item.bodies);
      draws_.is_uniform = was_uniform;
      if (seen.insert(text.substr(start)).second) return;
      discarded_ += std::exchange(spent_, spent) - spent;
      if (tries == kTries || discarded_ > InputFormat::kMaxValues || !source_.take_back(blocks))
        throw Unsatisfiable{item.offset, "there are too few different values for this many rounds"};
      text.resize(start);
      draws_.is_uniform = true;
    }
  }

  void write_repeat(const Item& item, Int count) {
    end_line();
    if (&item != &tree_.whole) spend(item, count, 1);
    for (const auto& budget : item.budgets) state_.accounts.push_back({&budget, 0, count - 1});
    const Extent& extent = item.extents[0];
    std::unordered_set<std::string> seen;
    for (Int round = 0; round < count; ++round) {
      if (item.is_indexed())
        state_[extent.variable].number = state_.value_of(extent.range.low) + round;
      if (item.distinct) {
        write_new_round(item, seen);
      } else {
        write_one_of(item.bodies);
      }
      state_.charge(item.budgets.size());
    }
    state_.accounts.resize(state_.accounts.size() - item.budgets.size());
  }

  void write_edges(const Item& item, const std::vector<Int>& counts) {
    const Int edges = item.kind == Kind::Tree ? counts[0] - 1 : counts[1];
    spend(item, std::max(counts[0], edges), 2);
    end_line();
    for (const auto& [from, to] : draws_.edges(item, counts[0], edges)) {
      for (const Int vertex : {from, to}) put(std::to_string(vertex - 1 + item.first_vertex));
      write(item.bodies[0]);
    }
  }

  void write_values(const Item& item, const std::vector<Int>& counts) {
    const bool is_grid = counts.size() == 2;
    const Int rows = is_grid ? counts[0] : 1;
    const Int columns = counts.empty() ? 1 : counts.back();
    spend(item, rows, columns);
    auto values = draws_.values(item, rows, columns);
    Strings lines(rows);
    for (Int cell = 0; cell < rows * columns; ++cell) {
      auto& line = lines[cell / columns];
      if (cell % columns > 0 && item.kind != Kind::Letters) line += ' ';
      line += item.alternatives.empty() ? number_text(values[cell], item.decimals)
                                        : item.alternatives[values[cell]];
    }
    if (!item.is_hidden) put_lines(lines, is_grid);
    if (!item.variable || !tree_.variables[*item.variable].is_used) return;
    State::Value& kept = state_[*item.variable];
    kept.keep(std::move(values));
    kept.lines = std::move(lines);
    kept.is_grid = is_grid;
    if (!is_grid && item.is_indexed())
      kept.first_index = state_.value_of(item.extents[0].range.low);
  }

  const InputFormat::Tree& tree_;
  draw::Source& source_;
  State state_;
  Draws draws_;
  Int most_, spent_ = 0, discarded_ = 0;
  bool line_open_ = false, line_has_words_ = false;
};

}  // namespace
}  // namespace format

InputFormat::InputFormat(std::string spec)
    : tree_(std::make_shared<Tree>(parse_input_format(std::move(spec)))) {}

const std::string& InputFormat::text() const { return tree_->spec; }

std::optional<std::string> InputFormat::generate(draw::Source& source, Bounds bounds,
                                                 std::string* why) const {
  try {
    format::Writer writer(*tree_, source, bounds);
    writer.write(tree_->whole);
    return std::move(writer.text);
  } catch (const format::Unsatisfiable& reason) {
    if (why != nullptr) *why = tree_->pointing_at(reason.offset, reason.message);
    return std::nullopt;
  }
}

}  // namespace grader::stress
