// A class's results as a summary for a person.
#pragma once

#include "model/class_results.hpp"
#include "model/shard.hpp"
#include "report/style.hpp"

namespace grader {

std::string class_text(const ClassResults& results, bool shows_hidden, const Style& style);

// Says nothing of the students that were not judged, who may be another shard's.
std::string shard_text(const ClassResults& results, Shard shard, const Style& style);

}  // namespace grader
