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

}  // namespace

Lateness Deadline::of(WallTime handed_in, WallTime extension) const {
  const WallTime delay = handed_in - due - extension;
  if (delay <= 0) return {};
  const auto when = cctz::format("handed in on %Y-%m-%d at %H:%M",
                                 cctz::time_point<cctz::seconds>(cctz::seconds(handed_in)),
                                 cctz::utc_time_zone());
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
  auto zone = cctz::local_time_zone();
  if (!timezone.empty()) cctz::load_time_zone(timezone, &zone);
  const cctz::time_point<cctz::seconds> moment(cctz::seconds(std::stoll(seconds)));
  return cctz::convert(moment, zone) - cctz::civil_second(1970);
}

WallTime parse_wall_time(const std::string& text) {
  const auto plain = replace_all(replace_all(replace_all(text, ",", ""), "/", "-"), ".", "-");
  for (const std::string date : {"%E4Y-%m-%d", "%d %b %E4Y", "%b %d %E4Y"}) {
    for (const auto& [clock, rest] : {std::pair{" %H:%M:%S", WallTime{0}},
                                      {"T%H:%M:%S", 0},
                                      {" %H:%M", kMinute - 1},
                                      {"T%H:%M", kMinute - 1},
                                      {"", kDay - 1}}) {
      cctz::time_point<cctz::seconds> time;
      if (cctz::parse(date + clock, plain, cctz::utc_time_zone(), &time))
        return time.time_since_epoch().count() + rest;
    }
  }
  throw InputError(quote(text) + " is an impossible or unclear date",
                   "write it as 2027-03-02 23:59, the year first");
}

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

std::string parse_timezone(const std::string& text) {
  cctz::time_zone zone;
  if (!text.starts_with('/') && !contains(text, "..") && cctz::load_time_zone(text, &zone))
    return text;
  throw InputError(quote(text) + " is no time zone that this host knows",
                   "write one such as Asia/Seoul, and see that tzdata is installed");
}

}  // namespace grader::course
