// Listing a folder by descriptor, following no link. Header-only, for the launcher's sake.
#pragma once

#include <dirent.h>
#include <fcntl.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace grader {

inline Fd open_folder(int parent, const char* name) {
  return Fd(::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

inline std::vector<std::string> names_in(const Fd& folder) {
  std::vector<std::string> names;
  alignas(dirent64) std::array<char, 4096> block;
  for (ssize_t size = 0; (size = ::getdents64(folder.get(), block.data(), block.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&block[at]);
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") names.emplace_back(name);
      at += entry->d_reclen;
    }
  }
  return names;
}

}  // namespace grader
