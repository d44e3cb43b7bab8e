// Writes a stress test's result as text for a person.
#pragma once

#include "base/style.hpp"
#include "judge/new_tests.hpp"
#include "stress/stress_result.hpp"

namespace grader::stress {

std::string stress_text(const StressResult& result, const Style& style);
// A short input is shown whole, so that it can be copied. Of a long one, the start and the file.
std::string input_text(const Excerpt& input, const std::string& file, const Style& style);
std::string saved_text(const judge::SavedTest& saved);

}  // namespace grader::stress
