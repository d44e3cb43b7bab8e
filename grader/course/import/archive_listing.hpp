// Lists what an archive held, giving each file a name of its own.
#pragma once

#include "base/archive/unpack.hpp"
#include "course/import/inventory.hpp"

namespace grader::course {

std::vector<Item> list_unpacked(const std::vector<UnpackedEntry>& entries);

}  // namespace grader::course
