// Which tests of a problem without groups are samples, by their names. A sample is shown to
// students, so a name that is in doubt is none.
#pragma once

#include <string_view>

#include "base/text.hpp"

namespace grader::problem {

// Whether the test's name, or one of its folders, starts with the word "sample", "example" or
// "예제", and none has the word "hidden" or "secret". Numbers and the problem's own names do not
// count.
bool is_sample_name(std::string_view test, const Strings& problem_names);

bool is_hidden_folder(std::string_view name);

}  // namespace grader::problem
