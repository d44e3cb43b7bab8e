// A fuzz target is a file NAME_fuzz.cpp that defines a Target called NAME. The files compile as
// one, so names in their unnamed namespaces must differ.
#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::fuzz {

// Registers itself. An exception that escapes `run` is a finding, as a crash is.
struct Target {
  using Run = void (*)(std::string_view bytes);
  Target(const std::string& name, Strings seeds, Run run);
};

// Ends the process unless the invariant holds.
void require(bool holds, std::string_view invariant);

// Removes the bytes up to the next '|' from the front, and returns them.
std::string_view take_field(std::string_view& bytes);

// A folder that lasts as long as the process.
const fs::path& scratch_folder();

}  // namespace grader::fuzz
