// Lists a folder, giving each file a name of its own.
#pragma once

#include <vector>

#include "intake/inventory.hpp"

namespace grader {

// A litter folder with more files than this is reported as one.
constexpr std::size_t kMostLitterListed = 50;

// Follows no link. Throws InputError past `most` entries.
std::vector<Item> list_disk(const fs::path& folder, const std::vector<fs::path>& excluded,
                            std::size_t most);

}  // namespace grader
