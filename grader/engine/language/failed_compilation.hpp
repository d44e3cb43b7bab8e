// What a compiler's failed run says, and whose failure it is.
#pragma once

#include "engine/language/compilation.hpp"

namespace grader::engine {

// All that it printed, without the scratch folder's path.
std::string message_of(const Run& run, const fs::path& scratch);
// Printable, and no longer than anyone reads.
std::string cut_short(std::string_view message);

bool ended_before_linking(const RunStats& run);
// Whether the first error is in one of the source's own files, and no missing library.
bool has_error_in(const Source& source, std::string_view message);
// Whether GCC or Clang warned so much that the middle of its message, and so perhaps the first
// error, was not kept, and the command would fail in the same way without warnings.
bool warnings_hide_errors(const Compilation& compilation, const RunStats& run);
// Whether GCC or Clang, when it only reads the source, first meets the first error in `message`.
bool has_same_first_error(Compilation compilation, std::string_view message, Sandbox& sandbox);
// Empty unless a limit ended the compilation.
std::string limit_passed(const RunStats& run, const Limits& limits);
// Throws JudgeError if the run shows that something went wrong with the machine.
void require_healthy_host(const RunStats& run, const Limits& limits, const fs::path& scratch);

// Whether the compiler does not know the -std= flag that it was given.
bool rejects_standard(std::string_view message);

}  // namespace grader::engine
