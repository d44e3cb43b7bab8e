#include "submission/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "engine/language/source_scan.hpp"
#include "submission/assembly.hpp"

namespace grader::submission {
namespace {

using SourceFiles = std::vector<engine::SourceFile>;

bool is_own_source(const engine::SourceFile& file) {
  return file.kind == engine::FileKind::Source && !file.is_included;
}

// Whether some file includes it by name, so that it must keep that name.
bool is_included_by_name(const engine::SourceFile& source, const SourceFiles& files) {
  const std::string name = fs::path(source.name).filename();
  return std::any_of(files.begin(), files.end(), [&](const engine::SourceFile& file) {
    const auto includes = engine::includes_in(file.text);
    return std::any_of(includes.begin(), includes.end(), [&](const engine::Include& include) {
      return path_ends_in(include.name, name);
    });
  });
}

// A name may outgrow the disk's limit on being converted to UTF-8.
std::string fit_for_disk(const std::string& name) {
  constexpr std::size_t kLongestStem = 220;
  constexpr std::size_t kLongestExtension = 30;
  fs::path result;
  for (const auto& part : fs::path(printable(name))) {
    result /= std::string(cut(part.stem().native(), kLongestStem))
                  .append(cut(part.extension().native(), kLongestExtension));
  }
  return result;
}

// An archive can hold both a file "a" and a file "a/b", but a disk cannot.
void drop_clashes(engine::Source& source) {
  std::set<fs::path> files{"program", "classes"};  // what the compilers make
  std::set<fs::path> folders;
  const auto clashes = [&](const engine::SourceFile& file) {
    const fs::path name = file.name;
    for (auto above = name.parent_path(); !above.empty(); above = above.parent_path()) {
      if (files.contains(above) && above != "program" && above != "classes") return true;
      folders.insert(above);
    }
    return folders.contains(name) || !files.insert(name).second;
  };
  for (const auto& file : source.files) {
    if (clashes(file) && !source.is_complete)
      throw InputError("two of its files are called " + file.name + "; rename one");
  }
  SourceFiles kept;
  for (auto& file : source.extras) {
    if (!clashes(file)) kept.push_back(std::move(file));
  }
  source.extras = std::move(kept);
}

// A header that stands for `other`, unless the system has one of its own name. It is no copy, which
// `#pragma once` would take for another file.
std::string system_header_or(const std::string& name, const std::string& other) {
  return fmt::format(
      "#if __has_include_next(<{0}>) || !__has_include({1})\n#include_next <{0}>\n#else\n"
      "#include {1}\n#endif\n",
      name, other);
}

// Lets the compiler find what is included as an IDE on Windows would.
void add_detours(engine::Source& source, const std::map<std::string, const Piece*>& detours) {
  // Files may lie above the program, or in a folder with the name of the executable. Everything
  // moves down until none does.
  std::string prefix;
  const auto place = [&](const std::string& name) -> std::string {
    return name.starts_with(engine::Source::kIncludeFolder)
               ? fs::path(name)
               : fs::path(prefix + name).lexically_normal();
  };
  const auto make_room = [&](const std::string& name) {
    while (place(name).starts_with("../") || place(name).starts_with("program/")) prefix += "down/";
  };
  for (const auto& detour : detours) make_room(detour.first);
  for (const auto* some : {&source.files, &source.extras}) {
    for (const auto& file : *some) make_room(file.name);
  }
  for (auto* some : {&source.files, &source.extras}) {
    for (auto& file : *some) file.name = place(file.name);
  }
  const auto add = [&](const std::string& name, const std::string& text) {
    source.extras.push_back({name, "", text, false, false, engine::FileKind::Header});
  };
  const auto searched = std::string(engine::Source::kIncludeFolder) + "/";
  for (const auto& [path, header] : detours) {
    const auto name = place(path);
    const auto target =
        '"' +
        ("/" / fs::path(place(header->name))).lexically_relative("/" + folder_part(name)).string() +
        '"';
    add(name, name.starts_with(searched) ? system_header_or(name.substr(searched.size()), target)
                                         : "#include " + target + "\n");
  }
  for (const auto& file : source.files) {
    for (const auto& [name, quoted] : engine::includes_in(file.text)) {
      constexpr std::size_t kLongestName = 40;
      const auto usual = lower(replace_all(name, "\\", "/"));  // <Stdio.h>, <sys\types.h>
      if (!quoted && usual != name && usual.ends_with(".h") && name.size() <= kLongestName &&
          !contains(name, "..") && !name.starts_with('/')) {
        add(searched + name, system_header_or(name, "<" + usual + ">"));
      }
    }
  }
}

// Sorts the files into those that are used and the extras, starting from those that are compiled.
void choose_sources(engine::Source& source) {
  const engine::Language& language = *source.language;
  auto all = std::exchange(source.files, {});
  const auto main = std::find_if(all.begin(), all.end(), [](auto& file) { return file.compiled; });
  if (main != all.end()) std::rotate(all.begin(), main, main + 1);
  const bool has_driver = std::any_of(all.begin(), all.end(), [&](const engine::SourceFile& file) {
    return file.is_included && file.compiled && engine::outline_text(file.text, language).has_main;
  });
  std::deque<Piece> pieces;
  Pieces starts;
  Pieces pool;
  for (const auto& file : all) {
    auto& piece = pieces.emplace_back(Piece{file.name, "", nullptr, file.kind});
    if (file.is_shared()) continue;
    piece.text = file.text;
    if (file.kind != engine::FileKind::Data) {
      piece.language = &language;
      if (all.size() > 1) piece.outline = engine::outline_text(file.text, language);
      // Beside a driver, a file with a main of its own may hold what the driver calls.
      if (has_driver || file.kind == engine::FileKind::Header) piece.outline.has_main = false;
    }
    if (file.compiled || starts.empty()) starts.push_back(&piece);
    pool.push_back(&piece);
  }
  const auto program = assemble(starts, pool);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto is_in = [&](const Pieces& some) {
      return std::find(some.begin(), some.end(), &pieces[i]) != some.end();
    };
    auto& file = all[i];
    const bool is_data = file.kind == engine::FileKind::Data;
    const bool is_used = is_in(program.pieces) || (!is_data && is_in(program.named)) ||
                         file.is_shared() || file.is_included;
    if (is_data && is_in(program.pieces)) file.text = decode_text(file.text).value_or(file.text);
    file.compiled =
        program.compiled.contains(&pieces[i]) || is_in(program.spare) ||
        (i == 0 && program.compiled.empty()) ||
        (is_used && language.layout == engine::Layout::Java && file.name.starts_with("file-"));
    (is_used ? source.files : source.extras).push_back(std::move(file));
  }
  if (language.layout == engine::Layout::C) add_detours(source, program.detours);
}

// The name that javac demands of a file.
std::string java_name(const engine::JavaOutline& outline, const std::string& otherwise = "Main") {
  constexpr std::size_t kLongestName = 200;
  const auto& type = outline.public_type;
  return type.empty() || type.size() > kLongestName ? otherwise : type;
}

std::string java_entry(const engine::SourceFile& file) {
  const auto outline = engine::outline_java(file.text);
  const auto rank = [&](const std::string& name) {
    if (name == "Main") return 3;
    if (name == java_name(outline, fs::path(file.shown).stem())) return 2;
    return contains(name, "$") ? 0 : 1;
  };
  const auto& mains = outline.main_classes;
  const auto best = std::max_element(mains.begin(), mains.end(),
                                     [&](auto& a, auto& b) { return rank(a) < rank(b); });
  // Failing a static main, the launcher decides: from Java 25 it takes other forms too.
  return (outline.package.empty() ? "" : outline.package + ".") +
         (best == mains.end() ? java_name(outline) : *best);
}

// Puts each file where javac's -sourcepath looks for its type, whatever its author called it.
void arrange_java(engine::Source& source, bool is_lone) {
  const auto main = source.files.front();
  source.entry = java_entry(main);
  const auto folder_of = [](const engine::JavaOutline& outline) {
    constexpr std::size_t kLongestPackage = 200;
    return replace_all(cut(outline.package, kLongestPackage), ".", "/") + "/";
  };
  const fs::path package = folder_of(engine::outline_java(main.text));
  std::set<std::string> taken;
  SourceFiles resources;
  std::size_t others = 0;
  for (auto* some : {&source.files, &source.extras}) {
    for (auto& file : *some) {
      if (file.kind == engine::FileKind::Data) {  // also beside the classes, for getResource
        const auto at = ("/" + file.name).find("/resources/");
        const auto near =
            fs::path("/" + file.name).lexically_relative("/" + folder_part(main.name));
        const std::string name = at != std::string::npos
                                     ? fs::path(file.name.substr(at + std::size("resources")))
                                     : (package.relative_path() / near).lexically_normal();
        if (!name.starts_with("../"))
          resources.push_back(
              {"classes/" + name, "", file.text, false, false, engine::FileKind::Header});
        continue;
      }
      const auto outline = engine::outline_java(file.text);
      const std::string stem = fs::path(file.name).stem();
      const auto place = fs::path(fmt::format("{}/{}{}.java", engine::Source::kSourcePath,
                                              folder_of(outline), java_name(outline, stem)))
                             .lexically_normal();
      const bool can_be_found =
          !outline.public_type.empty() ||
          engine::outline_text(file.text, *source.language).defines.contains(stem);
      if (is_lone) {
        file.name = java_name(outline) + ".java";
      } else if (can_be_found && taken.insert(place).second) {
        file.name = place;
      } else {
        file.name = fmt::format("file-{}/{}.java", ++others, java_name(outline));
        file.compiled = some == &source.files;
      }
    }
  }
  source.extras.insert(source.extras.end(), resources.begin(), resources.end());
}

// Gives the student's source the name by which the problem's files know it, if it is clear which.
void rename_for_driver(engine::Source& source, const SourceFiles& added, const std::string& stem) {
  const engine::Language& language = *source.language;
  std::vector<engine::SourceFile*> found;
  for (auto& file : source.files) {
    if (is_own_source(file) && file.compiled) found.push_back(&file);
  }
  const auto asks_for_it = [&](const engine::SourceFile& file) {
    return mentions(file.text, stem);
  };
  if (found.size() > 1 && std::any_of(added.begin(), added.end(), asks_for_it)) {
    // In C the other may be the student's own main. In Python the first imports the others.
    std::erase_if(found, [&, first = found.front()](const engine::SourceFile* file) {
      return language.layout == engine::Layout::C
                 ? engine::outline_text(file->text, language).has_main
                 : file != first || is_called_main(file->name);
    });
  }
  if (found.size() != 1 || is_included_by_name(*found[0], source.files)) return;
  engine::SourceFile& own = *found[0];
  const auto own_stem = printable(fs::path(own.shown).stem().native());
  const auto imports_it = [&](const engine::SourceFile& file) {
    const auto modules = engine::python_imports(file.text);
    return modules.contains(own_stem) && !modules.contains(stem);
  };
  const bool keeps_name = stem.empty() || std::any_of(added.begin(), added.end(), imports_it);
  auto name = (keeps_name ? own_stem : stem) + language.file_extension;
  const auto is_among = [](const SourceFiles& files, const fs::path& wanted) {
    return std::any_of(files.begin(), files.end(), [&](const engine::SourceFile& file) {
      return fs::path(file.name).filename() == wanted.filename();
    });
  };
  for (const auto& file : added) {
    for (const auto& include : engine::includes_in(file.text)) {  // such as "Box.cpp"
      if (language.is_source(include.name) && !is_among(added, include.name))
        name = fs::path(include.name).filename();
    }
  }
  if (!is_among(source.files, name)) own.name = folder_part(own.name) + name;
}

}  // namespace

const engine::SourceFile* driver_among(const SourceFiles& added, const engine::Language& language,
                                       const std::string& stem) {
  const auto layout = language.layout;
  const bool is_script = layout == engine::Layout::Python || layout == engine::Layout::Plain;
  const auto sources = std::ranges::count_if(added, &engine::SourceFile::compiled);
  const auto certainty = [&](const engine::SourceFile& file) {
    if (file.kind == engine::FileKind::Data) return 0;
    if (!is_script && engine::outline_text(file.text, language).has_main) return 2;
    if (!file.compiled || layout == engine::Layout::Java) return 0;
    if (is_called_main(file.name)) return 2;
    if (stem.empty()) return 0;
    if (is_script) return sources == 1 || engine::python_imports(file.text).contains(stem) ? 1 : 0;
    // Its main may come from a testing library.
    return contains(file.text, '"' + stem + language.file_extension + '"') ? 1 : 0;
  };
  const auto best = std::ranges::max_element(added, {}, certainty);
  return best != added.end() && certainty(*best) > 0 ? &*best : nullptr;
}

void overlay(engine::Source& source, std::vector<engine::SourceFile> added,
             const std::string& stem) {
  const engine::Language& language = *source.language;
  const auto layout = language.layout;
  auto& files = source.files;
  const auto is_lone = std::count_if(files.begin(), files.end(), is_own_source) == 1;
  for (auto& file : std::exchange(source.extras, {})) {
    file.compiled = false;
    const bool is_ours = file.shown.empty();
    if (is_ours && layout == engine::Layout::C) continue;  // a detour, which is made anew
    (is_ours ? source.extras : files).push_back(std::move(file));
  }
  if (layout != engine::Layout::Java) rename_for_driver(source, added, stem);
  // A driver imports from its own folder.
  const auto home = layout == engine::Layout::Python ? folder_part(files.front().name) : "";
  const auto has_main = [&](const engine::SourceFile& file) {
    return file.compiled && engine::outline_text(file.text, language).has_main;
  };
  if (layout != engine::Layout::Python && layout != engine::Layout::Plain && !is_lone &&
      std::any_of(added.begin(), added.end(), has_main)) {
    for (auto& own : files) own.compiled = own.compiled && !has_main(own);
  }
  std::erase_if(files, [&](const engine::SourceFile& own) {
    return std::any_of(added.begin(), added.end(), [&](const engine::SourceFile& file) {
      // Java goes by the class, since the file's name is often Main whatever it holds.
      if (layout == engine::Layout::Java)
        return file.name == engine::outline_java(own.text).public_type + ".java";
      return home + file.name == own.name ||
             (own.kind == engine::FileKind::Header && path_ends_in(own.name, file.name));
    });
  });

  const auto* driver = driver_among(added, language, stem);
  for (auto& file : added) {
    bool starts = layout != engine::Layout::C && &file == driver;
    file.name.insert(0, home);
    if (layout == engine::Layout::Java && file.compiled) {
      const auto outline = engine::outline_java(file.text);
      starts = !outline.main_classes.empty();
      if (starts) source.entry = java_entry(file);
      file.name = "included" / fs::path(file.name).replace_filename(java_name(outline) + ".java");
      // A student's file without a public class is called Main.java too.
      const auto is_namesake = [&](const engine::SourceFile& own) {
        return own.shown == file.shown;
      };
      if (std::any_of(files.begin(), files.end(), is_namesake)) file.shown = file.name;
    }
    files.insert(starts ? files.begin() : files.end(), std::move(file));
  }
  choose_sources(source);
  drop_clashes(source);
}

void arrange(engine::Source& source, bool keeps_name) {
  const engine::Language& language = *source.language;
  auto& files = source.files;
  for (auto& file : files) file.name = fit_for_disk(file.name);
  const bool is_lone = std::count_if(files.begin(), files.end(), is_own_source) == 1;
  if (auto& main = files.front(); is_lone && !keeps_name && is_own_source(main) &&
                                  language.layout != engine::Layout::Java &&
                                  !is_included_by_name(main, files)) {
    main.name = folder_part(main.name) + "Main" + language.file_extension;
  }
  choose_sources(source);
  if (language.layout == engine::Layout::Java) arrange_java(source, is_lone);
  drop_clashes(source);
}

}  // namespace grader::submission
