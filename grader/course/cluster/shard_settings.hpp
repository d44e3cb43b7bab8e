// Lists the settings ("terms") that shards must share for their marks to equal those of one run.
#pragma once

#include "course/cluster/plan.hpp"
#include "course/grading.hpp"

namespace grader::course {

// A class with all that is needed to grade it.
struct GradingRequest {
  engine::Job& job;
  const Intake& intake;
  const std::vector<problem::ProblemSpec>& problems;
  const GradingOptions& options;
  fs::path out;
};

struct ShardSetting {
  std::string name{};   // "time limits for castle"
  std::string value{};  // printable
  bool affects_marks = true;

  bool operator==(const ShardSetting&) const = default;
};
using ShardSettings = std::vector<ShardSetting>;

// The result is the same on any host that has the same files, because no path, time stamp or
// compiler goes into it. Builds the tests, and throws JudgeError if that fails.
ShardSettings shard_settings_of(const GradingRequest& request, const ShardPlan& plan);

struct SettingsOfShard {
  std::string name;
  const ShardSettings* settings;
};
// A line for each term that affects marks and differs, saying which shard has which value.
Strings differences_in(const std::vector<SettingsOfShard>& holders);

constexpr std::size_t kMostShardsNamed = 20;

}  // namespace grader::course
