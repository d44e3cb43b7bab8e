#include "base/archive/unpack.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <utility>

#include "base/archive/structure.hpp"
#include "base/archive/utf8_locale.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t kLongestEntryName = 2048;
constexpr std::size_t kDeepestEntry = 64;
constexpr std::size_t kUnpackBlock = 65536;

std::string with_plain_slashes(std::string_view name) {
  const auto path = replace_all(name, "\\", "/");
  auto parts = split_at(path, '/');
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  return (path.starts_with('/') && !parts.empty() ? "/" : "") + join(parts, "/");
}

using Reader = std::unique_ptr<archive, int (*)(archive*)>;

Reader make_reader() {
  Reader reader(archive_read_new(), archive_read_free);
  // Not libarchive's "all": that takes some text for an archive, and starts other programs.
  for (const auto support : {archive_read_support_format_zip_seekable,
                             archive_read_support_format_tar, archive_read_support_format_7zip,
                             archive_read_support_format_rar, archive_read_support_format_rar5,
                             archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(reader.get());
  }
  return reader;
}

// Goes over the names before they are needed, as far as the budget lets the archive be unpacked.
Encoding encoding_of_names(const fs::path& file, UnpackBudget budget, const std::string& named) {
  const Fd source(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  const auto reader = make_reader();
  Strings names;
  archive_entry* header = nullptr;
  if (archive_read_open_fd(reader.get(), source.get(), kUnpackBlock) < ARCHIVE_WARN) return {};
  for (; budget.entries > 0; --budget.entries) {
    throw_if_interrupted();
    const int status = archive_read_next_header(reader.get(), &header);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) break;
    if (const char* raw = archive_entry_pathname(header); raw != nullptr && !is_utf8(raw))
      names.emplace_back(std::string_view(raw).substr(0, kLongestEntryName));
    const auto size = static_cast<std::uint64_t>(archive_entry_size(header));
    if (size > budget.total.count) break;
    budget.total.count -= size;
  }
  auto encoding = choose_encoding({names.begin(), names.end()}, {named});
  // In Western Europe and the Americas, Windows writes a zip's names in a code page of DOS.
  // uchardet does not know those, and names another one for Latin letters.
  const bool is_latin =
      contains({"CP1252", "WINDOWS-1250", "WINDOWS-1257", "WINDOWS-1258"}, encoding.name) ||
      encoding.name.starts_with("ISO-8859") || contains(encoding.name, "EUROPE");
  const bool is_zip = archive_format(reader.get()) == ARCHIVE_FORMAT_ZIP;
  if (named.empty() && is_zip && is_latin) encoding.name = "CP850";
  return encoding;
}

// Decoding comes first: in a double-byte code page, a backslash may be half a character.
std::string entry_name(std::string_view raw, const Encoding& encoding) {
  auto name = decode_file_name(raw, encoding.name);
  // If the encoding is wrong, such a half would put different students into one folder. GB18030
  // stands for all those code pages here, since its pairs of bytes include theirs.
  if (encoding.is_assumed && !is_utf8(raw) &&
      std::ranges::count(name, '\\') > std::ranges::count(to_utf8(raw, "GB18030"), '\\')) {
    name = replace_all(name, "\\", "%5C");
  }
  return with_plain_slashes(name);
}

// A code page is no other spelling: some tools use UTF-8 only for the names that need it.
void note_spelling(std::string_view raw, UnpackedEntry& entry) {
  auto spelling = is_utf8(raw) ? with_plain_slashes(raw) : entry.name;
  entry.spelling = spelling == entry.name ? "" : std::move(spelling);
}

void note_zip_spellings(const Fd& zip, const Encoding& encoding,
                        std::vector<UnpackedEntry>& entries) {
  std::multimap<std::string_view, UnpackedEntry*> waiting;
  for (auto& entry : entries) waiting.emplace(entry.name, &entry);
  for (const auto& raw : names_in_zip(zip)) {
    const auto name = entry_name(raw, encoding);
    const auto first = waiting.lower_bound(name);
    if (first == waiting.end() || first->first != name) continue;
    note_spelling(raw, *first->second);
    waiting.erase(first);
  }
}

std::string fault_of_name(const std::string& name) {
  if (name.empty()) return "it has no name that can be read";
  if (name.starts_with('/') || name.find(":/") == 1) return "its path is absolute";
  if (contains("/" + name + "/", "/../")) return "its path climbs out of the archive";
  if (name.size() > kLongestEntryName) {
    return fmt::format("its name is longer than {} bytes", kLongestEntryName);
  }
  if (static_cast<std::size_t>(std::count(name.begin(), name.end(), '/')) > kDeepestEntry) {
    return fmt::format("it is more than {} folders deep", kDeepestEntry);
  }
  return {};
}

std::string fault_of_kind(archive_entry* entry) {
  const auto type = archive_entry_filetype(entry);
  if (type == AE_IFLNK || archive_entry_hardlink(entry) != nullptr) return "it is a link";
  if (type != AE_IFREG && type != AE_IFDIR) return "it is a device or a pipe, not a file";
  if (type == AE_IFREG && archive_entry_is_encrypted(entry) != 0) {
    return "it is encrypted with a password";
  }
  return {};
}

class Unpacker {
 public:
  Unpacker(const fs::path& file, const std::string& shown, fs::path folder, UnpackBudget& budget,
           Placing placing, const std::string& encoding)
      : file_(file),
        encoding_{encoding},
        shown_(printable(shown)),
        folder_(std::move(folder)),
        budget_(budget),
        allowed_(budget),
        placing_(placing) {
    source_ = Fd(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!source_) fail("cannot be read: " + errno_text() + suggest_path(file));
    if (is_cut_short(source_)) fail_as_damaged("its end is missing");
    if (archive_read_open_fd(reader(), source_.get(), kUnpackBlock) < ARCHIVE_WARN) {
      if (contains(lower(cause()), "truncated")) fail_as_damaged(cause());
      fail("is not a zip, tar, 7z or rar archive; download or pack it again");
    }
    make_folders(folder_);
  }

  Unpacked run() {
    std::vector<UnpackedEntry> entries;
    for (;;) {
      throw_if_interrupted();
      archive_entry* header = nullptr;
      const int status = archive_read_next_header(reader(), &header);
      if (status == ARCHIVE_EOF) break;
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail_as_damaged(cause());
      if (budget_.entries == 0) {
        fail(fmt::format("holds more than the {} files and folders allowed; split it",
                         allowed_.entries));
      }
      --budget_.entries;
      const char* raw = archive_entry_pathname(header);
      if (raw != nullptr && !is_utf8(raw) && !std::exchange(is_encoding_chosen_, true))
        encoding_ = encoding_of_names(file_, allowed_, encoding_.name);
      UnpackedEntry entry{.name = raw != nullptr ? entry_name(raw, encoding_) : ""};
      if (raw != nullptr) note_spelling(raw, entry);
      entry.is_folder = archive_entry_filetype(header) == AE_IFDIR ||
                        (raw != nullptr && decode_file_name(raw, encoding_.name).ends_with('\\') &&
                         archive_entry_size(header) == 0);
      if (entry.is_folder && entry.name.empty()) continue;  // the root, as `tar c .` lists it
      take(header, entry);
      // A link whose name is at fault must not be made by the caller either.
      if (const char* target = archive_entry_symlink(header);
          target != nullptr && fault_of_name(entry.name).empty()) {
        entry.link = decode_file_name(target, encoding_.name);
      }
      if (entry.name.empty()) entry.name = fmt::format("(entry {})", entries.size() + 1);
      entry.name.resize(cut(entry.name, kLongestEntryName).size());
      entries.push_back(std::move(entry));
    }
    if (format_is(ARCHIVE_FORMAT_ZIP)) note_zip_spellings(source_, encoding_, entries);
    return {std::move(entries), encoding_.is_assumed ? encoding_.name : ""};
  }

 private:
  archive* reader() const { return reader_.get(); }

  std::string cause() const {
    const char* text = archive_error_string(reader());
    return text != nullptr ? printable(trim(text)) : "it cannot be read";
  }

  bool format_is(int format) const {
    return (archive_format(reader()) & ARCHIVE_FORMAT_BASE_MASK) == format;
  }

  [[noreturn]] void fail(const std::string& why) const { throw InputError(shown_ + " " + why); }

  [[noreturn]] void fail_as_damaged(const std::string& detail) const {
    if (archive_read_has_encrypted_entries(reader()) > 0 && !format_is(ARCHIVE_FORMAT_ZIP)) {
      fail("is encrypted; pack it again without a password");
    }
    fail(fmt::format("is cut short or damaged ({}); download or pack it again", detail));
  }

  void spend(std::uint64_t bytes) {
    if (bytes > budget_.total.count) {
      fail(fmt::format("unpacks to more than the {} allowed; leave out its large files",
                       to_string(allowed_.total)));
    }
    budget_.total.count -= bytes;
  }

  std::string too_large() const { return "it is larger than " + to_string(budget_.each_file); }

  void take(archive_entry* header, UnpackedEntry& entry) {
    const Bytes declared{static_cast<std::uint64_t>(archive_entry_size(header))};
    entry.refusal = fault_of_name(entry.name);
    if (entry.refusal.empty()) entry.refusal = fault_of_kind(header);
    if (entry.refusal.empty() && declared > budget_.each_file) entry.refusal = too_large();
    if (entry.refusal.empty() && !entry.is_folder) return extract(header, entry);
    if (entry.refusal.empty() && placing_ == Placing::ByName) {
      std::error_code ignored;  // the files within it find another place
      fs::create_directories(folder_ / entry.name, ignored);
    }
    // In one compressed stream, passing over an entry costs as much as unpacking it.
    if (format_is(ARCHIVE_FORMAT_7ZIP) || archive_filter_count(reader()) > 1) spend(declared.count);
  }

  // No link is ever made here, so none can lead a later entry out of the folder.
  Fd create(UnpackedEntry& entry, mode_t mode) {
    // The budget's count differs for each entry.
    const auto wanted =
        folder_ / (placing_ == Placing::Flat ? std::to_string(budget_.entries) : entry.name);
    for (entry.file = wanted;;) {
      std::error_code error;
      fs::create_directories(entry.file.parent_path(), error);
      if (!error) {
        Fd file(::open(entry.file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
        if (file) return file;
      }
      const int code = error ? error.value() : errno;
      const bool first_try = entry.file == wanted;
      const bool taken = code == EEXIST || code == ENOTDIR || code == EISDIR;
      if (!taken && !(first_try && (code == ENAMETOOLONG || code == EINVAL || code == EILSEQ))) {
        errno = code;
        throw_errno("unpack " + shown_);
      }
      const fs::path name(entry.name);
      entry.file =
          folder_ / fmt::format(".displaced-{}", ++displaced_) /
          fmt::format("{}{}", cut(name.stem().string(), 200), cut(name.extension().string(), 20));
    }
  }

  void extract(archive_entry* header, UnpackedEntry& entry) {
    const Fd file = create(entry, (archive_entry_perm(header) & 0111) != 0 ? 0777 : 0666);
    for (Bytes size; entry.refusal.empty();) {
      throw_if_interrupted();
      const auto got = archive_read_data(reader(), block_.data(), block_.size());
      if (got == 0) return;
      if (got < 0) {
        // A zip's directory finds the next entry; in a stream, all that follows is lost too.
        if (got == ARCHIVE_FATAL && !format_is(ARCHIVE_FORMAT_ZIP)) fail_as_damaged(cause());
        entry.refusal = fmt::format("it is damaged or packed in an unknown way ({})", cause());
        break;
      }
      const auto count = static_cast<std::size_t>(got);
      spend(count);
      size.count += count;
      if (size > budget_.each_file) entry.refusal = too_large();
      write_all(file.get(), {block_.data(), count}, "a file of " + shown_);
    }
    ::unlink(entry.file.c_str());
    entry.file.clear();
  }

  Utf8Locale locale_;
  fs::path file_;
  Encoding encoding_;
  bool is_encoding_chosen_ = false;
  std::string shown_;
  fs::path folder_;
  UnpackBudget& budget_;
  UnpackBudget allowed_;
  Placing placing_;
  Fd source_;
  Reader reader_ = make_reader();
  std::vector<char> block_ = std::vector<char>(kUnpackBlock);
  std::size_t displaced_ = 0;
};

}  // namespace

bool looks_like_archive(const fs::path& name) {
  constexpr std::array kEndings = {".zip", ".kpp",     ".tar",  ".tar.gz", ".tgz",
                                   ".tbz", ".tar.bz2", ".txz",  ".tar.xz", ".tbz2",
                                   ".7z",  ".rar",     ".tzst", ".tar.zst"};
  const auto text = lower(name.filename().string());
  return std::any_of(kEndings.begin(), kEndings.end(),
                     [&](const char* ending) { return text.ends_with(ending); });
}

Unpacked unpack(const fs::path& archive, const std::string& shown, const fs::path& folder,
                UnpackBudget& budget, Placing placing, const std::string& encoding) {
  return Unpacker(archive, shown, folder, budget, placing, encoding).run();
}

}  // namespace grader
