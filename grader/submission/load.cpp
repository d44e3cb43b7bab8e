#include "submission/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "engine/language/include_prefix.hpp"
#include "engine/language/source_scan.hpp"
#include "submission/assembly.hpp"
#include "submission/decoding.hpp"
#include "submission/layout.hpp"
#include "submission/source_folder.hpp"

namespace grader::submission {
namespace {

class Reader {
 public:
  // With `folder`, a source also gets what it includes from the disk.
  Reader(const engine::Language& language, const SourceOptions& options,
         OwnFolder* folder = nullptr, const engine::Languages* languages = nullptr)
      : options_(options), folder_(folder), languages_(languages) {
    source_.language = &language;
    if (!options.own) return;
    source_.flags = options.own->flags_for(language);
    source_.is_own = folder != nullptr;
    library_.emplace(*options.own, folder != nullptr ? folder->path() : fs::path());
  }

  engine::Source read(const FileList& list) {
    for (const auto& [name, origin, kind] : list.files) add(origin, name, kind);
    for (std::size_t i = 0; i < list.starts; ++i) source_.files[i].compiled = true;
    const auto blank = [](const engine::SourceFile& file) { return trim(file.text).empty(); };
    if (std::all_of(source_.files.begin(), source_.files.end(), blank)) {
      throw InputError("the source is empty; was it saved?");
    }
    for (std::size_t i = 0;
         source_.language->layout == engine::Layout::C && i < source_.files.size(); ++i) {
      const auto& file = source_.files[i];
      const auto text = file.kind == engine::FileKind::Data
                            ? file.text
                            : to_utf8(file.text, options_.encoding.name);
      for (const auto& include : engine::includes_in(text)) add_include(include, i);
    }
    decode_files(source_, options_.encoding);
    const auto is_in_place = [](const engine::SourceFile& file) {
      return file.name.starts_with('/');
    };
    std::ranges::copy_if(source_.files, std::back_inserter(source_.files_in_place), is_in_place);
    std::erase_if(source_.files, is_in_place);
    arrange(source_, list.keeps_name);
    return std::move(source_);
  }

 private:
  void add(const fs::path& file, const std::string& name, engine::FileKind kind,
           bool shared = false) {
    if (!names_.insert(name).second) return;
    const auto made = options_.generated.find(file.lexically_normal());
    const auto bytes = made != options_.generated.end()
                           ? Contents(made->second)
                           : read_user_file(file, "source file", engine::Source::kMaxFileSize);
    total_ = total_ + Bytes{bytes.view().size()};
    if (total_ > engine::Source::kMaxTotalSize || names_.size() > engine::Source::kMaxFiles) {
      throw InputError(
          fmt::format("the program is over the limit of {} files or {}; leave out what it does "
                      "not need",
                      engine::Source::kMaxFiles, to_string(engine::Source::kMaxTotalSize)));
    }
    auto text =
        kind == engine::FileKind::Data ? std::string(bytes.view()) : text_or_bytes(bytes.view());
    if (!text) {
      throw InputError(file.string() +
                       ": this is a binary file, not source code; give the "
                       "program's source, saved as plain text");
    }
    source_.files.push_back({name, name, std::move(*text), false, false, kind,
                             made == options_.generated.end() ? file : fs::path()});
    origins_.push_back({file, shared});
  }

  void add_include(const engine::Include& include, std::size_t includer) {
    const auto wanted = replace_all(include.name, "\\", "/");
    if (library_ && add_own_include(include, wanted, includer)) return;
    const auto [origin, shared] = origins_[includer];
    const auto base = options_.trusted && folder_ != nullptr ? folder_->path() : fs::path();
    const auto places = include_places(wanted, include.quoted, origin, base, options_.include_path);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const bool is_beside = include.quoted && i == 0;
      const auto folder = is_beside ? fs::path(source_.files[includer].name).parent_path()
                                    : fs::path(engine::Source::kIncludeFolder);
      const std::string name = (folder / wanted).lexically_normal();
      if (names_.contains(name)) return;
      if (!options_.generated.contains(places[i].lexically_normal()) && !is_reachable(places[i]))
        continue;
      if (options_.trusted || (is_beside ? may_include(places[i], name, wanted, shared)
                                         : source_.language->is_header(wanted))) {
        return add(places[i], name, engine::FileKind::Header, shared || !is_beside);
      }
    }
  }

  // From the user's own library. False if that has no such file for it.
  bool add_own_include(const engine::Include& include, const std::string& wanted,
                       std::size_t includer) {
    std::vector<std::pair<fs::path, fs::path>> places;  // each with the name that it gets
    const fs::path includers_name = source_.files[includer].name;
    if (wanted.starts_with('/')) {
      places.emplace_back(wanted, wanted);
    } else if (wanted.size() < PATH_MAX) {
      if (include.quoted)
        places.emplace_back(origins_[includer].file.parent_path() / wanted,
                            includers_name.parent_path() / wanted);
      for (auto& place : library_->places_of(wanted))
        places.emplace_back(std::move(place), fs::path(engine::Source::kLibraryFolder) / wanted);
    }
    fs::path refused;
    for (const auto& [place, spelled] : places) {
      const std::string name = spelled.lexically_normal();
      const bool shared = spelled.native().starts_with(engine::Source::kIncludeFolder);
      if (names_.contains(name)) return true;
      // A compiled program may have the name of a header: random, or queue.
      if (!is_file(place) || (!place.has_extension() && is_compiled_program(place))) continue;
      if (may_take(place, name.starts_with('/')) &&
          (!shared || name.starts_with(engine::Source::kIncludeFolder))) {
        add(place, name, engine::FileKind::Header, shared);
        if (shared)
          source_.files.back().shown =
              folder_ != nullptr ? place.lexically_normal().lexically_proximate(folder_->path())
                                 : fs::path(wanted);
        return true;
      }
      if (refused.empty()) refused = place;
    }
    if (folder_ != nullptr &&
        (!refused.empty() || include.quoted || !engine::may_be_systems(wanted)))
      source_.include_remedies.emplace(include.name, library_->remedy_for(include.name, refused));
    return false;
  }

  bool may_take(const fs::path& file, bool is_absolute) const {
    if (options_.trusted && !is_absolute) return true;
    const auto real = real_path(file);
    const bool is_header = source_.language->is_header(real) ||
                           contains({"", ".tcc", ".def"}, real.extension().native());
    if (!is_header && !source_.language->is_source(real)) return false;
    if (!real.has_extension() && !is_program_data(real)) return false;
    if (folder_ == nullptr) return library_->holds(real);
    return (library_->holds(real) ||
            (is_header && !is_absolute && is_in_fence(real, folder_->path()))) &&
           !folder_->is_hidden(real);
  }

  bool is_reachable(const fs::path& file) const {
    const auto holds_it = [&](const fs::path& folder) { return is_in_fence(file, folder); };
    return is_file(file) && (options_.fence.empty() || holds_it(options_.fence) ||
                             std::ranges::any_of(options_.include_path, holds_it));
  }

  // Whether a submission may have a file that lies beside one of its own.
  bool may_include(const fs::path& file, const std::string& name, const std::string& wanted,
                   bool shared) const {
    if (shared)
      return !contains(wanted, "..") && !name.starts_with(engine::Source::kLibraryFolder) &&
             std::ranges::any_of(options_.include_path,
                                 [&](const fs::path& folder) { return is_within(file, folder); });
    if (folder_ == nullptr || name.starts_with('.') || !folder_->may_read(file)) return false;
    return source_.language->is_header(name) ||
           (languages_->of_file(name) == nullptr && is_program_data(real_path(file)));
  }

  struct Origin {
    fs::path file;
    bool shared;  // reached through the search path, so not the submitter's
  };

  const SourceOptions& options_;
  OwnFolder* folder_;
  const engine::Languages* languages_;
  std::optional<Library> library_;
  engine::Source source_;
  std::vector<Origin> origins_;  // of source_.files
  std::set<std::string> names_;
  Bytes total_;
};

[[noreturn]] void refuse_extension(const fs::path& path, const engine::Languages& languages) {
  // A missing or binary file is the better thing to be told.
  const bool is_text =
      decode_text(read_user_file(path, "source file", engine::Source::kMaxFileSize).view())
          .has_value();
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

bool is_in_fence(const fs::path& file, const fs::path& fence) {
  const auto inner = real_path(file).lexically_relative(real_path(fence));
  return inner == "." || std::none_of(inner.begin(), inner.end(), [](const fs::path& part) {
           return part.native().starts_with('.');
         });
}

engine::Source load_source(const fs::path& path, const engine::Languages& languages,
                           const SourceOptions& options) {
  const auto is_it = [&](const std::string& name) { return path_ends_in(path, name); };
  // One of several files to hand in stands for them all.
  if (is_file(path) && options.submit.size() > 1 && std::ranges::any_of(options.submit, is_it)) {
    auto source =
        load_source(path.has_parent_path() ? path.parent_path() : ".", languages, options);
    source.path = path;
    return source;
  }
  const bool is_lone = !is_folder(path);
  const engine::Language* language =
      options.language != nullptr ? options.language : languages.of_file(path);
  if (language == nullptr && std::ranges::any_of(options.submit, is_it))
    language = language_of_code(path, languages);
  if (is_lone && language == nullptr) refuse_extension(path, languages);
  OwnFolder folder(is_lone ? path.parent_path() : path, options);
  try {
    FileList list{{{path.filename(), path, engine::FileKind::Source}}};
    list.keeps_name = !options.submit.empty();
    if (!is_lone) std::tie(list, language) = folder.program(languages);
    auto source = Reader(*language, options, &folder, &languages).read(list);
    source.path = path;
    if (!options.entry.empty() && language->layout == engine::Layout::Java)
      source.entry = options.entry;
    for (auto& file : source.files) {
      if (!file.is_shared()) file.shown.insert(0, list.folder);
    }
    return source;
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    if (message.starts_with(path.native() + ":")) throw;
    throw InputError(fmt::format("{}: {}", path.native(), message));
  }
}

engine::Source load_source(const FileList& list, const SourceOptions& options) {
  return Reader(*options.language, options).read(list);
}

std::vector<fs::path> include_places(const std::string& name, bool quoted, const fs::path& includer,
                                     const fs::path& base, std::vector<fs::path> include_path) {
  if (name.size() > PATH_MAX || name.starts_with('/')) return {};  // left to the confined compiler
  std::vector<fs::path> places;
  if (quoted) places.push_back(includer.parent_path() / name);
  // A generator's executable called "random" is not <random>.
  if (contains(name, "..") || !fs::path(name).has_extension()) return places;
  include_path.push_back(base);  // for <testlib.h>
  for (const auto& folder : include_path) {
    if (!folder.empty()) places.push_back(folder / name);
  }
  return places;
}

}  // namespace grader::submission
