// A stress test's result as text for a person.
#pragma once

#include "model/stress_result.hpp"
#include "report/style.hpp"

namespace grader {

std::string stress_text(const StressResult& result, const Style& style);
std::string saved_text(const SavedTest& saved);

}  // namespace grader
