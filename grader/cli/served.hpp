// The commands that speak HTTP. They run in grader-server, so that no other command has to load the
// HTTP library; in grader itself they only start that program.
#pragma once

#include "cli/session.hpp"

namespace grader::cli {

ExitCode run_listen(Session& session);
ExitCode run_serve(Session& session);

}  // namespace grader::cli
