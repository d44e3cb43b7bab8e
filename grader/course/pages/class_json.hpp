// Writes a class's results as one JSON document.
#pragma once

#include <functional>

#include "base/shard.hpp"
#include "course/class_results.hpp"

namespace grader::course {

// In pieces, since a large class's is tens of megabytes.
void write_class_json(const ClassResults& results,
                      const std::function<void(std::string_view)>& write);

// Only the submissions that were judged, which are the shard's own.
void write_shard_json(const ClassResults& results, Shard shard,
                      const std::function<void(std::string_view)>& write);

}  // namespace grader::course
