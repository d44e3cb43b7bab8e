// What one source file offers and needs, found without compiling it.
#pragma once

#include <set>
#include <string>

#include "engine/language/language.hpp"

namespace grader::engine {

struct Outline {
  std::string fault{};  // why it is no source at all
  bool is_blank = false;
  bool has_main = false;
  bool reads_input = false;  // Java and Python: it mentions the standard input itself
  std::string digest{};      // of its bytes
  std::string heading{};     // the comments near its top, and any #define of PROBLEM or ERROR
  Strings includes{};        // C's quoted includes, Python's modules
  // C: the functions that it defines, and the functions and variables that it only declares.
  // Java: its types, and all the names that it uses.
  std::set<std::string> defines{}, needs{};
  std::set<std::string> variables{};  // C: the global ones that it defines
};

// Gives the decoded `text` too, if asked.
Outline outline_file(const fs::path& file, const Language& language, std::string* text = nullptr,
                     const std::string& encoding = {});
// Without the digest.
Outline outline_text(std::string_view text, const Language& language);

}  // namespace grader::engine
