#include "engine/language/outline.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "engine/language/lexer.hpp"
#include "engine/language/source.hpp"
#include "engine/language/source_scan.hpp"

namespace grader::engine {
namespace {

// The comments near the top, and Python's docstrings.
std::string heading_of(std::string_view text, Layout layout) {
  constexpr std::ptrdiff_t kHeadingBytes = 2000;
  std::string heading;
  for (Lexer lexer(text, layout); const auto token = lexer.next();) {
    if (token->text.data() - text.data() >= kHeadingBytes) break;
    const bool is_docstring =
        layout == Layout::Python && contains({R"(""")", "'''"}, token->text.substr(0, 3));
    const auto& words = lexer.directive();
    const bool is_attribute = token->kind == Token::Kind::Directive && words.size() > 2 &&
                              words[0].text == "define" &&
                              contains({"PROBLEM", "ERROR"}, words[1].text);
    if (token->kind == Token::Kind::Comment || is_docstring || is_attribute)
      heading.append(cut(token->text, kHeadingBytes)) += '\n';
  }
  return heading;
}

// What has been seen of a declaration outside all functions and types.
struct Declaration {
  std::string_view first{};     // its first token
  std::string_view function{};  // the last name before a parenthesis
  bool in_initializer = false;

  // What a named namespace or `extern "C"` holds is still seen by the linker.
  bool opens_scope(std::string_view previous) const {
    return (first == "namespace" && previous != first) || previous == "extern";
  }

  void note_variable(const Token& name, std::string_view token, Outline& outline) {
    if (!contains({"=", ",", ";", "["}, token)) return;
    if (!in_initializer && function.empty() && name.kind == Token::Kind::Word &&
        !contains({"static", "typedef", "using"}, first)) {
      (first == "extern" && token != "=" ? outline.needs : outline.variables).emplace(name.text);
    }
    in_initializer = token == "=" || (in_initializer && token == "[");
  }
};

void outline_c_code(std::string_view text, Outline& outline) {
  for (const auto& include : includes_in(text)) {
    if (include.quoted) outline.includes.push_back(replace_all(include.name, "\\", "/"));
  }
  Token last;
  Declaration current;
  int braces = 0;
  int parentheses = 0;
  bool typed = false;  // just after "int main"
  Lexer lexer(text, Layout::C);
  for (auto next = lexer.next_code(); next; last = *next, next = lexer.next_code()) {
    const auto token = next->text;
    const auto previous = last.text;
    if (braces == 0 && parentheses == 0) {
      if (current.first.empty() && token != "}") current.first = token;
      current.note_variable(last, token, outline);
    }
    if (token == "(") {
      // Braces may not balance across #if, or in a program that does not compile.
      const bool is_main =
          contains({"main", "_tmain", "wmain"}, previous) && last.reach < Reach::Unlikely;
      if (is_main && (braces == 0 || typed)) outline.has_main = true;
      if (parentheses++ == 0 && braces == 0) current.function = previous;
    } else if (token == ")") {
      parentheses = std::max(parentheses - 1, 0);
    } else if (token == "{" || token == ";") {
      if (!current.function.empty()) {
        (token == "{" ? outline.defines : outline.needs).emplace(current.function);
      }
      if (token == "{" && (braces > 0 || !current.opens_scope(previous))) ++braces;
      current = {};
    } else if (token == "}") {
      braces = std::max(braces - 1, 0);
    }
    typed = token == "main" && contains({"int", "signed", "int32_t"}, previous);
  }
}

void outline_java_code(std::string_view text, Outline& outline) {
  std::string_view previous;
  Lexer lexer(text, Layout::Java);
  for (auto next = lexer.next_code(); next; previous = next->text, next = lexer.next_code()) {
    if (next->kind != Token::Kind::Word) continue;
    const auto token = next->text;
    if (token == "main" && previous == "void") outline.has_main = true;
    if (token == "in" && previous == "System") outline.reads_input = true;
    const bool declared = contains({"class", "interface", "enum", "record"}, previous);
    (declared ? outline.defines : outline.needs).emplace(token);
  }
}

// A module starts something if it calls anything outside its functions and classes.
void outline_python_code(std::string_view text, Outline& outline) {
  const auto modules = python_imports(text);
  outline.includes.assign(modules.begin(), modules.end());
  bool in_definition = false;
  std::string_view previous;
  Lexer lexer(text, Layout::Python);
  for (auto next = lexer.next_code(); next; previous = next->text, next = lexer.next_code()) {
    const auto token = next->text;
    // A test assigns to `sys.stdin`, and passes `input=` to a subprocess.
    if ((previous == "input" && token == "(") || (previous == "stdin" && token != "=")) {
      outline.reads_input = true;
    }
    const bool in_first_column = token.data() == text.data() || *(token.data() - 1) == '\n';
    if (in_first_column && token != ")") {
      in_definition = contains({"def", "class", "async", "@", "import", "from"}, token);
    }
    if (token == "(" && !in_definition) outline.has_main = true;
  }
}

}  // namespace

Outline outline_file(const fs::path& file, const Language& language, std::string* text,
                     const std::string& encoding) {
  const auto bytes = read_own_file(file);
  if (!bytes) return {.fault = "it cannot be read; check its permissions"};
  if (bytes->view().size() > Source::kMaxFileSize.count) {
    return {.fault = "it is larger than the " + to_string(Source::kMaxFileSize) + " of a source"};
  }
  auto decoded = decode_text(bytes->view(), encoding);
  if (!decoded)
    return {.fault = "it is a binary file, not source code; ask for the source as text"};
  auto outline = outline_text(*decoded, language);
  outline.digest = sha256(bytes->view());
  if (text != nullptr) *text = std::move(*decoded);
  return outline;
}

Outline outline_text(std::string_view text, const Language& language) {
  Outline outline{.is_blank = trim(text).empty(), .heading = heading_of(text, language.layout)};
  if (language.layout == Layout::C) outline_c_code(text, outline);
  if (language.layout == Layout::Java) outline_java_code(text, outline);
  if (language.layout == Layout::Python) outline_python_code(text, outline);
  if (language.layout == Layout::Plain)
    outline.has_main = language.main ? language.main->find(text).has_value() : !outline.is_blank;
  return outline;
}

}  // namespace grader::engine
