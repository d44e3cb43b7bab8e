#include "compile/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "compile/decoding.hpp"
#include "compile/layout.hpp"
#include "compile/scanning.hpp"
#include "compile/source_folder.hpp"

namespace grader {
namespace {

bool climbs(const fs::path& path) { return contains(path.native(), ".."); }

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
    auto files = files_below(folder);
    std::erase_if(files, [&](const fs::path& name) { return !may_read(folder / name); });
    source_.language =
        options_.language != nullptr ? options_.language : &language_of(folder, files, languages);
    for (const auto& name : files) {
      if (is_part_of_program(name, *source_.language, languages)) add(folder / name, name, true);
    }
    if (source_.files.empty()) fail("the folder holds no source in " + source_.language->name);
    return finish(true);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(source_.path + ": " + message);
  }

  // A link must neither lead out of a submission nor pass a test's answer off as a source.
  bool may_read(const fs::path& file) const {
    if (!is_file(file)) return false;
    if (options_.trusted) return true;
    const auto real = real_path(file);
    return is_within(real, base_) && real.extension() == file.extension();
  }

  void add(const fs::path& file, const fs::path& name, bool compiled, bool shared = false) {
    if (!names_.insert(name).second) return;
    const auto bytes = read_user_file(file, "source file", Source::kMaxFileSize);
    total_ = total_ + Bytes{bytes.view().size()};
    if (total_ > Source::kMaxTotalSize || names_.size() > Source::kMaxFiles) {
      fail(
          fmt::format("the program is over the limit of {} files or {}; leave out what it does "
                      "not need",
                      Source::kMaxFiles, to_string(Source::kMaxTotalSize)));
    }
    auto text = text_or_bytes(bytes.view());
    if (!text) {
      throw InputError(file.string() +
                       ": this is a binary file, not source code; give the "
                       "program's source, saved as plain text");
    }
    source_.files.push_back({name, name, std::move(*text), compiled});
    origins_.push_back({file, shared});
  }

  // For a trusted source, repo::Fence must have looked in every place that this does.
  void add_include(const Include& include, std::size_t includer) {
    if (include.name.size() > PATH_MAX || include.name.starts_with('/')) return;
    if (!include.quoted || !add_neighbour(include.name, includer)) add_shared(include.name);
  }

  // From the includer's own folder, where the compiler looks first.
  bool add_neighbour(const fs::path& wanted, std::size_t includer) {
    const auto name =
        (fs::path(source_.files[includer].name).parent_path() / wanted).lexically_normal();
    if (names_.contains(name)) {
      included_.insert(name);
      return true;
    }
    const bool shared = origins_[includer].shared;
    const auto file = origins_[includer].file.parent_path() / wanted;
    const bool allowed = options_.trusted || shared
                             ? is_file(file) && (options_.trusted || !climbs(wanted))
                             : source_.language->is_header(wanted) &&
                                   !name.native().starts_with("../") && may_read(file);
    if (allowed) add(file, name, false, shared);
    return allowed;
  }

  void add_shared(const fs::path& wanted) {
    if (climbs(wanted) || !source_.language->is_header(wanted)) return;
    auto folders = options_.include_path;
    if (options_.trusted) folders.push_back(base_);  // <testlib.h>
    for (const auto& folder : folders) {
      if (!is_file(folder / wanted)) continue;
      add(folder / wanted, (Source::kIncludeFolder / wanted).lexically_normal(), false, true);
      return;
    }
  }

  Source finish(bool from_folder) {
    const auto blank = [](const SourceFile& file) { return trim(file.text).empty(); };
    if (std::all_of(source_.files.begin(), source_.files.end(), blank)) {
      fail("the source is empty; was it saved?");
    }
    for (std::size_t i = 0; source_.language->layout == Layout::C && i < source_.files.size();
         ++i) {
      const auto text = to_utf8(source_.files[i].text, options_.encoding.name);
      for (const auto& include : includes_in(text)) add_include(include, i);
    }
    decode_files(source_, options_.encoding);
    for (auto& file : source_.files) {
      if (from_folder && included_.contains(file.name)) file.compiled = false;
    }
    arrange(source_, from_folder);
    return std::move(source_);
  }

  struct Origin {
    fs::path file;
    bool shared;  // reached through the search path, so not the submitter's
  };

  const SourceOptions& options_;
  Source source_;
  fs::path base_;
  std::vector<Origin> origins_;  // of source_.files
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

Strings Source::included_names() const {
  Strings names;
  for (const auto& file : files) {
    if (file.is_included) names.push_back(file.shown);
  }
  return names;
}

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
