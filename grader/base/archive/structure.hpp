// What libarchive does not tell of an archive, read from its bytes.
#pragma once

#include "base/fd.hpp"
#include "base/text.hpp"

namespace grader {

// Whether the file starts as a zip or a plain tar does, but lacks that format's end. libarchive
// would read such an interrupted download as a smaller archive.
bool is_cut_short(const Fd& file);

// The names in a zip's directory, byte for byte, in the order in which libarchive reads their
// entries. It composes those that are marked as UTF-8.
Strings names_in_zip(const Fd& file);

}  // namespace grader
