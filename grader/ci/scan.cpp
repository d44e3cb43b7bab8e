#include "ci/scan.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "engine/language/source_scan.hpp"
#include "submission/file_names.hpp"
#include "submission/load.hpp"
#include "submission/source_folder.hpp"

namespace grader::ci {
namespace {

struct Candidate {
  submission::Piece piece{};
  Placement placement{};
  std::string exclusion{};  // it may still be a part of a program
  bool is_deleted = false;
  bool is_solution = false;
  bool is_private = false;  // only a reference may use it
};

class RepoScanner {
 public:
  RepoScanner(const Revisions& revisions, const engine::Languages& languages)
      : revisions_(revisions), languages_(languages), tree_(revisions.head.tree()) {}

  RepoScan run() {
    for (const auto& entry : tree_.files()) read(entry.first, false);
    if (revisions_.change != nullptr) {
      for (const auto& path : revisions_.change->paths) {
        if (!tree_.has(path)) read(path, true);
      }
    }
    for (auto& entry : files_) note_if_solution(entry.second);
    std::map<std::string, submission::Assembly> programs;
    std::set<std::string> helpers;
    for (const auto& [path, file] : files_) {
      if (!is_eligible(file) || file.placement.subject == nullptr) continue;
      const auto& program = programs[path] =
          submission::assemble({&file.piece}, pool_for(file, false));
      if (!file.piece.outline.has_main) continue;
      for (const submission::Piece* piece : program.pieces) {
        if (piece != &file.piece) helpers.insert(piece->name);
      }
    }
    for (const auto& [path, file] : files_) {
      if (!is_eligible(file)) continue;
      const engine::Outline& outline = file.piece.outline;
      const bool is_broken =
          !outline.fault.empty() || (outline.is_blank && !path.ends_with("__.py"));
      if (helpers.contains(path) && !(is_named(file) && outline.has_main)) continue;
      if (file.placement.subject == nullptr) {
        skip(path, "unknown problem: no problem is named by its path or a comment", true);
      } else if (outline.has_main || is_named(file) || is_broken || file.placement.was_program ||
                 file.placement.subject->has_driver) {
        choose(file, programs.at(path));
      } else {
        skip(path, "it has no main function, and no solution uses it", !outline.is_blank);
      }
    }
    std::stable_sort(result_.solutions.begin(), result_.solutions.end(),
                     [](const Solution& a, const Solution& b) {
                       return a.placement.subject->name() < b.placement.subject->name();
                     });
    return std::move(result_);
  }

 private:
  bool is_in_hand(const std::string& path) const {
    return path.starts_with(revisions_.head.scope().prefix);
  }

  bool is_eligible(const Candidate& file) const {
    return !file.is_deleted && file.piece.kind == engine::FileKind::Source &&
           file.exclusion.empty() && is_in_hand(file.piece.name);
  }

  void skip(const std::string& path, const std::string& reason, bool matters) {
    if (!is_in_hand(path) || (revisions_.change != nullptr && !revisions_.changed(path))) return;
    result_.skipped.push_back({path, reason});
    if (matters) result_.unchecked.push_back({path, reason});
  }

  // What the change itself puts out of sight stays in sight, unless it is new there.
  std::string exclusion_of(const std::string& path) const {
    auto reason = revisions_.base.exclusion(path);
    if (!reason.empty() || !revisions_.changed(path) || revisions_.base.tree().has(path) ||
        revisions_.change->renames.contains(path) || revisions_.head.config().ignores(path)) {
      return reason;
    }
    reason = revisions_.head.exclusion(path);
    // A stray CMakeCache.txt or problem.yaml must not hide what is named after a problem.
    const bool is_hidden =
        reason != Rules::kPartOfProblem && revisions_.base.by_path(path) != nullptr;
    return is_hidden ? "" : reason;
  }

  void read(const std::string& path, bool is_deleted) {
    throw_if_interrupted();
    const engine::Language* own = languages_.of_file(path);
    const engine::Language* language = submission::language_of_code(path, languages_);
    if (language == nullptr && !is_deleted && is_in_unknown_language(path) &&
        exclusion_of(path).empty()) {
      skip(path,
           "its language is not configured; add it to config/languages.yaml, and pass "
           "--trust-config",
           true);
    }
    if (language == nullptr && (is_in_unknown_language(path) || !submission::is_program_data(path)))
      return;
    auto exclusion = exclusion_of(path);
    const std::string origin = is_deleted ? path : tree_.files().at(path).origin;
    if (origin.empty() || fs::path(origin).extension() != fs::path(path).extension()) {
      if (own != nullptr) skip(path, "a link to no source in the repository", exclusion.empty());
      return;
    }
    if (!is_deleted && own != nullptr && !exclusion.empty())
      skip(path, exclusion, is_smuggled(path));
    // What is only ignored may still be a part of a program.
    const bool is_closed = !exclusion.empty() && !revisions_.base.config().ignores(path);
    if (is_closed && (own != nullptr || language == nullptr)) return;
    const auto kind = own != nullptr ? engine::FileKind::Source : engine::FileKind::Header;
    submission::Piece piece{path, is_deleted ? "" : tree_.root() / origin};
    if (language != nullptr && is_deleted) {
      piece = {path, "", language, kind, "", outline_in_base(revisions_.base, path, *language)};
    } else if (language != nullptr) {
      piece = submission::read_piece(path, piece.origin, *language, kind);
    }
    Candidate& file = files_[path];
    file = {.piece = std::move(piece),
            .exclusion = std::move(exclusion),
            .is_deleted = is_deleted,
            .is_private = is_private(path) || is_private(origin)};
    if (is_eligible(file)) file.placement = place(revisions_, path, *language, file.piece.outline);
  }

  // A problem's own files, and hidden ones. The base revision decides, as it does what is judged.
  bool is_private(const std::string& path) const {
    const Rules& rules = revisions_.base;
    const auto& workspace = rules.workspace();
    if (workspace && is_under(path, *workspace + "generators/include")) return false;
    if (workspace && is_under(path, *workspace + "reference")) return true;
    return !rules.exclusion(path).empty() && !rules.config().ignores(path);
  }

  // Whether it is plainly somebody's answer, and no part of another.
  bool is_plainly_solution(const Candidate& file) const {
    const submission::Piece& piece = file.piece;
    if (!is_eligible(file) || file.placement.subject == nullptr) return false;
    if (file.placement.subject->has_driver) return true;
    return piece.outline.has_main &&
           (piece.language->layout != engine::Layout::Python || is_named(file) ||
            submission::is_called_main(piece.name) ||
            (piece.outline.reads_input && contains(piece.text, "print") && !is_guarded(piece)));
  }

  void note_if_solution(Candidate& file) {
    file.is_solution = is_plainly_solution(file);
    if (!file.is_solution) return;
    const auto& name = file.piece.name;
    homes_.insert({submission::folder_part(name), home_of(file.piece)});
    for (auto at = name.find('/'); at != std::string::npos; at = name.find('/', at + 1))
      ++solutions_below_[name.substr(0, at + 1)];
  }

  // The folder of its project, which is above its Java package and above "src".
  static std::string home_of(const submission::Piece& main) {
    auto home = submission::folder_part(main.name);
    const auto package = main.language->layout == engine::Layout::Java
                             ? engine::outline_java(main.text).package
                             : "";
    for (const auto& end : {replace_all(package, ".", "/") + "/", std::string("src/")}) {
      if (("/" + home).ends_with("/" + end) && end != "/") home.resize(home.size() - end.size());
    }
    return home;
  }

  static bool is_guarded(const submission::Piece& piece) {
    return contains(piece.text, "__main__");
  }

  bool is_named(const Candidate& file) const {
    return file.placement.subject != nullptr &&
           file.placement.rules->has_name_of_problem(file.piece.name);
  }

  // Changed, named after a problem, and out of sight by no decision of the maintainers'.
  bool is_smuggled(const std::string& path) const {
    const Rules& base = revisions_.base;
    if (!revisions_.changed(path) || base.config().ignores(path)) return false;
    const auto& renames = revisions_.change->renames;
    if (renames.contains(path) && base.exclusion(renames.at(path)).empty()) return true;
    const auto& homes = base.homes();
    const auto is_home = [&](const std::string& home) {
      return is_under(path, home + "tests") || is_under(path, home + "generators");
    };
    return base.by_path(path) != nullptr && std::none_of(homes.begin(), homes.end(), is_home);
  }

  // Whether it lies in the folder of another solution, and that is not above this one.
  bool is_anothers(const Candidate& file, const Candidate& main) const {
    const auto& name = file.piece.name;
    for (auto at = name.find('/', submission::shared_folders(name, main.piece.name));
         at != std::string::npos; at = name.find('/', at + 1)) {
      if (homes_.contains(name.substr(0, at + 1))) return true;
    }
    return false;
  }

  // Whether a file in the solution's folder or below may be its own: it is no other solution, nor
  // in another's folder or of another problem.
  bool may_be_part(const Candidate& file, const Candidate& main) const {
    const RepoProblem* other = file.placement.subject;
    if (other != nullptr && other != main.placement.subject) return false;
    if (is_anothers(file, main)) return false;
    if (file.piece.outline.has_main && file.piece.language->layout != engine::Layout::Python)
      return false;
    // "main.py" may import "castle.py", though that can also be run.
    return !file.is_solution ||
           (file.piece.language->layout == engine::Layout::Python && !is_named(main) &&
            (is_guarded(file.piece) || submission::is_called_main(main.piece.name)));
  }

  // What may be its own, and whatever that includes from elsewhere in the repository.
  submission::Pieces pool_for(const Candidate& main, bool with_deleted) const {
    submission::Pieces pool{&main.piece};
    std::set<const Candidate*> taken{&main};
    const auto take_below = [&](const std::string& start, const auto& fits) {
      for (auto each = files_.lower_bound(start);
           each != files_.end() && each->first.starts_with(start); ++each) {
        const Candidate& file = each->second;
        if ((with_deleted || !file.is_deleted) && (!file.is_private || main.is_private) &&
            fits(file) && taken.insert(&file).second) {
          pool.push_back(&file.piece);
        }
      }
    };
    take_below(home_of(main.piece), [&](auto& file) { return may_be_part(file, main); });
    if (main.piece.language->layout != engine::Layout::C) return pool;
    for (std::size_t before = 0; std::exchange(before, pool.size()) < pool.size();) {
      for (const submission::Piece* piece : submission::assemble({&main.piece}, pool).pieces) {
        for (const auto& name : piece->outline.includes) {
          const std::string path =
              fs::path(submission::folder_part(piece->name) + name).lexically_normal();
          const auto stem = submission::split_extension(path).stem;
          if (!files_.contains(path)) continue;
          take_below(stem, [&](const Candidate& file) {  // also util.c beside util.h
            return submission::split_extension(file.piece.name).stem == stem && !file.is_solution &&
                   !file.piece.outline.has_main && !is_anothers(file, main);
          });
        }
      }
    }
    return pool;
  }

  // In a folder that it shares with other solutions, it gets only the files that it names.
  submission::Owner owner_of(const Candidate& main) const {
    const auto found = solutions_below_.find(home_of(main.piece));
    return main.is_solution && found != solutions_below_.end() && found->second == 1
               ? submission::Owner::One
               : submission::Owner::Several;
  }

  bool is_touched(const Candidate& main) const {
    const auto pool = pool_for(main, true);
    const auto program = submission::assemble({&main.piece}, pool);
    const auto files = submission::files_of(program, pool, owner_of(main));
    return std::any_of(
               files.files.begin(), files.files.end(),
               [&](const auto& file) { return revisions_.changed(files.folder + file.name); }) ||
           std::any_of(
               program.named.begin(), program.named.end(),  // which may have been deleted
               [&](const submission::Piece* piece) { return revisions_.changed(piece->name); });
  }

  void choose(const Candidate& file, const submission::Assembly& program) {
    Solution solution{.path = file.piece.name,
                      .language = file.piece.language,
                      .placement = file.placement,
                      .fault = file.piece.outline.fault};
    if (const Change* change = revisions_.change) {
      solution.is_touched = is_touched(file);
      if (!solution.is_touched && !file.placement.has_changed_rules &&
          !change->subjects.contains(file.placement.subject)) {
        return;
      }
    }
    solution.files = submission::files_of(program, pool_for(file, false), owner_of(file));
    result_.solutions.push_back(std::move(solution));
  }

  const Revisions& revisions_;
  const engine::Languages& languages_;
  const Tree& tree_;
  std::map<std::string, Candidate> files_;
  std::set<std::string> homes_;                         // the folders of solutions
  std::map<std::string, std::size_t> solutions_below_;  // by folder, except the root
  RepoScan result_;
};

}  // namespace

RepoScan scan(const Revisions& revisions, const engine::Languages& languages) {
  return RepoScanner(revisions, languages).run();
}

engine::Source load_solution(const Solution& solution, const submission::SourceOptions& options) {
  if (!solution.fault.empty()) throw InputError(solution.fault);
  auto source = submission::load_source(solution.files, options);
  source.path = solution.path;
  return source;
}

}  // namespace grader::ci
