#include "compile/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "compile/layout.hpp"
#include "compile/scanning.hpp"

namespace grader {
namespace {

constexpr std::size_t kMaxEntries = 50'000;  // looked at in a folder
constexpr int kMaxDepth = 24;

// Python reads a file in the encoding that its first two lines declare, so that has to stand.
bool declares_encoding(std::string_view bytes) {
  static const Pattern declaration("^[ \t]*#.*coding[:=] *([-_.a-zA-Z0-9]+)");
  const auto found = declaration.find(bytes.substr(0, bytes.find('\n', bytes.find('\n') + 1)));
  return found && !lower(found->back()).starts_with("utf") && !is_utf8(bytes);
}

class Reader {
 public:
  Reader(const fs::path& given, const SourceOptions& options) : options_(options) {
    source_.path = given;
  }

  Source read_file(const fs::path& file, const Language& language) {
    source_.language = &language;
    base_ = real_path(file.parent_path());
    add(file, file.filename(), true);
    return finish(false);
  }

  Source read_folder(const fs::path& folder, const Languages& languages) {
    base_ = real_path(folder);
    std::vector<fs::path> files;
    std::size_t entries = 0;
    walk(folder, "", 0, entries, files);
    source_.language = options_.language != nullptr ? options_.language : &detect(files, languages);
    for (const auto& name : files) {
      const Language* own = languages.of_file(name);
      // A variant such as cpp20 claims no extension, but takes those of the language it extends.
      if (source_.language->is_source(name) ||
          (own != nullptr && own->file_extension == source_.language->file_extension)) {
        add(folder / name, name, true);
      }
    }
    if (source_.files.empty()) fail("the folder holds no source in " + source_.language->name);
    return finish(true);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(source_.path + ": " + message);
  }

  bool may_read(const fs::path& file) const {
    return is_file(file) && (options_.trusted || is_within(real_path(file), base_));
  }

  void walk(const fs::path& top, const fs::path& relative, int depth, std::size_t& entries,
            std::vector<fs::path>& files) const {
    for (const auto& entry : list_folder(top / relative)) {
      if (++entries > kMaxEntries || depth > kMaxDepth) {
        fail(fmt::format("the folder has over {} files or {} levels; give only the program's own",
                         kMaxEntries, kMaxDepth));
      }
      const auto name = relative / entry.filename();
      // An IDE's or CMake's own files hold programs with a main function too.
      const bool generated = is_file(entry / "CMakeCache.txt") || is_file(entry / "pyvenv.cfg");
      if (is_folder(entry) && !fs::is_symlink(entry) && !generated) {
        walk(top, name, depth + 1, entries, files);
      } else if (may_read(entry) && keeps_its_kind(entry, name)) {
        files.push_back(name);
      }
    }
  }

  // A link must not pass a test's answer off as a source.
  bool keeps_its_kind(const fs::path& file, const fs::path& name) const {
    return options_.trusted || real_path(file).extension() == name.extension();
  }

  const Language& detect(const std::vector<fs::path>& files, const Languages& languages) const {
    Strings names;
    for (const auto& file : files) {
      const Language* language = languages.of_file(file);
      if (language != nullptr && !contains(names, language->name)) names.push_back(language->name);
    }
    if (names.empty()) fail("the folder holds no source file; name a file, or pass --language");
    if (names.size() > 1) {
      fail(
          fmt::format("a folder is one program, but this one mixes {}; name its files one by "
                      "one, or choose with --language",
                      join(names, " and ")));
    }
    return languages.named(names.front());
  }

  void add(const fs::path& file, const fs::path& name, bool compiled) {
    if (!names_.insert(name).second) return;
    const auto bytes = read_user_file(file, "source file", Source::kMaxFileSize);
    total_ = total_ + Bytes{bytes.view().size()};
    if (total_ > Source::kMaxTotalSize || names_.size() > Source::kMaxFiles) {
      fail(
          fmt::format("the program is over the limit of {} files or {}; leave out what it does "
                      "not need",
                      Source::kMaxFiles, to_string(Source::kMaxTotalSize)));
    }
    auto text = decode_text(bytes.view());
    if (!text) {
      throw InputError(file.string() +
                       ": this is a binary file, not source code; give the "
                       "program's source, saved as plain text");
    }
    if (source_.language->layout == Layout::Python && declares_encoding(bytes.view())) {
      text = bytes.view();
    }
    source_.files.push_back({name, name, std::move(*text), compiled});
    origins_.push_back(file);
  }

  void add_include(const Include& include, std::size_t includer) {
    const fs::path wanted = include.name;
    if (wanted.is_absolute()) return;
    const auto beside = origins_[includer].parent_path() / wanted;
    const auto name =
        (fs::path(source_.files[includer].name).parent_path() / wanted).lexically_normal();
    const bool climbs = name.native().starts_with("../");
    const bool shared = name.native().starts_with(Source::kIncludeFolder);
    const bool own = may_read(beside) && !climbs && source_.language->is_header(wanted) &&
                     keeps_its_kind(beside, wanted);
    if (include.quoted && names_.contains(name)) {
      included_.insert(name);
    } else if (include.quoted && (own || ((options_.trusted || shared) && is_file(beside) &&
                                          (options_.trusted || !contains(include.name, ".."))))) {
      add(beside, name, false);
    } else if (!contains(include.name, "..")) {
      auto folders = options_.include_path;
      if (options_.trusted) folders.push_back(base_);  // <testlib.h>
      for (const auto& folder : folders) {
        if (!is_file(folder / wanted) || !source_.language->is_header(wanted)) continue;
        add(folder / wanted, (Source::kIncludeFolder / wanted).lexically_normal(), false);
        return;
      }
    }
  }

  Source finish(bool from_folder) {
    const auto blank = [](const SourceFile& file) { return trim(file.text).empty(); };
    if (std::all_of(source_.files.begin(), source_.files.end(), blank)) {
      fail("the source is empty; was it saved?");
    }
    for (std::size_t i = 0; source_.language->layout == Layout::C && i < source_.files.size();
         ++i) {
      for (const auto& include : includes_in(source_.files[i].text)) add_include(include, i);
    }
    for (auto& file : source_.files) {
      if (from_folder && included_.contains(file.name)) file.compiled = false;
    }
    arrange(source_, from_folder);
    return std::move(source_);
  }

  const SourceOptions& options_;
  Source source_;
  fs::path base_;
  std::vector<fs::path> origins_;  // of source_.files
  std::set<std::string> names_, included_;
  Bytes total_;
};

[[noreturn]] void refuse_extension(const fs::path& path, const Languages& languages) {
  // A missing or binary file is the better thing to be told.
  const bool is_text =
      decode_text(read_user_file(path, "source file", Source::kMaxFileSize).view()).has_value();
  Strings extensions;
  for (const auto& language : languages.all()) {
    extensions.insert(extensions.end(), language.extensions.begin(), language.extensions.end());
  }
  if (!is_text) {
    throw InputError(path.string() + ": this is a binary file, not source code; give the source");
  }
  throw InputError(fmt::format(
      "{}: unknown language: the extension {} is none of {}. Rename the file, pass --language, or "
      "add the language to config/languages.yaml{}",
      path.string(), quote(path.extension().native()), join(extensions, " "),
      suggestion(path.extension().native(), extensions)));
}

}  // namespace

Source load_source(const fs::path& path, const Languages& languages, const SourceOptions& options) {
  Reader reader(path, options);
  if (is_folder(path)) return reader.read_folder(path, languages);
  const Language* language =
      options.language != nullptr ? options.language : languages.of_file(path);
  if (language == nullptr) refuse_extension(path, languages);
  return reader.read_file(path, *language);
}

Source source_from_text(const Language& language, const std::string& text) {
  const auto name = "hello" + language.file_extension;
  Source source{.path = name, .language = &language, .files = {{name, name, text, true}}};
  arrange(source, false);
  return source;
}

}  // namespace grader
