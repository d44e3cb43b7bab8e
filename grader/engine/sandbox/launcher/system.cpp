#include "engine/sandbox/launcher/system.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>

namespace grader::engine::launcher {

bool is_under_any(std::string_view path, const std::vector<std::string>& folders) {
  return std::any_of(folders.begin(), folders.end(), [&](const std::string& folder) {
    return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
  });
}

std::string read_small_file(const std::string& path) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 4096> block;
  const auto size = ::read(file.get(), block.data(), block.size());
  return {block.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

}  // namespace grader::engine::launcher
