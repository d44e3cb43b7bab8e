// Lists a folder, giving each file a name of its own.
#pragma once

#include <vector>

#include "course/import/inventory.hpp"

namespace grader::course {

// A litter folder with more files than this is reported as one.
constexpr std::size_t kMostLitterListed = 50;

struct DiskListing {
  std::vector<Item> items{};
  std::string assumed_encoding{};  // of the names, if some are not Unicode
};

// Follows no link. Reads names as `unpack` does. Throws InputError past `most` entries.
DiskListing list_disk(const fs::path& folder, const std::vector<fs::path>& excluded,
                      std::size_t most, const std::string& encoding);

}  // namespace grader::course
