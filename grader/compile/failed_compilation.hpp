// What a compiler's failed run says, and whose failure it is.
#pragma once

#include "compile/compilation.hpp"

namespace grader {

// All that it printed, without the scratch folder's path.
std::string message_of(const Run& run, const fs::path& scratch);
// Printable, and no longer than anyone reads.
std::string cut_short(std::string_view message);

bool ended_before_linking(const Evidence& run);
// Empty unless a limit ended the compilation.
std::string limit_passed(const Evidence& run);
// Throws JudgeError if the run shows that something went wrong with the machine.
void require_healthy_host(const Evidence& run, const fs::path& scratch);

}  // namespace grader
