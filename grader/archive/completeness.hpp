// Tells the interrupted downloads that libarchive would read as smaller archives.
#pragma once

#include "base/fd.hpp"

namespace grader {

// Whether the file starts as a zip or a plain tar does, but lacks that format's end.
bool is_cut_short(const Fd& file);

}  // namespace grader
