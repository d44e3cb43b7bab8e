// Decides which shard judges which program. The plan depends only on the sources, so every host
// makes the same one.
#pragma once

#include "base/shard.hpp"
#include "course/import/intake.hpp"

namespace grader::course {

class ShardPlan {
 public:
  // Reads every source once. `intake` must outlive it.
  explicit ShardPlan(const Intake& intake);

  std::size_t program_count() const { return programs_.size(); }  // identical ones count once
  // The keys of a shard's programs, which are the same on every host.
  Strings sources_of(Shard shard) const;
  // The whole class, with only that shard's submissions.
  Intake intake_of(Shard shard) const;
  // Changes when a student does, or a submission's name, text or lateness.
  const std::string& digest() const { return digest_; }

 private:
  struct Distinct {
    std::size_t problem = 0;
    std::string language{}, source{};
    std::vector<std::size_t> submissions{};
  };

  const Intake& intake_;
  std::vector<Distinct> programs_;  // in the order in which shards get them
  std::string digest_;
};

}  // namespace grader::course
