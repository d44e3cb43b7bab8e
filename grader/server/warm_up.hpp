// Does ahead of time what the first submissions would otherwise wait for.
#pragma once

#include "server/catalogue.hpp"

namespace grader::server {

// Prepares the problems, and precompiles the headers that most students start with.
void warm_up(const std::stop_token& stop, engine::Engine& engine,
             const std::shared_ptr<const Course>& course);

}  // namespace grader::server
