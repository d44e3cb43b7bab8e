#include "check/difference.hpp"

#include <algorithm>
#include <cstring>

#include "check/decimal.hpp"
#include "check/scan.hpp"
#include "check/tolerance.hpp"

namespace grader::checking {
namespace {

constexpr char lower_letter(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

bool only_empty_lines(std::string_view text, std::size_t at) {
  return skip_while(text, at, [](char c) { return is_blank(c) || c == '\n'; }) == text.size();
}

std::optional<Difference> compare_bytes(std::string_view output, std::string_view answer,
                                        LetterCase letter_case) {
  const auto same = common_prefix(output, answer, letter_case);
  if (same == output.size() && same == answer.size()) return std::nullopt;
  return Difference{same, same};
}

// Two lines are equal but for blanks at their ends exactly when nothing else follows their first
// differing byte, so lines need not be found one by one.
std::optional<Difference> compare_lines(std::string_view output, std::string_view answer,
                                        LetterCase letter_case) {
  const auto blank = [](char c) { return is_blank(c); };
  for (Difference at;;) {
    const auto same =
        common_prefix(output.substr(at.output), answer.substr(at.answer), letter_case);
    at = {at.output + same, at.answer + same};
    const Difference end{skip_while(output, at.output, blank),
                         skip_while(answer, at.answer, blank)};
    if (!ends_line(output, end.output) || !ends_line(answer, end.answer)) return at;
    if (end.output == output.size() || end.answer == answer.size()) {
      if (only_empty_lines(output, end.output) && only_empty_lines(answer, end.answer)) break;
      return at;
    }
    at = {end.output + 1, end.answer + 1};
  }
  return std::nullopt;
}

// The length of the word at the front of `output` if it may stand for `expected`, otherwise 0.
std::size_t match_word(std::string_view output, std::string_view expected,
                       const std::optional<Tolerance>& tolerance, LetterCase letter_case) {
  if (const auto number = tolerance ? parse_decimal(expected) : std::nullopt) {
    const auto got = leading_decimal(output);
    const bool near =
        got && ends_word(output, got->text.size()) && tolerance->allows(*got, *number);
    return near ? got->text.size() : 0;
  }
  const auto same = common_prefix(output, expected, letter_case);
  return same == expected.size() && ends_word(output, same) ? same : 0;
}

std::optional<Difference> compare_words(std::string_view output, std::string_view answer,
                                        const std::optional<Tolerance>& tolerance,
                                        LetterCase letter_case, bool exact_spacing) {
  for (Difference at;;) {
    // Words that are identical need no closer look.
    auto same = common_prefix(output.substr(at.output), answer.substr(at.answer), letter_case);
    while (same > 0 && !is_space(answer[at.answer + same - 1])) --same;
    const Difference gap{at.output + same, at.answer + same};
    at = {skip_spaces(output, gap.output), skip_spaces(answer, gap.answer)};
    if (exact_spacing && output.substr(gap.output, at.output - gap.output) !=
                             answer.substr(gap.answer, at.answer - gap.answer))
      return gap;
    if (at.answer == answer.size()) {
      return at.output == output.size() ? std::nullopt : std::optional(at);
    }
    const auto expected = word_at(answer, at.answer);
    const auto matched = match_word(output.substr(at.output), expected, tolerance, letter_case);
    if (matched == 0) return at;
    at = {at.output + matched, at.answer + expected.size()};
  }
}

}  // namespace

std::size_t common_prefix(std::string_view a, std::string_view b, LetterCase letter_case) {
  constexpr std::size_t kBlock = 512;
  const auto size = std::min(a.size(), b.size());
  std::size_t at = 0;
  while (size - at >= kBlock && std::memcmp(a.data() + at, b.data() + at, kBlock) == 0)
    at += kBlock;
  while (at < size && a[at] == b[at]) ++at;
  if (letter_case == LetterCase::Ignored) {
    while (at < size && lower_letter(a[at]) == lower_letter(b[at])) ++at;
  }
  return at;
}

std::optional<Difference> first_difference(std::string_view output, std::string_view answer,
                                           const CheckRule& rule, LetterCase letter_case) {
  if (rule.ignores_case) letter_case = LetterCase::Ignored;
  switch (rule.kind) {
    case CheckKind::Exact:
      return compare_lines(output, answer, letter_case);
    case CheckKind::Tokens:
      return compare_words(output, answer, std::nullopt, letter_case, rule.exact_spacing);
    case CheckKind::Float:
      return compare_words(output, answer, Tolerance(rule), letter_case, rule.exact_spacing);
    case CheckKind::Bytes:
      break;
  }
  return compare_bytes(output, answer, letter_case);
}

}  // namespace grader::checking
