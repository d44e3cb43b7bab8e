#include "compile/include_prefix.hpp"

#include <algorithm>
#include <optional>

namespace grader {
namespace {

constexpr std::string_view kLineEnds = "\r\n";

void skip_any(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

bool take(std::string_view& text, std::string_view word) {
  skip_any(text, " \t");
  if (!text.starts_with(word)) return false;
  text.remove_prefix(word.size());
  return true;
}

// Leaves a comment alone if a spliced line could make it end elsewhere.
bool take_comment(std::string_view& text) {
  std::size_t size = 0;
  if (text.starts_with("//")) {
    size = std::min(text.find_first_of(kLineEnds), text.size());
    if (trim(text.substr(0, size)).ends_with('\\')) return false;
  } else if (text.starts_with("/*")) {
    size = text.find("*/", 2);
    if (size == std::string_view::npos || contains(text.substr(0, size), "*\\")) return false;
    size += 2;
  }
  const auto comment = text.substr(0, size);
  if (comment.empty() || contains(comment, "?\?/") || comment.find('\0') < size) return false;
  text.remove_prefix(size);
  return true;
}

void skip_blank(std::string_view& text, std::string_view blanks) {
  do {
    skip_any(text, blanks);
  } while (take_comment(text));
}

// Other headers may hold pragmas, whose effect a precompiled header does not always keep.
bool is_standard(std::string_view name) {
  const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; };
  return name == "bits/stdc++.h" || is_c_header(name) ||
         (!name.empty() && std::all_of(name.begin(), name.end(), is_plain));
}

std::optional<std::string_view> take_include(std::string_view& text) {
  if (!take(text, "#") || !take(text, "include") || !take(text, "<")) return std::nullopt;
  const auto name = text.substr(0, text.find('>'));
  text.remove_prefix(name.size());
  return take(text, ">") && is_standard(name) ? std::optional(name) : std::nullopt;
}

}  // namespace

bool is_c_header(std::string_view name) {
  if (name.ends_with(".h")) {
    name.remove_suffix(2);
  } else if (!take(name, "c")) {
    return false;
  }
  return contains(
      {"assert", "ctype", "errno",  "fenv",   "float",  "inttypes", "limits",  "locale",
       "malloc", "math",  "memory", "setjmp", "signal", "stdarg",   "stdbool", "stddef",
       "stdint", "stdio", "stdlib", "string", "time",   "unistd",   "wchar",   "wctype"},
      name);
}

IncludePrefix::IncludePrefix(std::string_view text) : text_(text) {
  while (headers_.size() < kMostHeaders) {
    skip_blank(text, " \t\r\n");
    const auto start = text;
    const auto name = take_include(text);
    const auto directive = start.substr(0, start.size() - text.size());
    skip_blank(text, " \t");
    if (!name || text.find_first_of(kLineEnds) != 0) return;
    headers_.emplace_back(*name);
    directives_.push_back(directive);
  }
}

std::string IncludePrefix::replaced(std::size_t count, const std::string& file) const {
  std::string result;
  const char* rest = text_.data();
  for (std::size_t i = 0; i < count; ++i) {
    // A blank, so that a CR before the directive and an LF after it stay two line ends.
    result.append(rest, directives_[i].data()) += i == 0 ? "#include \"" + file + "\"" : " ";
    rest = directives_[i].data() + directives_[i].size();
  }
  return result.append(rest, text_.data() + text_.size());
}

}  // namespace grader
