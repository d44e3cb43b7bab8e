// When work is due, and what lateness costs. Times are those of the assignment's own clock, so a
// day late is a calendar day, also when the clocks change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "course/roster.hpp"

namespace grader::course {

using WallTime = std::int64_t;  // seconds since that clock showed 1970-01-01 00:00

using UnixTime = std::int64_t;  // the same in UTC

// An empty `timezone` is the host's.
WallTime wall_time_of(UnixTime moment, const std::string& timezone);
std::string time_text(WallTime time, const char* format);  // as in strftime

struct Lateness {
  bool is_late = false, is_past_cutoff = false;
  double share = 0;  // of the earned points, that is deducted
  std::string note{};
};

struct Deadline {
  WallTime due = 0;  // the last second that is on time
  double per_day = 0;
  std::optional<WallTime> cutoff{};  // in seconds after `due`
  std::string timezone{};            // empty for the host's

  Lateness of(WallTime handed_in, WallTime extension) const;
  // From Claim::attempt. Empty where the system's names hold no time.
  std::optional<WallTime> time_of(CourseSystem system, const std::string& attempt) const;
};

// These throw InputError. A time without seconds lasts to the end of its minute, and a date alone
// to the end of its day.
WallTime parse_wall_time(const std::string& text);
WallTime parse_opening_time(const std::string& text);  // the start of that minute or day
WallTime parse_span(const std::string& text);          // 2d, 36h or 90m
WallTime parse_span_after(const std::string& text, WallTime due);  // or the new date itself
std::string parse_timezone(const std::string& text);

}  // namespace grader::course
