// Which shard judges which program. It depends on the sources alone, so every host finds the same.
#pragma once

#include "intake/intake.hpp"
#include "model/shard.hpp"

namespace grader {

class ShardPlan {
 public:
  // Reads every source once. `intake` must outlive it.
  ShardPlan(const Intake& intake, const Languages& languages);

  std::size_t program_count() const { return programs_.size(); }  // of the distinct ones
  // The portable keys of a shard's programs.
  Strings sources_of(Shard shard) const;
  // The whole class, with only that shard's handins.
  Intake intake_of(Shard shard) const;
  // Changes with any student, and with any handin's name, text or lateness.
  const std::string& digest() const { return digest_; }

 private:
  struct Distinct {
    std::size_t problem = 0;
    std::string language{}, source{};
    std::vector<std::size_t> handins{};
  };

  const Intake& intake_;
  std::vector<Distinct> programs_;  // in the order of dealing
  std::string digest_;
};

}  // namespace grader
