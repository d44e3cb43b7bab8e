// Writes and removes files in a folder where a person works too, and loses nothing of theirs.
//
// The folder's `.grader-files` records the hash of each file that we wrote. A file that is in the
// way and does not match the record is moved to `kept/N/`. A hash is recorded before its file
// appears, so a killed run leaves nothing that the next one takes for a person's work.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader {

// Names are relative to the folder. Only one may be alive for a folder, so the caller holds the
// folder's lock. What it writes is private. Failures are JudgeErrors.
class WrittenFiles {
 public:
  static constexpr const char* kRecord = ".grader-files";
  static constexpr const char* kKept = "kept";

  // Throws InputError for a record of a later format.
  explicit WrittenFiles(fs::path folder);
  WrittenFiles(const WrittenFiles&) = delete;
  WrittenFiles& operator=(const WrittenFiles&) = delete;
  // Logs the note, if nobody took it.
  ~WrittenFiles();

  const fs::path& folder() const { return folder_; }

  // The file appears whole. One that has these bytes already is left alone.
  void write(const fs::path& name, std::string_view bytes);
  // The same for a large file, which `make` writes to the path that it is given.
  void write_with(const fs::path& name, const std::function<void(const fs::path&)>& make);

  // Removes the recorded files at or below `name`, but for those in `except`, and returns their
  // names. Other files stay where they are.
  Strings remove(const fs::path& name, const std::set<fs::path>& except = {});

  // Records the files at or below `name` that `wanted` accepts, with no hash. So `remove` moves
  // them to `kept/`.
  void claim(const fs::path& name, const std::function<bool(const fs::path&)>& wanted);

  // Says what was moved to `kept/` since the last call. Empty if nothing was.
  std::string take_note();

 private:
  void read_record();
  void save_record();
  void record(const fs::path& name, const std::string& hash);
  void install(const fs::path& name, const fs::path& draft, const std::string& hash);
  bool adopt_if_equal(const fs::path& name, const std::string& hash);
  bool keep_if_edited(const fs::path& name);

  fs::path folder_, drafts_, kept_folder_;
  std::map<fs::path, std::set<std::string>> hashes_;
  Fd record_;  // open for appending
  Strings kept_;
};

}  // namespace grader
