#include "ci/parts.hpp"

#include <algorithm>

#include "engine/language/lexer.hpp"
#include "engine/language/source_scan.hpp"
#include "submission/file_names.hpp"

namespace grader::ci {
namespace {

using submission::folder_part;

// The folder of its project, which is above its Java package and above "src".
std::string home_of(const submission::Piece& main) {
  auto home = folder_part(main.name);
  const auto package =
      main.language->layout == engine::Layout::Java ? engine::outline_java(main.text).package : "";
  for (const auto& end : {replace_all(package, ".", "/") + "/", std::string("src/")}) {
    if (("/" + home).ends_with("/" + end) && end != "/") home.resize(home.size() - end.size());
  }
  return home;
}

// Repositories of algorithms have a math/ and a queue.py, which must not hide Python's.
bool is_standard_module(const std::string& name) {
  static const auto names = split_words(
      "abc array ast bisect calendar cmath code collections contextlib copy ctypes dataclasses "
      "datetime decimal difflib enum fileinput fractions functools gc graphlib hashlib heapq io "
      "itertools json math numbers operator os pathlib pickle pprint queue random re resource "
      "select statistics string struct sys test textwrap threading time token types typing");
  return std::ranges::count(names, name) > 0;
}

// Where its changes to sys.path may lead: to the folders above it, or from there along the strings
// in those lines.
Strings sys_path_of(const submission::Piece& main) {
  Strings ends;
  for (const auto line : split_lines(main.text)) {
    if (!contains(line, "sys.path")) continue;
    std::string end;
    for (engine::Lexer lexer(line, engine::Layout::Python); const auto token = lexer.next();) {
      if (token->kind != engine::Token::Kind::Literal || token->text.size() < 2) continue;
      for (const auto& part : split_at(token->text.substr(1, token->text.size() - 2), '/'))
        end += contains({"", ".", ".."}, part) ? "" : part + "/";
    }
    ends.push_back(end);
  }
  Strings folders;
  for (const auto& above : folders_up_from(folder_part(main.name))) {
    for (const auto& end : ends) folders.push_back(above + end);
  }
  return folders;
}

}  // namespace

bool is_guarded(const submission::Piece& piece) { return contains(piece.text, "__main__"); }

struct Parts::Pool {
  const Candidate& main;
  bool with_deleted;
  submission::Pieces pieces{&main.piece};
  std::set<std::string> names{main.piece.name};
  // Modules from elsewhere, under the names that they get beside the program.
  std::deque<submission::Piece> moved{};
  std::map<std::string, std::string> true_names{};

  bool take(const submission::Piece& piece) {
    if (!names.insert(piece.name).second) return false;
    pieces.push_back(&piece);
    return true;
  }
};

Parts::Parts(const Candidates& files, Strings roots) : files_(files), roots_(std::move(roots)) {
  for (const auto& [name, file] : files) {
    // A test of a library may lie in the library's own folder.
    if (!file.is_solution() || declared_address(file.piece.outline.heading)) continue;
    homes_.insert({folder_part(name), home_of(file.piece)});
    for (auto at = name.find('/'); at != std::string::npos; at = name.find('/', at + 1))
      ++solutions_below_[name.substr(0, at + 1)];
  }
}

// Whether it lies in the folder of another solution, and that is not above this one.
bool Parts::is_anothers(const Candidate& file, const Candidate& main) const {
  const auto& name = file.piece.name;
  for (auto at = name.find('/', submission::shared_folders(name, main.piece.name));
       at != std::string::npos; at = name.find('/', at + 1)) {
    if (homes_.contains(name.substr(0, at + 1))) return true;
  }
  return false;
}

// Whether a file in the solution's folder or below may be its own: it is no other solution, nor in
// another's folder or of another problem.
bool Parts::may_be_part(const Candidate& file, const Candidate& main) const {
  if (file.piece.outline.has_main && file.piece.language->layout != engine::Layout::Python)
    return false;
  const RepoProblem* other = file.placement.subject();
  if (other != nullptr && other != main.placement.subject()) return false;
  if (is_anothers(file, main)) return false;
  const bool is_rival =
      file.is_solution() ||
      (file.is_answer && (file.placement.is_named || main.placement.targets.empty()));
  // "main.py" may import "castle.py", though that can also be run.
  return !is_rival ||
         (file.piece.language->layout == engine::Layout::Python && !main.placement.is_named &&
          (is_guarded(file.piece) || submission::is_called_main(main.piece.name)));
}

// Whether it may be had from anywhere in the repository. A source that is only compiled gains
// nothing from another's files.
bool Parts::is_library(const Candidate& file, const Candidate& main) const {
  return !file.is_solution() && (main.placement.targets.empty() || !is_anothers(file, main));
}

std::vector<const Candidate*> Parts::starting_with(const std::string& start,
                                                   const Pool& pool) const {
  std::vector<const Candidate*> found;
  for (auto each = files_.lower_bound(start);
       each != files_.end() && each->first.starts_with(start); ++each) {
    const Candidate& file = each->second;
    if ((pool.with_deleted || !file.is_deleted) && (!file.is_private || pool.main.is_private))
      found.push_back(&file);
  }
  return found;
}

void Parts::add_headers(Pool& pool) const {
  const auto place_of = [&](const engine::Include& include, const submission::Piece& includer) {
    Strings folders;
    if (include.quoted) folders.push_back(folder_part(includer.name));
    if (include.quoted || include.name.find_first_of("./") != std::string::npos) {
      for (const auto& root : roots_) folders.insert(folders.end(), {root, root + "include/"});
    }
    for (const auto& folder : folders) {
      std::string path = fs::path(folder + replace_all(include.name, "\\", "/")).lexically_normal();
      if (files_.contains(path)) return path;
    }
    return std::string();
  };
  std::set<const submission::Piece*> read;
  for (std::size_t before = 0; std::exchange(before, pool.pieces.size()) < pool.pieces.size();) {
    auto open = submission::assemble({&pool.main.piece}, pool.pieces).pieces;
    while (!open.empty()) {
      const submission::Piece* piece = open.back();
      open.pop_back();
      if (!read.insert(piece).second) continue;
      for (const auto& include : piece->includes()) {
        const auto path = place_of(include, *piece);
        if (path.empty()) continue;
        const auto stem = submission::split_extension(path).stem;
        for (const Candidate* file : starting_with(stem, pool)) {  // also util.c beside util.h
          if (submission::split_extension(file->piece.name).stem == stem &&
              !file->piece.outline.has_main && is_library(*file, pool.main) &&
              pool.take(file->piece) && file->piece.name == path)
            open.push_back(&file->piece);
        }
      }
    }
    // Only a further source could bring in further headers.
    if (std::ranges::count(pool.pieces, engine::FileKind::Source, &submission::Piece::kind) == 1)
      return;
  }
}

// They are put beside the program, where Python looks first. Of a package, only the modules that
// are mentioned come along.
void Parts::add_modules(Pool& pool) const {
  const auto own = folder_part(pool.main.piece.name);
  auto folders = sys_path_of(pool.main.piece);
  folders.insert(folders.end(), roots_.begin(), roots_.end());
  folders.insert(folders.begin(), own);
  const auto files_of_module = [&](const std::string& path) {
    auto found = starting_with(path, pool);
    std::erase_if(found, [&](const Candidate* file) {
      const auto& name = file->piece.name;
      return !name.ends_with(".py") || (name != path + ".py" && !name.starts_with(path + "/")) ||
             !is_library(*file, pool.main);
    });
    return found;
  };
  for (std::size_t before = 0; std::exchange(before, pool.pieces.size()) < pool.pieces.size();) {
    std::set<std::string> modules;
    std::string text;
    for (const auto* piece : submission::assemble({&pool.main.piece}, pool.pieces).pieces) {
      modules.insert(piece->outline.includes.begin(), piece->outline.includes.end());
      text += piece->text + "\n";
    }
    std::erase_if(modules, is_standard_module);
    for (const auto& module : modules) {
      const auto folder = std::ranges::find_if(folders, [&](const std::string& each) {
        return !files_of_module(each + module).empty();
      });
      if (folder == folders.end() || *folder == own) continue;
      for (const Candidate* file : files_of_module(*folder + module)) {
        const fs::path path = file->piece.name;
        const auto name = own + path.native().substr(folder->size());
        const auto word = (path.stem() == "__init__" ? path.parent_path() : path).stem();
        if (pool.names.contains(name) || !submission::mentions(text, word.native())) continue;
        pool.moved.emplace_back(file->piece).name = name;
        pool.take(pool.moved.back());
        pool.true_names[name] = path;
      }
    }
  }
}

// In a folder that it shares with other solutions, it gets only the files that it names.
submission::Owner Parts::owner_of(const Candidate& main) const {
  const auto home = home_of(main.piece);
  const auto found = solutions_below_.find(home);
  return main.is_solution() && homes_.contains(home) && found != solutions_below_.end() &&
                 found->second == 1
             ? submission::Owner::One
             : submission::Owner::Several;
}

Parts::Program Parts::of(const Candidate& main, bool with_deleted) const {
  Pool pool{main, with_deleted};
  for (const Candidate* file : starting_with(home_of(main.piece), pool)) {
    if (may_be_part(*file, main)) pool.take(file->piece);
  }
  if (main.piece.language->layout == engine::Layout::C) add_headers(pool);
  if (main.piece.language->layout == engine::Layout::Python) add_modules(pool);
  const auto assembly = submission::assemble({&main.piece}, pool.pieces);
  const auto true_name = [&](const std::string& name) {
    return pool.true_names.contains(name) ? pool.true_names.at(name) : name;
  };
  Program program{submission::files_of(assembly, pool.pieces, owner_of(main))};
  for (const auto* piece : assembly.pieces) program.used.insert(true_name(piece->name));
  for (const auto* piece : assembly.named) program.given.insert(true_name(piece->name));
  for (const auto& file : program.files.files)
    program.given.insert(true_name(program.files.folder + file.name));
  return program;
}

}  // namespace grader::ci
