// Reads an untrusted zip or tar into a folder.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace grader {

struct UnpackedEntry {
  std::string name{};     // within the archive: composed UTF-8, with `/` between folders
  fs::path file{};        // where its bytes are; empty for a folder, and when refused
  std::string refusal{};  // why it was not unpacked
  bool is_folder = false;
  std::string link{};  // a symbolic link's target; it is refused all the same
  // The name before it was composed, if that changed it and the format lets us know.
  std::string spelling{};
};

struct Unpacked {
  std::vector<UnpackedEntry> entries{};  // in the archive's order
  std::string assumed_encoding{};        // of the names, if some are not Unicode
};

// What may still be unpacked. Archives within archives draw on the same one.
struct UnpackBudget {
  Bytes each_file{}, total{};
  std::size_t entries = 0;
};

enum class Placing {
  ByName,
  // All in one folder, under numbers. On some disks each folder takes milliseconds to remove.
  Flat,
};

// By its name: .zip, .kpp, .tar, .tar.gz, .tgz, .7z, .rar and so on, in any letter case.
bool looks_like_archive(const fs::path& name);

// Names that are not Unicode are read in `encoding`; if that is empty, in one that is chosen for
// them all. An entry that climbs out, is a link or a device, is encrypted or
// damaged, or passes `each_file` is refused, and the rest go on. Throws InputError, naming `shown`,
// if the file is no archive or is cut short, or the budget runs out; JudgeError if the disk is
// full.
//
// By name, a file lands at `folder / name` and keeps its executable bit. Where that place is taken
// (the name comes twice, or is a folder too) or too long for the disk, it lands in a hidden folder
// within `folder` instead: nothing is overwritten.
Unpacked unpack(const fs::path& archive, const std::string& shown, const fs::path& folder,
                UnpackBudget& budget, Placing placing = Placing::ByName,
                const std::string& encoding = {});

}  // namespace grader
