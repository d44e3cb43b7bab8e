// The part of Rules that tells what a source is, by its path and its comments.
#include <algorithm>

#include "base/error.hpp"
#include "ci/repo_results.hpp"
#include "ci/rules.hpp"
#include "submission/file_names.hpp"

namespace grader::ci {

std::string Rules::exclusion(const std::string& path) const {
  if (config_.ignores(path)) return "ignored by " + config_.file();
  const auto whole = path + "/";
  for (std::size_t at = 0, end = 0; at < whole.size(); at = end + 1) {
    end = whole.find('/', at);
    const auto closed = closed_.find(whole.substr(0, end + 1));
    if (closed != closed_.end()) return closed->second;
    const auto part = whole.substr(at, end - at);
    if (at >= scope_.prefix.size() && (is_junk(part, end < path.size()) || part == "build")) {
      return "hidden, or made by a tool";
    }
  }
  return {};
}

bool Rules::is_loose_among_tests(const std::string& path) const {
  if (exclusion(path) != kAmongTests) return false;
  return std::ranges::none_of(homes_, [&](const std::string& home) {
    if (!path.starts_with(home + "tests/")) return false;
    const auto parts = split_at(path.substr(home.size()), '/');
    const RepoProblem* subject = parts.size() > 2 ? find(decode_file_name(parts[1])) : nullptr;
    return subject != nullptr && !subject->folders.empty();
  });
}

const RepoProblem* Rules::by_rule(const std::string& path) const {
  if (const auto mapped = config_.problem_of(path); !mapped.empty()) return find(mapped);
  if (workspace_ && path.starts_with(*workspace_ + "reference/")) {
    const auto parts = split_at(path.substr(workspace_->size()), '/');
    if (const RepoProblem* subject = parts.size() > 2 ? find(parts[1]) : nullptr) return subject;
  }
  return nullptr;
}

// The bundled problems are all of one site. A number in the repository's own tests/ may be of any,
// as long as no source from another claims it too.
bool Rules::fits(const RepoProblem& subject, const Filing& filing) const {
  const bool is_by_number = !filing.number.empty() && find(filing.number) == &subject;
  if (subject.is_bundled && !filing.url.empty() && !is_by_number) return false;
  if (!filing.is_elsewhere()) return true;
  if (subject.is_bundled) return false;
  if (subject.listed != nullptr) return subject.listed->site() == filing.site;
  const auto sites = sites_.find(&subject);
  const auto is_its_site = [&](const std::string& site) {
    return site == filing.site || (site.empty() && !filing.url.empty());
  };
  return filing.is_guessed || !is_by_number || sites == sites_.end() ||
         std::ranges::all_of(sites->second, is_its_site);
}

const RepoProblem* Rules::by_name(const std::string& path, const Filing& filing) const {
  const RepoProblem* declared = filing.is_declared ? find(filing.ids.front()) : nullptr;
  if (declared != nullptr && fits(*declared, filing)) return declared;
  const auto named = names_.of_path(without_title(path)).problem;
  return named && fits(subjects_[*named], filing) ? &subjects_[*named] : nullptr;
}

const RepoProblem* Rules::by_path(const std::string& path) const {
  const RepoProblem* subject = by_rule(path);
  return subject != nullptr ? subject : by_name(path, filings_.of(path, ""));
}

bool Rules::names_known_problem(const std::string& path) const {
  return by_path(path) != nullptr || listed_for(path, "", nullptr) != nullptr;
}

bool Rules::names_unknown_problem(const std::string& path) const {
  return names_.of_path(path).elsewhere || filings_.of(path, "").is_elsewhere();
}

bool Rules::has_name_of_problem(const std::string& path) const {
  return names_.of_path(path.substr(submission::folder_part(path).size())).problem.has_value() ||
         filings_.of(path, "").is_in_name;
}

// The tests in tests/1000 add to a collection's problem 1000. But two problems may well be called
// sum, so there the repository's own comes first.
const problem::ListedProblem* Rules::listed_for(const std::string& path, const std::string& heading,
                                                const RepoProblem* subject) const {
  auto filing = filings_.of(path, heading);
  if (subject != nullptr && subject->home.empty()) {
    const RepoProblem* own = find(subject->name());
    if (own != nullptr && (own->listed != nullptr || own->has_own_rules())) return own->listed;
    const auto key = problem::name_key(subject->name());
    if (is_number(key)) {
      filing.ids = {key};
    } else if (!filing.is_declared || problem::name_key(filing.ids.front()) != key) {
      return nullptr;
    }
  }
  return ci::listed_for(filing, collections_);
}

Target Rules::target_of(const std::string& path, const std::string& heading) const {
  const auto filing = filings_.of(path, heading);
  const RepoProblem* subject = by_rule(path);
  if (subject == nullptr) subject = by_name(path, filing);
  if (subject == nullptr) subject = by_comment(path, heading, filing);
  for (auto place = fs::path(path); subject == nullptr && !place.empty();
       place = place.parent_path()) {
    const RepoProblem* set =
        find(place.lexically_relative(submission::folder_part(config_.file()) + "."));
    if (set != nullptr && !set->home.empty() && is_under(path, set->home)) subject = set;
  }
  Target target{this, subject, listed_for(path, heading, subject), beside_.of(path).tests};
  // A problem has no use for somebody's inputs without answers.
  if (target.has_problem() && !target.beside.empty() && target.beside.front().answer.empty())
    target.beside.clear();
  if (filing.is_declared && target.listed == nullptr &&
      (subject == nullptr || (!subject->has_own_rules() && subject->settings == nullptr)))
    target.tolerance = attribute_in(heading, "ERROR");
  return target;
}

std::string Rules::why_untested(const std::string& path, const std::string& heading) const {
  if (auto reason = beside_.of(path).why_not; !reason.empty()) return reason;
  const auto filing = filings_.of(path, heading);
  if (const auto name = filing.problem_name(); !name.empty()) return name + kHasNoTests;
  if (filing.is_elsewhere())
    return "it is filed under " + filing.site + ", and no tests for it are known";
  return "unknown problem: no problem is named by its path or a comment";
}

// A passing mention is not enough: "// sum the rows" does not answer a problem called sum.
const RepoProblem* Rules::by_comment(const std::string& path, const std::string& heading,
                                     const Filing& filing) const {
  const RepoProblem* mentioned = nullptr;
  bool is_clear = !names_.of_path(path).elsewhere;
  for (const auto line : split_lines(heading)) {
    const auto words = problem::words_of_name(line);
    const auto colon = line.find_first_of(":=");
    if (colon != std::string_view::npos &&
        contains({"problem", "grader problem", "문제"}, problem::name_key(line.substr(0, colon)))) {
      if (const RepoProblem* declared = find(std::string(line.substr(colon + 1)))) return declared;
    }
    bool is_marked = false;
    for (const auto& word : words) {
      if (!is_number(word) && names_.of_path(word + "/").elsewhere)
        is_clear = false;  // another site
      is_marked =
          is_marked || contains({"problem", "boj", "baekjoon", "acmicpc", "백준", "문제"}, word);
    }
    const auto named = names_.of_text(line, true);
    if (!named || !(is_marked || names_.without_problem(line).empty())) continue;
    if (mentioned != nullptr && mentioned != &subjects_[*named]) is_clear = false;
    mentioned = &subjects_[*named];
  }
  return is_clear && mentioned != nullptr && fits(*mentioned, filing) ? mentioned : nullptr;
}

problem::Verdicts Rules::expectation(const std::string& path, const std::string& heading) const {
  if (auto configured = config_.expectation_of(path); !configured.empty()) return configured;
  if (!workspace_ || !path.starts_with(*workspace_ + "reference/")) return {};
  const auto parts = split_at(path.substr(workspace_->size()), '/');
  if (const auto comment = problem::expect_comment_in(heading);
      comment && !comment->verdicts.empty())
    return comment->verdicts;
  return parts.size() > 3 && parts[2] == "wrong" ? problem::any_failure() : problem::Verdicts();
}

}  // namespace grader::ci
