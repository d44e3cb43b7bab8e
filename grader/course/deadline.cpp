#include "course/deadline.hpp"

#include <cctz/time_zone.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/units.hpp"
#include "course/import/timestamps.hpp"

namespace grader::course {
namespace {

constexpr WallTime kMinute = 60, kHour = 60 * kMinute, kDay = 24 * kHour;

// Its first second and its last.
std::pair<WallTime, WallTime> parse_period(const std::string& text) {
  const auto plain = replace_all(replace_all(replace_all(text, ",", ""), "/", "-"), ".", "-");
  for (const std::string date : {"%E4Y-%m-%d", "%d %b %E4Y", "%b %d %E4Y"}) {
    for (const auto& [clock, rest] : {std::pair{" %H:%M:%S", WallTime{0}},
                                      {"T%H:%M:%S", 0},
                                      {" %H:%M", kMinute - 1},
                                      {"T%H:%M", kMinute - 1},
                                      {"", kDay - 1}}) {
      cctz::time_point<cctz::seconds> time;
      if (cctz::parse(date + clock, plain, cctz::utc_time_zone(), &time))
        return {time.time_since_epoch().count(), time.time_since_epoch().count() + rest};
    }
  }
  throw InputError(quote(text) + " is an impossible or unclear date",
                   "write it as 2027-03-02 23:59, the year first");
}

}  // namespace

Lateness Deadline::of(WallTime handed_in, WallTime extension) const {
  const WallTime delay = handed_in - due - extension;
  if (delay <= 0) return {};
  const auto when = time_text(handed_in, "handed in on %Y-%m-%d at %H:%M");
  if (cutoff && delay > *cutoff)
    return {true, true, 1, when + ", after the cutoff, so it earns nothing"};
  const auto days = static_cast<std::size_t>((delay + kDay - 1) / kDay);
  const double share = std::min(1.0, per_day * static_cast<double>(days));
  return {
      true, false, share,
      fmt::format(
          "{}, {} late{}", when, count_of(days, "day"),
          share > 0 ? fmt::format(", which costs {:g}% of the points earned", share * 100) : "")};
}

std::optional<WallTime> Deadline::time_of(CourseSystem system, const std::string& attempt) const {
  const auto seconds = system == CourseSystem::Blackboard ? sortable_time(attempt).value_or("")
                                                          : attempt.substr(0, attempt.find(' '));
  if (!is_number(seconds)) return std::nullopt;
  if (system == CourseSystem::Blackboard || system == CourseSystem::Brightspace)
    return std::stoll(seconds);
  if (system != CourseSystem::Gradescope) return std::nullopt;
  return wall_time_of(std::stoll(seconds), timezone);
}

WallTime wall_time_of(UnixTime moment, const std::string& timezone) {
  auto zone = cctz::local_time_zone();
  if (!timezone.empty()) cctz::load_time_zone(timezone, &zone);
  return cctz::convert(cctz::time_point<cctz::seconds>(cctz::seconds(moment)), zone) -
         cctz::civil_second(1970);
}

std::string time_text(WallTime time, const char* format) {
  return cctz::format(format, cctz::time_point<cctz::seconds>(cctz::seconds(time)),
                      cctz::utc_time_zone());
}

WallTime parse_wall_time(const std::string& text) { return parse_period(text).second; }
WallTime parse_opening_time(const std::string& text) { return parse_period(text).first; }

WallTime parse_span(const std::string& text) {
  static const Pattern span("^([0-9]{1,5}(\\.[0-9]+)?) *(d|days?|h|hours?|m|min|minutes?)$");
  const auto parts = span.find(lower(text));
  if (!parts) throw InputError(quote(text) + " is no length of time", "write it as 2d, 36h or 90m");
  const char unit = parts->back().front();
  return static_cast<WallTime>(parse_number(parts->at(1)).value_or(0) *
                               static_cast<double>(unit == 'd'   ? kDay
                                                   : unit == 'h' ? kHour
                                                                 : kMinute));
}

WallTime parse_span_after(const std::string& text, WallTime due) {
  if (text.find_first_of("-/:") == std::string::npos) return parse_span(text);
  const auto span = parse_wall_time(text) - due;
  if (span < 0) throw InputError("this is before `due`", "correct one of the two");
  return span;
}

std::string parse_timezone(const std::string& text) {
  cctz::time_zone zone;
  if (!text.starts_with('/') && !contains(text, "..") && cctz::load_time_zone(text, &zone))
    return text;
  throw InputError(quote(text) + " is no time zone that this host knows",
                   "write one such as Asia/Seoul, and see that tzdata is installed");
}

}  // namespace grader::course
