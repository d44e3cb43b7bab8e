// A scene for problems that give a number, and most often ask for twice that.
#pragma once

#include "tests/e2e/judging.hpp"

namespace grader::e2e {

using testing::ElementsAre;

class Formats : public testing::Test, protected Scene {
 protected:
  // C that reads n and prints the expression.
  static std::string printing(const std::string& expression) {
    return "#include <stdio.h>\nint main(void) { long n; scanf(\"%ld\", &n); printf(\"%ld\\n\", "
           "(long)(" +
           expression + ")); }\n";
  }

  // "AC 100" or the like for each of the sources, which are C unless `extension` says otherwise.
  Strings marks(const std::string& problem, const Strings& sources,
                const std::string& extension = ".c") const {
    Strings command{"judge", problem, "--json", "--all-tests"};
    for (const auto& source : sources)
      command.push_back(write("tried/s" + std::to_string(command.size()) + extension, source));
    const auto outcome = grader(command);
    const auto document = outcome.json();
    if (!document.contains("submissions")) return {outcome.out};
    Strings found;
    for (const auto& each : document["submissions"])
      found.push_back(each["verdict"].get<std::string>() + " " +
                      std::to_string(each["score"].get<int>()));
    return found;
  }
};

}  // namespace grader::e2e
