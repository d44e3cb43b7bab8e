#include "ci/scan.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "ci/parts.hpp"
#include "submission/file_names.hpp"
#include "submission/load.hpp"
#include "submission/source_folder.hpp"

namespace grader::ci {
namespace {

// Whether it is plainly somebody's answer, and no part of another.
bool is_plainly_answer(const Candidate& file) {
  const submission::Piece& piece = file.piece;
  if (file.placement.has_driver()) return true;
  return piece.outline.has_main &&
         (piece.language->layout != engine::Layout::Python || file.placement.is_named ||
          submission::is_called_main(piece.name) ||
          (piece.outline.reads_input && contains(piece.text, "print") && !is_guarded(piece)));
}

class RepoScanner {
 public:
  RepoScanner(const Revisions& revisions, const engine::Languages& languages)
      : revisions_(revisions), languages_(languages), tree_(revisions.head.tree()) {}

  RepoScan run() {
    for (const auto& entry : tree_.files()) read(entry.first, false);
    if (revisions_.change != nullptr) {
      for (const auto& path : revisions_.change->paths) {
        if (tree_.has(path)) continue;
        has_deletions_ = true;
        read(path, true);
      }
    }
    auto roots = revisions_.base.include_roots();
    for (const auto& home : revisions_.head.homes()) roots.push_back(home);
    const Parts parts(files_, roots);
    std::map<std::string, Parts::Program> programs;
    std::set<std::string> helpers, helpers_of_solutions;
    for (const auto& [path, file] : files_) {
      throw_if_interrupted();
      if (!is_eligible(file)) continue;
      const auto& program = programs[path] = parts.of(file, false);
      if (!file.piece.outline.has_main) continue;
      for (const auto& used : program.used) {
        if (used == path) continue;
        helpers.insert(used);
        if (!file.placement.targets.empty()) helpers_of_solutions.insert(used);
      }
    }
    for (auto& [path, program] : programs) {
      const Candidate& file = files_.at(path);
      const bool is_helper =
          (file.placement.targets.empty() ? helpers : helpers_of_solutions).contains(path);
      if (!is_helper || (file.placement.is_named && file.piece.outline.has_main))
        sort_in(file, std::move(program), parts);
    }
    std::ranges::stable_sort(result_.solutions, {}, [](const Solution& solution) {
      return solution.placement.targets.front().name();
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
        reason != Rules::kPartOfProblem && revisions_.base.names_known_problem(path);
    return is_hidden ? "" : reason;
  }

  // A library keeps the programs that verify it among its tests.
  bool verifies_library(const std::string& path, const engine::Language& language) const {
    const Rules& base = revisions_.base;
    return base.is_loose_among_tests(path) &&
           (declared_address(engine::outline_file(tree_.readable(path), language).heading) ||
            (revisions_.changed(path) && base.tree().has(path) &&
             declared_address(outline_in_base(base, path, language).heading)));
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
    if (language == nullptr && (is_in_unknown_language(path) || !is_data(path))) return;
    auto exclusion = exclusion_of(path);
    const std::string origin = is_deleted ? path : tree_.files().at(path).origin;
    if (origin.empty() || fs::path(origin).extension() != fs::path(path).extension()) {
      if (own != nullptr) skip(path, "a link to no source in the repository", exclusion.empty());
      return;
    }
    if (!is_deleted && own != nullptr && !exclusion.empty()) {
      if (verifies_library(path, *own)) exclusion.clear();
      if (!exclusion.empty()) skip(path, exclusion, is_smuggled(path));
    }
    // What is only ignored may still be a part of a program.
    const bool is_closed = !exclusion.empty() && !revisions_.base.config().ignores(path);
    if (is_closed && (own != nullptr || language == nullptr)) return;
    const auto kind = own != nullptr ? engine::FileKind::Source : engine::FileKind::Header;
    if (language == nullptr && !is_deleted &&
        tree_.files().at(path).blob.size > engine::Source::kMaxFileSize.count)
      return;
    submission::Piece piece{path, is_deleted ? "" : tree_.readable(path)};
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
    if (!is_eligible(file)) return;
    file.placement = place(revisions_, path, *language, file.piece.outline);
    file.is_answer = is_plainly_answer(file);
  }

  // Whether a program may have it. No program gets a test, by any name.
  bool is_data(const std::string& path) const {
    const auto origin = tree_.has(path) ? tree_.files().at(path).origin : path;
    const auto is_test = [&](const Rules& rules) {
      return rules.beside().files().contains(path) || rules.beside().files().contains(origin);
    };
    return submission::is_program_data(path) && !is_test(revisions_.base) &&
           !is_test(revisions_.head);
  }

  // A problem's own files, and hidden ones. The base revision decides, as it does what is judged.
  bool is_private(const std::string& path) const {
    const Rules& rules = revisions_.base;
    const auto& workspace = rules.workspace();
    if (workspace && is_under(path, *workspace + "generators/include")) return false;
    if (workspace && is_under(path, *workspace + "reference")) return true;
    return !rules.exclusion(path).empty() && !rules.config().ignores(path);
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
    return base.names_known_problem(path) && std::none_of(homes.begin(), homes.end(), is_home);
  }

  // As a solution, a program without tests, or neither.
  void sort_in(const Candidate& file, Parts::Program program, const Parts& parts) {
    const auto& path = file.piece.name;
    const engine::Outline& outline = file.piece.outline;
    const Placement& placement = file.placement;
    const bool is_program = outline.has_main || placement.was_program;
    const bool is_broken = !outline.fault.empty() || (outline.is_blank && !path.ends_with("__.py"));
    const bool has_tests = !placement.targets.empty();
    const bool is_judged =
        has_tests && (is_program || placement.is_named || is_broken || placement.has_driver());
    if (!has_tests) {
      skip(path, placement.why_untested, true);
    } else if (!is_judged) {
      skip(path, "it has no main function, and no solution uses it", !outline.is_blank);
    }
    // C without a main function cannot be linked.
    const bool can_compile =
        is_program || (file.piece.language->layout != engine::Layout::C && !outline.is_blank);
    if (!is_judged && (has_tests || !can_compile)) return;

    Solution solution{path, file.piece.language, placement, std::move(program.files),
                      outline.fault};
    if (const Change* change = revisions_.change) {
      const auto is_changed = [&](const std::string& each) { return revisions_.changed(each); };
      solution.is_touched = std::ranges::any_of(
          has_deletions_ ? parts.of(file, true).given : program.given, is_changed);
      if (!solution.is_touched && !placement.has_changed_rules &&
          !change->subjects.contains(placement.subject()))
        return;
    }
    (is_judged ? result_.solutions : result_.untested).push_back(std::move(solution));
  }

  const Revisions& revisions_;
  const engine::Languages& languages_;
  Tree& tree_;
  Candidates files_;
  bool has_deletions_ = false;
  RepoScan result_;
};

}  // namespace

RepoScan scan(const Revisions& revisions, const engine::Languages& languages) {
  return RepoScanner(revisions, languages).run();
}

engine::Source load_solution(const Solution& solution, const engine::Languages& languages,
                             const std::optional<std::string>& variant,
                             submission::SourceOptions options) {
  if (!solution.fault.empty()) throw InputError(solution.fault);
  options.language = solution.language;
  if (variant && languages.chosen(*variant).file_extension == solution.language->file_extension)
    options.language = &languages.chosen(*variant);
  auto source = submission::load_source(solution.files, options);
  source.path = solution.path;
  return source;
}

}  // namespace grader::ci
