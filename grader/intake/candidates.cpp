#include "intake/candidates.hpp"

#include <algorithm>
#include <functional>

#include "intake/file_names.hpp"

namespace grader {
namespace {

bool uses(const Candidate& user, const Candidate& used) {
  const auto& pieces = user.program.pieces;
  return std::find(pieces.begin() + 1, pieces.end(), &used.program.main()) != pieces.end();
}

// A student's own test uses their program, and must not be judged in its place. "test.py" is also
// what many call the program itself, but that one reads the input.
bool only_tries_another(const Candidate& one) {
  const auto& pieces = one.program.pieces;
  const Piece& main = one.program.main();
  if (main.language->layout == Layout::C) return false;
  const bool uses_program = std::any_of(pieces.begin() + 1, pieces.end(),
                                        [](const Piece* piece) { return piece->outline.has_main; });
  if (!uses_program) return false;
  if (!main.outline.has_main) return true;
  const auto& imports = main.outline.includes;
  return !main.outline.reads_input &&
         (is_test_name(fs::path(main.own()).stem().string()) || contains(imports, "unittest") ||
          contains(imports, "pytest"));
}

std::string digest_of(const Assembly& program) {
  std::string digest = program.main().language->name;
  for (const Piece* piece : program.pieces) digest += piece->outline.digest;
  return digest;
}

// Rules out those that `loses`, unless that is all of them.
void eliminate(Contest& contest, const std::function<bool(const Candidate*)>& loses,
               const std::string& reason) {
  Candidates winners;
  Candidates losers;
  for (const Candidate* one : contest.left) (loses(one) ? losers : winners).push_back(one);
  if (winners.empty()) return;
  for (const Candidate* one : losers) contest.out.emplace_back(one, reason);
  contest.left = std::move(winners);
}

// "castle.cpp" beats "taxicab.cpp", but not "main.cpp", which may be a second try at it.
void prefer_the_named(Contest& contest, const ProblemNames& names) {
  const auto& first = contest.left.front()->program.main().own();
  auto shared = first.size();
  for (const Candidate* one : contest.left) {
    shared = std::min(shared, shared_folders(first, one->program.main().own()));
  }
  const auto path_of = [&](const Candidate* one) {
    return one->program.main().own().substr(shared);
  };
  const auto named = [&](const Candidate* one) {
    return names.of_path(path_of(one)).problem.has_value();
  };
  const auto winner = std::find_if(contest.left.begin(), contest.left.end(), named);
  if (winner == contest.left.end()) return;
  eliminate(
      contest,
      [&](const Candidate* one) {
        return !named(one) && !is_neutral_name(split_extension(path_of(one)).stem) &&
               !names.of_text(one->program.main().outline.heading, true);
      },
      "it is named for something else, and " + (*winner)->program.main().claim->item->name +
          " for the problem");
}

}  // namespace

std::vector<Candidate> find_candidates(const Pieces& attempt, const Pieces& pool,
                                       const ProblemNames& names) {
  std::vector<Candidate> candidates;
  std::set<const Piece*> used;
  for (const bool with_main : {true, false}) {
    for (const Piece* piece : attempt) {
      if (piece->is_header || piece->outline.is_blank || piece->outline.has_main != with_main ||
          (!with_main && used.contains(piece))) {
        continue;
      }
      Candidate candidate{assemble(*piece, pool),
                          names.of_path(piece->claim->context + piece->own())};
      if (!candidate.named.problem && !candidate.named.elsewhere) {
        candidate.named.problem = names.of_text(piece->outline.heading, true);
      }
      used.insert(candidate.program.pieces.begin(), candidate.program.pieces.end());
      candidates.push_back(std::move(candidate));
    }
  }
  if (!std::all_of(candidates.begin(), candidates.end(), only_tries_another)) {
    std::erase_if(candidates, only_tries_another);
  }
  // A module that another program uses is no program itself, unless it answers another problem.
  std::vector<Candidate> programs;
  for (const auto& one : candidates) {
    const bool is_part = std::any_of(candidates.begin(), candidates.end(), [&](const auto& user) {
      const bool may_lead =
          user.program.main().outline.has_main || !one.program.main().outline.has_main;
      return may_lead && uses(user, one) && !uses(one, user) &&
             (!one.named.problem || !user.named.problem || one.named.problem == user.named.problem);
    });
    if (!is_part) programs.push_back(one);
  }
  // "main.py" answers the problem that its module "castle.py" is named for.
  for (auto& one : programs) {
    if (one.named.problem || one.named.elsewhere) continue;
    std::string parts;
    for (const Piece* piece : one.program.pieces)
      parts += fs::path(piece->own()).stem().string() + " ";
    one.named.problem = names.of_text(parts, true);
  }
  return programs;
}

Contest narrow(const Candidates& rivals, const ProblemNames& names, bool sole) {
  Contest contest{.left = rivals};
  if (rivals.size() < 2) return contest;
  if (sole) prefer_the_named(contest, names);
  eliminate(
      contest, [](const Candidate* one) { return !one->program.main().outline.has_main; },
      "it has no main function, and no program uses it");
  std::set<std::string> digests;
  eliminate(
      contest,
      [&](const Candidate* one) { return !digests.insert(digest_of(one->program)).second; },
      "it is an exact copy of another of the student's files");
  return contest;
}

}  // namespace grader
