// Writes a class's results as a summary for a person.
#pragma once

#include "base/shard.hpp"
#include "base/style.hpp"
#include "course/class_results.hpp"

namespace grader::course {

std::string class_text(const ClassResults& results, bool shows_hidden, const Style& style);

// Leaves out the students who were not judged, since they may belong to another shard.
std::string shard_text(const ClassResults& results, Shard shard, const Style& style);

}  // namespace grader::course
