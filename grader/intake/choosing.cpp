#include "intake/choosing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "base/error.hpp"
#include "compile/source_folder.hpp"
#include "intake/candidates.hpp"
#include "intake/file_names.hpp"
#include "intake/staging.hpp"

namespace grader {
namespace {

constexpr std::size_t kMostStudentSources = 1000;

const std::string& name_of(const Candidate& candidate) {
  return candidate.program.main().claim->item->name;
}

std::string list_of(const Candidates& candidates) {
  constexpr std::size_t kMostNamed = 6;
  Strings names;
  for (const Candidate* one : candidates) {
    if (names.size() < kMostNamed) names.push_back(name_of(*one));
  }
  if (candidates.size() > kMostNamed) {
    names.push_back(fmt::format("{} more", candidates.size() - kMostNamed));
  }
  return join(names, ", ");
}

class Chooser {
 public:
  Chooser(std::size_t student, const Choosing& setting, Intake& intake)
      : student_(student),
        setting_(setting),
        intake_(intake),
        handins_(setting.options.problems.size()) {}

  void run(const std::vector<const Claim*>& claims) {
    for (const Claim* claim : claims) {
      if (auto fault = read(*claim); !fault.empty()) reasons_[claim] = std::move(fault);
    }
    std::map<std::string, Pieces, std::greater<>> attempts;
    for (const Claim* claim : claims) attempts[claim->attempt];
    if (pieces_.size() > kMostStudentSources) {
      flag_the_rest(fmt::format("there are more than {} source files; leave out what is not needed",
                                kMostStudentSources));
      pieces_.clear();
    }
    for (const auto& piece : pieces_) attempts[piece.claim->attempt].push_back(&piece);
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
  bool sole() const { return handins_.size() == 1; }

  const Language* language_for(const std::string& own, bool header) const {
    const Language* chosen = setting_.options.language;
    const Language* natural = setting_.languages.of_file(own);
    for (const auto& language : setting_.languages.all()) {
      if (header && natural == nullptr && language.is_header(own)) natural = &language;
    }
    if (chosen == nullptr) return natural;
    if (natural == nullptr) {
      const auto [stem, extension] = split_extension(own.substr(folder_part(own).size()));
      const bool plain = contains({"", ".txt"}, lower(extension));
      return plain && (is_neutral_name(stem) || !is_impersonal_name(stem)) ? chosen : nullptr;
    }
    const bool kin = is_part_of_program(own, *chosen, setting_.languages) ||
                     (natural->layout == Layout::C && chosen->layout == Layout::C);
    return kin ? chosen : natural;
  }

  // Returns why the file is no source, if it is none.
  std::string read(const Claim& claim) {
    if (!claim.item->refusal.empty()) return claim.item->refusal;
    if (!claim.refusal.empty()) return claim.refusal;
    const bool known = setting_.languages.of_file(claim.own) != nullptr;
    const bool header = !known && is_header_name(claim.own, setting_.languages);
    const Language* language = language_for(claim.own, header);
    if (language == nullptr) return "not a source file";
    auto outline = outline_file(claim.item->file, *language, setting_.options.encoding);
    if (!known && !header && !outline.has_main) return "not a source file";
    if (!outline.fault.empty()) return outline.fault;
    if (outline.is_blank) reasons_[&claim] = "the file is empty; was it saved?";
    pieces_.push_back({&claim, language, header, std::move(outline)});
    return {};
  }

  std::string naming_remedy() const {
    Strings names;
    names.reserve(handins_.size());
    for (const auto& problem : setting_.options.problems) names.push_back(problem.name);
    return "put one of " + join(names, ", ") + " in its name or in a comment at its top";
  }

  void excuse(const Candidate& candidate, const std::string& reason) {
    for (const Piece* piece : candidate.program.pieces) reasons_.try_emplace(piece->claim, reason);
  }

  void weigh(const Pieces& attempt, bool latest) {
    // In Canvas a file that did not come again still serves the older versions of those that did.
    auto pool = attempt;
    for (const auto& piece : pieces_) {
      if (intake_.system == CourseSystem::Canvas && !attempt.empty() &&
          piece.claim->attempt > attempt[0]->claim->attempt && !piece.outline.has_main) {
        pool.push_back(&piece);
      }
    }
    const auto candidates = find_candidates(attempt, pool, setting_.names);
    std::vector<Candidates> rivals(handins_.size());
    for (const auto& one : candidates) {
      if (sole() || one.named.problem) {
        rivals[sole() ? 0 : *one.named.problem].push_back(&one);
      } else if (one.named.elsewhere) {
        excuse(one,
               "it is named for a problem that is not being graded; if not, " + naming_remedy());
        if (latest) untold_.push_back(name_of(one));
      } else if (one.program.main().outline.has_main || candidates.size() == 1) {
        excuse(one, "cannot tell which problem it answers; " + naming_remedy());
        untold_.push_back(name_of(one));
      }
    }
    for (std::size_t problem = 0; problem < rivals.size(); ++problem) {
      if (rivals[problem].empty()) continue;
      auto& handin = handins_[problem];
      // A file that only helps does not displace an earlier program.
      if (handin && !(mainless_.erase(problem) > 0 && intake_.system == CourseSystem::Canvas)) {
        for (const Candidate* one : rivals[problem]) excuse(*one, kSuperseded);
        handin->notes.push_back("handed in again: the latest attempt counts, not " +
                                list_of(rivals[problem]));
        continue;
      }
      decide(problem, rivals[problem]);
      if (handin && !latest) {
        handin->notes.emplace_back(
            "an earlier attempt counts, since the latest has no program for this problem");
      }
    }
    for (const Piece* piece : attempt) {
      if (!latest) reasons_.try_emplace(piece->claim, kSuperseded);
    }
  }

  void decide(std::size_t problem, const Candidates& rivals) {
    const auto contest = narrow(rivals, setting_.names, sole());
    for (const auto& [loser, reason] : contest.out) excuse(*loser, reason);
    const auto& program = contest.left.front()->program;
    const Claim& main = *program.main().claim;
    Handin handin{.student = student_,
                  .problem = problem,
                  .file = main.item->name,
                  .language = program.main().language,
                  .late = main.late};
    if (!main.note.empty()) handin.notes.push_back(main.note);
    if (contest.left.size() > 1) {
      handin.ambiguity =
          fmt::format("{} could be the program: {}; keep one, and grade again",
                      program.main().outline.has_main ? "several files have a main, and each"
                                                      : "no file has a main, and any of these",
                      list_of(contest.left));
    } else {
      try {
        const auto folder = setting_.staging / fmt::format("{}-{}", student_, ++staged_);
        handin.program = stage(program, folder, setting_.languages);
      } catch (const InputError& error) {
        handin.ambiguity = handin.file + ": " + error.what();
      }
    }
    for (const Candidate* one : contest.left) {
      if (!handin.ambiguity.empty()) excuse(*one, handin.ambiguity);
      for (const Piece* piece : one->program.pieces) {
        const auto& name = piece->claim->item->name;
        if (!contains(handin.files, name)) handin.files.push_back(name);
      }
    }
    if (!program.main().outline.has_main) mainless_.insert(problem);
    handins_[problem] = std::move(handin);
  }

  // So that they do not show as merely missing.
  void flag_the_rest(const std::string& why) {
    for (const auto& piece : pieces_) {
      if (untold_.empty()) reasons_[piece.claim] = why;
    }
    const auto& file = untold_.empty() ? pieces_.front().claim->item->name : untold_.front();
    for (std::size_t problem = 0; problem < handins_.size(); ++problem) {
      if (handins_[problem]) continue;
      handins_[problem] =
          Handin{.student = student_, .problem = problem, .file = file, .ambiguity = why};
    }
  }

  void finish(const std::vector<const Claim*>& claims) {
    std::set<std::string> judged;
    for (auto& handin : handins_) {
      if (!handin) continue;
      if (handin->ambiguity.empty()) judged.insert(handin->files.begin(), handin->files.end());
      intake_.handins.push_back(std::move(*handin));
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
  std::deque<Piece> pieces_;
  std::vector<std::optional<Handin>> handins_;  // by problem
  std::set<std::size_t> mainless_;              // the problems whose handin has no main
  std::map<const Claim*, std::string> reasons_;
  Strings untold_;
  std::size_t staged_ = 0;
};

}  // namespace

void choose_handins(std::size_t student, const std::vector<const Claim*>& claims,
                    const Choosing& setting, Intake& intake) {
  Chooser(student, setting, intake).run(claims);
}

}  // namespace grader
