#include "engine/language/lexer.hpp"

#include <algorithm>

namespace grader::engine {
namespace {

bool is_name_byte(char c) { return is_word_character(c) || c == '$' || (c & 0x80) != 0; }

}  // namespace

std::optional<Token> Lexer::next() {
  while (!skip_blanks()) {
    if (rest_.empty()) return std::nullopt;
    drop(1);
    at_line_start_ = true;
  }
  const char* start = rest_.data();
  Token token{.kind = skip_token(), .starts_line = at_line_start_, .reach = reach()};
  if (layout_ == Layout::C && at_line_start_ && *start == '#') {
    token.kind = Token::Kind::Directive;
    read_directive();
    follow_directive();
  }
  token.text = {start, rest_.data()};
  at_line_start_ = at_line_start_ && token.kind == Token::Kind::Comment;
  return token;
}

std::optional<Token> Lexer::next_code() {
  using enum Token::Kind;
  while (auto token = next()) {
    const bool is_code = token->kind == Word || token->kind == Number || token->kind == Symbol;
    if (is_code && token->reach != Reach::Never) return token;
  }
  return std::nullopt;
}

// Returns whether a token follows on this line.
bool Lexer::skip_blanks() {
  while (!at_line_end()) {
    if (skip_splice()) continue;
    if (!is_space(rest_[0])) return true;
    drop(1);
  }
  return false;
}

// A backslash at the end of a line joins the next line to it. GCC allows blanks after it.
bool Lexer::skip_splice() {
  if (layout_ == Layout::Java || !rest_.starts_with('\\')) return false;
  const auto end = rest_.find_first_not_of(" \t", 1);
  if (end == rest_.npos || (rest_[end] != '\n' && rest_[end] != '\r')) return false;
  drop(end + (rest_.substr(end, 2) == "\r\n" ? 2 : 1));
  return true;
}

bool Lexer::skip(std::string_view text) {
  if (!rest_.starts_with(text)) return false;
  drop(text.size());
  return true;
}

bool Lexer::skip_comment() {
  if (skip(layout_ == Layout::Python ? "#" : "//")) {
    while (!at_line_end()) {
      if (layout_ != Layout::C || !skip_splice()) drop(1);
    }
    return true;
  }
  if (layout_ == Layout::Python || !skip("/*")) return false;
  do {
    drop(std::min(rest_.find('*'), rest_.size()) + 1);
    while (skip_splice()) continue;
  } while (!rest_.empty() && !skip("/"));
  return true;
}

// `prefix` is the word just before the quote, as in u8"text".
bool Lexer::skip_literal(std::string_view prefix) {
  if (!rest_.starts_with('"') && !rest_.starts_with('\'')) return false;
  if (layout_ == Layout::C && rest_[0] == '"' && contains({"R", "LR", "uR", "UR", "u8R"}, prefix)) {
    constexpr std::size_t kLongestDelimiter = 16;
    if (const auto open = rest_.substr(1, kLongestDelimiter + 1).find('('); open != rest_.npos) {
      const auto close = ")" + std::string(rest_.substr(1, open)) + "\"";
      drop(std::min(rest_.find(close, open + 2), rest_.size()) + close.size());
      return true;
    }
  }
  if (!contains({"", "L", "u", "U", "u8"}, prefix)) return false;
  const bool is_block = layout_ != Layout::C && contains({R"(""")", "'''"}, rest_.substr(0, 3));
  const auto quote = rest_.substr(0, is_block ? 3 : 1);
  drop(quote.size());
  // A quote that is never closed spoils only its own line.
  while ((is_block ? !rest_.empty() : !at_line_end()) && !skip(quote)) {
    if (!skip_splice()) drop(rest_[0] == '\\' ? 2 : 1);
  }
  return true;
}

void Lexer::skip_number() {
  std::size_t size = 1;
  for (; size < rest_.size(); ++size) {
    const char c = rest_[size];
    const bool is_sign = (c == '+' || c == '-') && contains("eEpP", rest_.substr(size - 1, 1));
    const bool is_separator = layout_ == Layout::C && c == '\'' && size + 1 < rest_.size() &&
                              is_name_byte(rest_[size + 1]);
    if (!is_name_byte(c) && c != '.' && !is_sign && !is_separator) break;
  }
  drop(size);
}

Token::Kind Lexer::skip_token() {
  if (skip_comment()) return Token::Kind::Comment;
  if (is_digit(rest_[0]) || (rest_[0] == '.' && rest_.size() > 1 && is_digit(rest_[1]))) {
    skip_number();
    return Token::Kind::Number;
  }
  const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, is_name_byte));
  drop(word.size());
  if (skip_literal(word)) return Token::Kind::Literal;
  if (!word.empty()) return Token::Kind::Word;
  const bool three = contains({"<<=", ">>=", "<=>", "...", "->*"}, rest_.substr(0, 3));
  const bool two = contains({"<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=",
                             "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->", "::", "##"},
                            rest_.substr(0, 2));
  drop(three ? 3 : two ? 2 : 1);
  return Token::Kind::Symbol;
}

// Stops after the line's last token that is no comment.
void Lexer::read_directive() {
  directive_.clear();
  auto after = rest_;
  while (skip_blanks()) {
    const char* start = rest_.data();
    auto kind = Token::Kind::Literal;
    // A header's name has no escapes and no comments: "lib\" or <a//b>.
    const bool is_header = directive_.size() == 1 && directive_[0].text == "include";
    if (is_header && (skip("<") || skip("\""))) {
      while (!at_line_end() && !skip(*start == '<' ? ">" : "\"")) drop(1);
    } else {
      kind = skip_token();
    }
    if (kind == Token::Kind::Comment) continue;
    directive_.push_back({kind, {start, rest_.data()}});
    after = rest_;
  }
  rest_ = after;
}

// Understands a number, and a question about one macro.
Lexer::Conditional Lexer::condition() const {
  bool wanted = !directive_[0].text.ends_with("ndef");
  bool asks_if_defined = directive_[0].text.ends_with("def");
  std::vector<std::string_view> operands;
  for (std::size_t i = 1; i < directive_.size(); ++i) {
    const auto text = directive_[i].text;
    if (text == "!") wanted = !wanted;
    if (text == "defined") asks_if_defined = true;
    if (!contains({"!", "defined", "(", ")"}, text)) operands.push_back(text);
  }
  if (operands.size() != 1) return {Reach::Unknown, Reach::Unknown};
  const auto name = operands[0];
  const bool is_defined = macros_.contains(name);
  // The compiler's own macros start with an underscore, or are "linux" and "unix".
  if (is_defined ? !asks_if_defined
                 : name.starts_with('_') || contains({"linux", "unix", "true"}, name))
    return {Reach::Unknown, Reach::Unknown};
  const bool is_constant = is_number(name);
  const bool holds = is_constant ? name.find_first_not_of('0') != name.npos
                                 : is_defined || contains({"ONLINE_JUDGE", "BOJ"}, name);
  const Reach off = is_constant ? Reach::Never : Reach::Unlikely;
  return holds == wanted ? Conditional{Reach::Sure, off} : Conditional{off, Reach::Sure};
}

void Lexer::follow_directive() {
  const auto name = directive_.empty() ? "" : directive_[0].text;
  const bool continues = !open_.empty() && contains({"else", "elif", "elifdef", "elifndef"}, name);
  if (contains({"if", "ifdef", "ifndef"}, name)) {
    open_.push_back({reach(), reach()});
  } else if (!continues) {
    if (name == "endif" && !open_.empty()) open_.pop_back();
    if (directive_.size() < 2 || reach() >= Reach::Unlikely) return;
    if (name == "define") macros_.insert(directive_[1].text);
    if (name == "undef") macros_.erase(directive_[1].text);
    return;
  }
  const auto own = name == "else" ? Conditional{Reach::Sure, Reach::Never} : condition();
  const Reach before = open_.back().later;
  open_.back() = {std::max(before, own.branch), std::max(before, own.later)};
}

}  // namespace grader::engine
