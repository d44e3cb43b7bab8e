// Steps through a text by offsets. A word is a run of bytes between white space.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/text.hpp"

namespace grader::judge::checking {

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

// An offset into each text.
struct Difference {
  std::size_t output = 0;
  std::size_t answer = 0;

  constexpr Difference operator+(std::size_t step) const { return {output + step, answer + step}; }
};

// What the exact check ignores at the end of a line.
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

template <typename Predicate>
constexpr std::size_t skip_while(std::string_view text, std::size_t at, Predicate skipped) {
  while (at < text.size() && skipped(text[at])) ++at;
  return at;
}

constexpr std::size_t skip_spaces(std::string_view text, std::size_t at) {
  return skip_while(text, at, [](char c) { return is_space(c); });
}

constexpr Difference skip_spaces(std::string_view output, std::string_view answer, Difference at) {
  return {skip_spaces(output, at.output), skip_spaces(answer, at.answer)};
}

constexpr bool same_between(std::string_view output, std::string_view answer, Difference from,
                            Difference to) {
  return output.substr(from.output, to.output - from.output) ==
         answer.substr(from.answer, to.answer - from.answer);
}

// Stops at a newline.
constexpr std::size_t skip_spaces_in_line(std::string_view text, std::size_t at) {
  return skip_while(text, at, [](char c) { return is_space(c) && c != '\n'; });
}

constexpr bool ends_line(std::string_view text, std::size_t at) {
  return at == text.size() || text[at] == '\n';
}

constexpr bool ends_word(std::string_view text, std::size_t at) {
  return at == text.size() || is_space(text[at]);
}

// The word that starts at `at`, cut to `longest` bytes.
constexpr std::string_view word_at(std::string_view text, std::size_t at,
                                   std::size_t longest = std::string_view::npos) {
  text = text.substr(at, longest);
  return text.substr(0, skip_while(text, 0, [](char c) { return !is_space(c); }));
}

}  // namespace grader::judge::checking
