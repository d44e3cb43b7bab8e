// The part of Rules that tells what a source is, by its path and its comments.
#include <algorithm>

#include "base/error.hpp"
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

const RepoProblem* Rules::by_path(const std::string& path) const {
  if (const auto mapped = config_.problem_of(path); !mapped.empty()) return find(mapped);
  if (workspace_ && path.starts_with(*workspace_ + "reference/")) {
    const auto parts = submission::split_at(path.substr(workspace_->size()), '/');
    if (const RepoProblem* subject = parts.size() > 2 ? find(parts[1]) : nullptr) return subject;
  }
  const auto named = names_.of_path(path).problem;
  return named ? &subjects_[*named] : nullptr;
}

bool Rules::names_unknown_problem(const std::string& path) const {
  return names_.of_path(path).elsewhere;
}

bool Rules::has_name_of_problem(const std::string& path) const {
  return names_.of_path(path.substr(submission::folder_part(path).size())).problem.has_value();
}

// A passing mention is not enough: "// sum the rows" does not answer a problem called sum.
const RepoProblem* Rules::by_comment(const std::string& path, const std::string& heading) const {
  const RepoProblem* mentioned = nullptr;
  bool is_clear = !names_unknown_problem(path);
  for (const auto line : split_lines(heading)) {
    const auto words = problem::words_of_name(line);
    const auto colon = line.find_first_of(":=");
    if (colon != std::string_view::npos &&
        contains({"problem", "grader problem", "문제"}, name_key(line.substr(0, colon)))) {
      if (const RepoProblem* declared = find(std::string(line.substr(colon + 1)))) return declared;
    }
    bool is_marked = false;
    for (const auto& word : words) {
      if (!is_number(word) && names_unknown_problem(word + "/")) is_clear = false;  // another site
      is_marked =
          is_marked || contains({"problem", "boj", "baekjoon", "acmicpc", "백준", "문제"}, word);
    }
    const auto named = names_.of_text(line, true);
    if (!named || !(is_marked || names_.without_problem(line).empty())) continue;
    if (mentioned != nullptr && mentioned != &subjects_[*named]) is_clear = false;
    mentioned = &subjects_[*named];
  }
  return is_clear ? mentioned : nullptr;
}

problem::Verdicts Rules::expectation(const std::string& path, const std::string& heading) const {
  if (auto configured = config_.expectation_of(path); !configured.empty()) return configured;
  if (!workspace_ || !path.starts_with(*workspace_ + "reference/")) return {};
  const auto parts = submission::split_at(path.substr(workspace_->size()), '/');
  if (const auto comment = problem::expect_comment_in(heading);
      comment && !comment->verdicts.empty())
    return comment->verdicts;
  return parts.size() > 3 && parts[2] == "wrong" ? problem::any_failure() : problem::Verdicts();
}

}  // namespace grader::ci
