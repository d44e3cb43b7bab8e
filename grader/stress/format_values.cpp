#include "stress/format_values.hpp"

#include <algorithm>
#include <array>

namespace grader::stress::format {
namespace {

// "a-z", [01], or a..z where neither end names a value.
bool parse_letters(Scanner& in, Item& result) {
  const auto start = in.offset();
  std::string listed;
  if (const char open = in.peek(); open == '"' || open == '\'' || open == '[') {
    listed = in.enclosed(open == '[' ? ']' : open);
  } else {
    const auto low = in.word();
    const auto high = in.take("..") ? in.word() : "";
    const auto is_letter = [](const std::string& end) {
      return end.size() == 1 && !is_digit(end[0]);
    };
    const auto is_value = [&](const std::string& end) {
      return in.find(end) != nullptr && in.find(end)->kind == Scanner::Name::Kind::Whole;
    };
    if (!is_letter(low) || !is_letter(high) || is_value(low) || (low != "a" && low != "A")) {
      in.rewind(start);
      return false;
    }
    listed = low + "-" + high;
  }
  result.kind = Item::Kind::Letters;
  for (std::string_view rest = listed; !rest.empty();) {
    if (rest.size() >= 3 && rest[1] == '-' && is_word_character(rest[0]) &&
        is_word_character(rest[2])) {
      if (rest[0] > rest[2])
        in.fail_at(start, "this range of letters runs backwards; swap its ends");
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

std::string signed_word(Scanner& in) {
  const bool is_negative = in.take("-");
  return (is_negative ? "-" : "") + in.word();
}

// add|remove
bool parse_words(Scanner& in, Item& result, Bar bar) {
  const auto start = in.offset();
  Strings found{signed_word(in)};
  while (true) {
    const auto before = in.offset();
    if ((bar == Bar::SeparatesSpaced && in.follows_space()) || !in.take("|")) break;
    auto next = signed_word(in);
    if (bar != Bar::JoinsWords &&
        (next.empty() || in.peek() == ':' || in.peek() == '[' || in.peek() == '(')) {
      in.rewind(before);
      break;
    }
    if (next.empty()) in.fail("expected another word, as in add|remove");
    found.push_back(std::move(next));
  }
  if (found.size() == 1 || found.front().empty()) {
    in.rewind(start);
    return false;
  }
  result.kind = Item::Kind::Words;
  result.alternatives = std::move(found);
  return true;
}

bool parse_permutation(Scanner& in, Item& result) {
  const auto start = in.offset();
  if (!contains({"perm", "permutation"}, in.word())) {
    in.rewind(start);
    return false;
  }
  if (result.extents.size() != 1) in.fail_at(start, "a permutation has one count, as p[n]:perm");
  result.kind = Item::Kind::Permutation;
  return true;
}

// Returns the decimals of each bound too.
std::array<int, 2> parse_range(Scanner& in, Range& range) {
  std::array<int, 2> decimals{};
  const auto bound = [&](int& places) {
    auto real = in.real(places);
    return real ? *real : in.expression();
  };
  const bool is_negative = in.peek() == '-';
  range.low = bound(decimals[0]);
  if (in.take("..")) {
    range.high = bound(decimals[1]);
    return decimals;
  }
  const auto& steps = range.low.steps;
  const bool like_a_range = decimals[0] == 0 && steps.size() == 3 &&
                            steps[0].operation == Expression::Operation::Number &&
                            steps[2].operation == Expression::Operation::Subtract && !is_negative;
  if (like_a_range || in.peek() == '.' || in.peek() == '~')
    in.fail_at(like_a_range ? range.low.offset : in.offset(),
               "a range is written with two dots, as 1..9");
  range.high = range.low;
  return {decimals[0], decimals[0]};
}

// 1..9, 0.0..1.0, {-1, 1..9} or {L, R}.
void parse_numbers(Scanner& in, Item& result) {
  const bool is_set = in.take("{");
  const auto start = in.offset();
  const auto first = in.word();
  const bool has_words =
      is_set &&
      (first.empty() ? in.peek() == '"' || in.peek() == '\''
                     : !is_digit(first[0]) && in.find(first) == nullptr && in.peek() != '(');
  in.rewind(start);
  std::vector<std::array<int, 2>> decimals;
  do {
    if (has_words) {
      result.kind = Item::Kind::Words;
      result.alternatives.push_back(in.peek() == '"' || in.peek() == '\'' ? in.enclosed(in.peek())
                                                                          : signed_word(in));
      if (result.alternatives.back().empty())
        in.fail("expected a word; other characters go in quotes, as \"+\"");
    } else {
      decimals.push_back(parse_range(in, result.ranges.emplace_back()));
      result.decimals = std::max({result.decimals, decimals.back()[0], decimals.back()[1]});
    }
  } while (is_set && in.take(","));
  if (is_set) in.expect("}", "to end the set");
  for (std::size_t i = 0; i < decimals.size(); ++i) {
    for (const int side : {0, 1}) {
      auto& steps = (side == 0 ? result.ranges[i].low : result.ranges[i].high).steps;
      for (int place = decimals[i][side]; place < result.decimals; ++place)
        steps.insert(steps.end(),
                     {{Expression::Operation::Number, 10}, {Expression::Operation::Multiply}});
    }
  }
}

void parse_modifiers(Scanner& in, Item& result) {
  while (true) {
    const auto start = in.offset();
    const auto word = in.word();
    if (!contains({"sorted", "distinct"}, word) || in.peek() == ':' || in.peek() == '[')
      return in.rewind(start);
    if (result.kind != Item::Kind::Numbers || result.extents.size() != 1 || result.is_indexed())
      in.fail_at(start,
                 quote(word) + " applies only to a row of numbers without an index, as a[n]:1..9");
    (word == "sorted" ? result.sorted : result.distinct) = true;
  }
}

}  // namespace

void parse_values(Scanner& in, Item& result, Bar bar) {
  if (!parse_letters(in, result) && !parse_words(in, result, bar) && !parse_permutation(in, result))
    parse_numbers(in, result);
  parse_modifiers(in, result);
}

}  // namespace grader::stress::format
