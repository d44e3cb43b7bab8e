// A class's results as a summary for a person.
#pragma once

#include "model/class_results.hpp"
#include "report/style.hpp"

namespace grader {

std::string class_text(const ClassResults& results, const Style& style);

}  // namespace grader
