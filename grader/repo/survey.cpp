#include "repo/survey.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "intake/file_names.hpp"
#include "intake/programs.hpp"

namespace grader::repo {
namespace {

struct Candidate {
  Claim claim{};
  Piece piece{};
  Placement placement{};
  std::string exclusion{};  // it may still be a part of a program
  bool is_deleted = false;
};

class Surveyor {
 public:
  Surveyor(const Revisions& revisions, const Languages& languages)
      : revisions_(revisions), languages_(languages), tree_(revisions.head.tree()) {}

  Survey run() {
    for (const auto& entry : tree_.files()) read(entry.first, false);
    if (revisions_.change != nullptr) {
      for (const auto& path : revisions_.change->paths) {
        if (!tree_.has(path)) read(path, true);
      }
    }
    std::map<std::string, Assembly> programs;
    std::set<std::string> helpers;
    for (const auto& [path, file] : files_) {
      if (!is_eligible(file) || file.placement.subject == nullptr) continue;
      const auto& program = programs[path] = assemble(file.piece, pool_for(file, false));
      if (!file.piece.outline.has_main) continue;
      for (const Piece* piece : program.pieces) {
        if (piece != &file.piece) helpers.insert(piece->own());
      }
    }
    for (const auto& [path, file] : files_) {
      if (!is_eligible(file)) continue;
      const Outline& outline = file.piece.outline;
      const bool is_named =
          file.placement.subject != nullptr && file.placement.rules->has_name_of_problem(path);
      const bool is_broken =
          !outline.fault.empty() || (outline.is_blank && !path.ends_with("__.py"));
      if (helpers.contains(path) && !(is_named && outline.has_main)) continue;
      if (file.placement.subject == nullptr) {
        skip(path, "unknown problem: no problem is named by its path or a comment", true);
      } else if (outline.has_main || is_named || is_broken || file.placement.was_program ||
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
    return !file.is_deleted && !file.piece.is_header && file.exclusion.empty() &&
           is_in_hand(file.claim.own);
  }

  void skip(const std::string& path, const std::string& reason, bool matters) {
    if (!is_in_hand(path) || (revisions_.change != nullptr && !revisions_.changed(path))) return;
    result_.skipped.push_back({path, reason});
    if (matters) result_.unchecked.push_back({path, reason});
  }

  const Language* header_language(const std::string& path) const {
    for (const auto& language : languages_.all()) {
      if (language.is_header(path)) return &language;
    }
    return nullptr;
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
    const Language* own = languages_.of_file(path);
    const Language* language = own != nullptr ? own : header_language(path);
    if (language == nullptr) {
      if (!is_deleted && is_in_unknown_language(path) && exclusion_of(path).empty()) {
        skip(path,
             "its language is not configured; add it to config/languages.yaml, and pass "
             "--trust-config",
             true);
      }
      return;
    }
    auto exclusion = exclusion_of(path);
    if (!is_deleted) {
      const auto& origin = tree_.files().at(path).origin;
      if (origin.empty() || fs::path(origin).extension() != fs::path(path).extension()) {
        if (own != nullptr) skip(path, "a link to no source in the repository", exclusion.empty());
        return;
      }
      if (own != nullptr && !exclusion.empty()) skip(path, exclusion, is_smuggled(path));
    }
    Candidate& file = files_[path];
    file = {.claim = {.own = path}, .exclusion = std::move(exclusion), .is_deleted = is_deleted};
    file.piece = {&file.claim, language, own == nullptr};
    if (own != nullptr && !file.exclusion.empty() && !revisions_.base.config().ignores(path))
      return;
    file.piece.outline =
        is_deleted ? outline_in_base(revisions_.base, path, *language)
                   : outline_file(tree_.root() / tree_.files().at(path).origin, *language);
    if (is_eligible(file)) file.placement = place(revisions_, path, *language, file.piece.outline);
    if (!file.piece.outline.has_main || language->layout == Layout::Python) parts_[path] = &file;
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

  // What lies in its folder or below and is no other problem's, and whatever that includes.
  Pieces pool_for(const Candidate& main, bool with_deleted) const {
    const auto folder = folder_part(main.claim.own);
    const auto& imports = main.piece.outline.includes;
    const auto layout = main.piece.language->layout;
    Pieces pool{&main.piece};
    std::set<const Candidate*> taken{&main};
    const auto take = [&](const Candidate& file) {
      if ((with_deleted || !file.is_deleted) && taken.insert(&file).second)
        pool.push_back(&file.piece);
    };
    const auto take_below = [&](const std::string& start) {
      for (auto each = parts_.lower_bound(start);
           each != parts_.end() && each->first.starts_with(start); ++each) {
        const Subject* other = each->second->placement.subject;
        if (each->second->piece.language->layout != layout) continue;
        if (other == nullptr || other == main.placement.subject) take(*each->second);
      }
    };
    if (layout == Layout::Java ||
        (layout == Layout::C && (!imports.empty() || !main.piece.outline.needs.empty()))) {
      take_below(folder);
    }
    for (std::size_t i = 0; i < pool.size(); ++i) {
      for (const auto& name : pool[i]->outline.includes) {
        if (layout == Layout::Python) {
          take_below(folder + name + ".py");
          take_below(folder + name + "/");
          continue;
        }
        const auto found =
            files_.find(fs::path(folder_part(pool[i]->own()) + name).lexically_normal());
        if (found == files_.end()) continue;
        take(found->second);
        take_below(split_extension(found->first).stem + ".");  // util.c beside util.h
      }
    }
    return pool;
  }

  bool is_touched(const Candidate& main) const {
    const auto pieces = assemble(main.piece, pool_for(main, true)).pieces;
    return std::any_of(pieces.begin(), pieces.end(),
                       [&](const Piece* piece) { return revisions_.changed(piece->own()); });
  }

  void choose(const Candidate& file, const Assembly& program) {
    Solution solution{.path = file.claim.own,
                      .language = file.piece.language,
                      .placement = file.placement,
                      .fault = file.piece.outline.fault};
    if (const Change* change = revisions_.change) {
      solution.is_touched = is_touched(file);
      if (!solution.is_touched && !file.placement.is_ruled_anew &&
          !change->subjects.contains(file.placement.subject)) {
        return;
      }
    }
    for (const Piece* piece : program.pieces) solution.files[piece->own()] = piece->own();
    for (const auto& [path, piece] : program.detours) solution.files[path] = piece->own();
    result_.solutions.push_back(std::move(solution));
  }

  const Revisions& revisions_;
  const Languages& languages_;
  const Tree& tree_;
  std::map<std::string, Candidate> files_;
  std::map<std::string, const Candidate*> parts_;  // those that another file may need
  Survey result_;
};

}  // namespace

Survey survey(const Revisions& revisions, const Languages& languages) {
  return Surveyor(revisions, languages).run();
}

Source load_solution(const Solution& solution, const Tree& tree, const Languages& languages,
                     const SourceOptions& options) {
  if (!solution.fault.empty()) throw InputError(solution.fault);
  auto common = folder_part(solution.path).size();
  for (const auto& file : solution.files) {
    common = std::min(common, shared_folders(solution.path, file.first));
  }
  const TempFolder stage;
  bool is_lone = common == folder_part(solution.path).size();
  try {
    for (const auto& [name, path] : solution.files) {
      const auto origin = tree.root() / tree.files().at(path).origin;
      write_file(stage.path() / name.substr(common),
                 read_user_file(origin, "source file", Source::kMaxFileSize).view());
      is_lone = is_lone && (path == solution.path || solution.language->is_header(path));
    }
    const auto main = solution.path.substr(common);
    auto source = load_source(is_lone ? stage.path() / main : stage.path(), languages, options);
    const auto first = std::find_if(source.files.begin(), source.files.end(),
                                    [&](const SourceFile& file) { return file.shown == main; });
    if (first != source.files.end()) std::iter_swap(source.files.begin(), first);
    source.path = solution.path;
    return source;
  } catch (const InputError& error) {
    const auto text = replace_all(error.what(), stage.path().native() + "/", "");
    throw InputError(replace_all(text, stage.path().native(), solution.path));
  }
}

}  // namespace grader::repo
