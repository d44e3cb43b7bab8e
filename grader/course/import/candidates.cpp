#include "course/import/candidates.hpp"

#include <algorithm>

#include "course/import/name_kinds.hpp"
#include "submission/file_names.hpp"
#include "submission/source_folder.hpp"

namespace grader::course {
namespace {

std::string lower_stem(const std::string& name) { return lower(fs::path(name).stem().native()); }

}  // namespace

problem::NamedProblem problem_of(const submission::Piece& piece, const ClaimsByPiece& claims,
                                 const problem::ProblemNames& names) {
  auto named = names.of_path(claims.at(&piece)->context + piece.name);
  if (!named.problem && !named.elsewhere)
    named.problem = names.of_text(piece.outline.heading, true);
  return named;
}

problem::NamedProblem problem_of(const submission::Assembly& program, const ClaimsByPiece& claims,
                                 const problem::ProblemNames& names) {
  auto named = problem_of(program.main(), claims, names);
  if (named.problem || named.elsewhere) return named;
  std::string parts;
  for (const submission::Piece* piece : program.pieces)
    parts += fs::path(piece->name).stem().string() + " ";
  named.problem = names.of_text(parts, true);
  return named;
}

void prefer_the_named(submission::ProgramChoice& contest, const ClaimsByPiece& claims,
                      const problem::ProblemNames& names) {
  const auto& first = contest.left.front()->main().name;
  auto shared = first.size();
  for (const submission::Assembly* one : contest.left) {
    shared = std::min(shared, submission::shared_folders(first, one->main().name));
  }
  const auto path_of = [&](const submission::Assembly& one) {
    return one.main().name.substr(shared);
  };
  const auto named = [&](const submission::Assembly* one) {
    return names.of_path(path_of(*one)).problem.has_value();
  };
  const auto winner = std::find_if(contest.left.begin(), contest.left.end(), named);
  if (winner == contest.left.end()) return;
  contest.eliminate(
      [&](const submission::Assembly& one) {
        return !named(&one) && !is_neutral_name(submission::split_extension(path_of(one)).stem) &&
               !names.of_text(one.main().outline.heading, true);
      },
      "it is named for something else, and " + claims.at(&(*winner)->main())->item->name +
          " for the problem");
}

Driver::Driver(const std::vector<problem::IncludedFile>& included,
               const engine::Languages& languages) {
  for (const auto& file : included) {
    const engine::Language* language = languages.of_file(file.name);
    if (language == nullptr) continue;
    const auto outline = engine::outline_text(file.text, *language);
    if (!outline.has_main) continue;
    languages_.push_back(language);
    for (const auto& name : outline.includes) stems_.insert(lower_stem(name));
    if (language->layout == engine::Layout::Java)
      types_.insert(outline.needs.begin(), outline.needs.end());
  }
}

const engine::Language* Driver::language_for_headers() const {
  const engine::Language* found = nullptr;
  for (const engine::Language* language : languages_) {
    if (language->layout == engine::Layout::C &&
        (found == nullptr || found->file_extension == ".c"))
      found = language;
  }
  return found;
}

bool Driver::names(const submission::Piece& piece) const {
  return piece.language != nullptr && piece.language->layout == engine::Layout::Java
             ? submission::overlap(piece.outline.defines, types_)
             : stems_.contains(lower_stem(piece.name));
}

void Driver::prefer_what_it_names(submission::ProgramChoice& contest) const {
  contest.eliminate(
      [&](const submission::Assembly& one) {
        return std::none_of(one.pieces.begin(), one.pieces.end(),
                            [&](const submission::Piece* piece) { return names(*piece); });
      },
      "the problem's own main function asks for another file");
}

bool Driver::takes_together(const submission::ProgramChoice& contest) const {
  const engine::Language& language = *contest.left.front()->main().language;
  const auto clash = [&](const submission::Piece& a, const submission::Piece& b) {
    if (a.language != b.language || lower_stem(a.name) == lower_stem(b.name)) return true;
    auto defines = a.outline.defines;
    defines.erase("main");
    // Two classes may each have a method `size`, but Java's types must differ.
    if (names(a) && names(b) && language.layout != engine::Layout::Java) return false;
    return language.layout == engine::Layout::Python || language.layout == engine::Layout::Plain ||
           submission::overlap(defines, b.outline.defines);
  };
  for (const submission::Assembly* one : contest.left) {
    for (const submission::Assembly* other : contest.left) {
      if (one != other && clash(one->main(), other->main())) return false;
    }
  }
  return std::any_of(languages_.begin(), languages_.end(), [&](const engine::Language* own) {
    return submission::takes_files_of(language, *own);
  });
}

}  // namespace grader::course
