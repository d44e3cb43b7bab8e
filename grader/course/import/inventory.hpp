// Lists every file of the submissions, with the archives among them unpacked.
#pragma once

#include <vector>

#include "course/import/intake.hpp"

namespace grader::course {

struct Item {
  std::string name{};  // unique; an archive within counts as a folder: "kim.zip/a.cpp"
  // The parts of the name. Those of litter, and of a name that climbs, stop at the last sound
  // folder.
  Strings path{};
  fs::path file{};         // a regular file, unless refused or a folder
  std::string refusal{};   // why it cannot be used
  bool is_folder = false;  // whether `path` ends in a folder
  bool is_source = false;  // by its extension
  bool is_twin = false;    // " (2)" was put in its name, which another had taken

  bool is_file_at(std::size_t depth) const { return !is_folder && depth + 1 == path.size(); }
};

// In the order of their names. Throws InputError if `submissions` itself cannot be used. Adds
// a warning for each encoding that it had to assume for names.
std::vector<Item> list_submissions(const fs::path& submissions, const engine::Languages& languages,
                                   const IntakeOptions& options, const fs::path& work,
                                   Strings& warnings);

}  // namespace grader::course
