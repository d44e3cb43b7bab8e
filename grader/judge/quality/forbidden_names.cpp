#include "judge/quality/forbidden_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "engine/language/lexer.hpp"

namespace grader::judge {
namespace {

using engine::Token;

// With what its directives say. Of literals, only the names of headers are kept.
std::vector<Token> tokens_of(std::string_view text, engine::Layout layout) {
  std::vector<Token> code;
  engine::Lexer lexer(text, layout);
  while (const auto token = lexer.next()) {
    if (token->reach == engine::Reach::Never || token->kind == Token::Kind::Comment) continue;
    if (token->kind != Token::Kind::Directive) {
      code.push_back(token->kind == Token::Kind::Literal
                         ? Token{Token::Kind::Symbol, token->text.substr(0, 0)}
                         : *token);
      continue;
    }
    const auto& words = lexer.directive();
    for (const auto& word : words) {
      if (word.kind != Token::Kind::Literal || words.front().text == "include")
        code.push_back(word);
    }
  }
  return code;
}

struct Names {
  bool uses_std = false;
  std::set<std::string_view> declared;  // by the student, as a type or a function
};

void note_names(std::span<const Token> code, Names& names) {
  for (std::size_t i = 1; i + 1 < code.size(); ++i) {
    const auto before = code[i - 1].text;
    names.uses_std = names.uses_std || (before == "namespace" && code[i].text == "std");
    const bool follows_type =
        code[i - 1].kind == Token::Kind::Word && !contains({"return", "else", "do", "new"}, before);
    if (contains({"class", "struct"}, before) || (follows_type && code[i + 1].text == "("))
      names.declared.insert(code[i].text);
  }
}

bool is_use(std::span<const Token> code, std::size_t at, const std::string& name,
            std::span<const Token> wanted, const Names& names) {
  const auto inner = [](std::string_view text) { return text.substr(1, text.size() - 2); };
  if (code[at].kind == Token::Kind::Literal) {
    return code[at].text.size() > 2 &&
           (inner(code[at].text) == name ||
            (name.starts_with('<') && inner(code[at].text) == inner(name)));
  }
  if (name.starts_with('<')) return false;
  const auto here = code.subspan(at, std::min(wanted.size(), code.size() - at));
  if (std::ranges::equal(here, wanted, {}, &Token::text, &Token::text)) return true;
  // After `using namespace std`, std::stack is written `stack<int>`.
  return names.uses_std && name.starts_with("std::") && code[at].text == name.substr(5) &&
         !names.declared.contains(code[at].text) && at > 0 && at + 1 < code.size() &&
         !contains({".", "->", "::"}, code[at - 1].text) &&
         (contains({"<", "("}, code[at + 1].text) || code[at + 1].kind == Token::Kind::Word);
}

}  // namespace

Strings forbidden_uses(const engine::Source& source, const Strings& names) {
  constexpr std::size_t kMostFound = 100;
  const auto layout = source.language->layout;
  std::vector<std::vector<Token>> codes;
  Names known;
  for (const auto& file : source.files) {
    const bool is_own =
        !file.is_included && !file.is_shared() && file.kind != engine::FileKind::Data;
    note_names(codes.emplace_back(tokens_of(is_own ? file.text : std::string_view(), layout)),
               known);
  }
  Strings uses;
  for (const auto& name : names) {
    const auto wanted = tokens_of(name, layout);
    for (std::size_t f = 0; f < codes.size() && !wanted.empty(); ++f) {
      const auto& file = source.files[f];
      for (std::size_t at = 0; at < codes[f].size() && uses.size() < kMostFound; ++at) {
        if (!is_use(codes[f], at, name, wanted, known)) continue;
        const auto line = count_newlines({file.text.data(), codes[f][at].text.data()}) + 1;
        uses.push_back(
            printable(fmt::format("{}:{}: {} is not allowed here", file.shown, line, name)));
      }
    }
  }
  return uses;
}

}  // namespace grader::judge
