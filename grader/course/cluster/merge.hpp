// Merges the shards of a class into one result. It needs no archive, problem or compiler.
#pragma once

#include "base/written_files.hpp"
#include "course/cluster/shard_file.hpp"

namespace grader::course {

class ShardSet {
 public:
  // The folders must hold every shard of one job exactly once, finished, and judged with the same
  // settings. Those must also equal `wanted`, if it is given. Otherwise this throws an InputError
  // that names every fault.
  explicit ShardSet(const std::vector<fs::path>& folders, const ShardSettings* wanted = nullptr);

  ClassResults unjudged_class() const { return shards_.front().unjudged_class(); }
  Assignment assignment() const;

  // Fills in the marks, keeping adjustments, and copies the runs behind them into `store`.
  void merge_marks(ResultStore& store, ClassResults& results) const;
  // Writes the shards' counterexamples, and warns that each was tried on only a part of the class.
  void merge_challenges(WrittenFiles& files, ClassResults& results) const;

 private:
  Strings faults_of_numbering() const;

  std::vector<ShardFile> shards_;  // by number
};

}  // namespace grader::course
