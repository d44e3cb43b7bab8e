#include "problem/unit_cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "engine/language/lexer.hpp"

namespace grader::problem {
namespace {

using engine::Token;

bool starts_case(std::string_view word, Framework framework) {
  if (framework == Framework::GoogleTest)
    return contains({"TEST", "GTEST_TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P"}, word);
  for (const std::string_view prefix : {"CATCH_", "DOCTEST_"}) {
    if (word.starts_with(prefix)) word.remove_prefix(prefix.size());
  }
  return contains({"TEST_CASE", "TEST_CASE_METHOD", "TEST_CASE_FIXTURE", "TEST_CASE_TEMPLATE",
                   "SCENARIO", "SCENARIO_METHOD"},
                  word) ||
         (word.starts_with("TEMPLATE_") && contains(word, "TEST_CASE"));
}

std::optional<NamedCase> googletest_case(std::string_view macro, std::span<const Token> arguments) {
  if (arguments.size() != 3) throw InputError("write it as TEST(Suite, Name)");
  const auto suite = arguments[0].text;
  const auto name = arguments[2].text;
  if (suite.starts_with("DISABLED_") || name.starts_with("DISABLED_")) return std::nullopt;
  const auto whole = fmt::format("{}.{}", suite, name);
  if (macro == "TEST_P") return NamedCase{whole, fmt::format("*/{0}/*:{0}/*", whole)};
  if (!macro.starts_with("TYPED")) return NamedCase{whole, whole};
  return NamedCase{whole, fmt::format("{0}/*.{1}:*/{0}/*.{1}", suite, name)};
}

std::optional<NamedCase> titled_case(std::string_view macro, std::span<const Token> arguments,
                                     Framework framework) {
  auto token = std::ranges::find(arguments, Token::Kind::Literal, &Token::kind);
  std::string name;
  for (; token != arguments.end() && token->text.starts_with('"'); ++token) {
    const auto text = token->text.substr(1, token->text.size() - 2);
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\\' && !contains("\\\"'?", text.substr(++i, 1)))
        throw InputError("write its name without escapes such as \\n");
      name += text[i];
    }
  }
  if (trim(name).empty()) throw InputError("give it a name in plain quotes");
  const auto switches_off = [&](const Token& each) {
    const bool is_skip =
        each.text == "skip" && (&each + 2 > &arguments.back() || (&each)[2].text != "false");
    return is_skip || contains(each.text, "[.") || contains(each.text, "[!hide]");
  };
  if (std::any_of(token, arguments.end(), switches_off)) return std::nullopt;

  const bool is_catch = framework == Framework::Catch2;
  std::string filter = !contains(macro, "SCENARIO") ? "" : is_catch ? "Scenario: " : "  Scenario: ";
  for (const char c : name) {
    if (is_catch && contains("\\,[]*~\"", std::string(1, c))) filter += '\\';
    filter += !is_catch && contains("\\,*", std::string(1, c)) ? '?' : c;
  }
  if (contains(macro, "TEMPLATE")) filter += is_catch ? " - *" : "<*";
  return NamedCase{printable(name), filter};
}

std::vector<Token> arguments_after(engine::Lexer& lexer) {
  std::vector<Token> arguments;
  int depth = 1;
  while (const auto token = lexer.next()) {
    depth += token->text == "(" ? 1 : token->text == ")" ? -1 : 0;
    if (depth == 0) break;
    if (token->kind != Token::Kind::Comment) arguments.push_back(*token);
  }
  return arguments;
}

}  // namespace

std::vector<NamedCase> unit_cases_in(const engine::SourceFile& file, Framework framework,
                                     const Strings& flags) {
  std::string defines;
  for (const auto& flag : flags) {
    if (flag.starts_with("-D"))
      defines += "#define " + replace_all(flag.substr(2), "=", " ") + "\n";
  }
  const auto text = defines + file.text;
  engine::Lexer lexer(text, engine::Layout::C);
  const auto is_start = [&](const Token& token) { return starts_case(token.text, framework); };
  std::vector<NamedCase> cases;
  while (const auto token = lexer.next()) {
    if (token->reach == engine::Reach::Never || token->reach == engine::Reach::Unlikely) continue;
    try {
      if (token->kind == Token::Kind::Directive && std::ranges::any_of(lexer.directive(), is_start))
        throw InputError("a test case that a macro makes cannot be counted; write each one out");
      if (!is_start(*token) || lexer.next().value_or(Token()).text != "(") continue;
      const auto arguments = arguments_after(lexer);
      auto found = framework == Framework::GoogleTest
                       ? googletest_case(token->text, arguments)
                       : titled_case(token->text, arguments, framework);
      if (found) cases.push_back(std::move(*found));
    } catch (const InputError& error) {
      const auto line = count_newlines({&text[defines.size()], token->text.data()}) + 1;
      throw InputError(fmt::format("{}:{}: {}", file.name, line, error.what()));
    }
  }
  if (cases.empty()) throw InputError(file.name + " has no test case", "check the `framework`");
  return cases;
}

}  // namespace grader::problem
