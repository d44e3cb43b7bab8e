// Normalises the names of students, problems and columns, so that they can be compared.
#pragma once

#include "course/class_results.hpp"

namespace grader::course {

// Folded, and split at spaces and punctuation.
Strings words_of(std::string_view text);
// Those words with nothing between them: "E-mail address" gives "emailaddress".
std::string squashed(std::string_view text);
// Two names may be one person's if they share a form: "Ana Park", "Park, Ana" and "parkana" do.
// A student number within a name is left out.
Strings name_forms(std::string_view name);
// An id without what a spreadsheet does to it: "007", "7.0", "'7" and Brightspace's "#7" give "7".
// Empty for one that has lost digits, such as "2.02E+11".
std::string plain_id(std::string_view id);
// The id, or the key where there is none.
const std::string& handle_of(const Student& student);
// Printable: "Ana Park (4711)".
std::string label_of(std::string_view name, std::string_view id);

// Finds a problem by name, alias or title. Unless exactly one matches, throws an InputError that
// starts with `place`.
std::size_t problem_called(std::string_view name,
                           const std::vector<problem::ProblemSummary>& problems,
                           const std::string& place);

}  // namespace grader::course
