// The fields that the students' pages and the staff's have in common.
#pragma once

#include "server/standings.hpp"
#include "server/web/visit.hpp"

namespace grader::server {

std::string shown_time(const ServedAssignment& assignment, course::UnixTime moment);

// For the part "result".
Fields result_fields(const course::Mark& mark);
Fields result_fields(const Entry& entry);

// Its title, deadline and rules, and the student's points and reviews so far. `standings` are one
// person's, and `results` are from them.
Fields assignment_fields(const ServedAssignment& assignment, const Standings& standings,
                         const course::ClassResults& results);
// Its title, the student's mark, and for the part "attempts" their history.
Fields problem_fields(const ServedAssignment& assignment, std::size_t problem,
                      const Standings& standings, const course::ClassResults& results);

}  // namespace grader::server
