// Finds the program in a folder, and what of a folder a submission may read.
#pragma once

#include <set>
#include <vector>

#include "submission/load.hpp"

namespace grader::submission {

// Relative to the folder, in natural order, without junk. Enters no link. Throws InputError for a
// folder far too large to be one program.
std::vector<fs::path> files_below(const fs::path& folder);

// The language of a source, or the first that has such a header. Null for any other file.
const engine::Language* language_of_code(const fs::path& file, const engine::Languages& languages);
// Whether `chosen`, as from --language, takes the place of a file's own language.
bool takes_files_of(const engine::Language& chosen, const engine::Language& own);

class OwnFolder {
 public:
  OwnFolder(const fs::path& folder, const SourceOptions& options);

  const fs::path& path() const { return folder_; }
  // A link must neither lead out of a submission nor pass a test's answer off as a source.
  bool may_read(const fs::path& file);
  bool is_hidden(const fs::path& real);  // by SourceOptions::hidden
  // Also gives its language. Throws InputError, which does not name the folder.
  std::pair<FileList, const engine::Language*> program(const engine::Languages& languages);

 private:
  fs::path folder_;
  const SourceOptions& options_;
  std::set<fs::path> hidden_;  // real paths, found when first needed
};

}  // namespace grader::submission
