// The symbolic links in a zip, which `unpack` leaves out.
#pragma once

#include <map>

#include "base/files.hpp"

namespace grader::packaging {

// From each link's name, as `unpack` gives it, to its target. Empty if the file is no zip.
std::map<std::string, std::string> links_in_zip(const fs::path& zip);

}  // namespace grader::packaging
