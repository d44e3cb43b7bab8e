#include "judge/check/difference.hpp"

#include <algorithm>
#include <cstring>

#include "judge/check/decimal.hpp"
#include "judge/check/tolerance.hpp"

namespace grader::judge::checking {
namespace {

class Comparison {
 public:
  Comparison(std::string_view output, std::string_view answer, bool ignores_case)
      : output_(output), answer_(answer), ignores_case_(ignores_case) {}

  std::optional<Difference> by_bytes() const {
    const auto at = skip_shared({});
    if (at.output == output_.size() && at.answer == answer_.size()) return std::nullopt;
    return at;
  }

  // Two lines are equal but for blanks at their ends exactly when nothing else follows their first
  // differing byte, so lines need not be found one by one.
  std::optional<Difference> by_lines() const {
    for (Difference at;;) {
      at = skip_shared(at);
      const Difference end{skip_while(output_, at.output, is_blank),
                           skip_while(answer_, at.answer, is_blank)};
      if (!ends_line(output_, end.output) || !ends_line(answer_, end.answer)) return at;
      if (end.output == output_.size() || end.answer == answer_.size()) {
        if (only_empty_lines(output_, end.output) && only_empty_lines(answer_, end.answer)) break;
        return at;
      }
      at = end + 1;
    }
    return std::nullopt;
  }

  // The same, but the end of a line, with any blanks before it, is one space.
  std::optional<Difference> by_joined_lines() const {
    if (!by_lines()) return std::nullopt;
    for (Difference at;;) {
      const auto next = skip_spaces(output_, answer_, at);
      if (next.output == output_.size() && next.answer == answer_.size()) return std::nullopt;
      if (joined(output_.substr(at.output, next.output - at.output)) !=
          joined(answer_.substr(at.answer, next.answer - at.answer)))
        return at;
      const auto expected = word_at(answer_, next.answer);
      if (expected.empty() || match_word(output_.substr(next.output), expected, {}) == 0)
        return next;
      at = next + expected.size();
    }
  }

  std::optional<Difference> by_words(const std::optional<Tolerance>& tolerance,
                                     const problem::CheckRule& rule) const {
    const bool exact_spacing = rule.exact_spacing;
    const bool lines_count = rule.line_breaks != problem::LineBreaks::Usual;
    for (Difference at;;) {
      const auto gap = lines_count ? at : skip_same_words(at, exact_spacing);
      at = skip_spaces(output_, answer_, gap);
      if (lines_count && !has_same_breaks(gap, at, rule.line_breaks)) return gap;
      if (exact_spacing && !same_between(output_, answer_, gap, at)) return gap;
      if (at.answer == answer_.size()) {
        return at.output == output_.size() ? std::nullopt : std::optional(at);
      }
      const auto expected = word_at(answer_, at.answer);
      const auto matched = match_word(output_.substr(at.output), expected, tolerance);
      if (matched == 0) return at;
      at = {at.output + matched, at.answer + expected.size()};
    }
  }

 private:
  static std::string joined(std::string_view spaces) {
    const auto last_line = spaces.substr(spaces.rfind('\n') + 1);
    return std::string(count_newlines(spaces), ' ').append(last_line);
  }

  bool has_same_breaks(Difference from, Difference to, problem::LineBreaks rule) const {
    if (to.output == output_.size() || to.answer == answer_.size()) return true;
    const auto got = count_newlines(output_.substr(from.output, to.output - from.output));
    const auto expected = count_newlines(answer_.substr(from.answer, to.answer - from.answer));
    if (rule == problem::LineBreaks::Count) return got == expected;
    return from.answer == 0 || (got > 0) == (expected > 0);
  }

  static bool only_empty_lines(std::string_view text, std::size_t at) {
    return skip_while(text, at, [](char c) { return is_blank(c) || c == '\n'; }) == text.size();
  }

  bool same_letter(char a, char b) const {
    const auto small = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return a == b || (ignores_case_ && small(a) == small(b));
  }

  // The first place from `at` on where the texts differ, or one of them ends.
  Difference skip_shared(Difference at) const {
    at = at + common_prefix(output_.substr(at.output), answer_.substr(at.answer));
    while (at.output < output_.size() && at.answer < answer_.size() &&
           same_letter(output_[at.output], answer_[at.answer])) {
      at = at + 1;
    }
    return at;
  }

  // Identical words need no closer look. Starts and stops between words.
  Difference skip_same_words(Difference at, bool exact_spacing) const {
    for (;;) {
      auto stop = skip_shared(at);
      const auto inside_word = [&] {
        return stop.answer > at.answer && !is_space(answer_[stop.answer - 1]);
      };
      const auto next = skip_spaces(output_, answer_, stop);
      const bool output_spaced = next.output > stop.output;
      const bool answer_spaced = next.answer > stop.answer;
      const bool only_spacing =
          (output_spaced && answer_spaced) || ((output_spaced || answer_spaced) && !inside_word());
      if (exact_spacing || !only_spacing) {
        while (inside_word()) stop = {stop.output - 1, stop.answer - 1};
        return stop;
      }
      at = next;
    }
  }

  // The length of the word at the front of `text` if it may stand for `expected`, otherwise 0. A
  // huge wrong word is not read to its end.
  std::size_t match_word(std::string_view text, std::string_view expected,
                         const std::optional<Tolerance>& tolerance) const {
    if (const auto number = tolerance ? parse_decimal(expected) : std::nullopt) {
      const auto got = leading_decimal(text);
      const bool near =
          got && ends_word(text, got->text.size()) && tolerance->allows(*got, *number);
      return near ? got->text.size() : 0;
    }
    const auto got = word_at(text, 0, expected.size() + 1);
    const bool same = std::equal(got.begin(), got.end(), expected.begin(), expected.end(),
                                 [this](char a, char b) { return same_letter(a, b); });
    return same ? got.size() : 0;
  }

  std::string_view output_, answer_;
  bool ignores_case_;
};

}  // namespace

std::size_t common_prefix(std::string_view a, std::string_view b) {
  // memcmp is quick but does not say where the texts differ, so it only skips equal blocks.
  constexpr std::size_t kBlock = 256;
  const auto size = std::min(a.size(), b.size());
  std::size_t same = 0;
  while (same + kBlock <= size && std::memcmp(&a[same], &b[same], kBlock) == 0) same += kBlock;
  while (same < size && a[same] == b[same]) ++same;
  return same;
}

std::optional<Difference> first_difference(std::string_view output, std::string_view answer,
                                           const problem::CheckRule& rule, LetterCase letter_case) {
  const Comparison texts(output, answer, rule.ignores_case || letter_case == LetterCase::Ignored);
  switch (rule.kind) {
    case problem::CheckKind::Exact:
      return rule.line_breaks == problem::LineBreaks::AsSpaces ? texts.by_joined_lines()
                                                               : texts.by_lines();
    case problem::CheckKind::Tokens:
      return texts.by_words(std::nullopt, rule);
    case problem::CheckKind::Float:
      return texts.by_words(Tolerance(rule), rule);
    case problem::CheckKind::Numbers:  // check_output decides these three
    case problem::CheckKind::Contains:
    case problem::CheckKind::Regex:
    case problem::CheckKind::Bytes:
      break;
  }
  return texts.by_bytes();
}

}  // namespace grader::judge::checking
