#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/junk.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

// Below this a copy is cheaper than a mapping, whose removal interrupts every other worker.
constexpr Bytes kSmallFile = kibibytes(256);

[[noreturn]] void refuse_size(std::string_view what, Bytes limit) {
  throw InputError(
      fmt::format("{} is over the limit of {}; give a smaller one", what, to_string(limit)));
}

void write_with_mode(const fs::path& path, std::string_view bytes, mode_t mode) {
  if (path.has_parent_path()) make_folders(path.parent_path());
  const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, mode));
  if (!file) throw_errno("write " + path.string());
  write_all(file.get(), bytes, path.string());
}

}  // namespace

Contents::Contents(const Fd& file, Bytes limit) {
  const std::size_t size = std::min(size_of(file), limit).count;
  if (size > kSmallFile.count) {
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (start != MAP_FAILED) {
      mapping_ = {static_cast<const char*>(start), size};
      return;
    }
  }
  copy_.resize(size);
  for (std::size_t done = 0; done < size;) {
    const auto got = ::pread(file.get(), &copy_[done], size - done, static_cast<off_t>(done));
    if (got < 0 && errno != EINTR) throw_errno("read a file");
    if (got == 0) throw JudgeError("a file changed while it was read; try again");
    done += std::max<ssize_t>(got, 0);
  }
}

Contents::Contents(Contents&& other) noexcept
    : copy_(std::move(other.copy_)), mapping_(std::exchange(other.mapping_, {})) {}

Contents& Contents::operator=(Contents&& other) noexcept {
  copy_.swap(other.copy_);
  mapping_.swap(other.mapping_);
  return *this;
}

Contents::~Contents() {
  if (!mapping_.empty()) ::munmap(const_cast<char*>(mapping_.data()), mapping_.size());
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool is_compiled_program(const fs::path& path) {
  std::error_code ignored;
  const auto status = fs::status(path, ignored);
  if (!fs::is_regular_file(status) ||
      (status.permissions() & fs::perms::owner_exec) == fs::perms::none)
    return false;
  const Fd opened(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return opened && Contents(opened, Bytes{4}).view() == "\177ELF";
}

fs::path real_path(const fs::path& path) {
  std::array<char, PATH_MAX> existing;
  if (::realpath(path.c_str(), existing.data()) != nullptr) return existing.data();
  std::error_code error;
  const auto absolute = fs::absolute(path.empty() ? "." : path);
  const auto real = fs::weakly_canonical(absolute, error);
  const auto result = error ? absolute.lexically_normal() : real;
  return result.has_filename() ? result : result.parent_path();
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
    if (!is_system_junk(it->path().filename())) entries.push_back(it->path());
  }
  if (error) {
    throw InputError(fmt::format("{}: cannot list the folder: {}; check its path and permissions",
                                 folder.string(), error.message()));
  }
  const auto shared = (folder / "").native().size();
  std::sort(entries.begin(), entries.end(), [&](const fs::path& a, const fs::path& b) {
    return natural_less(std::string_view(a.native()).substr(shared),
                        std::string_view(b.native()).substr(shared));
  });
  return entries;
}

std::string suggest_path(const fs::path& path) {
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (!is_folder(folder) || ::access(folder.c_str(), R_OK) != 0) return {};
  Strings names;
  for (const auto& entry : list_folder(folder)) names.push_back(entry.filename());
  return suggestion(path.filename().string(), names);
}

Contents read_user_file(const fs::path& path, std::string_view what, Bytes limit) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) {
    const int code = errno;
    throw_if_interrupted();
    const auto near = code == ENOENT ? suggest_path(path) : "; check its permissions";
    throw InputError(fmt::format("{}: cannot read the {}: {}{}", path.string(), what,
                                 errno_text(code), near.empty() ? "; check the path" : near));
  }
  const auto subject = fmt::format("{}: the {}", path.string(), what);
  if (S_ISDIR(status.st_mode)) throw InputError(subject + " is a folder; name a file");
  if (!S_ISREG(status.st_mode)) return Contents(read_stream(file.get(), subject, limit));
  if (size_of(file) > limit) refuse_size(subject, limit);
  return Contents(file);
}

std::string read_stream(int descriptor, std::string_view what, Bytes limit) {
  std::string text;
  std::array<char, 65536> block;
  while (true) {
    const auto got = ::read(descriptor, block.data(), block.size());
    if (got < 0 && errno != EINTR) throw_errno(fmt::format("read {}", what));
    throw_if_interrupted();
    if (got == 0) return text;
    if (got > 0) text.append(block.data(), got);
    if (text.size() > limit.count) refuse_size(what, limit);
  }
}

Fd open_own_file(const fs::path& path) {
  Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return file;
}

std::optional<Contents> read_own_file(const fs::path& path) {
  const Fd file = open_own_file(path);
  if (!file) return std::nullopt;
  return Contents(file);
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    const auto done = ::write(descriptor, bytes.data(), bytes.size());
    if (done < 0 && errno != EINTR) throw_errno("write " + name);
    bytes.remove_prefix(std::max<ssize_t>(done, 0));
  }
}

void write_file(const fs::path& path, std::string_view bytes, bool executable) {
  write_with_mode(path, bytes, executable ? 0777 : 0666);
}

void replace_file(const fs::path& path, std::string_view bytes, Readers readers) {
  const auto draft = path.parent_path() / fmt::format(".draft-{}", ::gettid());
  ::unlink(draft.c_str());  // one that a killed process left would keep its mode
  try {
    write_with_mode(draft, bytes, readers == Readers::Owner ? 0600 : 0666);
    if (::rename(draft.c_str(), path.c_str()) != 0) throw_errno("write " + path.string());
  } catch (const JudgeError& error) {
    ::unlink(draft.c_str());
    throw JudgeError(replace_all(error.what(), draft.string(), path.string()));
  }
}

void write_user_file(const fs::path& path, std::string_view bytes, Readers readers) {
  try {
    std::error_code ignored;
    if (fs::is_other(path, ignored)) {  // a device or a pipe, which a rename would replace
      write_all(Fd(::open(path.c_str(), O_WRONLY | O_CLOEXEC)).get(), bytes, path.string());
    } else {
      replace_file(real_path(path), bytes, readers);
    }
  } catch (const JudgeError& error) {
    throw InputError(error.what() + std::string("; choose a place that you can write to"));
  }
}

void make_folders(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (!error) return;
  errno = error.value();
  throw_errno("make the folder " + path.string());
}

void make_private_folders(const fs::path& path) {
  if (path.empty() || is_folder(path)) return;
  if (!is_taken(path.parent_path())) make_private_folders(path.parent_path());
  if (::mkdir(path.c_str(), 0700) == 0) return;
  const int code = errno;
  if (is_folder(path)) return;
  errno = code;
  throw_errno("make the folder " + path.string());
}

void make_private(const fs::path& path) {
  struct stat status {};
  if (::lstat(path.c_str(), &status) == 0 && !S_ISLNK(status.st_mode) &&
      (status.st_mode & 077) != 0) {
    ::chmod(path.c_str(), status.st_mode & 07700);
  }
}

Fd memory_file() {
  Fd file(::memfd_create("output", MFD_CLOEXEC));
  if (!file) throw_errno("make a file in memory");
  return file;
}

Fd sealed_file(std::string_view bytes) {
  Fd file(::memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file) throw_errno("make a file in memory");
  write_all(file.get(), bytes, "a file in memory");
  constexpr int kSeals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
  if (::fcntl(file.get(), F_ADD_SEALS, kSeals) != 0) throw_errno("seal a file in memory");
  ::lseek(file.get(), 0, SEEK_SET);
  return file;
}

void rewrite(const Fd& file, std::string_view bytes) {
  ::lseek(file.get(), 0, SEEK_SET);
  write_all(file.get(), bytes, "a file in memory");
  if (::ftruncate(file.get(), static_cast<off_t>(bytes.size())) != 0) throw_errno("resize a file");
  if (!bytes.empty()) ::lseek(file.get(), 0, SEEK_SET);
}

Bytes size_of(const Fd& file) {
  struct stat status {};
  if (::fstat(file.get(), &status) != 0) throw_errno("measure a file");
  return {static_cast<std::uint64_t>(status.st_size)};
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("make a pipe");
  return {Fd(ends[0]), Fd(ends[1])};
}

std::pair<Fd, Fd> make_socket_pair(int type) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_errno("make a socket pair");
  return {Fd(ends[0]), Fd(ends[1])};
}

}  // namespace grader
