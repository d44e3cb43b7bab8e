// Lists the settings ("terms") that shards must share for their marks to equal those of one run.
#pragma once

#include "classroom/grading.hpp"
#include "cluster/plan.hpp"

namespace grader {

// A class with all that is needed to grade it.
struct GradingRequest {
  Job& job;
  const Intake& intake;
  const std::vector<Problem>& problems;
  const GradingOptions& options;
  fs::path out;
};

struct Term {
  std::string name{};   // "time limits for castle"
  std::string value{};  // printable
  bool bears_on_marks = true;

  bool operator==(const Term&) const = default;
};
using Terms = std::vector<Term>;

// The result is the same on any host that has the same files, because no path, time stamp or
// compiler goes into it. Builds the tests, and throws JudgeError if that fails.
Terms terms_of(const GradingRequest& request, const ShardPlan& plan);

struct TermsHolder {
  std::string name;
  const Terms* terms;
};
// A line for each term that affects marks and differs, saying which shard has which value.
Strings differences_in(const std::vector<TermsHolder>& holders);

// Joins the names, and cuts a long list short.
std::string some_of(Strings names);

}  // namespace grader
