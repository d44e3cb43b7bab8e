#include "check/difference.hpp"

#include "check/decimal.hpp"
#include "check/near_numbers.hpp"
#include "check/prefix.hpp"
#include "check/respacing.hpp"
#include "check/tolerance.hpp"

namespace grader::checking {
namespace {

// Where the gaps vary, trying `skip_respaced` after each one would cost more than it saves.
constexpr unsigned kGapsPerTry = 16;

bool only_empty_lines(std::string_view text, std::size_t at) {
  return skip_while(text, at, [](char c) { return is_blank(c) || c == '\n'; }) == text.size();
}

template <LetterCase kCase>
std::optional<Difference> compare_bytes(std::string_view output, std::string_view answer) {
  const auto at = skip_shared<kCase>(output, answer, {});
  if (at.output == output.size() && at.answer == answer.size()) return std::nullopt;
  return at;
}

// Two lines are equal but for blanks at their ends exactly when nothing else follows their first
// differing byte, so lines need not be found one by one.
template <LetterCase kCase>
std::optional<Difference> compare_lines(std::string_view output, std::string_view answer) {
  const auto blank = [](char c) { return is_blank(c); };
  unsigned gaps = 0;
  for (Difference at;;) {
    at = skip_shared<kCase>(output, answer, at);
    const Difference end{skip_while(output, at.output, blank),
                         skip_while(answer, at.answer, blank)};
    if (!ends_line(output, end.output) || !ends_line(answer, end.answer)) return at;
    if (end.output == output.size() || end.answer == answer.size()) {
      if (only_empty_lines(output, end.output) && only_empty_lines(answer, end.answer)) break;
      return at;
    }
    at = ++gaps % kGapsPerTry == 0 ? skip_respaced(output, answer, at, end + 1) : end + 1;
  }
  return std::nullopt;
}

// Identical words need no closer look. Starts and stops between words.
template <LetterCase kCase>
Difference skip_same_words(std::string_view output, std::string_view answer, Difference at,
                           bool exact_spacing) {
  for (unsigned gaps = 0;;) {
    auto stop = skip_shared<kCase>(output, answer, at);
    const auto inside_word = [&] {
      return stop.answer > at.answer && !is_space(answer[stop.answer - 1]);
    };
    const auto next = skip_spaces(output, answer, stop);
    const bool output_spaced = next.output > stop.output;
    const bool answer_spaced = next.answer > stop.answer;
    const bool only_spacing =
        (output_spaced && answer_spaced) || ((output_spaced || answer_spaced) && !inside_word());
    if (exact_spacing || !only_spacing) {
      while (inside_word()) stop = {stop.output - 1, stop.answer - 1};
      return stop;
    }
    at = ++gaps % kGapsPerTry == 0 ? skip_respaced(output, answer, stop, next) : next;
  }
}

// The length of the word at the front of `output` if it may stand for `expected`, otherwise 0.
template <LetterCase kCase>
std::size_t match_word(std::string_view output, std::string_view expected,
                       const std::optional<Tolerance>& tolerance) {
  if (const auto number = tolerance ? parse_decimal(expected) : std::nullopt) {
    const auto got = leading_decimal(output);
    const bool near =
        got && ends_word(output, got->text.size()) && tolerance->allows(*got, *number);
    return near ? got->text.size() : 0;
  }
  const auto same = skip_shared<kCase>(output, expected, {}).output;
  return same == expected.size() && ends_word(output, same) ? same : 0;
}

template <LetterCase kCase>
std::optional<Difference> compare_words(std::string_view output, std::string_view answer,
                                        const std::optional<Tolerance>& tolerance,
                                        bool exact_spacing) {
  for (Difference at;;) {
    const auto gap = skip_same_words<kCase>(output, answer, at, exact_spacing);
    if (tolerance) {
      at = skip_near_numbers(output, answer, gap, *tolerance, exact_spacing);
      if (at.answer > gap.answer) continue;
    }
    at = skip_spaces(output, answer, gap);
    if (exact_spacing && !same_between(output, answer, gap, at)) return gap;
    if (at.answer == answer.size()) {
      return at.output == output.size() ? std::nullopt : std::optional(at);
    }
    const auto expected = word_at(answer, at.answer);
    const auto matched = match_word<kCase>(output.substr(at.output), expected, tolerance);
    if (matched == 0) return at;
    at = {at.output + matched, at.answer + expected.size()};
  }
}

template <LetterCase kCase>
std::optional<Difference> compare_by(const CheckRule& rule, std::string_view output,
                                     std::string_view answer) {
  switch (rule.kind) {
    case CheckKind::Exact:
      return compare_lines<kCase>(output, answer);
    case CheckKind::Tokens:
      return compare_words<kCase>(output, answer, std::nullopt, rule.exact_spacing);
    case CheckKind::Float:
      return compare_words<kCase>(output, answer, Tolerance(rule), rule.exact_spacing);
    case CheckKind::Bytes:
      break;
  }
  return compare_bytes<kCase>(output, answer);
}

}  // namespace

std::size_t common_prefix(std::string_view a, std::string_view b) {
  return skip_shared<LetterCase::Matters>(a, b, {}).output;
}

std::optional<Difference> first_difference(std::string_view output, std::string_view answer,
                                           const CheckRule& rule, LetterCase letter_case) {
  return rule.ignores_case || letter_case == LetterCase::Ignored
             ? compare_by<LetterCase::Ignored>(rule, output, answer)
             : compare_by<LetterCase::Matters>(rule, output, answer);
}

}  // namespace grader::checking
