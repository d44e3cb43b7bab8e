#include "intake/course_names.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "intake/file_names.hpp"

namespace grader {
namespace {

std::string join_range(const Strings& parts, std::size_t begin, std::size_t end) {
  const auto at = [&](std::size_t i) { return parts.begin() + static_cast<std::ptrdiff_t>(i); };
  return join(Strings(at(begin), at(end)), "_");
}

bool starts_with_time(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00-00-00-00";
  return text.size() >= kShape.size() &&
         std::equal(kShape.begin(), kShape.end(), text.begin(),
                    [](char shape, char c) { return shape == '0' ? is_digit(c) : c == shape; });
}

}  // namespace

std::vector<CourseName> read_moodle_name(const std::string& entry) {
  if (!contains(entry, "_assignsubmission_")) return {};
  const auto parts = split_at(entry, '_');
  for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
    if (parts[i] != "assignsubmission" || !is_number(parts[i - 1])) continue;
    return {{.name = std::string(trim(join_range(parts, 0, i - 1))),
             .id = parts[i - 1],
             .own = join_range(parts, i + 2, parts.size()),
             .typed = parts[i + 1].starts_with("onlinetext")}};
  }
  return {};
}

std::vector<CourseName> read_canvas_name(const std::string& entry) {
  const auto parts = split_at(entry, '_');
  std::vector<CourseName> readings;
  for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
    const bool anonymous = i > 0 && parts[i - 1] == "anon" && (i == 1 || parts[0] == "LATE");
    if (!is_number(parts[i]) && !(anonymous && !parts[i].empty())) continue;
    const bool typed = i + 2 == parts.size() && contains({"text.html", "link.html"}, parts[i + 1]);
    if (!typed && (i + 2 >= parts.size() || !is_number(parts[i + 1]))) continue;
    const bool marked = i > 0 && (parts[i - 1] == "LATE" || (i > 1 && parts[i - 1] == "late"));
    CourseName reading{.name = anonymous ? "anon " + parts[i] : join_range(parts, 0, i - marked),
                       .id = parts[i],
                       .version = typed ? "" : parts[i + 1],
                       .own = join_range(parts, i + (typed ? 1 : 2), parts.size()),
                       .late = marked || parts[0] == "LATE",
                       .typed = typed};
    reading.weak = !anonymous && !marked &&
                   (i == 0 || reading.name != lower(reading.name) || contains(reading.name, " ") ||
                    reading.id[0] == '0' || reading.version.starts_with('0') ||
                    contains({"hw", "lab", "homework", "assignment", "boj"}, reading.name));
    readings.push_back(std::move(reading));
    if (marked || anonymous) return {readings.back()};
  }
  // Canvas leaves the separator after an empty name, so a leading number is rather a name.
  if (readings.size() > 1 && is_number(parts[0]) && is_number(parts[1])) {
    std::swap(readings[0], readings[1]);
  }
  return readings;
}

std::vector<CourseName> read_blackboard_name(const std::string& entry) {
  constexpr std::size_t kTimeLength = 19;
  const auto parts = split_at(entry, '_');
  for (std::size_t i = 3; i < parts.size(); ++i) {
    if (!starts_with_time(parts[i])) continue;
    const auto rest = parts[i].substr(kTimeLength);
    if (!rest.empty() && (lower(rest) != ".txt" || i + 1 != parts.size())) continue;
    // The word before the time is translated.
    return {{.name = join_range(parts, 0, i - 1),
             .version = parts[i].substr(0, kTimeLength),
             .own = join_range(parts, i + 1, parts.size())}};
  }
  return {};
}

std::string without_canvas_repeat(const std::string& own) {
  const auto [stem, extension] = split_extension(own);
  const auto dash = stem.rfind('-');
  if (dash == std::string::npos || dash == 0) return own;
  const auto count = stem.substr(dash + 1);
  const bool repeat = is_number(count) && count.size() <= 2 && count[0] != '0';
  return repeat ? stem.substr(0, dash) + extension : own;
}

std::optional<Receipt> read_receipt(std::string_view bytes) {
  const auto text = decode_text(bytes);
  if (!text || trim(*text).empty()) return std::nullopt;
  const auto line = trim(split_lines(trim(*text)).front());
  const auto colon = line.find(':');
  const auto open = line.rfind('(');
  if (!line.ends_with(')') || open == std::string_view::npos || colon > open) return std::nullopt;
  return Receipt{decode_file_name(trim(line.substr(colon + 1, open - colon - 1))),
                 decode_file_name(line.substr(open + 1, line.size() - open - 2))};
}

}  // namespace grader
