// The times by which course systems tell one attempt from the next.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader::course {

// Text that sorts as the times do, for "Mar 9, 2025 205 PM", "9 March 2025 1405" and
// "2025-03-09 14:05:00.0 -08:00". Empty if the month or the order of the numbers is unknown.
std::optional<std::string> sortable_time(std::string_view text);
// Whether it has a year and two more numbers, in whatever language and order.
bool looks_like_time(std::string_view text);

}  // namespace grader::course
