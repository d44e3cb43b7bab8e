// The rules of a problem that somebody practises on: a few lines in the folder of their source.
#pragma once

#include "base/yaml.hpp"
#include "problem/spec.hpp"

namespace grader::problem {

// `more`, and the keys that read_overrides knows.
Strings with_override_keys(Strings more);
// The paths of its programs start at `folder`. Throws InputError.
Overrides read_overrides(const Yaml& node, const fs::path& folder);

struct PracticeSettings {
  static constexpr const char* kFileName = "grader-problem.yaml";

  // Empty if the folder has no such file. Throws InputError.
  static std::optional<PracticeSettings> in(const fs::path& folder);

  fs::path file{};
  std::string title{}, url{};
  Overrides rules{};
  bool is_interactive = false;
  std::string input_file{}, output_file{};

  // `given` is not applied. Throws InputError if neither has the interactor that it needs.
  void apply(ProblemSpec& problem, const Overrides& given) const;
  std::string as_yaml() const;  // of what Competitive Companion can tell
};

}  // namespace grader::problem
