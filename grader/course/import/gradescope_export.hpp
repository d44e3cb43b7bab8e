// Gradescope's export: folders named submission_NUMBER, and a file that says whose they are.
#pragma once

#include <map>

#include "course/import/claim.hpp"
#include "course/import/course_names.hpp"

namespace grader::course {

constexpr std::string_view kGradescopeMetadata = "submission_metadata.yml";

// "submission_501".
bool is_gradescope_folder(std::string_view name);

// The students of each folder, from the metadata file: several for a team. Throws InputError.
std::map<std::string, std::vector<CourseName>> read_gradescope_metadata(const Item& metadata);

}  // namespace grader::course
