// A class's results as one JSON document.
#pragma once

#include <functional>

#include "model/class_results.hpp"

namespace grader {

// In pieces, since a large class's is tens of megabytes.
void write_class_json(const ClassResults& results,
                      const std::function<void(std::string_view)>& write);

}  // namespace grader
