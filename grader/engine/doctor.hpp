// Examines the host by trying things: the walls, each language, the cache and the clock.
#pragma once

#include "engine/host_check.hpp"
#include "engine/job.hpp"

namespace grader::engine {

std::vector<HostCheck> check_host(const Languages& languages, const EngineOptions& options,
                                  const JobOptions& job_options);

}  // namespace grader::engine
