#include "course/import/course_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "course/import/timestamps.hpp"
#include "submission/file_names.hpp"

namespace grader::course {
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

bool ends_with_uuid(std::string_view text) {
  constexpr std::string_view kShape = "-00000000-0000-0000-0000-000000000000";
  return text.size() > kShape.size() &&
         std::equal(kShape.rbegin(), kShape.rend(), text.rbegin(), [](char shape, char c) {
           return shape == '0' ? is_digit(c) || (c >= 'a' && c <= 'f') : c == shape;
         });
}

// The length of "-1" or "-UUID" at the end of a stem; 0 if there is neither.
std::size_t canvas_suffix_size(std::string_view stem) {
  constexpr std::size_t kUuidSuffix = 37;
  if (ends_with_uuid(stem)) return kUuidSuffix;
  const auto dash = stem.rfind('-');
  if (dash == std::string_view::npos || dash == 0) return 0;
  const auto count = stem.substr(dash + 1);
  return is_number(count) && count.size() <= 2 && count[0] != '0' ? count.size() + 1 : 0;
}

}  // namespace

std::vector<CourseName> read_moodle_name(const std::string& entry) {
  if (!contains(entry, "_assignsubmission_")) return {};
  const auto parts = split_at(entry, '_');
  for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
    if (parts[i] != "assignsubmission") continue;
    // Moodle's default group, for the students who are in no team, has no number.
    const bool numbered = is_number(parts[i - 1]);
    if (!numbered && !contains({"file", "onlinetext"}, parts[i + 1])) continue;
    const std::string name(
        trim(join_range(parts, 0, numbered || parts[i - 1].empty() ? i - 1 : i)));
    return {{.name = name,
             .id = numbered ? parts[i - 1] : "",
             .own = join_range(parts, i + 2, parts.size()),
             .typed = parts[i + 1].starts_with("onlinetext"),
             .weak = !numbered,
             .key = numbered ? "" : name}};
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

// "10001-500001 - Ana Park - Oct 10, 2025 1022 AM", and " - a.cpp" unless it is a folder.
std::vector<CourseName> read_brightspace_name(const std::string& entry) {
  constexpr std::string_view kDash = " - ";
  const auto ids_end = entry.find(kDash);
  if (ids_end == std::string::npos) return {};
  const auto ids = split_at(entry.substr(0, ids_end), '-');
  if (ids.size() != 2 || !is_number(ids[0]) || !is_number(ids[1])) return {};
  const auto name_begin = ids_end + kDash.size();
  // The student's name and the file's may both hold a dash.
  for (auto at = entry.find(kDash, name_begin); at != std::string::npos;) {
    const auto begin = at + kDash.size();
    const auto end = entry.find(kDash, begin);
    const auto time = entry.substr(begin, end - begin);
    if (looks_like_time(time)) {
      const auto version = sortable_time(time);
      const CourseName read{.name = std::string(trim(entry.substr(name_begin, at - name_begin))),
                            .id = ids[0],
                            .version = version.value_or(""),
                            .own = end == std::string::npos ? "" : entry.substr(end + kDash.size()),
                            .unread_time = version ? "" : time};
      std::vector readings{read, read};
      readings[1].id = ids[1];
      return readings;
    }
    at = end;
  }
  return {};
}

// "ana@example.org_3_handin.py". A domain holds no `_`.
std::vector<CourseName> read_autolab_name(const std::string& entry) {
  const auto at = entry.find('@');
  const auto end = entry.find('_', at);
  if (at == 0 || end == std::string::npos || entry.find('.', at) > end) return {};
  const auto parts = split_at(entry.substr(end + 1), '_');
  if (parts.size() < 2 || !is_number(parts[0]) || parts[0].size() > 3) return {};
  const auto address = lower(entry.substr(0, end));
  return {{.name = address,
           .id = address,
           .version = fmt::format("{:0>3}", parts[0]),
           .own = join_range(parts, 1, parts.size())}};
}

std::string without_canvas_repeat(const std::string& own) {
  const auto start = own.rfind('/') + 1;
  for (auto end = own.size(); end != std::string::npos && end > start;
       end = own.rfind('.', end - 1)) {
    const auto size = canvas_suffix_size(std::string_view(own).substr(start, end - start));
    if (size > 0) return own.substr(0, end - size) + own.substr(end);
  }
  return own;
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

}  // namespace grader::course
