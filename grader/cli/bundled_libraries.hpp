// The tarball runs on a C library of its own.
#pragma once

namespace grader::cli {

// Makes that library load its own character converters, which the host's would not fit. Does
// nothing in any other copy. Call it before any thread starts or any text is converted.
void use_bundled_converters();

}  // namespace grader::cli
