// Reads the tokens and expressions of an input format.
#pragma once

#include "stress/format_tree.hpp"

namespace grader::stress::format {

class Scanner {
 public:
  struct Name {
    enum class Kind { Whole, Real, Row, Text };
    std::string text{};
    Kind kind = Kind::Whole;
    std::size_t variable = 0;
    int decimals = 0;
    std::optional<Expression> length{};  // of a row or a string; of a grid, its rows
  };

  explicit Scanner(InputFormat::Tree& tree) : tree_(tree), text_(tree.spec) {}

  [[noreturn]] void fail(const std::string& message) { fail_at(offset(), message); }
  [[noreturn]] void fail_at(std::size_t offset, const std::string& message) const;

  std::size_t offset();  // of the next token
  void rewind(std::size_t offset) { at_ = offset; }
  char peek();  // '\0' at the end
  bool follows_space() { return offset() > 0 && is_space(text_[at_ - 1]); }
  bool take(std::string_view token);
  void expect(std::string_view token, std::string_view purpose);
  std::string word();  // letters, digits and underscores; empty if there are none
  // What stands between the next character and `closing`.
  std::string enclosed(char closing);

  Expression expression();
  // A real number, or the name of one, in units of its last place. Otherwise it takes nothing.
  std::optional<Expression> real(int& decimals);

  std::vector<Name> names;  // those in scope, the latest last
  const Name* find(const std::string& name) const;

 private:
  void sum(Expression& out, int depth);
  void product(Expression& out, int depth);
  void signed_power(Expression& out, int depth);
  void atom(Expression& out, int depth);
  bool function(const std::string& name, Expression& out, int depth);
  const Name& known_name(const std::string& name, std::size_t start) const;
  draw::Int number();

  InputFormat::Tree& tree_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace grader::stress::format
