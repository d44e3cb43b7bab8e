// Reads the tokens and expressions of an input format.
#pragma once

#include "stress/format_tree.hpp"

namespace grader::stress::format {

class Scanner {
 public:
  struct Name {
    std::string text;
    std::optional<std::size_t> variable;  // empty unless it names a single number
  };

  explicit Scanner(const InputFormat::Tree& tree) : tree_(tree), text_(tree.spec) {}

  [[noreturn]] void fail(const std::string& message) { fail_at(offset(), message); }
  [[noreturn]] void fail_at(std::size_t offset, const std::string& message) const;

  std::size_t offset();  // of the next token
  void rewind(std::size_t offset) { at_ = offset; }
  char peek();  // '\0' at the end
  bool take(std::string_view token);
  void expect(std::string_view token, std::string_view purpose);
  std::string word();  // letters, digits and underscores; empty if there are none
  // What stands between the next character and `closing`.
  std::string enclosed(char closing);

  Expression expression();

  std::vector<Name> names;  // those in scope, the latest last
  const Name* find(const std::string& name) const;

 private:
  void sum(Expression& out, int depth);
  void product(Expression& out, int depth);
  void signed_power(Expression& out, int depth);
  void atom(Expression& out, int depth);
  draw::Int number();

  const InputFormat::Tree& tree_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace grader::stress::format
