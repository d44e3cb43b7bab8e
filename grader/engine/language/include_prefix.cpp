#include "engine/language/include_prefix.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "engine/language/lexer.hpp"

namespace grader::engine {
namespace {

// Other headers may hold pragmas, whose effect a precompiled header does not always keep.
bool is_standard(std::string_view name) {
  const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; };
  return name == "bits/stdc++.h" || is_c_header(name) ||
         (!name.empty() && std::all_of(name.begin(), name.end(), is_plain));
}

}  // namespace

bool is_c_header(std::string_view name) {
  if (name.ends_with(".h")) {
    name.remove_suffix(2);
  } else if (name.starts_with('c')) {
    name.remove_prefix(1);
  } else {
    return false;
  }
  return contains(
      {"assert", "ctype", "errno",  "fenv",   "float",  "inttypes", "limits",  "locale",
       "malloc", "math",  "memory", "setjmp", "signal", "stdarg",   "stdbool", "stddef",
       "stdint", "stdio", "stdlib", "string", "time",   "unistd",   "wchar",   "wctype"},
      name);
}

bool may_be_systems(const std::string& name) {
  const fs::path path = name;
  if (!path.has_parent_path()) {
    return !path.has_extension() || is_c_header(name) || is_file("/usr/include" / path) ||
           name.starts_with("std") || name.ends_with("intrin.h") || name == "cxxabi.h";
  }
  const std::string top = *path.begin();
  return contains({"bits", "ext", "debug", "backward", "pstl", "parallel", "experimental", "tr1",
                   "tr2", "sys", "gnu", "asm", "asm-generic", "linux"},
                  top);
}

IncludePrefix::IncludePrefix(std::string_view text) : text_(text) {
  for (Lexer lexer(text, Layout::C); const auto token = lexer.next();) {
    // With some flags a trigraph splices lines, and a NUL draws a warning.
    if (contains(token->text, "?\?/") || token->text.find('\0') != text.npos) return;
    if (token->kind == Token::Kind::Comment) continue;
    const auto& words = lexer.directive();
    if (token->kind != Token::Kind::Directive || headers_.size() == kMostHeaders ||
        words.size() != 2 || words[0].text != "include" ||
        token->text.find_first_of("\r\n") != text.npos) {
      return;
    }
    const auto header = words[1].text;
    if (header.size() < 3) return;
    const auto name = header.substr(1, header.size() - 2);
    const bool is_angled = header.starts_with('<') && header.ends_with('>');
    const bool is_quoted = header.starts_with('"') && header.ends_with('"');
    if (!(is_angled && is_standard(name)) &&
        !((is_angled || is_quoted) && contains({"gtest/gtest.h", "gmock/gmock.h"}, name)))
      return;
    headers_.emplace_back(name);
    directives_.push_back(token->text);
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

}  // namespace grader::engine
