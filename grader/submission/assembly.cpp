#include "submission/assembly.hpp"

#include <algorithm>
#include <functional>

#include "base/encoding.hpp"
#include "base/junk.hpp"
#include "engine/language/source_scan.hpp"
#include "submission/load.hpp"

namespace grader::submission {
namespace {

std::string base_name(const std::string& path) { return path.substr(path.rfind('/') + 1); }
std::string stem_of(const Piece& piece) { return fs::path(piece.name).stem(); }

// "old/Calc_v2.java" has the words "old", "calc", "v" and "java".
bool has_word(std::string path, std::initializer_list<std::string_view> words) {
  const auto separates = [](char c) { return c == '_' || is_digit(c); };
  std::replace_if(path.begin(), path.end(), separates, ' ');
  return std::any_of(words.begin(), words.end(),
                     [text = lower(path)](std::string_view word) { return mentions(text, word); });
}

bool is_old(const std::string& path) {
  return has_word(path, {"old", "copy", "backup", "bak", "draft", "복사본"});
}

bool is_document(const std::string& name) {
  return has_word(base_name(name), {"readme", "license", "makefile", "cmakelists"}) ||
         contains({".md",      ".pdf",     ".doc",  ".docx", ".hwp", ".hwpx", ".pptx",   ".xlsx",
                   ".html",    ".png",     ".jpg",  ".jpeg", ".gif", ".mp4",  ".zip",    ".sln",
                   ".vcxproj", ".filters", ".user", ".iml",  ".cbp", ".dev",  ".layout", ".bak"},
                  lower(fs::path(name).extension().native()));
}

bool fits(const Piece& piece, const Piece& main) {
  if (piece.language == nullptr) return true;
  const auto layout = main.language->layout;
  return piece.language->layout == layout &&
         (layout != engine::Layout::Plain || piece.language == main.language);
}

// Whether it lies nearer to another program than to this one.
bool belongs_elsewhere(const Piece& piece, const Piece& main, const Pieces& pool) {
  const auto nearness = shared_folders(piece.name, main.name);
  return std::any_of(pool.begin(), pool.end(), [&](const Piece* other) {
    return other->outline.has_main && fits(*other, main) &&
           shared_folders(piece.name, other->name) > nearness;
  });
}

class Assembler {
 public:
  Assembler(const Piece& main, const Pieces& pool) : main_(main), layout_(main.language->layout) {
    std::copy_if(pool.begin(), pool.end(), std::back_inserter(pool_),
                 [&](const Piece* piece) { return fits(*piece, main); });
  }

  Assembly run(const Pieces& starts) {
    for (const Piece* start : starts) add(*start, start->kind == engine::FileKind::Source);
    result_.starts = result_.pieces.size();
    for (std::size_t done = 0; done < result_.pieces.size();) {
      const Piece& piece = *result_.pieces[done++];
      note_strings(piece);
      if (layout_ == engine::Layout::C) add_headers(piece);
      if (layout_ == engine::Layout::Java) add_types(piece);
      if (layout_ == engine::Layout::Python) add_modules(piece);
      if (layout_ == engine::Layout::C && done == result_.pieces.size()) add_companion();
    }
    for (const Piece* piece : result_.pieces) {
      if (included_.contains(piece)) result_.compiled.erase(piece);
      if (is_needed_by_name(*piece)) result_.compiled.insert(piece);
    }
    while (const Piece* piece = best([&](const Piece& one) { return is_named(one); })) {
      taken_.insert(piece->name);
      result_.named.push_back(piece);
      note_strings(*piece);
    }
    std::copy_if(pool_.begin(), pool_.end(), std::back_inserter(result_.spare),
                 [&](const Piece* piece) { return is_spare(*piece); });
    return std::move(result_);
  }

 private:
  using Test = std::function<bool(const Piece&)>;

  void add(const Piece& piece, bool compiled = false) {
    if (!taken_.insert(piece.name).second) return;
    result_.pieces.push_back(&piece);
    if (compiled) result_.compiled.insert(&piece);
    defined_.insert(piece.outline.defines.begin(), piece.outline.defines.end());
    variables_.insert(piece.outline.variables.begin(), piece.outline.variables.end());
    needed_.insert(piece.outline.needs.begin(), piece.outline.needs.end());
    if (piece.kind == engine::FileKind::Header) headers_.insert(lower(base_name(piece.name)));
  }

  // Of the files that would do: no copy of another, then the nearest, then the least deep.
  const Piece* best(const Test& will_do) const {
    const auto rank = [&](const Piece& piece) {
      const auto shared = shared_folders(piece.name, main_.name);
      return std::tuple(!is_old(piece.name.substr(shared)), shared,
                        -std::count(piece.name.begin(), piece.name.end(), '/'));
    };
    const Piece* found = nullptr;
    for (const Piece* piece : pool_) {
      if (!will_do(*piece)) continue;
      if (found == nullptr || rank(*piece) > rank(*found) ||
          (rank(*piece) == rank(*found) && is_copy_of(*found, *piece))) {
        found = piece;
      }
    }
    return found;
  }

  bool is_unused_part(const Piece& piece) const {
    return piece.kind == engine::FileKind::Source && !piece.outline.has_main &&
           !taken_.contains(piece.name);
  }

  void add_headers(const Piece& includer) {
    for (const auto& include : includer.includes()) {
      constexpr std::size_t kLongestName = 200;
      if (include.name.starts_with('/') || include.name.size() > kLongestName) continue;
      const auto folder = include.quoted ? folder_part(includer.name)
                                         : std::string(engine::Source::kIncludeFolder) + "/";
      const std::string path = fs::path(folder + include.name).lexically_normal();
      const Piece* found = best([&](const Piece& piece) { return piece.name == path; });
      if (found == nullptr) found = header_like(include, includer);
      if (found == nullptr) continue;
      if (found->name != path) result_.detours[path] = found;
      included_.insert(found);
      add(*found);
    }
  }

  // As an IDE on Windows would find it.
  const Piece* header_like(const engine::Include& include, const Piece& includer) const {
    const auto wanted = lower(replace_all(include.name, "\\", "/"));
    const auto ending_in = [&](const std::string& end) {
      return best([&](const Piece& piece) {
        return !piece.outline.has_main && path_ends_in(piece.name, end);
      });
    };
    // A data file called "map" is not <map>.
    if (!include.quoted) {
      const bool is_path = wanted.find_first_of("./") != std::string::npos;
      return is_path && !contains(wanted, "..") ? ending_in(wanted) : nullptr;
    }
    const fs::path name = base_name(wanted);
    // Canvas's number was taken off "part-1.h", though the student may have put it there.
    const std::string stem = name.stem();
    const auto dash = stem.rfind('-');
    const bool is_numbered = dash != std::string::npos && is_number(stem.substr(dash + 1));
    for (const auto& end :
         {fs::path(lower(folder_part(includer.name)) + wanted).lexically_normal().string(), wanted,
          name.string(),
          stem.substr(0, is_numbered ? dash : stem.size()) + name.extension().string()}) {
      if (const Piece* found = ending_in(end)) return found;
    }
    return nullptr;
  }

  bool supplies(const std::set<std::string>& names) const {
    return std::any_of(names.begin(), names.end(), [&](const auto& name) {
      return needed_.contains(name) && !defined_.contains(name) && !variables_.contains(name);
    });
  }

  bool is_copy_of_used(const Piece& piece) const {
    return std::any_of(result_.pieces.begin(), result_.pieces.end(),
                       [&](const Piece* used) { return is_copy_of(piece, *used); });
  }

  // Linking a draft that defines the same functions would fail a sound program, so a source needs a
  // tie to it: "grid.c" for "grid.h", a function or variable that is missing, or a shared header.
  void add_companion() {
    const auto shares_header = [&](const Piece& piece, bool is_own) {
      const auto stem = lower(stem_of(piece));
      const auto is_it = [&](const std::string& path) {
        const auto header = lower(base_name(path));
        return headers_.contains(header) && (!is_own || fs::path(header).stem() == stem);
      };
      return std::any_of(piece.outline.includes.begin(), piece.outline.includes.end(), is_it) &&
             !stems_.contains(stem) && !belongs_elsewhere(piece, main_, pool_);
    };
    const std::vector<Test> ties = {[&](const Piece& piece) { return shares_header(piece, true); },
                                    [&](const Piece& piece) {
                                      return supplies(piece.outline.defines) ||
                                             supplies(piece.outline.variables);
                                    },
                                    [&](const Piece& piece) {
                                      return !overlap(piece.outline.defines, defined_) &&
                                             !overlap(piece.outline.variables, variables_) &&
                                             shares_header(piece, false) && !is_copy_of_used(piece);
                                    }};
    for (const auto& tie : ties) {
      const Piece* found = best([&](const Piece& one) { return is_unused_part(one) && tie(one); });
      if (found == nullptr) continue;
      stems_.insert(lower(stem_of(*found)));
      return add(*found, true);
    }
  }

  bool is_spare(const Piece& piece) const {
    return layout_ == engine::Layout::C && is_unused_part(piece) && !piece.outline.is_blank &&
           !is_old(piece.name.substr(shared_folders(piece.name, main_.name))) &&
           !is_copy_of_used(piece) && !belongs_elsewhere(piece, main_, pool_);
  }

  void add_types(const Piece& user) {
    const auto is_visible = [&, own = engine::outline_java(user.text).package](const Piece& piece) {
      const auto package = engine::outline_java(piece.text).package;
      return package == own || (!package.empty() && mentions(user.text, package));
    };
    for (const Piece* piece : pool_) {
      for (const auto& type : piece->outline.defines) {
        if (defined_.contains(type)) continue;
        if (!user.outline.needs.contains(type) && !is_loaded_by_name(user, type)) continue;
        const Piece* found = best([&](const Piece& one) {
          return stem_of(one) == type && one.outline.defines.contains(type) &&
                 (is_visible(one) || is_loaded_by_name(user, type)) &&
                 (one.outline.has_main || !belongs_elsewhere(one, main_, pool_));
        });
        // Another program's inner `Point` is not the `Point` that this one imports.
        if (found == nullptr) {
          found = best([&](const Piece& one) {
            return one.outline.defines.contains(type) && is_unused_part(one) && is_visible(one) &&
                   !belongs_elsewhere(one, main_, pool_);
          });
        }
        if (found != nullptr) add(*found, is_loaded_by_name(user, type));
      }
    }
  }

  static bool is_loaded_by_name(const Piece& user, const std::string& type) {
    return user.outline.needs.contains("forName") && contains(user.text, type + "\"");
  }

  void add_modules(const Piece& importer) {
    for (const auto& name : importer.outline.includes) {
      const auto path = folder_part(main_.name) + name;
      for (const Piece* piece : pool_) {
        if (piece->kind != engine::FileKind::Source) continue;
        if (piece->name == path + ".py" || piece->name.starts_with(path + "/")) add(*piece);
      }
    }
  }

  // javac finds a type only in the file that is named after it. Python needs nothing compiled, but
  // a mistake in a module that it imports is then a compile error.
  bool is_needed_by_name(const Piece& piece) const {
    if (layout_ == engine::Layout::Python) return mentions(imports_, stem_of(piece));
    if (layout_ != engine::Layout::Java) return false;
    auto others = piece.outline.defines;
    others.erase(stem_of(piece));
    return std::any_of(result_.pieces.begin(), result_.pieces.end(), [&](const Piece* user) {
      return user != &piece && overlap(others, user->outline.needs);
    });
  }

  void note_strings(const Piece& piece) {
    if (piece.kind == engine::FileKind::Data || pool_.size() == 1) return;
    const auto text = replace_all(piece.text, "\\\n", " ");
    for (const auto line : split_lines(text)) {
      if (line.find_first_of("\"'") != std::string_view::npos) strings_.append(line) += '\n';
      if (contains(line, "import")) imports_.append(line) += '\n';
    }
  }

  bool is_named(const Piece& piece) const {
    if (taken_.contains(piece.name)) return false;
    if (piece.kind != engine::FileKind::Source) return mentions(strings_, base_name(piece.name));
    if (layout_ == engine::Layout::C || layout_ == engine::Layout::Java) return false;
    const fs::path path = piece.name;
    const std::string module = (path.stem() == "__init__" ? path.parent_path() : path).stem();
    return mentions(imports_, module) ||
           mentions(strings_, piece.outline.has_main ? base_name(piece.name) : module);
  }

  const Piece& main_;
  engine::Layout layout_;
  Pieces pool_;
  Assembly result_;
  std::set<const Piece*> included_;
  std::set<std::string> taken_, headers_, stems_, defined_, variables_, needed_;
  std::string strings_, imports_;  // the lines that hold one
};

}  // namespace

const std::vector<engine::Include>& Piece::includes() const {
  if (known_includes) return *known_includes;
  if (kind != engine::FileKind::Data) return known_includes.emplace(engine::includes_in(text));
  const auto file = open_own_file(origin);
  const auto bytes =
      text.empty() && file ? Contents(file, engine::Source::kMaxFileSize) : Contents(text);
  return known_includes.emplace(engine::includes_in(decode_text(bytes.view()).value_or("")));
}

Piece read_piece(std::string name, fs::path origin, const engine::Language& language,
                 engine::FileKind kind, const std::string& encoding) {
  Piece piece{std::move(name), std::move(origin), &language, kind};
  piece.outline = engine::outline_file(piece.origin, language, &piece.text, encoding);
  if (kind == engine::FileKind::Header) piece.outline.has_main = false;
  return piece;
}

Assembly assemble(const Pieces& starts, const Pieces& pool) {
  return Assembler(*starts.front(), pool).run(starts);
}

FileList files_of(const Assembly& program, const Pieces& pool, Owner owner) {
  FileList list{.starts = program.starts};
  std::set<std::string> names;
  Bytes total;
  // What it may not need must leave room, and is never a reason to refuse it.
  const auto add = [&](const Piece& piece, bool is_needed) {
    std::error_code unreadable;
    const Bytes size{fs::file_size(piece.origin, unreadable)};
    if (!is_needed &&
        (unreadable || !piece.outline.fault.empty() || size > engine::Source::kMaxFileSize ||
         2 * names.size() > engine::Source::kMaxFiles ||
         4 * (total + size).count > 3 * engine::Source::kMaxTotalSize.count)) {
      return;
    }
    if (!names.insert(piece.name).second) return;
    total = total + size;
    list.files.push_back({piece.name, piece.origin, piece.kind});
  };
  for (const Piece* piece : program.pieces) add(*piece, true);
  for (const Piece* piece : program.named) add(*piece, false);
  const Piece& main = program.main();
  for (const bool is_data : {false, true}) {
    for (const Piece* piece : owner == Owner::Several ? Pieces() : pool) {
      if ((piece->kind == engine::FileKind::Data) != is_data || !fits(*piece, main)) continue;
      if (owner == Owner::Setter || (!piece->outline.has_main && !is_document(piece->name) &&
                                     !belongs_elsewhere(*piece, main, pool))) {
        add(*piece, false);
      }
    }
  }
  auto shared = main.name.size();
  for (const auto& file : list.files)
    shared = std::min(shared, shared_folders(file.name, main.name));
  list.folder = main.name.substr(0, shared);
  for (auto& file : list.files) file.name.erase(0, shared);
  return list;
}

bool is_program_data(const std::string& name) {
  const auto extension = lower(fs::path(name).extension().native());
  if (is_build_product(name) ||
      contains({".in", ".inp", ".out", ".ans", ".ok", ".expected"}, extension)) {
    return false;
  }
  // "test_2.txt" and "sum_input.txt" are tests, but "test_table.txt" is a table.
  static const Pattern of_a_test(
      "^(inp?|input|stdin)([^a-z]|$)|"
      "(^|[^a-z])(inp?|input|stdin|out|output|expected|sample|test|case|입력|출력)[-_ ().0-9]*$");
  return !contains({"", ".txt", ".dat"}, extension) ||
         !of_a_test.find(lower(fs::path(name).stem().native()));
}

bool is_copy_of(const Piece& piece, const Piece& other) {
  if (piece.kind != other.kind || &piece == &other) return false;
  const auto shared = shared_folders(piece.name, other.name);
  const auto stem = stem_of(piece);
  const auto original = stem_of(other);
  if (stem.starts_with(original + " (") || stem.starts_with(original + "(")) return true;
  return is_old(piece.name.substr(shared)) && !is_old(other.name.substr(shared)) &&
         (contains(stem, original) || overlap(piece.outline.defines, other.outline.defines));
}

bool is_called_main(const std::string& name) {
  return contains({"main", "__main__"}, lower(fs::path(name).stem().native()));
}

bool mentions(std::string_view text, std::string_view word) {
  if (word.empty()) return false;
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const auto end = at + word.size();
    if ((at == 0 || !is_word_character(text[at - 1])) &&
        (end == text.size() || !is_word_character(text[end]))) {
      return true;
    }
  }
  return false;
}

bool overlap(const std::set<std::string>& some, const std::set<std::string>& others) {
  return std::any_of(some.begin(), some.end(),
                     [&](const auto& one) { return others.contains(one); });
}

bool path_ends_in(const std::string& path, const std::string& end) {
  return ("/" + lower(path)).ends_with("/" + lower(end));
}

std::string folder_part(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

std::size_t shared_folders(std::string_view a, std::string_view b) {
  const auto same = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  return a.substr(0, same).rfind('/') + 1;
}

}  // namespace grader::submission
