// Reads what an ELF executable needs from the kernel that loads it.
#pragma once

#include "base/files.hpp"

namespace grader::engine {

// The size of its static data if this kernel refuses to grant that much; otherwise 0.
Bytes unloadable_size(const fs::path& executable);

// True for an ELF executable that needs no loader, and so no file but itself.
bool is_statically_linked(const fs::path& executable);

}  // namespace grader::engine
