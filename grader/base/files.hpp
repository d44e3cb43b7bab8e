// Reading and writing files, on disk and in memory. Descriptors are close-on-exec.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"
#include "base/units.hpp"

namespace grader {

namespace fs = std::filesystem;

// The bytes of a file: copied when small, mapped when large.
class Contents {
 public:
  Contents() = default;
  explicit Contents(std::string text) : copy_(std::move(text)) {}
  // At most `limit` bytes of a regular file, which must not shrink while this lives.
  explicit Contents(const Fd& file, Bytes limit = {~0ULL});
  Contents(Contents&& other) noexcept;
  Contents& operator=(Contents&& other) noexcept;
  ~Contents();

  std::string_view view() const { return mapping_.empty() ? copy_ : mapping_; }

 private:
  std::string copy_;
  std::string_view mapping_;
};

// Unlike std::filesystem's, these never throw: what cannot be examined is not there.
bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);
bool is_taken(const fs::path& path);             // by anything, even a broken link
bool is_compiled_program(const fs::path& path);  // whatever it is called: a.out, 2234
// Absolute, with links resolved as far as the path exists.
fs::path real_path(const fs::path& path);
bool is_within(const fs::path& path, const fs::path& folder);
// A folder's entries in natural order, without what editors and other systems leave behind
// (dot files, `__MACOSX`, `:Zone.Identifier`, `name~`).
std::vector<fs::path> list_folder(const fs::path& folder);
// `; did you mean "x"?` for a path that does not exist.
std::string suggest_path(const fs::path& path);

// A file that the user named; `what` says in errors what it is ("source file"). Throws InputError
// when it is missing, unreadable or over `limit`. A pipe is read to its end.
Contents read_user_file(const fs::path& path, std::string_view what, Bytes limit);
// Everything up to the end of a stream. Throws InputError past `limit`.
std::string read_stream(int descriptor, std::string_view what, Bytes limit);
// A regular file of our own, never through a final symbolic link. Empty when there is none.
Fd open_own_file(const fs::path& path);
std::optional<Contents> read_own_file(const fs::path& path);

void write_all(int descriptor, std::string_view bytes, const std::string& name);
// Makes missing parent folders.
void write_file(const fs::path& path, std::string_view bytes, bool executable = false);
// `Owner` is for what holds sources, tests or marks. `Anyone` leaves it to the umask.
enum class Readers { Owner, Anyone };
// As write_file, but a reader sees the old content or the new, never a part.
void replace_file(const fs::path& path, std::string_view bytes, Readers readers = Readers::Anyone);
// As replace_file, for a path that the user chose: throws InputError.
void write_user_file(const fs::path& path, std::string_view bytes,
                     Readers readers = Readers::Owner);
void make_folders(const fs::path& path);
// Those that it has to make are closed to other users.
void make_private_folders(const fs::path& path);
// Closes a file or a folder to other users, if it is there and we may. Leaves a link alone.
void make_private(const fs::path& path);

Fd memory_file();
// A memory file that nobody can change, positioned at its start.
Fd sealed_file(std::string_view bytes);
// Replaces what an open file holds, and positions it at its start.
void rewrite(const Fd& file, std::string_view bytes);
Bytes size_of(const Fd& file);

struct Pipe {
  Fd read, write;
};
Pipe make_pipe();
// Both ends of a local socket of that type, such as SOCK_STREAM.
std::pair<Fd, Fd> make_socket_pair(int type);

}  // namespace grader
