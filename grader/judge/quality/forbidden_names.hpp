// Finds names that a course forbids, outside comments and strings.
#pragma once

#include "engine/language/source.hpp"

namespace grader::judge {

// A name is a header such as <stack>, or tokens such as goto, std::sort or Arrays.sort.
Strings forbidden_uses(const engine::Source& source, const Strings& names);

}  // namespace grader::judge
