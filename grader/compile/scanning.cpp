#include "compile/scanning.hpp"

#include <algorithm>

namespace grader {
namespace {

bool in_name(char c) { return is_word_character(c) || c == '$' || (c & 0x80) != 0; }

// Java's names and punctuation, without its comments and literals.
class JavaTokens {
 public:
  explicit JavaTokens(std::string_view text) : text_(text) {}

  std::string_view next() {  // empty at the end
    while (!text_.empty()) {
      if (is_space(text_[0])) {
        text_.remove_prefix(1);
      } else if (!skip("//", "\n", false) && !skip("/*", "*/", false) &&
                 !skip(R"(""")", R"(""")", true) && !skip("\"", "\"", true) &&
                 !skip("'", "'", true)) {
        const auto size = std::find_if_not(text_.begin(), text_.end(), in_name) - text_.begin();
        const auto token = text_.substr(0, std::max<std::size_t>(size, 1));
        text_.remove_prefix(token.size());
        return token;
      }
    }
    return {};
  }

 private:
  bool skip(std::string_view open, std::string_view close, bool escapes) {
    if (!text_.starts_with(open)) return false;
    drop(open.size());
    while (!text_.empty() && !text_.starts_with(close)) drop(escapes && text_[0] == '\\' ? 2 : 1);
    drop(close.size());
    return true;
  }
  void drop(std::size_t size) { text_.remove_prefix(std::min(size, text_.size())); }

  std::string_view text_;
};

}  // namespace

std::vector<Include> includes_in(std::string_view source) {
  std::vector<Include> includes;
  for (auto line : split_lines(source)) {
    line = trim(line);
    if (!line.starts_with('#')) continue;
    line = trim(line.substr(1));
    constexpr std::string_view kDirective = "include";
    if (!line.starts_with(kDirective)) continue;
    line = trim(line.substr(kDirective.size()));
    if (!line.starts_with('"') && !line.starts_with('<')) continue;
    const bool quoted = line[0] == '"';
    const auto end = line.find(quoted ? '"' : '>', 1);
    if (end != std::string_view::npos && end > 1) {
      includes.push_back({std::string(line.substr(1, end - 1)), quoted});
    }
  }
  return includes;
}

std::string active_code(std::string_view source) {
  constexpr std::size_t kLongestLine = 500;
  std::string code;
  int conditions = 0;
  bool in_comment = false;
  for (auto line : split_lines(source)) {
    line = trim(line);
    in_comment |= line.starts_with("/*");
    if (!in_comment && line.starts_with("#if")) ++conditions;
    if (!in_comment && conditions == 0) code.append(cut(line, kLongestLine)) += '\n';
    if (!in_comment && line.starts_with("#endif") && conditions > 0) --conditions;
    in_comment &= !contains(line, "*/");
  }
  return code;
}

JavaOutline outline_java(std::string_view source) {
  constexpr std::size_t kDeepestMain = 8;
  JavaOutline outline;
  JavaTokens tokens(source);
  Strings scopes;  // for each open brace, the type that it starts, or nothing
  std::string declared;
  std::string_view previous;
  bool is_public = false;
  for (auto token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (token == "package" && scopes.empty()) {
      for (token = tokens.next(); !token.empty() && token != ";"; token = tokens.next()) {
        outline.package += token;
      }
    } else if (token == "public") {
      is_public = true;
    } else if (in_name(token[0]) && contains({"class", "interface", "enum", "record"}, previous) &&
               token != "instanceof" && declared.empty()) {
      declared = token;
      if (is_public && scopes.empty() && outline.public_type.empty()) outline.public_type = token;
    } else if (token == "main" && previous == "void" && !scopes.empty() &&
               scopes.size() <= kDeepestMain && !contains(scopes, "")) {
      outline.main_classes.push_back(join(scopes, "$"));
    } else if (token == "{") {
      scopes.push_back(std::move(declared));
      declared.clear();
    } else if (token == "}" || token == ";") {
      // An annotation's braces may stand between `public` and `class`, so only a type's end it.
      if (token == ";" || (!scopes.empty() && !scopes.back().empty())) is_public = false;
      if (token == "}" && !scopes.empty()) scopes.pop_back();
      declared.clear();
    }
    previous = token;
  }
  return outline;
}

}  // namespace grader
