// The tokens of a C or C++ source that the compiler would see, roughly. Linear in the text.
#pragma once

#include <string_view>
#include <vector>

namespace grader::audit::mutation {

struct Token {
  // Literal: a string or a character. Define and EndDefine are empty, and enclose a macro's name,
  // parameters and body.
  enum class Kind { Word, Number, Literal, Symbol, Define, EndDefine };
  Kind kind = Kind::Symbol;
  std::string_view text{};
  std::size_t offset = 0;

  std::size_t end() const { return offset + text.size(); }
};

// Leaves out comments, every directive but #define, and blocks that a simple condition turns off.
// The tokens point into `source`, which may be malformed.
std::vector<Token> tokenize(std::string_view source);

}  // namespace grader::audit::mutation
