#include "engine/sandbox/executable.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

namespace grader::engine {
namespace {

std::vector<Elf64_Phdr> segments_of(const fs::path& executable) {
  const Fd file(::open(executable.c_str(), O_RDONLY | O_CLOEXEC));
  Elf64_Ehdr header{};
  if (::pread(file.get(), &header, sizeof header, 0) != sizeof header ||
      std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64) {
    return {};
  }
  std::vector<Elf64_Phdr> segments(header.e_phnum);
  const auto size = ::pread(file.get(), segments.data(), segments.size() * sizeof(Elf64_Phdr),
                            static_cast<off_t>(header.e_phoff));
  segments.resize(std::max<ssize_t>(size, 0) / sizeof(Elf64_Phdr));
  return segments;
}

}  // namespace

Bytes unloadable_size(const fs::path& executable) {
  std::uint64_t size = 0;
  for (const auto& segment : segments_of(executable)) {
    if (segment.p_type == PT_LOAD) size = std::max(size, segment.p_memsz);
  }
  if (size == 0) return {};
  // Try to map as much ourselves. That works as a test whatever the host's overcommit settings are.
  void* trial = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (trial == MAP_FAILED) return {size};
  ::munmap(trial, size);
  return {};
}

bool is_statically_linked(const fs::path& executable) {
  const auto segments = segments_of(executable);
  return !segments.empty() && std::none_of(segments.begin(), segments.end(), [](const auto& each) {
    return each.p_type == PT_INTERP;
  });
}

}  // namespace grader::engine
