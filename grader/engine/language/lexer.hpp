// Splits a C, C++, Java or Python source into tokens. The source may be malformed, and the time is
// linear in its size.
#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "engine/language/language.hpp"

namespace grader::engine {

// Whether the compiler gets to see a token, as far as the source's own `#if` lines tell.
enum class Reach {
  Sure,
  Unknown,
  Unlikely,  // as under `#ifdef DEBUG`: only if a header or a flag changes a macro
  Never,     // as under `#if 0`
};

struct Token {
  // Literal: a string or a character. Directive: a whole line such as `#include <map>`, without a
  // comment at its end.
  enum class Kind { Word, Number, Literal, Symbol, Comment, Directive };

  Kind kind = Kind::Symbol;
  std::string_view text{};   // points into the source
  bool starts_line = false;  // only blanks and comments come before it
  Reach reach = Reach::Sure;
};

class Lexer {
 public:
  // Layout::Plain is read as C. `source` must outlive the lexer and its tokens.
  Lexer(std::string_view source, Layout layout)
      : rest_(source), layout_(layout == Layout::Plain ? Layout::C : layout) {}

  std::optional<Token> next();
  // Passes over comments, literals, directives and what is never reached.
  std::optional<Token> next_code();

  // Of the last directive: what follows its `#`, without comments. A header's name is one literal.
  const std::vector<Token>& directive() const { return directive_; }

 private:
  // An open `#if`.
  struct Conditional {
    Reach branch;  // the present one
    Reach later;   // those after it
  };

  bool skip_blanks();
  bool skip_splice();
  bool skip(std::string_view text);
  void drop(std::size_t size) { rest_.remove_prefix(std::min(size, rest_.size())); }
  bool at_line_end() const { return rest_.empty() || rest_[0] == '\n' || rest_[0] == '\r'; }
  bool skip_comment();
  bool skip_literal(std::string_view prefix);
  void skip_number();
  Token::Kind skip_token();
  void read_directive();
  Conditional condition() const;
  void follow_directive();
  Reach reach() const { return open_.empty() ? Reach::Sure : open_.back().branch; }

  std::string_view rest_;
  Layout layout_;
  bool at_line_start_ = true;
  std::vector<Token> directive_;
  std::vector<Conditional> open_;
  std::set<std::string_view> macros_;
};

}  // namespace grader::engine
