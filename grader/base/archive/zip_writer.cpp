#include "base/archive/zip_writer.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include "base/archive/utf8_locale.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace grader {

struct ZipWriter::State {
  fs::path file{}, draft{};
  Fd output{};
  archive* writer = archive_write_new();

  ~State() {
    archive_write_free(writer);
    if (output) ::unlink(draft.c_str());
  }

  void check(la_ssize_t status) const {
    if (status >= 0) return;
    errno = archive_errno(writer) > 0 ? archive_errno(writer) : EIO;
    throw_errno("write " + printable(file.string()));
  }
};

ZipWriter::ZipWriter(const fs::path& file) : state_(std::make_unique<State>()) {
  const Utf8Locale locale;
  auto& state = *state_;
  state.file = file;
  // Always the same name, so that the next run replaces what a killed one left.
  state.draft = file.parent_path() / (".draft-" + file.filename().string());
  if (file.has_parent_path()) make_folders(file.parent_path());
  state.output =
      Fd(::open(state.draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!state.output) throw_errno("write " + printable(file.string()));
  state.check(archive_write_set_format_zip(state.writer));
  state.check(archive_write_set_options(state.writer, "zip:hdrcharset=UTF-8"));
  state.check(archive_write_open_fd(state.writer, state.output.get()));
}

ZipWriter::~ZipWriter() = default;

void ZipWriter::add(const std::string& name, std::string_view bytes) {
  const Utf8Locale locale;
  // With no time set, the entry dates from 1980-01-01 in every time zone.
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_copy_pathname(entry.get(), name.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
  archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes.size()));
  state_->check(archive_write_header(state_->writer, entry.get()));
  if (!bytes.empty()) state_->check(archive_write_data(state_->writer, bytes.data(), bytes.size()));
}

void ZipWriter::finish() {
  auto& state = *state_;
  state.check(archive_write_close(state.writer));
  if (::rename(state.draft.c_str(), state.file.c_str()) != 0) {
    throw_errno("write " + printable(state.file.string()));
  }
  state.output.reset();
}

}  // namespace grader
