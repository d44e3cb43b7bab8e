#include "judge/check/message.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "judge/check/decimal.hpp"
#include "judge/check/scan.hpp"
#include "judge/check/tolerance.hpp"

namespace grader::judge::checking {
namespace {

constexpr std::size_t kShownBytes = 40;
constexpr std::size_t kContextBytes = 20;

std::size_t line_number(std::string_view text, std::size_t at) {
  return 1 + count_newlines(text.substr(0, at));
}

// What comes before `at` in its line.
std::string_view line_before(std::string_view text, std::size_t at) {
  const void* newline = at == 0 ? nullptr : ::memrchr(text.data(), '\n', at);
  return {newline == nullptr ? text.data() : static_cast<const char*>(newline) + 1,
          text.data() + at};
}

// "line 3", or "line 3, word 2" for a word that has neighbours.
std::string place(std::string_view text, std::size_t at, std::string_view word) {
  const auto number = 1 + count_words(line_before(text, at));
  const auto end = at + word.size();
  const bool followed = ends_word(text, end) && !ends_line(text, skip_spaces_in_line(text, end));
  const auto line = fmt::format("line {}", line_number(text, at));
  return number > 1 || followed ? fmt::format("{}, word {}", line, number) : line;
}

// Quoted, from shortly before `focus` if that would otherwise be cut off.
std::string excerpt(std::string_view text, std::size_t focus) {
  if (text.size() <= kShownBytes || focus <= kContextBytes) return quote(text, kShownBytes);
  const auto skipped = cut(text, focus - kContextBytes).size();
  return "\"…" + quote(text.substr(skipped), kShownBytes).substr(1);
}

// Quotes would only clutter a short number or name.
std::string show(std::string_view word, std::size_t focus = 0) {
  if (word.empty()) return "the end of the line";
  const auto plain = [](char c) {
    return is_word_character(c) || c == '.' || c == '-' || c == '+';
  };
  const bool bare = word.size() <= kShownBytes && std::all_of(word.begin(), word.end(), plain);
  return bare ? std::string(word) : excerpt(word, focus);
}

std::string show_line(std::string_view text, std::size_t at) {
  const auto focus = line_before(text, at).size();
  const auto line = text.substr(at - focus, focus + 2 * kShownBytes);
  if (line.empty()) return "nothing";
  const auto end = line.find('\n');
  // The newline is shown where it is the very byte that differs.
  return excerpt(line.substr(0, end == focus ? end + 1 : end), focus);
}

std::string lines_differ(const Failure& failure) {
  const auto [output_at, answer_at] = failure.difference;
  return fmt::format("line {}: expected {}, got {}", line_number(failure.output, output_at),
                     show_line(failure.answer, answer_at), show_line(failure.output, output_at));
}

std::string words_differ(const Failure& failure) {
  const auto [output_at, answer_at] = failure.start;
  if (failure.output_ended()) {
    return fmt::format("{}: expected {}, {}", place(failure.answer, answer_at, failure.expected),
                       show(failure.expected),
                       failure.printed_nothing() ? "got no output" : "but the output ended");
  }
  const auto where = place(failure.output, output_at, failure.got);
  if (failure.answer_ended()) {
    return fmt::format("{}: expected the end of the output, got {}", where, show(failure.got));
  }

  const auto same = common_prefix(failure.got, failure.expected);
  Strings notes;
  if (same > kShownBytes) notes.push_back(fmt::format("the first {} bytes agree", same));
  if (const auto line = line_number(failure.answer, answer_at);
      line != line_number(failure.output, output_at)) {
    notes.push_back(fmt::format("line {} of the answer", line));
  }
  const auto expected = parse_decimal(failure.expected);
  if (failure.rule.kind == problem::CheckKind::Float && expected) {
    const auto got = leading_decimal(failure.output.substr(output_at));
    notes.push_back(got && ends_word(failure.output, output_at + got->text.size())
                        ? Tolerance(failure.rule).describe_miss(*got, *expected)
                        : "not a finite decimal number");
  }
  return fmt::format("{}: expected {}, got {}{}", where, show(failure.expected, same),
                     show(failure.got, same), notes.empty() ? "" : " (" + join(notes, "; ") + ")");
}

std::string_view without_final_newline(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
  return text;
}

bool same_but_for_crlf(std::string_view a, std::string_view b) {
  for (;;) {
    const auto same = common_prefix(a, b);
    a.remove_prefix(same);
    b.remove_prefix(same);
    if (b.starts_with('\r')) std::swap(a, b);
    if (!a.starts_with("\r\n") || !b.starts_with('\n')) return a.empty() && b.empty();
    a.remove_prefix(1);
  }
}

// For texts with the same words. Empty if more than their newlines differ.
std::string_view newline_difference(std::string_view output, std::string_view answer) {
  if (same_but_for_crlf(output, answer)) return "only the line ends differ: CRLF against LF";
  const auto output_body = without_final_newline(output);
  const auto answer_body = without_final_newline(answer);
  if (output == answer_body) return "only the final newline is missing";
  if (output_body == answer) return "only the final newline is extra";
  if (same_but_for_crlf(output_body, answer_body)) {
    return "only the line ends and the final newline differ";
  }
  return {};
}

// Whether the output passes a rule that accepts all that the failure's own does. Only what follows
// the difference is in question then.
bool passes_milder(const Failure& failure, const problem::CheckRule& rule, LetterCase letter_case) {
  auto [output_at, answer_at] = failure.difference;
  const auto kind = failure.rule.kind;
  if (failure.rule.line_breaks != problem::LineBreaks::Usual) output_at = answer_at = 0;
  // These may part inside a word, which the shared byte before shows.
  if ((kind == problem::CheckKind::Exact || kind == problem::CheckKind::Bytes) && output_at > 0) {
    --output_at;
    --answer_at;
  }
  return !first_difference(failure.output.substr(output_at), failure.answer.substr(answer_at), rule,
                           letter_case);
}

bool has_same_words(const Failure& failure, LetterCase letter_case) {
  const problem::CheckRule words{.kind = problem::CheckKind::Tokens,
                                 .ignores_case = failure.rule.ignores_case};
  return failure.rule.kind == problem::CheckKind::Float
             ? !first_difference(failure.output, failure.answer, words, letter_case)
             : passes_milder(failure, words, letter_case);
}

// Empty unless the whole output would be right in another layout or letter case.
std::string_view only_difference(const Failure& failure) {
  const bool spacing_matters = failure.rule.kind == problem::CheckKind::Exact ||
                               failure.rule.needs_raw_data() ||
                               failure.rule.line_breaks != problem::LineBreaks::Usual;
  if (spacing_matters && has_same_words(failure, LetterCase::Matters)) {
    const auto newlines = newline_difference(failure.output, failure.answer);
    return newlines.empty() ? "only spacing or line breaks differ" : newlines;
  }
  if (passes_milder(failure, failure.rule, LetterCase::Ignored)) return "only letter case differs";
  if (spacing_matters && has_same_words(failure, LetterCase::Ignored)) {
    return "only letter case and spacing differ";
  }
  return {};
}

}  // namespace

std::string message_for(const Failure& failure) {
  const auto only = only_difference(failure);
  const bool in_layout = failure.got == failure.expected ||
                         (!only.empty() && (failure.got.empty() || failure.expected.empty()));
  const auto message = in_layout ? lines_differ(failure) : words_differ(failure);
  return only.empty() ? message : fmt::format("{} ({})", message, only);
}

}  // namespace grader::judge::checking
