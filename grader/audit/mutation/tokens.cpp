#include "audit/mutation/tokens.hpp"

#include "engine/language/lexer.hpp"

namespace grader::audit::mutation {

std::vector<Token> tokenize(std::string_view source) {
  using Lexed = grader::engine::Token::Kind;
  std::vector<Token> tokens;
  const auto offset_of = [&](const grader::engine::Token& token) {
    return static_cast<std::size_t>(token.text.data() - source.data());
  };
  const auto add = [&](const grader::engine::Token& token) {
    const auto kind = token.kind == Lexed::Word      ? Token::Kind::Word
                      : token.kind == Lexed::Number  ? Token::Kind::Number
                      : token.kind == Lexed::Literal ? Token::Kind::Literal
                                                     : Token::Kind::Symbol;
    tokens.push_back({kind, token.text, offset_of(token)});
  };
  for (engine::Lexer lexer(source, engine::Layout::C); const auto token = lexer.next();) {
    if (token->kind == Lexed::Comment || token->reach >= engine::Reach::Unlikely) continue;
    const auto& words = lexer.directive();
    if (token->kind != Lexed::Directive) {
      add(*token);
    } else if (words.size() > 1 && words[0].text == "define") {
      tokens.push_back({Token::Kind::Define, {}, offset_of(words[1])});
      for (std::size_t i = 1; i < words.size(); ++i) add(words[i]);
      tokens.push_back({Token::Kind::EndDefine, {}, tokens.back().end()});
    }
  }
  return tokens;
}

}  // namespace grader::audit::mutation
