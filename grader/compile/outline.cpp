#include "compile/outline.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "compile/scanning.hpp"
#include "compile/source.hpp"

namespace grader {
namespace {

constexpr std::size_t kHeadingBytes = 2000;

bool is_name_byte(char c) { return is_word_character(c) || (c & 0x80) != 0; }

// The names and punctuation of a source, without its literals and directives. Comments near the
// top go to `heading`.
class CodeTokens {
 public:
  CodeTokens(std::string_view text, bool python, std::string& heading)
      : text_(text), python_(python), heading_(heading) {}

  std::string_view next() {  // empty at the end
    while (at_ < text_.size()) {
      if (is_space(text_[at_])) {
        ++at_;
      } else if (!skip_comment() && !skip_literal()) {
        start_ = at_++;
        const bool number = is_digit(text_[start_]);
        while (is_name_byte(text_[start_]) && at_ < text_.size() &&
               (is_name_byte(text_[at_]) || (number && text_[at_] == '\''))) {
          ++at_;
        }
        return text_.substr(start_, at_ - start_);
      }
    }
    return {};
  }

  bool starts_line() const { return start_ == 0 || text_[start_ - 1] == '\n'; }

 private:
  bool skip_comment() {
    if (python_) {
      return skip("#", "\n", true) || skip(R"(""")", R"(""")", true) || skip("'''", "'''", true);
    }
    return skip("//", "\n", true) || skip("/*", "*/", true) || skip("#", "\n", false);
  }

  bool skip_literal() {
    return skip(R"(""")", R"(""")", false) || skip("R\"(", ")\"", false) ||
           skip("\"", "\"", false) || skip("'", "'", false);
  }

  bool skip(std::string_view open, std::string_view close, bool comment) {
    if (text_[at_] != open[0] || !text_.substr(at_).starts_with(open)) return false;
    const auto start = at_;
    // A quote that is never closed spoils only its own line.
    const bool one_line = close.size() == 1;
    for (at_ += open.size(); at_ < text_.size() && !text_.substr(at_).starts_with(close);) {
      if (one_line && text_[at_] == '\n') break;
      at_ += !comment && text_[at_] == '\\' ? 2 : 1;
    }
    at_ = std::min(at_ + close.size(), text_.size());
    if (comment && start < kHeadingBytes) {
      heading_.append(cut(text_.substr(start, at_ - start), kHeadingBytes)) += '\n';
    }
    return true;
  }

  std::string_view text_;
  bool python_;
  std::string& heading_;
  std::size_t at_ = 0, start_ = 0;
};

// What has been seen of a declaration outside all functions and types.
struct Declaration {
  std::string_view first{};     // its first token
  std::string_view function{};  // the last name before a parenthesis
  bool in_initializer = false;

  // What a named namespace or `extern "C"` holds is still seen by the linker.
  bool opens_scope(std::string_view previous) const {
    return (first == "namespace" && previous != first) || previous == "extern";
  }

  void note_variable(std::string_view name, std::string_view token, Outline& outline) {
    if (!contains({"=", ",", ";", "["}, token)) return;
    if (!in_initializer && function.empty() && !name.empty() && is_name_byte(name[0]) &&
        !contains({"static", "typedef", "using"}, first)) {
      (first == "extern" && token != "=" ? outline.needs : outline.variables).emplace(name);
    }
    in_initializer = token == "=" || (in_initializer && token == "[");
  }
};

void outline_c_code(std::string_view text, Outline& outline) {
  for (const auto& include : includes_in(text)) {
    if (include.quoted) outline.includes.push_back(replace_all(include.name, "\\", "/"));
  }
  CodeTokens tokens(text, false, outline.heading);
  std::string_view previous;
  Declaration current;
  int braces = 0;
  int parentheses = 0;
  bool typed = false;  // just after "int main"
  for (auto token = tokens.next(); !token.empty(); previous = token, token = tokens.next()) {
    if (braces == 0 && parentheses == 0) {
      if (current.first.empty() && token != "}") current.first = token;
      current.note_variable(previous, token, outline);
    }
    if (token == "(") {
      // Braces may not balance across #if, or in a program that does not compile.
      const bool is_main = contains({"main", "_tmain", "wmain"}, previous);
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
  CodeTokens tokens(text, false, outline.heading);
  std::string_view previous;
  for (auto token = tokens.next(); !token.empty(); previous = token, token = tokens.next()) {
    if (!is_name_byte(token[0])) continue;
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
  CodeTokens tokens(text, true, outline.heading);
  bool in_definition = false;
  std::string_view previous;
  for (auto token = tokens.next(); !token.empty(); previous = token, token = tokens.next()) {
    // A test assigns to `sys.stdin`, and passes `input=` to a subprocess.
    if ((previous == "input" && token == "(") || (previous == "stdin" && token != "=")) {
      outline.reads_input = true;
    }
    if (tokens.starts_line() && token != ")") {
      in_definition = contains({"def", "class", "async", "@", "import", "from"}, token);
    }
    if (token == "(" && !in_definition) outline.has_main = true;
  }
}

}  // namespace

Outline outline_file(const fs::path& file, const Language& language, std::string* text) {
  const auto bytes = read_own_file(file);
  if (!bytes) return {.fault = "it cannot be read; check its permissions"};
  if (bytes->view().size() > Source::kMaxFileSize.count) {
    return {.fault = "it is larger than the " + to_string(Source::kMaxFileSize) + " of a source"};
  }
  auto decoded = decode_text(bytes->view());
  if (!decoded)
    return {.fault = "it is a binary file, not source code; ask for the source as text"};
  auto outline = outline_text(*decoded, language);
  outline.digest = sha256(bytes->view());
  if (text != nullptr) *text = std::move(*decoded);
  return outline;
}

Outline outline_text(std::string_view text, const Language& language) {
  Outline outline{.is_blank = trim(text).empty()};
  if (language.layout == Layout::C) outline_c_code(text, outline);
  if (language.layout == Layout::Java) outline_java_code(text, outline);
  if (language.layout == Layout::Python) outline_python_code(text, outline);
  if (language.layout == Layout::Plain) {
    outline.has_main = !outline.is_blank;
    for (CodeTokens tokens(cut(text, kHeadingBytes), false, outline.heading);
         !tokens.next().empty();) {
    }
  }
  return outline;
}

}  // namespace grader
