#include "base/style.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <sys/ioctl.h>
#include <algorithm>
#include <cstdlib>

namespace grader {

bool is_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return ::isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t terminal_width(int descriptor) {
  winsize size{};
  return ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

std::string wrapped(std::string_view text, std::size_t width) {
  if (width == 0) return std::string(text);
  std::string result;
  for (auto line : split_lines(text)) {
    const auto gap = line.substr(0, width / 2).rfind("  ");
    const auto start =
        gap == line.npos ? 0 : std::min(line.find_first_not_of(' ', gap), line.size());
    const auto indent =
        std::clamp<std::size_t>(display_width(line.substr(0, start)), 2, width / 2 + 2);
    result += line.substr(0, start);
    std::size_t column = display_width(line.substr(0, start));
    line.remove_prefix(start);
    for (bool is_first = true; !line.empty(); is_first = false) {
      auto word = line.substr(0, line.find(' ', line.find_first_not_of(' ')));
      line.remove_prefix(word.size());
      if (!is_first && column + display_width(word) > width) {
        result.append("\n").append(column = indent, ' ');
        word = trim(word);
      }
      result += word;
      column += display_width(word);
    }
    result += '\n';
  }
  if (!text.ends_with('\n') && !result.empty()) result.pop_back();
  return result;
}

Style Style::of(int descriptor) {
  const char* refusal = std::getenv("NO_COLOR");
  return {is_terminal(descriptor) && (refusal == nullptr || *refusal == '\0'),
          terminal_width(descriptor)};
}

std::string Style::as(Verdict verdict, std::string_view text) const {
  if (verdict == Verdict::Accepted) return good(text);
  return verdict == Verdict::JudgeError ? notice(text) : bad(text);
}

std::string Style::paint(std::string_view code, std::string_view text) const {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string Style::message(std::string_view indent, std::string_view label,
                           std::string_view text) const {
  const auto plain = wrapped(fmt::format("{}{} {}\n", indent, label, text), width);
  return std::string(indent) + notice(label) + plain.substr(indent.size() + label.size());
}

std::string table(const std::vector<Strings>& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    text += indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += row[i];
      if (i + 1 < row.size()) text.append(widths[i] - display_width(row[i]) + 2, ' ');
    }
    while (text.ends_with(' ')) text.pop_back();
    text += '\n';
  }
  return text;
}

std::string indented(std::string_view text, std::string_view prefix) {
  std::string result;
  for (const auto line : split_lines(text)) result.append(prefix).append(line) += '\n';
  return result;
}

std::string without_commands(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  bool starts_line = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool command = (c == ':' && starts_line && text.substr(at).starts_with("::")) ||
                         (c == '#' && text.substr(at).starts_with("##["));
    if (command) {
      result += fmt::format("\\x{:02x}", c);
    } else {
      result += c;
    }
    // A CI runner trims Unicode spaces too, so a line starts at its first visible ASCII character.
    starts_line = c == '\n' || (starts_line && (c <= ' ' || c > '~'));
  }
  return result;
}

}  // namespace grader
