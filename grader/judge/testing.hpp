// A fixture with a real engine, for tests of the code that judges.
#pragma once

#include "base/testing.hpp"
#include "judge/judge.hpp"
#include "problem/formats/test_folder.hpp"
#include "problem/workspace.hpp"

namespace grader::judge {

class WithEngine : public InFolder {
 protected:
  static constexpr const char* kEcho = "printf(\"%d\\n\", n);";

  void SetUp() override {
    try {
      engine_.emplace(languages_, engine_options());
    } catch (const HostError& error) {
      GTEST_SKIP() << error.what();
    }
    job_.emplace(*engine_);
  }

  engine::EngineOptions engine_options() const {
    return {.cache_folder = path() / "cache", .jobs = 2};
  }

  // A folder of tests 1, 2, 3 and so on, whose answers equal their inputs.
  problem::ProblemSpec echo_problem(std::size_t tests, const fs::path& folder = "echo") const {
    for (std::size_t i = 1; i <= tests; ++i) {
      write(folder / (std::to_string(i) + ".in"), std::to_string(i) + "\n");
      write(folder / (std::to_string(i) + ".ans"), std::to_string(i) + "\n");
    }
    return problem::load_test_folder(path() / folder);
  }

  // A C program that reads `n`, and then does that.
  static std::string program_that(const std::string& does) {
    return "#include <stdio.h>\n#include <unistd.h>\nint main(void) { int n; scanf(\"%d\", &n); " +
           does + " }\n";
  }
  engine::Source source_that(const std::string& does) const {
    return engine::source_from_text(languages_.named("c"), program_that(does));
  }

  const engine::Languages languages_{problem::Workspace(std::nullopt).language_files()};
  std::optional<engine::Engine> engine_;
  std::optional<engine::Job> job_;
};

}  // namespace grader::judge
