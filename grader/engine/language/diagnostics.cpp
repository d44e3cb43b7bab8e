#include "engine/language/diagnostics.hpp"

#include <algorithm>
#include <utility>

#include "base/files.hpp"
#include "base/pattern.hpp"

namespace grader::engine {
namespace {

constexpr std::size_t kLongestHeadline = 1000;  // that is searched, since a pattern is slow

// Empty unless the line starts a diagnostic with a place.
std::optional<Diagnostic> as_headline(std::string_view line) {
  static const Pattern headline("^([^:]+):[0-9]+(:[0-9]+)?: ((fatal )?[Ee]rror|[Ww]arning|note): ");
  const auto match = headline.find(cut(line, kLongestHeadline));
  if (!match) return std::nullopt;
  const auto word = lower((*match)[3]);
  return Diagnostic{.kind = word == "note"      ? Diagnostic::Kind::Note
                            : word == "warning" ? Diagnostic::Kind::Warning
                                                : Diagnostic::Kind::Error,
                    .file = (*match)[1],
                    .headline = std::string(line)};
}

bool is_context(std::string_view line) {
  static const Pattern context(
      "^(In file included from |In [a-z ]+ .*,$| +(inlined )?from .*[,:]$|[^ :]+: (In|At) |"
      "[^ :]+:[0-9]+:[0-9]+:   )");
  return context.find(cut(line, kLongestHeadline)).has_value();
}

bool is_from_linker(std::string_view line) {
  static const Pattern linker(
      "^([^ :]*/)?(ld(\\.[a-z]+)?|collect2|clang[^ :]*|cc1[a-z]*|g(cc|\\+\\+)): ");
  return linker.find(cut(line, kLongestHeadline)).has_value();
}

void append_lines(std::string& text, const Diagnostic& diagnostic) {
  for (const auto& line : diagnostic.context) text += line + "\n";
  if (!diagnostic.headline.empty()) text += diagnostic.headline + "\n";
  for (const auto& line : diagnostic.details) text += line + "\n";
}

std::string without_values(std::string_view text) {
  // These go on to quote the source itself.
  for (const std::string_view lead :
       {"assertion failed", "static_assert failed", "Error:", "#error", "#warning", "#pragma"}) {
    if (const auto at = text.find(lead); at != std::string_view::npos)
      text = text.substr(0, at + lead.size());
  }
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    auto end = at + 1;
    if (text[at] == '"') end = std::max(text.rfind('"') + 1, end);
    while (is_word_character(text[at]) && end < text.size() && is_word_character(text[end])) ++end;
    result += text[at] == '"' || is_digit(text[at]) ? "…" : text.substr(at, end - at);
    at = end;
  }
  return result;
}

void hide_source(Diagnostic& diagnostic) {
  const auto text = diagnostic.headline.find(": ", diagnostic.file.size());
  diagnostic.headline =
      diagnostic.headline.substr(0, text) + without_values(diagnostic.headline.substr(text));
  // javac names what it missed on the lines after the quote and its caret.
  auto& details = diagnostic.details;
  const auto caret = std::find_if(details.begin(), details.end(),
                                  [](const std::string& line) { return trim(line) == "^"; });
  const bool is_java = diagnostic.file.ends_with(".java") && caret != details.end();
  details.erase(details.begin(), is_java ? caret + 1 : details.end());
}

}  // namespace

std::vector<Diagnostic> diagnostics_in(std::string_view message) {
  std::vector<Diagnostic> found;
  Strings context;
  for (const auto line : split_lines(message)) {
    auto diagnostic = as_headline(line);
    if (!diagnostic && (is_context(line) || (!context.empty() && line.starts_with(' ')))) {
      context.emplace_back(line);
    } else if (diagnostic || found.empty() || !context.empty() || is_from_linker(line)) {
      found.push_back(diagnostic.value_or(Diagnostic{.headline = std::string(line)}));
      found.back().context = std::exchange(context, {});
    } else {
      found.back().details.emplace_back(line);
    }
  }
  if (!context.empty()) found.push_back({.context = std::move(context)});
  return found;
}

std::optional<Diagnostic> first_error_in(std::string_view message) {
  for (auto& diagnostic : diagnostics_in(message)) {
    if (diagnostic.kind == Diagnostic::Kind::Error) return std::move(diagnostic);
  }
  return std::nullopt;
}

std::string errors_first(std::string_view message) {
  std::string errors;
  std::string warnings;
  bool is_warning = false;
  for (const auto& diagnostic : diagnostics_in(message)) {
    if (diagnostic.kind != Diagnostic::Kind::Note)
      is_warning = diagnostic.kind == Diagnostic::Kind::Warning;
    append_lines(is_warning ? warnings : errors, diagnostic);
  }
  return errors + warnings;
}

std::string without_quotes_of(const Strings& files, std::string_view message) {
  // By the last part of the path, since #include and #line can spell the rest in many ways.
  const auto is_hidden = [&](const fs::path& path) {
    return std::any_of(files.begin(), files.end(), [&](const fs::path& file) {
      return path.extension() == ".java" ? file == path : file.filename() == path.filename();
    });
  };
  std::string text;
  for (auto& diagnostic : diagnostics_in(message)) {
    // Newer compilers quote the source under "required from here" too.
    std::erase_if(diagnostic.context, [](const std::string& line) { return !is_context(line); });
    if (is_hidden(diagnostic.file)) hide_source(diagnostic);
    append_lines(text, diagnostic);
  }
  return text;
}

bool lacks_library(std::string_view message) {
  static const Pattern missing(
      "error: .*(No such file or directory|file not found|package .* does not exist)$|cannot find "
      "-l");
  return missing.find(message).has_value();
}

}  // namespace grader::engine
