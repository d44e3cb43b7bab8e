// Reads what a package expects of its submissions/, from their folders and from submissions.yaml.
#pragma once

#include <map>

#include "problem/expectation.hpp"
#include "problem/spec.hpp"

namespace grader::problem {

class SubmissionRules {
 public:
  struct Demands {
    std::vector<Expectation> expectations{};  // empty if no rule covers its folder
    std::string language{};                   // the format's code, if one is given
    std::string entrypoint{};
  };

  // The problem must be a package. Throws InputError.
  explicit SubmissionRules(const ProblemSpec& problem);

  // `name` is as "accepted/a.cpp", and `files` are those of a program that is a folder.
  Demands of(const std::string& name, const std::vector<fs::path>& files = {});

  // The globs that no call of `of` has matched.
  Strings unmatched_globs() const;

 private:
  struct Rule {
    std::string glob;
    Demands demands;  // the first expectation is the one on all tests
    bool is_default = false;
    bool is_used = false;
  };

  void add_defaults(const Package& package);
  void read(const fs::path& file, const ProblemSpec& problem);

  std::vector<Rule> rules_;
};

}  // namespace grader::problem
