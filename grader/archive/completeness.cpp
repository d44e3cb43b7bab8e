#include "archive/completeness.hpp"

#include <algorithm>

#include "base/files.hpp"

namespace grader {
namespace {

std::string bytes_at(const Fd& file, std::uint64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  const auto got = ::pread(file.get(), bytes.data(), count, static_cast<off_t>(offset));
  bytes.resize(std::max<ssize_t>(got, 0));
  return bytes;
}

std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (auto i = bytes.size(); i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
  return value;
}

// Finding an end record is not enough: it may be that of a student's zip stored inside. The zip's
// own comes right after the directory that it points to.
bool has_zip_end(const Fd& file, std::uint64_t size) {
  constexpr std::size_t kRecord = 22, kLongestComment = 65535, kZip64Locator = 20;
  const auto start = size - std::min<std::uint64_t>(size, kRecord + kLongestComment);
  const auto tail = bytes_at(file, start, size - start);
  for (auto at = tail.find("PK\5\6"); at != std::string::npos && at + kRecord <= tail.size();
       at = tail.find("PK\5\6", at + 1)) {
    const auto position = start + at;
    const auto directory_size = little_endian(tail.substr(at + 12, 4));
    if (little_endian(tail.substr(at + 16, 4)) + directory_size == position) return true;
    if (position < kZip64Locator) continue;
    const auto locator = bytes_at(file, position - kZip64Locator, kZip64Locator);
    if (locator.starts_with("PK\6\7") &&
        bytes_at(file, little_endian(locator.substr(8, 8)), 4) == "PK\6\6") {
      return true;
    }
  }
  return false;
}

}  // namespace

bool is_cut_short(const Fd& file) {
  constexpr std::size_t kTarBlock = 512, kTarMagicOffset = 257;
  const auto size = size_of(file).count;
  if (bytes_at(file, 0, 4) == "PK\3\4") return !has_zip_end(file, size);
  if (bytes_at(file, kTarMagicOffset, 5) != "ustar") return false;
  return size < kTarBlock ||
         bytes_at(file, size - kTarBlock, kTarBlock) != std::string(kTarBlock, '\0');
}

}  // namespace grader
