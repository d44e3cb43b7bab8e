#include "engine/language/source_scan.hpp"

#include <algorithm>
#include <utility>

#include "engine/language/lexer.hpp"

namespace grader::engine {
namespace {

std::string_view next_text(Lexer& lexer) { return lexer.next_code().value_or(Token{}).text; }

// Whether "(String[] a)", or another spelling of it, comes next.
bool takes_arguments(Lexer tokens) {
  constexpr int kMostTokens = 24;
  if (next_text(tokens) != "(") return false;
  bool string = false;
  bool array = false;
  for (int i = 0; i < kMostTokens; ++i) {
    const auto token = next_text(tokens);
    if (token == ")" || token == ",") return token == ")" && string && array;
    array |= string && (token == "[" || token == "...");
    string |= token == "String";
  }
  return false;
}

// The braces that are open. Only the outermost named types are remembered, which bounds the
// length of a binary name.
class JavaScopes {
 public:
  void open(std::string_view type) {  // empty for a brace that starts no type
    constexpr std::size_t kLongestName = 240;
    if (others_ > 0 || type.empty() || name_.size() + type.size() > kLongestName) {
      ++others_;
      return;
    }
    outer_sizes_.push_back(name_.size());
    name_.append(name_.empty() ? "" : "$").append(type);
  }
  void close() {
    if (others_ > 0) {
      --others_;
    } else if (!outer_sizes_.empty()) {
      name_.resize(outer_sizes_.back());
      outer_sizes_.pop_back();
    }
  }
  bool at_top() const { return others_ == 0 && name_.empty(); }
  bool in_type() const { return others_ == 0 && !name_.empty(); }
  const std::string& binary_name() const { return name_; }

 private:
  std::string name_;
  std::vector<std::size_t> outer_sizes_;
  std::size_t others_ = 0;
};

}  // namespace

std::vector<Include> includes_in(std::string_view source) {
  std::vector<Include> includes;
  for (Lexer lexer(source, Layout::C); const auto token = lexer.next();) {
    const auto& words = lexer.directive();
    if (token->kind != Token::Kind::Directive || words.size() < 2 || words[0].text != "include")
      continue;
    const auto name = words[1].text;
    const bool quoted = name.starts_with('"') && name.ends_with('"');
    if (name.size() > 2 && (quoted || (name.starts_with('<') && name.ends_with('>'))))
      includes.push_back({std::string(name.substr(1, name.size() - 2)), quoted});
  }
  return includes;
}

std::string active_code(std::string_view source, Layout layout) {
  constexpr std::size_t kLongestLine = 500;
  std::string kept;
  const char* end = source.data();
  for (Lexer lexer(source, layout); const auto token = lexer.next();) {
    if (token->kind == Token::Kind::Comment || token->reach != Reach::Sure) continue;
    if (token->text.data() != end) kept += token->starts_line ? '\n' : ' ';
    kept += token->text;
    end = token->text.data() + token->text.size();
  }
  std::string code;
  for (const auto line : split_lines(trim(kept))) code.append(cut(line, kLongestLine)) += '\n';
  return code;
}

std::set<std::string> python_imports(std::string_view source) {
  std::set<std::string> modules;
  std::string_view first;  // of the statement
  std::string_view previous;
  for (Lexer lexer(source, Layout::Python); const auto token = lexer.next_code();) {
    if (token->starts_line || previous == ";" || previous == ":") {
      first = token->text;
    } else if (token->kind == Token::Kind::Word && contains({"import", "from"}, first) &&
               (previous == first || (first == "import" && previous == ","))) {
      modules.emplace(token->text);
    }
    previous = token->text;
  }
  return modules;
}

JavaOutline outline_java(std::string_view source) {
  JavaOutline outline;
  Lexer tokens(source, Layout::Java);
  JavaScopes scopes;
  std::string_view declared;  // the type whose brace is yet to come
  std::string_view previous;
  bool is_public = false;
  bool is_static = false;
  while (const auto next = tokens.next_code()) {
    auto token = next->text;
    if (token == "package" && scopes.at_top()) {
      for (token = next_text(tokens); !token.empty() && token != ";"; token = next_text(tokens)) {
        outline.package += token;
      }
    } else if (token == "public") {
      is_public = scopes.at_top();
    } else if (token == "static") {
      is_static = true;
    } else if (next->kind == Token::Kind::Word &&
               contains({"class", "interface", "enum", "record"}, previous) &&
               token != "instanceof" && declared.empty()) {
      declared = token;
      if (is_public && outline.public_type.empty()) outline.public_type = token;
      is_public = is_static = false;
    } else if (token == "main" && previous == "void") {
      if (is_static && scopes.in_type() && takes_arguments(tokens)) {
        outline.main_classes.push_back(scopes.binary_name());
      }
    } else if (token == "{") {
      // An annotation's braces may stand among the modifiers, and end none of them.
      if (previous != "(" && previous != "=") is_static = false;
      scopes.open(std::exchange(declared, {}));
    } else if (token == "}") {
      scopes.close();
      declared = {};
    } else if (token == ";") {
      is_public = is_static = false;
      declared = {};
    }
    previous = token;
  }
  return outline;
}

}  // namespace grader::engine
