#include "problem/package/zip_links.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "archive/utf8_locale.hpp"
#include "base/encoding.hpp"

namespace grader::packaging {

std::map<std::string, std::string> links_in_zip(const fs::path& zip) {
  constexpr std::size_t kBlock = 65536;
  const Utf8Locale locale;
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  archive_read_support_format_zip_seekable(reader.get());
  std::map<std::string, std::string> links;
  if (archive_read_open_filename(reader.get(), zip.c_str(), kBlock) < ARCHIVE_WARN) return links;
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(reader.get(), &entry);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) return links;
    const char* name = archive_entry_pathname(entry);
    const char* target = archive_entry_symlink(entry);
    if (name == nullptr || target == nullptr) continue;
    links.emplace(fs::path(decode_file_name(name)).lexically_normal(), decode_file_name(target));
  }
}

}  // namespace grader::packaging
