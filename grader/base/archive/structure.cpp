#include "base/archive/structure.hpp"

#include <algorithm>
#include <map>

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

struct ZipDirectory {
  std::uint64_t offset, size;
};

// Finding an end record is not enough: it may be that of a student's zip stored inside. The zip's
// own comes right after the directory that it points to.
std::optional<ZipDirectory> find_zip_directory(const Fd& file) {
  constexpr std::size_t kRecord = 22, kLongestComment = 65535, kZip64Locator = 20,
                        kZip64Record = 56;
  const auto size = size_of(file).count;
  const auto start = size - std::min<std::uint64_t>(size, kRecord + kLongestComment);
  const auto tail = bytes_at(file, start, size - start);
  for (auto at = tail.find("PK\5\6"); at != std::string::npos && at + kRecord <= tail.size();
       at = tail.find("PK\5\6", at + 1)) {
    const auto position = start + at;
    const ZipDirectory directory{little_endian(tail.substr(at + 16, 4)),
                                 little_endian(tail.substr(at + 12, 4))};
    if (directory.offset + directory.size == position) return directory;
    if (position < kZip64Locator) continue;
    const auto locator = bytes_at(file, position - kZip64Locator, kZip64Locator);
    if (!locator.starts_with("PK\6\7")) continue;
    const auto record = bytes_at(file, little_endian(locator.substr(8, 8)), kZip64Record);
    if (record.size() == kZip64Record && record.starts_with("PK\6\6")) {
      return ZipDirectory{little_endian(record.substr(48, 8)), little_endian(record.substr(40, 8))};
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_cut_short(const Fd& file) {
  constexpr std::size_t kTarBlock = 512, kTarMagicOffset = 257;
  const auto size = size_of(file).count;
  if (bytes_at(file, 0, 4) == "PK\3\4") return !find_zip_directory(file);
  if (bytes_at(file, kTarMagicOffset, 5) != "ustar") return false;
  return size < kTarBlock ||
         bytes_at(file, size - kTarBlock, kTarBlock) != std::string(kTarBlock, '\0');
}

Strings names_in_zip(const Fd& file) {
  constexpr std::size_t kHeader = 46;
  constexpr Bytes kLargestDirectory = mebibytes(256);
  const auto directory = find_zip_directory(file);
  if (!directory || Bytes{directory->size} > std::min(size_of(file), kLargestDirectory)) return {};
  const auto bytes = bytes_at(file, directory->offset, directory->size);
  std::multimap<std::uint64_t, std::string_view> by_offset;
  for (std::string_view rest = bytes; rest.size() >= kHeader && rest.starts_with("PK\1\2");) {
    const auto field = [&](std::size_t at, std::size_t size) {
      return little_endian(rest.substr(at, size));
    };
    const auto name = field(28, 2), extra = field(30, 2), comment = field(32, 2);
    by_offset.emplace(field(42, 4), rest.substr(kHeader, name));
    rest.remove_prefix(std::min<std::size_t>(rest.size(), kHeader + name + extra + comment));
  }
  Strings names;
  names.reserve(by_offset.size());
  for (const auto& [offset, name] : by_offset) names.emplace_back(name);
  return names;
}

}  // namespace grader
