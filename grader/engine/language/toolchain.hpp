// Where a language's compiler and interpreter really are, and what they must be able to read.
#pragma once

#include <string>

#include "base/error.hpp"
#include "engine/language/language.hpp"

namespace grader::engine {

struct MissingTool : HostError {
  using HostError::HostError;
};

struct Toolchain {
  // Absolute; empty where the command does not start with a tool.
  std::string compiler, interpreter;
  Strings readable;
  Strings environment;
  std::string identity;   // changes when a tool does
  std::string libraries;  // changes when a header or a library of the user's does
};

// Looks in PATH and through a version manager's shim, and stays in a virtual environment. Nothing
// in `secrets` becomes readable, even if it lies inside an installation. Throws MissingTool, naming
// the package.
Toolchain find_toolchain(const Language& language, const std::vector<fs::path>& secrets);

// Changes when the file does, or comes to exist.
std::string stamp_of(const fs::path& file);

// `paths`, where each that holds a secret is replaced by what else it holds.
Strings without_secrets(const Strings& paths, const std::vector<fs::path>& secrets);

}  // namespace grader::engine
