// Reads a package's problem.yaml, and DOMjudge's files beside it.
#pragma once

#include "problem/formats/package_files.hpp"
#include "problem/spec.hpp"

namespace grader::problem::kattis {

// Settings that the rest of the loader needs, but that a Problem does not hold.
struct Metadata {
  bool is_interactive = false;
  bool is_multi_pass = false;
  std::string validator_name{};     // of the one to use, as DOMjudge's exports give it
  bool asks_for_validator = false;  // `validation: custom`
  bool validator_scores = false;
  bool minimises = false;
  std::optional<Yaml> validator_flags{};
  std::optional<Yaml> grading{};  // the oldest packages keep accept_score and the like here
};

// Fills in the title, the statement, the limits, and the package's version, type and constants.
Metadata read_metadata(const PackageFiles& files, ProblemSpec& problem);

// The words of a string, or the items of a list.
Strings words_of(const Yaml& value);
// A word of the value in lower case, which must be among `known`.
std::string one_of(const Yaml& value, const std::string& word, const Strings& known);

}  // namespace grader::problem::kattis
