// Writes a class's results as a summary for a person.
#pragma once

#include "model/class_results.hpp"
#include "model/shard.hpp"
#include "report/style.hpp"

namespace grader {

std::string class_text(const ClassResults& results, bool shows_hidden, const Style& style);

// Leaves out the students who were not judged, since they may belong to another shard.
std::string shard_text(const ClassResults& results, Shard shard, const Style& style);

}  // namespace grader
