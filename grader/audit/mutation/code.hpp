// Holds a source's tokens, and as much of their structure as can be guessed without parsing. A
// wrong guess only costs a mutant that does not compile, or one that is not tried.
#pragma once

#include <map>
#include <set>

#include "audit/mutation/tokens.hpp"
#include "base/text.hpp"

namespace grader::audit::mutation {

// Tokens are named by index. An index past either end is allowed, and gives an empty symbol.
class Code {
 public:
  using Words = std::initializer_list<std::string_view>;
  // From `begin` up to, but not including, `end`.
  struct Span {
    std::size_t begin, end;
  };
  static constexpr std::size_t kNowhere = ~std::size_t{0} / 2;
  // The most tokens that a scan looks through, so that a huge table takes only linear time.
  static constexpr std::size_t kReach = 120;

  explicit Code(std::string_view source);  // which must outlive it

  std::size_t size() const { return tokens_.size(); }
  const Token& operator[](std::size_t i) const;
  bool is(std::size_t i, std::string_view text) const { return (*this)[i].text == text; }
  bool is(std::size_t i, Words texts) const { return contains(texts, (*this)[i].text); }
  bool is(std::size_t i, Token::Kind kind) const { return (*this)[i].kind == kind; }
  bool has(Span span, Words texts) const;
  std::string_view text(Span span) const;
  const std::vector<std::size_t>& uses(std::size_t i) const;  // all tokens with that word

  std::size_t partner(std::size_t i) const { return i < size() ? links_[i].partner : kNowhere; }
  // The innermost opening bracket around it.
  std::size_t parent(std::size_t i) const { return i < size() ? links_[i].parent : kNowhere; }
  // The tokens around it up to a semicolon, a block's brace or the edge of a macro.
  Span clause(std::size_t i) const;
  // The index after the statement that starts at `i`, with any block that it governs.
  std::size_t statement_end(std::size_t i) const;
  // The arithmetic expression on either side of a comparison.
  Span left_operand(std::size_t i) const;
  Span right_operand(std::size_t i) const;

  bool is_angle(std::size_t i) const { return angles_.contains(i); }  // of a template
  bool is_type(std::size_t i) const;
  bool is_name(std::size_t i) const;  // of a variable or a function
  bool is_binary(std::size_t i) const;
  bool is_declared(std::size_t i) const;  // whether this is where a name is declared
  bool opens_table(std::size_t i) const;  // a brace around values, not statements
  bool in_for_header(std::size_t i) const { return is(parent(i) - 1, "for") && is(parent(i), "("); }

 private:
  struct Links {
    std::size_t partner = kNowhere, parent = kNowhere;
  };
  void pair_brackets();
  void find_angles(std::size_t open);
  bool ends_clause(std::size_t i) const;
  bool ends_operand(std::size_t i) const;

  std::string_view source_;
  std::vector<Token> tokens_;
  std::vector<Links> links_;
  std::set<std::size_t> angles_, tables_;
  std::set<std::string_view> types_;
  std::map<std::string_view, std::vector<std::size_t>> uses_;
};

}  // namespace grader::audit::mutation
