// Temporary folders that do not outlive their owner, even one that was killed.
#pragma once

#include "base/files.hpp"

namespace grader {

// A private folder, locked while this lives and removed with it. Making one also removes the
// unlocked ones that killed processes of this user left in the same parent.
class TempFolder {
 public:
  TempFolder();  // under $TMPDIR
  explicit TempFolder(const fs::path& parent);
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
  Fd lock_;
};

// Removes all that a folder holds, whatever its depth and modes, following no link. Returns false
// if something is left. Costs three system calls when the folder is already empty.
bool empty_folder(const fs::path& folder);
void remove_folder(const fs::path& folder);

}  // namespace grader
