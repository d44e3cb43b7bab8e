#include "mutation/tokens.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace grader::mutation {
namespace {

bool is_name_byte(char c) {
  return is_word_character(c) || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view source) : source_(source) {}

  std::vector<Token> run() {
    while (skip_blanks(true)) {
      const Token token = next();
      if (token.text == "#") {
        directive();
      } else if (is_active()) {
        tokens_.push_back(token);
      }
    }
    return std::move(tokens_);
  }

 private:
  // Where a condition is not understood, every branch is kept.
  enum class Branch { Unknown, Taken, Waiting, Done };

  bool is_active() const { return closed_ == 0; }
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }
  void skip_past(std::string_view closing) {
    const auto found = source_.find(closing, at_);
    at_ = found == std::string_view::npos ? source_.size() : found + closing.size();
  }
  bool skip_splice() {
    if (peek() != '\\' || (peek(1) != '\n' && (peek(1) != '\r' || peek(2) != '\n'))) return false;
    skip_past("\n");
    return true;
  }

  // Whether a token follows.
  bool skip_blanks(bool across_lines) {
    while (at_ < source_.size()) {
      if (skip_splice()) continue;
      if (peek() == '\n' && !across_lines) return false;
      if (is_space(peek())) {
        ++at_;
      } else if (peek() == '/' && peek(1) == '*') {
        at_ += 2;
        skip_past("*/");
      } else if (peek() == '/' && peek(1) == '/') {
        while (at_ < source_.size() && peek() != '\n') {
          if (!skip_splice()) ++at_;
        }
      } else {
        return true;
      }
    }
    return false;
  }

  void skip_quoted() {
    const char quote = source_[at_++];
    while (at_ < source_.size() && peek() != quote && peek() != '\n') {
      if (!skip_splice()) at_ += peek() == '\\' ? 2 : 1;
    }
    at_ = std::min(at_ + (peek() == quote ? 1 : 0), source_.size());
  }

  void skip_raw_string() {
    const std::size_t start = ++at_;
    skip_past("(");
    if (at_ == source_.size()) return;
    skip_past(")" + std::string(source_.substr(start, at_ - 1 - start)) + "\"");
  }

  void skip_number() {
    for (++at_;; ++at_) {
      const bool sign =
          (peek() == '+' || peek() == '-') && contains("eEpP", source_.substr(at_ - 1, 1));
      const bool separator = peek() == '\'' && is_name_byte(peek(1));
      if (!is_name_byte(peek()) && peek() != '.' && !sign && !separator) return;
    }
  }

  Token::Kind skip_token() {
    const std::size_t start = at_;
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
      skip_number();
      return Token::Kind::Number;
    }
    while (is_name_byte(peek())) ++at_;
    const auto word = source_.substr(start, at_ - start);
    if (peek() == '"' && contains({"R", "LR", "uR", "UR", "u8R"}, word)) {
      skip_raw_string();
      return Token::Kind::Literal;
    }
    if ((peek() == '"' || peek() == '\'') && contains({"", "L", "u", "U", "u8"}, word)) {
      skip_quoted();
      return Token::Kind::Literal;
    }
    if (!word.empty()) return Token::Kind::Word;
    const bool three = contains({"<<=", ">>=", "<=>", "...", "->*"}, source_.substr(at_, 3));
    const bool two = contains({"<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=",
                               "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->", "::", "##"},
                              source_.substr(at_, 2));
    at_ += three ? 3 : two ? 2 : 1;
    return Token::Kind::Symbol;
  }

  Token next() {
    const std::size_t start = at_;
    const auto kind = skip_token();
    return {kind, source_.substr(start, at_ - start), start};
  }

  Branch branch_for(const std::vector<Token>& line) const {
    bool wanted = line.front().text != "ifndef";
    bool asks_if_defined = line.front().text.ends_with("def");
    Strings words;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const auto text = line[i].text;
      if (text == "!") wanted = !wanted;
      if (text == "defined") asks_if_defined = true;
      if (!contains({"!", "defined", "(", ")"}, text)) words.emplace_back(text);
    }
    if (words.size() != 1) return Branch::Unknown;
    const auto& name = words.front();
    const bool defined = defined_.contains(name);
    const bool ours = name == "ONLINE_JUDGE" || name == "BOJ";
    if (defined ? !asks_if_defined : name.starts_with('_')) return Branch::Unknown;
    const bool holds = is_digit(name.front()) ? name != "0" : defined || ours;
    return holds == wanted ? Branch::Taken : Branch::Waiting;
  }

  void enter(Branch branch) {
    branches_.push_back(branch);
    if (branch == Branch::Waiting || branch == Branch::Done) ++closed_;
  }
  Branch leave() {
    const Branch branch = branches_.back();
    branches_.pop_back();
    if (branch == Branch::Waiting || branch == Branch::Done) --closed_;
    return branch;
  }

  void directive() {
    std::vector<Token> line;
    while (skip_blanks(false)) line.push_back(next());
    if (line.empty()) return;
    const auto name = line.front().text;
    if (name.starts_with("if")) {
      enter(branch_for(line));
    } else if (name.starts_with("el") && !branches_.empty()) {
      const Branch last = leave();
      enter(last == Branch::Taken || last == Branch::Done ? Branch::Done : Branch::Unknown);
    } else if (name == "endif" && !branches_.empty()) {
      leave();
    } else if (name == "define" && line.size() > 1 && is_active()) {
      defined_.emplace(line[1].text);
      tokens_.push_back({Token::Kind::Define, {}, line[1].offset});
      tokens_.insert(tokens_.end(), line.begin() + 1, line.end());
      tokens_.push_back({Token::Kind::EndDefine, {}, line.back().end()});
    }
  }

  std::string_view source_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
  std::vector<Branch> branches_;
  std::size_t closed_ = 0;  // how many of the branches are turned off
  std::set<std::string> defined_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source) { return Tokenizer(source).run(); }

}  // namespace grader::mutation
