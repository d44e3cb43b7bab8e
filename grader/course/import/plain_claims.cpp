#include "course/import/plain_claims.hpp"

#include "submission/file_names.hpp"

namespace grader::course {
namespace {

// "kim_util.h" goes with "kim.cpp".
void adopt(Claim& claim, const std::set<std::string>& authors) {
  for (auto end = claim.key.size(); end > 0 && end != std::string::npos;
       end = claim.key.find_last_of("_-.", end - 1)) {
    if (!authors.contains(claim.key.substr(0, end))) continue;
    if (end < claim.key.size()) claim.name = claim.key = claim.key.substr(0, end);
    return;
  }
}

}  // namespace

// Where " - " parts the student's name for the file from Classroom's name for the student.
std::size_t PlainClaims::classroom_dash(const Branch& branch) const {
  const auto dash = branch.stem.rfind(" - ");
  if (dash == std::string::npos || dash == 0 || branch.extension.empty()) return 0;
  const auto name = submission::without_clash_number(branch.stem.substr(dash + 3));
  return trim(name).empty() || sense_.names_nobody(name) ? 0 : dash;
}

// In "Ana Park - maze.cpp" and "Ben Cho - maze.cpp" the name comes first.
bool PlainClaims::is_classroom(const Branches& level) const {
  std::set<std::string> owners;
  std::set<std::string> programs;
  for (const auto& branch : level) {
    if (const auto dash = classroom_dash(branch)) owners.insert(branch.stem.substr(dash));
  }
  if (owners.size() != 1) return !owners.empty();
  for (const auto& branch : level) {
    const auto own = branch.stem.substr(0, classroom_dash(branch));
    if (!own.empty() && !sense_.names_nobody(own) && sense_.holds_program(branch))
      programs.insert(own);
  }
  return programs.size() < 2;
}

Claim PlainClaims::classroom_claim(const Branch& branch, std::size_t dash) {
  layout_.classroom = true;
  const std::string signature(trim(branch.stem.substr(dash + 3)));
  Claim claim{.key = signature,
              .name = submission::without_clash_number(signature),
              .own = branch.stem.substr(0, dash) + branch.extension};
  if (claim.key != claim.name) {
    claim.note = "two files came under one name, and Google Classroom does not say whether " +
                 claim.name + " handed in again or is two students; each has a row";
  }
  return claim;
}

Claim PlainClaims::plain_claim(const Branch& branch, bool problems_are_usual) const {
  auto key = problems_.without_problem(branch.stem);
  // "Ana Castle" is a name, unless most of the class put a problem in theirs.
  const bool surname = !problems_are_usual && contains(branch.stem, " ");
  const bool clash = submission::without_clash_number(branch.stem) != branch.stem;
  if (sense_.names_nobody(branch.stem) || surname || clash) key = branch.stem;
  return {.key = key,
          .name = branch.items[0]->is_twin ? submission::without_clash_number(key) : key,
          .own = branch.is_file ? branch.name : "",
          .context = key != branch.stem && !branch.is_file ? branch.stem + "/" : ""};
}

// "kim (1).cpp" beside "kim.cpp". Sharing the name keeps either mark out of Kim's gradebook row.
void PlainClaims::flag_clash(Claim& claim, const std::set<std::string>& authors) const {
  const auto stem = submission::without_clash_number(claim.key);
  if (stem == claim.key || !claim.note.empty() || sense_.names_nobody(stem)) return;
  const auto name = authors.contains(stem) ? stem : problems_.without_problem(stem);
  if (!authors.contains(name)) return;
  claim.name = name;
  claim.note = "nothing tells whether " + claim.key + " is " + name +
               " handing in again or a second student; each has a row";
}

void PlainClaims::label(const Branches& level, const std::string& context,
                        const std::string& refusal, bool apart) {
  const bool classroom = is_classroom(level);
  const auto mentioning = std::count_if(level.begin(), level.end(), [&](const Branch& branch) {
    return problems_.of_text(branch.stem).has_value();
  });
  const bool usual = static_cast<std::size_t>(mentioning) * 2 > level.size();
  std::vector<Claim> claims;
  claims.reserve(level.size());
  std::set<std::string> authors;
  for (const auto& branch : level) {
    const auto dash = classroom ? classroom_dash(branch) : 0;
    claims.push_back(dash > 0 ? classroom_claim(branch, dash) : plain_claim(branch, usual));
    if (dash > 0 || !branch.is_file || branch.has_source()) authors.insert(claims.back().key);
  }
  for (std::size_t i = 0; i < level.size(); ++i) {
    const auto& branch = level[i];
    auto& claim = claims[i];
    if (branch.is_file && submission::is_header_name(branch.name, languages_))
      adopt(claim, authors);
    const bool signed_for = classroom && classroom_dash(branch) > 0;
    const bool known = branch.is_file && authors.contains(claim.key);
    if (sense_.is_stray(branch) && !signed_for && !known) continue;
    flag_clash(claim, authors);
    if (apart) claim.key = context + claim.key;
    claim.context = context + claim.context;
    claim.entry = branch.name;
    claim.refusal = refusal;
    for (const Item* item : branch.items) {
      claimed_.insert(item);
      layout_.claims.push_back(claim);
      layout_.claims.back().item = item;
      layout_.claims.back().own = path_below(*item, branch.depth, claim.own);
    }
  }
}

PlainLayout PlainClaims::finish(const Items& items) {
  for (const Item* item : items) {
    if (!claimed_.contains(item)) layout_.claims.push_back({.item = item});
  }
  return std::move(layout_);
}

}  // namespace grader::course
