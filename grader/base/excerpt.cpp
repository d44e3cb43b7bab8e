#include "base/excerpt.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t kWidth = 100;
constexpr std::size_t kLeadIn = 40;
// Stop looking for a line's end after this many bytes, since an endless output may have none.
constexpr std::size_t kLongestLine = 1 << 20;

Excerpt::Line cut_line(std::size_t number, std::string_view text, std::optional<std::size_t> mark) {
  Excerpt::Line line{number, ""};
  if (mark && *mark + kLeadIn > kWidth && text.size() > kWidth) {
    const auto skipped = cut(text, *mark - kLeadIn).size();
    text.remove_prefix(skipped);
    *mark -= skipped;
    line.text = "…";
  }
  const auto shown = cut(text, kWidth);
  const auto before = cut(shown, mark.value_or(0));
  line.text += printable(before, true);
  if (mark) line.mark = line.text.size();
  line.text += printable(shown.substr(before.size()), true);
  if (shown.size() < text.size()) line.text += "…";
  return line;
}

}  // namespace

std::string Excerpt::text() const {
  std::string all;
  for (const auto& line : lines) all += line.text + "\n";
  return all;
}

Excerpt excerpt_of(std::string_view text, std::size_t max_lines, std::optional<std::size_t> mark) {
  Excerpt excerpt{.size = {text.size()}};
  const auto before = text.substr(0, mark.value_or(0));
  std::size_t number = 1 + count_newlines(before);
  std::size_t start = 0;
  if (number > max_lines) {
    start = before.size();
    for (std::size_t back = 0; back <= max_lines / 2; ++back) start = text.rfind('\n', start - 1);
    ++start;
    number -= max_lines / 2;
  } else {
    number = 1;
  }
  while (excerpt.lines.size() < max_lines && (start < text.size() || start == mark)) {
    const auto horizon = std::max(start, before.size()) + kLongestLine;
    const auto end = std::min({text.substr(0, horizon).find('\n', start), horizon, text.size()});
    const bool marked = mark && *mark >= start && *mark <= end;
    excerpt.lines.push_back(cut_line(number++, text.substr(start, end - start),
                                     marked ? std::optional(*mark - start) : std::nullopt));
    start = end + 1;
    if (end == horizon) break;
  }
  excerpt.continues = start < text.size();
  return excerpt;
}

}  // namespace grader
