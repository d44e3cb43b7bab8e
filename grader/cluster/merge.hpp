// Puts a class's shards together again. Needs no archive, problem or compiler.
#pragma once

#include "base/written_files.hpp"
#include "cluster/shard_file.hpp"

namespace grader {

class ShardSet {
 public:
  // Throws an InputError that names every fault, unless these are all the shards of one job, once
  // each, finished, and judged on the same terms: also the same as `wanted`, if that is given.
  explicit ShardSet(const std::vector<fs::path>& folders, const Terms* wanted = nullptr);

  ClassResults unjudged_class() const { return shards_.front().unjudged_class(); }
  Assignment assignment() const;

  // Fills in the marks, keeping adjustments, and copies the runs behind them into `store`.
  void merge_marks(ResultStore& store, ClassResults& results) const;
  // Writes the shards' counterexamples, with a warning that each was tried on a part
  // of the class.
  void merge_challenges(WrittenFiles& files, ClassResults& results) const;

 private:
  Strings faults_of_numbering() const;

  std::vector<ShardFile> shards_;  // by number
};

}  // namespace grader
