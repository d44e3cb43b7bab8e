// Examines the host by trying things: the walls, each language, the cache and the clock.
#pragma once

#include "model/checkup.hpp"
#include "problem/pipeline.hpp"

namespace grader {

std::vector<Checkup> examine_host(const Languages& languages, const PipelineOptions& options);

}  // namespace grader
