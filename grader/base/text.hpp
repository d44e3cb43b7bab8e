// Small string operations, and making untrusted bytes safe to show.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

using Strings = std::vector<std::string>;

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_word_character(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// One or more digits, and nothing else.
constexpr bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);  // ASCII only
Strings split_words(std::string_view text);
// Without the line ends. A final newline starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);
// Empty parts are kept, so there is always one.
Strings split_at(std::string_view text, char separator);
std::string join(const Strings& parts, std::string_view separator);
// "a, b, c and 4 more".
std::string first_few(Strings names, std::size_t most);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
bool contains(std::string_view text, std::string_view part);
bool contains(const Strings& list, std::string_view item);
bool contains(std::initializer_list<std::string_view> list, std::string_view item);
std::size_t count_newlines(std::string_view text);
// Runs of bytes between white space.
std::size_t count_words(std::string_view text);
// "1 test", "2 tests".
std::string count_of(std::size_t count, std::string_view noun);

// Orders runs of digits by value: "2" before "10".
bool natural_less(std::string_view a, std::string_view b);

struct Character {
  int code = -1;  // negative for a byte that is not UTF-8
  std::size_t size = 1;
};
Character first_character(std::string_view text);
// The longest prefix of at most `size` bytes that does not end inside a UTF-8 character.
std::string_view cut(std::string_view text, std::size_t size);
// Valid UTF-8 that a terminal shows as it is: control and direction characters and invalid bytes
// become \xNN or \u{N}. Newlines and tabs are escaped too unless `keep_lines`.
std::string printable(std::string_view text, bool keep_lines = false);
// `printable` on one line in double quotes, cut to `size` bytes with an ellipsis.
std::string quote(std::string_view text, std::size_t size = 60);
// Terminal columns taken by printable text.
std::size_t display_width(std::string_view text);
// One word that a POSIX shell reads back as `text`.
std::string shell_word(std::string_view text);

// `; did you mean "x"?` for the candidate nearest to `name`, or nothing when none is near.
std::string suggestion(std::string_view name, const Strings& candidates);

}  // namespace grader
