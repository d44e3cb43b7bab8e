// The command line.
#pragma once

#include "cli/command.hpp"

namespace grader::cli {

struct Invocation {
  const Command* command = nullptr;  // null after --help or --version
  std::string text{};                // what those print
  Arguments arguments{};
};

// `global` may stand before or after the command. Throws InputError.
Invocation parse(const Strings& words, const std::vector<Command>& commands,
                 const Parameters& global);

}  // namespace grader::cli
