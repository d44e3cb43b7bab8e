// Reads and writes the two extra tables in a shard's results.sqlite: `shard` and `shard_records`.
#pragma once

#include "course/assignment.hpp"
#include "course/cluster/record.hpp"

namespace grader::course {

// For these two, the folder must be locked, and its ResultStore created and flushed.
void mark_shard_begun(const fs::path& folder, Shard shard);
// `unjudged` is the class before judging, and `judged` the same with this shard's marks.
void mark_shard_finished(const fs::path& folder, const ShardSettings& settings,
                         const Strings& sources, const ClassResults& unjudged,
                         const ClassResults& judged);

class ShardFile {
 public:
  // Takes a folder, or its results.sqlite. Throws InputError if that is not a shard.
  explicit ShardFile(const fs::path& given);

  const fs::path& file() const { return file_; }
  const std::string& name() const { return name_; }  // as given
  Shard shard() const { return shard_; }
  const std::optional<ShardSummary>& summary() const { return summary_; }  // empty until finished

  std::vector<ProblemIdentity> problems() const;  // none, if an earlier grader wrote it

  // These read a finished shard. They throw InputError if it is damaged or was started again.
  ClassResults unjudged_class() const;
  void for_each_mark(const std::function<void(PlacedMark)>& take) const;
  void for_each_challenge(const std::function<void(FoundChallenge)>& take) const;

  [[noreturn]] void refuse_as_damaged() const;

 private:
  template <typename Record>
  std::size_t read(const char* kind, const std::function<void(Record)>& take) const;

  fs::path file_;
  std::string name_, summary_bytes_;
  Shard shard_;
  std::optional<ShardSummary> summary_;
};

}  // namespace grader::course
