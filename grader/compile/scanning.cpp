#include "compile/scanning.hpp"

#include <algorithm>
#include <utility>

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

// Whether "(String[] a)", or another spelling of it, comes next.
bool takes_arguments(JavaTokens tokens) {
  constexpr int kMostTokens = 24;
  if (tokens.next() != "(") return false;
  bool string = false;
  bool array = false;
  for (int i = 0; i < kMostTokens; ++i) {
    const auto token = tokens.next();
    if (token == ")" || token == ",") return token == ")" && string && array;
    array |= string && (token == "[" || token == ".");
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

// Removes the first line from `text`, and returns it trimmed.
std::string_view take_line(std::string_view& text) {
  const auto line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return trim(line);
}

std::string_view after_comments(std::string_view line) {
  for (line = trim(line); line.starts_with("/*");) {
    const auto end = line.find("*/", 2);
    line = end == std::string_view::npos ? "" : trim(line.substr(end + 2));
  }
  return line;
}

}  // namespace

std::vector<Include> includes_in(std::string_view source) {
  std::vector<Include> includes;
  while (!source.empty()) {
    auto line = after_comments(take_line(source));
    if (!line.starts_with('#')) continue;
    line = after_comments(line.substr(1));
    constexpr std::string_view kDirective = "include";
    if (!line.starts_with(kDirective)) continue;
    line = after_comments(line.substr(kDirective.size()));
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
  while (!source.empty()) {
    const auto line = take_line(source);
    in_comment |= line.starts_with("/*");
    if (!in_comment && line.starts_with("#if")) ++conditions;
    if (!in_comment && conditions == 0) code.append(cut(line, kLongestLine)) += '\n';
    if (!in_comment && line.starts_with("#endif") && conditions > 0) --conditions;
    in_comment &= !contains(line, "*/");
  }
  return code;
}

std::set<std::string> python_imports(std::string_view source) {
  std::set<std::string> modules;
  while (!source.empty()) {
    auto line = take_line(source);
    const bool is_from = line.starts_with("from ");
    if (!is_from && !line.starts_with("import ")) continue;
    line = line.substr(0, line.find_first_of("#;"));
    for (auto at = line.find(' '); at != std::string_view::npos; at = line.find(',')) {
      line = trim(line.substr(at + 1));
      modules.emplace(line.begin(), std::find_if_not(line.begin(), line.end(), in_name));
      if (is_from) break;
    }
  }
  return modules;
}

JavaOutline outline_java(std::string_view source) {
  JavaOutline outline;
  JavaTokens tokens(source);
  JavaScopes scopes;
  std::string_view declared;  // the type whose brace is yet to come
  std::string_view previous;
  bool is_public = false;
  bool is_static = false;
  for (auto token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (token == "package" && scopes.at_top()) {
      for (token = tokens.next(); !token.empty() && token != ";"; token = tokens.next()) {
        outline.package += token;
      }
    } else if (token == "public") {
      is_public = scopes.at_top();
    } else if (token == "static") {
      is_static = true;
    } else if (in_name(token[0]) && contains({"class", "interface", "enum", "record"}, previous) &&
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

}  // namespace grader
