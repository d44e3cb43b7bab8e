// Reads the settings in testdata.yaml, test_group.yaml and a test's own YAML file.
#pragma once

#include "problem/formats/kattis/metadata.hpp"
#include "problem/score_tree.hpp"

namespace grader::problem::kattis {

// The keys in force at one place in data/, under their 2025-09 names where they have two.
class Settings {
 public:
  Settings(const Metadata& metadata, const ProblemSpec& problem);

  // These settings, overridden by a group's file. Throws InputError for an unsupported key.
  Settings for_group(const Yaml& file) const;
  Settings for_test(const Yaml& file) const;

  std::optional<Yaml> find(const std::string& key) const;
  TestSetup setup() const;
  // Fills in how a legacy group is graded.
  void describe_legacy(ScoreNode& node) const;

 private:
  void take(const Yaml& file);

  bool is_legacy_, uses_default_validator_;
  std::optional<Yaml> problem_flags_;
  std::map<std::string, Yaml> values_;
};

}  // namespace grader::problem::kattis
