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

// Until `visit` returns false, which is then the result. Allocates nothing.
template <typename Visit>
bool for_each_name(const Fd& folder, Visit visit) {
  alignas(dirent64) std::array<char, 2048> block;
  for (ssize_t size = 0; (size = ::getdents64(folder.get(), block.data(), block.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&block[at]);
      const std::string_view name = entry->d_name;
      if (name != "." && name != ".." && !visit(entry->d_name)) return false;
      at += entry->d_reclen;
    }
  }
  return true;
}

inline std::vector<std::string> names_in(const Fd& folder) {
  std::vector<std::string> names;
  for_each_name(folder, [&](const char* name) {
    names.emplace_back(name);
    return true;
  });
  return names;
}

}  // namespace grader
