#include "submission/source_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/error.hpp"
#include "base/junk.hpp"
#include "submission/entry_point.hpp"
#include "submission/load.hpp"
#include "submission/submitted.hpp"

namespace grader::submission {
namespace {

constexpr std::size_t kMaxEntries = 50'000;
constexpr int kMaxDepth = 24;

constexpr std::size_t kMaxSources = 2 * engine::Source::kMaxFiles;

// CMake's and virtualenv's own files hold programs with a main function too.
bool is_generated(const fs::path& folder) {
  return is_file(folder / "CMakeCache.txt") || is_file(folder / "pyvenv.cfg");
}

void walk(const fs::path& top, const fs::path& relative, int depth, std::size_t& entries,
          std::vector<fs::path>& files) {
  for (const auto& entry : list_folder(top / relative)) {
    if (++entries > kMaxEntries || depth > kMaxDepth) {
      throw InputError(
          fmt::format("{}: the folder has over {} files or {} levels; give only the program's own",
                      top.string(), kMaxEntries, kMaxDepth));
    }
    if (is_junk(entry.filename(), is_folder(entry))) continue;
    auto name = relative / entry.filename();
    if (!is_folder(entry)) {
      files.push_back(std::move(name));
    } else if (!fs::is_symlink(entry) && !is_generated(entry)) {
      walk(top, name, depth + 1, entries, files);
    }
  }
}

[[noreturn]] void refuse_ambiguous(const ProgramChoice& contest) {
  constexpr std::size_t kMostShown = 8;
  Strings languages;
  Strings names;
  for (const Assembly* one : contest.left) {
    const Piece& main = one->main();
    if (!contains(languages, main.language->name)) languages.push_back(main.language->name);
    if (names.size() <= kMostShown)
      names.push_back(names.size() < kMostShown ? main.name : "another");
  }
  if (languages.size() > 1) {
    throw InputError("a folder is one program, but this one mixes " + join(languages, " and ") +
                     "; name its files one by one, or choose with --language");
  }
  throw InputError("a folder is one program, and it is unclear whether " + join(names, " or ") +
                   " starts this one; call that one Main, or name the files one by one to judge "
                   "them apart");
}

// The user has said that the folder is one program, so a name may settle what `grade` would flag.
Assembly choose_program(const Pieces& sources, const Pieces& pool) {
  Pieces mains;
  std::copy_if(sources.begin(), sources.end(), std::back_inserter(mains), [](const Piece* piece) {
    return piece->outline.has_main &&
           (is_called_main(piece->name) || piece->outline.defines.contains("Main"));
  });
  const auto programs = find_programs(mains.empty() ? sources : mains, pool);
  if (programs.empty()) throw InputError("the source is empty; was it saved?");
  ProgramChoice contest;
  for (const auto& program : programs) contest.left.push_back(&program);
  contest.narrow();
  const auto is_mixed = [&] {
    return std::any_of(contest.left.begin(), contest.left.end(), [&](const Assembly* one) {
      return !takes_files_of(*contest.left.front()->main().language, *one->main().language);
    });
  };
  if (is_mixed()) refuse_ambiguous(contest);
  if (!contest.left.front()->main().outline.has_main) return contest.joined(pool);
  contest.eliminate([&](const Assembly& one) {
    return std::any_of(contest.left.begin(), contest.left.end(), [&](const Assembly* other) {
      return is_copy_of(one.main(), other->main());
    });
  });
  if (contest.left.front()->main().language->layout == engine::Layout::Python) {
    contest.eliminate([](const Assembly& one) { return contains(one.main().name, "/"); });
    contest.eliminate([](const Assembly& one) { return !contains(one.main().text, "__main__"); });
  }
  if (contest.left.size() > 1) refuse_ambiguous(contest);
  // We cannot read a language of the plain layout, so its compiler gets all its sources.
  Pieces starts{&contest.left.front()->main()};
  for (const Piece* piece : sources) {
    if (piece->language == starts[0]->language && piece->language->layout == engine::Layout::Plain)
      starts.push_back(piece);
  }
  return assemble(starts, pool);
}

}  // namespace

std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  std::size_t entries = 0;
  walk(folder, "", 0, entries, files);
  return files;
}

const engine::Language* language_of_code(const fs::path& file, const engine::Languages& languages) {
  if (const engine::Language* own = languages.of_file(file)) return own;
  const auto& all = languages.all();
  const auto found = std::find_if(
      all.begin(), all.end(), [&](const engine::Language& each) { return each.is_header(file); });
  return found == all.end() ? nullptr : &*found;
}

bool takes_files_of(const engine::Language& chosen, const engine::Language& own) {
  // A variant such as cpp20 claims no extension, but takes those of the language it extends.
  return own.file_extension == chosen.file_extension ||
         chosen.is_source("a" + own.file_extension) ||
         (own.layout == engine::Layout::C && chosen.layout == engine::Layout::C);
}

OwnFolder::OwnFolder(const fs::path& folder, const SourceOptions& options)
    : folder_(real_path(folder)), options_(options) {}

bool OwnFolder::may_read(const fs::path& file) {
  if (!is_file(file)) return false;
  if (options_.trusted) return options_.fence.empty() || is_in_fence(file, options_.fence);
  const auto real = real_path(file);
  if (!is_within(real, folder_) || real.extension() != file.extension()) return false;
  return !is_hidden(real);
}

bool OwnFolder::is_hidden(const fs::path& real) {
  if (hidden_.empty()) {
    for (const auto& path : options_.hidden) {
      if (!path.empty()) hidden_.insert(real_path(path));
    }
  }
  // A hidden folder that holds the whole submission hides nothing: a reference may be judged too.
  for (auto part = real; !is_within(folder_, part); part = part.parent_path()) {
    if (hidden_.contains(part) || (is_within(part, folder_) && is_system_junk(part.filename())))
      return true;
  }
  return false;
}

std::pair<FileList, const engine::Language*> OwnFolder::program(
    const engine::Languages& languages) {
  const engine::Language* chosen = options_.language;
  std::deque<Piece> pieces;
  Pieces pool;
  Pieces sources;
  Pieces headers;
  for (const auto& name : files_below(folder_)) {
    if (!may_read(folder_ / name)) continue;
    const auto origin = real_path(folder_ / name);
    const engine::Language* language = language_of_code(name, languages);
    const bool is_source =
        languages.of_file(name) != nullptr || (chosen != nullptr && chosen->is_source(name));
    if (language == nullptr && !is_source) {
      if (options_.trusted ? is_build_product(name) : !is_program_data(name)) continue;
      pool.push_back(&pieces.emplace_back(Piece{name, origin}));
      continue;
    }
    if (chosen != nullptr && language != nullptr && !takes_files_of(*chosen, *language)) continue;
    const auto& piece = pieces.emplace_back(
        read_piece(name, origin, chosen != nullptr ? *chosen : *language,
                   is_source ? engine::FileKind::Source : engine::FileKind::Header));
    if (is_source && !piece.outline.fault.empty())
      throw InputError(piece.name + ": " + piece.outline.fault);
    pool.push_back(&piece);
    (is_source ? sources : headers).push_back(&piece);
    if (sources.size() > kMaxSources) {
      throw InputError(
          fmt::format("the folder has over {} sources; give only the program's own", kMaxSources));
    }
  }
  if (sources.empty() && headers.empty()) {
    throw InputError(chosen != nullptr
                         ? "the folder holds no source in " + chosen->name
                         : "the folder holds no source file; name a file, or pass --language");
  }
  if (!options_.submit.empty()) {
    const auto program = assemble_submitted(options_.submit, pool);
    if (!program)
      throw InputError("the folder does not hold " + join(options_.submit, " or "),
                       "name the files as the problem asks");
    auto list = files_of(*program, pool, Owner::One);
    list.keeps_name = true;
    return {std::move(list), program->main().language};
  }
  // Headers alone may be all that a problem's driver needs.
  const auto start = std::ranges::find_if(sources, [&](const Piece* piece) {
    return piece->name == options_.entry ||
           replace_all(fs::path(piece->name).replace_extension().native(), "/", ".") ==
               options_.entry;
  });
  const auto program = start != sources.end() ? assemble({*start}, pool)
                       : sources.empty()      ? assemble(headers, pool)
                                              : choose_program(sources, pool);
  return {files_of(program, pool, options_.trusted ? Owner::Setter : Owner::One),
          program.main().language};
}

}  // namespace grader::submission
