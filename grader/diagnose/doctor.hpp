// Examines the host by trying things: the walls, each language, the cache and the clock.
#pragma once

#include "compile/job.hpp"
#include "model/checkup.hpp"

namespace grader {

std::vector<Checkup> examine_host(const Languages& languages, const EngineOptions& options,
                                  const JobOptions& job_options);

}  // namespace grader
