#include "course/import/choose_submissions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/error.hpp"
#include "course/import/candidates.hpp"
#include "course/import/name_kinds.hpp"
#include "submission/file_names.hpp"
#include "submission/load.hpp"
#include "submission/source_folder.hpp"
#include "submission/submitted.hpp"

namespace grader::course {
namespace {

constexpr std::ptrdiff_t kMostStudentSources = 1000;

class Chooser {
 public:
  Chooser(std::size_t student, const Choosing& setting, Intake& intake)
      : student_(student),
        setting_(setting),
        intake_(intake),
        submissions_(setting.options.problems.size()) {}

  void run(const std::vector<const Claim*>& claims) {
    for (const Claim* claim : claims) {
      if (auto fault = read(*claim); !fault.empty()) reasons_[claim] = std::move(fault);
    }
    std::map<std::string, submission::Pieces, std::greater<>> attempts;
    for (const Claim* claim : claims) attempts[claim->attempt];
    const auto is_code = [](const submission::Piece& piece) {
      return piece.kind != engine::FileKind::Data;
    };
    if (std::count_if(pieces_.begin(), pieces_.end(), is_code) > kMostStudentSources) {
      flag_the_rest(fmt::format("there are more than {} source files; leave out what is not needed",
                                kMostStudentSources));
      pieces_.clear();
    }
    for (const auto& piece : pieces_) attempts[claims_.at(&piece)->attempt].push_back(&piece);
    for (const auto& [attempt, pieces] : attempts) {
      weigh(pieces, attempt == attempts.begin()->first);
    }
    if (!untold_.empty()) {
      flag_the_rest(fmt::format("cannot tell which problem {} answers; {}", join(untold_, ", "),
                                naming_remedy()));
    }
    finish(claims);
  }

 private:
  bool sole() const { return submissions_.size() == 1; }

  const std::string& name_of(const submission::Piece& piece) const {
    return claims_.at(&piece)->item->name;
  }

  std::string list_of(const std::vector<const submission::Assembly*>& programs) const {
    constexpr std::size_t kMostNamed = 6;
    Strings names;
    names.reserve(programs.size());
    for (const submission::Assembly* one : programs) names.push_back(name_of(one->main()));
    return first_few(std::move(names), kMostNamed);
  }

  const engine::Language* language_for(const std::string& own) const {
    const engine::Language* chosen = setting_.options.language;
    const engine::Language* natural = submission::language_of_code(own, setting_.languages);
    if (chosen == nullptr) return natural;
    if (natural == nullptr) {
      const auto [stem, extension] =
          submission::split_extension(own.substr(submission::folder_part(own).size()));
      const bool plain = contains({"", ".txt"}, lower(extension));
      return plain && (is_neutral_name(stem) || !is_impersonal_name(stem)) ? chosen : nullptr;
    }
    return submission::takes_files_of(*chosen, *natural) ? chosen : natural;
  }

  // Returns why the file is no source, if it is none.
  std::string read(const Claim& claim) {
    if (!claim.item->refusal.empty()) return claim.item->refusal;
    if (!claim.refusal.empty()) return claim.refusal;
    const bool known = setting_.languages.of_file(claim.own) != nullptr;
    const bool header = !known && submission::is_header_name(claim.own, setting_.languages);
    submission::Piece piece;
    if (const engine::Language* language = language_for(claim.own)) {
      piece = submission::read_piece(claim.own, claim.item->file, *language,
                                     header ? engine::FileKind::Header : engine::FileKind::Source,
                                     setting_.options.encoding);
    }
    if (!known && !header && !piece.outline.has_main) {
      if (submission::is_program_data(claim.own))
        claims_[&pieces_.emplace_back(submission::Piece{claim.own, claim.item->file})] = &claim;
      return "not a source file";
    }
    if (!piece.outline.fault.empty()) return piece.outline.fault;
    if (piece.outline.is_blank) reasons_[&claim] = "the file is empty; was it saved?";
    claims_[&pieces_.emplace_back(std::move(piece))] = &claim;
    return {};
  }

  std::string naming_remedy() const {
    Strings names;
    names.reserve(submissions_.size());
    for (const auto& problem : setting_.options.problems) names.push_back(problem.name);
    return "put one of " + join(names, ", ") + " in its name or in a comment at its top";
  }

  void excuse(const submission::Assembly& program, const std::string& reason) {
    for (const submission::Piece* piece : program.pieces)
      reasons_.try_emplace(claims_.at(piece), reason);
  }

  // A driver may need no more than a header. Empty if the attempt has none for the problem.
  std::optional<submission::Assembly> headers_alone(std::size_t problem,
                                                    const submission::Pieces& attempt) const {
    if (setting_.drivers[problem].language_for_headers() == nullptr) return std::nullopt;
    submission::Pieces headers;
    std::copy_if(attempt.begin(), attempt.end(), std::back_inserter(headers), [&](auto* piece) {
      return piece->kind == engine::FileKind::Header && !piece->outline.is_blank &&
             (sole() || problem_of(*piece, claims_, setting_.names).problem == problem);
    });
    return headers.empty() ? std::nullopt
                           : std::optional(submission::assemble({headers.front()}, attempt));
  }

  Strings names_to_submit(std::size_t problem) const {
    const auto& lists = setting_.options.submit;
    return problem < lists.size() ? lists[problem] : Strings();
  }

  bool is_named_to_submit(const submission::Piece& piece) const {
    return std::ranges::any_of(setting_.options.submit, [&](const Strings& names) {
      return std::ranges::any_of(names, [&](const std::string& name) {
        return submission::path_ends_in(piece.name, name);
      });
    });
  }

  // Empty if the attempt has none of the files, or has one twice. Then the submission is ambiguous.
  std::optional<submission::Assembly> submitted(std::size_t problem,
                                                const submission::Pieces& attempt,
                                                submission::Pieces& pool) {
    if (attempt.empty()) return std::nullopt;
    auto own = pool;
    std::erase_if(own, [&](const submission::Piece* piece) {
      return !sole() &&
             problem_of(*piece, claims_, setting_.names).problem.value_or(problem) != problem;
    });
    try {
      auto program = submission::assemble_submitted(names_to_submit(problem), own);
      if (program) pool = std::move(own);
      return program;
    } catch (const InputError& error) {
      submissions_[problem] = {.student = student_,
                               .problem = problem,
                               .file = name_of(*attempt.front()),
                               .ambiguity = error.what()};
      return std::nullopt;
    }
  }

  void weigh(const submission::Pieces& attempt, bool latest) {
    // In Canvas a file that did not come again still serves the older versions of those that did.
    auto pool = attempt;
    for (const auto& piece : pieces_) {
      if (intake_.system == CourseSystem::Canvas && !attempt.empty() && !piece.outline.has_main &&
          claims_.at(&piece)->attempt > claims_.at(attempt[0])->attempt) {
        pool.push_back(&piece);
      }
    }
    const auto programs = submission::find_programs(
        attempt, pool, [&](const submission::Piece& a, const submission::Piece& b) {
          const auto first = problem_of(a, claims_, setting_.names).problem;
          const auto second = problem_of(b, claims_, setting_.names).problem;
          return first && second && first != second;
        });
    std::vector<std::vector<const submission::Assembly*>> rivals(submissions_.size());
    for (const auto& one : programs) {
      const auto named = problem_of(one, claims_, setting_.names);
      if (sole() || named.problem) {
        rivals[sole() ? 0 : *named.problem].push_back(&one);
      } else if (is_named_to_submit(one.main())) {
        continue;
      } else if (named.elsewhere) {
        excuse(one,
               "it is named for a problem that is not being graded; if not, " + naming_remedy());
        if (latest) untold_.push_back(name_of(one.main()));
      } else if (one.main().outline.has_main || programs.size() == 1) {
        excuse(one, "cannot tell which problem it answers; " + naming_remedy());
        untold_.push_back(name_of(one.main()));
      }
    }
    for (std::size_t problem = 0; problem < rivals.size(); ++problem) {
      auto own_pool = pool;
      std::optional<submission::Assembly> named;
      if (!names_to_submit(problem).empty() && !submissions_[problem]) {
        named = submitted(problem, attempt, own_pool);
        if (named) rivals[problem] = {&*named};
        if (submissions_[problem]) continue;
      }
      const auto headers = rivals[problem].empty() ? headers_alone(problem, attempt) : std::nullopt;
      if (headers) rivals[problem].push_back(&*headers);
      if (rivals[problem].empty()) continue;
      auto& submission = submissions_[problem];
      // A file that only helps does not displace an earlier program.
      if (submission && !(mainless_.erase(problem) > 0 && intake_.system == CourseSystem::Canvas)) {
        for (const submission::Assembly* one : rivals[problem]) excuse(*one, kSuperseded);
        if (const auto* rules = setting_.options.assignment;
            rules == nullptr || !rules->takes_best) {
          submission->notes.push_back("handed in again: the latest attempt counts, not " +
                                      list_of(rivals[problem]));
        }
        continue;
      }
      decide(problem, {rivals[problem]}, own_pool);
      if (submission && !latest) {
        submission->notes.emplace_back(
            "an earlier attempt counts, since the latest has no program for this problem");
      }
    }
    for (const submission::Piece* piece : attempt) {
      if (!latest) reasons_.try_emplace(claims_.at(piece), kSuperseded);
    }
  }

  // A class is read again and again while it is graded, so it must not change under us.
  submission::FileList private_copy(submission::FileList list) {
    for (auto& file : list.files) {
      const auto bytes = read_own_file(file.origin);
      if (!bytes) throw InputError(file.name + " can no longer be read");
      file.origin = setting_.staging / fmt::format("{}-{}", student_, ++staged_);
      write_file(file.origin, bytes->view());
    }
    return list;
  }

  void decide(std::size_t problem, submission::ProgramChoice contest,
              const submission::Pieces& pool) {
    const Driver& driver = setting_.drivers[problem];
    contest.eliminate(
        [&](const submission::Assembly& one) {
          return !contains(setting_.chosen, name_of(one.main()));
        },
        "the teacher chose another file");
    driver.prefer_what_it_names(contest);
    if (sole() && !setting_.options.joins_rivals)
      prefer_the_named(contest, claims_, setting_.names);
    contest.narrow();
    for (const auto& [loser, reason] : contest.out) excuse(*loser, reason);
    const bool is_one =
        contest.left.size() == 1 || setting_.options.joins_rivals || driver.takes_together(contest);
    const bool is_by_name = !names_to_submit(problem).empty();
    const auto program =
        is_by_name && contest.left.size() == 1 ? *contest.left.front() : contest.joined(pool);
    const submission::Piece& main = program.main();
    const Claim& claim = *claims_.at(&main);
    const bool is_told =
        is_by_name || main.kind == engine::FileKind::Source || setting_.options.language != nullptr;
    Submission submission{.student = student_,
                          .problem = problem,
                          .file = claim.item->name,
                          .language = is_told ? main.language : driver.language_for_headers(),
                          .late = claim.late,
                          .attempt = claim.attempt};
    if (!claim.note.empty()) submission.notes.push_back(claim.note);
    if (!is_one) {
      submission.ambiguity =
          fmt::format("{} could be the program: {}; keep one, and grade again",
                      main.outline.has_main ? "several files have a main, and each"
                                            : "no file has a main, and any of these",
                      list_of(contest.left));
    } else {
      try {
        submission.program =
            private_copy(submission::files_of(program, pool, submission::Owner::One));
        submission.program.keeps_name =
            is_by_name || (main.language->layout == engine::Layout::Python && driver.names(main));
        submission::load_source(submission.program, {.language = submission.language});
      } catch (const InputError& error) {
        submission.ambiguity = submission.file + ": " + error.what();
      }
    }
    for (const submission::Assembly* one : contest.left) {
      if (!submission.ambiguity.empty()) excuse(*one, submission.ambiguity);
      for (const auto* some : {&one->pieces, &one->named}) {
        for (const submission::Piece* piece : *some) {
          if (!contains(submission.files, name_of(*piece)))
            submission.files.push_back(name_of(*piece));
        }
      }
    }
    if (!main.outline.has_main && !driver.exists() && !is_by_name) mainless_.insert(problem);
    submissions_[problem] = std::move(submission);
  }

  // So that they do not show as merely missing.
  void flag_the_rest(const std::string& why) {
    for (const auto& piece : pieces_) {
      if (untold_.empty()) reasons_[claims_.at(&piece)] = why;
    }
    const auto& file = untold_.empty() ? name_of(pieces_.front()) : untold_.front();
    for (std::size_t problem = 0; problem < submissions_.size(); ++problem) {
      if (submissions_[problem]) continue;
      submissions_[problem] =
          Submission{.student = student_, .problem = problem, .file = file, .ambiguity = why};
    }
  }

  void finish(const std::vector<const Claim*>& claims) {
    std::set<std::string> judged;
    for (auto& submission : submissions_) {
      if (!submission) continue;
      if (submission->ambiguity.empty())
        judged.insert(submission->files.begin(), submission->files.end());
      intake_.submissions.push_back(std::move(*submission));
    }
    for (const Claim* claim : claims) {
      if (judged.contains(claim->item->name)) continue;
      const auto& reason = reasons_.try_emplace(claim, "no program uses it").first->second;
      intake_.skipped.push_back({claim->item->name, reason, intake_.students[student_].key});
    }
  }

  static constexpr const char* kSuperseded = "superseded by a later attempt: the latest counts";

  std::size_t student_;
  const Choosing& setting_;
  Intake& intake_;
  std::deque<submission::Piece> pieces_;
  ClaimsByPiece claims_;
  std::vector<std::optional<Submission>> submissions_;  // by problem
  std::set<std::size_t> mainless_;                      // the problems whose submission has no main
  std::map<const Claim*, std::string> reasons_;
  Strings untold_;
  std::size_t staged_ = 0;
};

}  // namespace

void choose_submissions(std::size_t student, const std::vector<const Claim*>& claims,
                        const Choosing& setting, Intake& intake) {
  Chooser(student, setting, intake).run(claims);
}

}  // namespace grader::course
