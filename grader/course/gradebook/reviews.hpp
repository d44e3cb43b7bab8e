// Reads the sheets in reviews/, in which people give points and comments.
#pragma once

#include "base/files.hpp"
#include "course/class_results.hpp"

namespace grader::course {

double parse_points(const std::string& text);  // throws InputError

// Gives the students their `reviews`. Throws InputError for an unknown student or part, or for
// points over a part's maximum.
void read_reviews(const fs::path& folder, const std::string& encoding, ClassResults& results);

}  // namespace grader::course
