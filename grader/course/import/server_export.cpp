#include "course/import/server_export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "course/attempt_log.hpp"
#include "course/import/choose_submissions.hpp"

namespace grader::course {
namespace {

// Named as if the folder were all that there is. `items` are in the order of their names.
std::vector<Item> items_in(const std::vector<Item>& items, const std::string& folder) {
  std::vector<Item> own;
  for (auto each = std::ranges::lower_bound(items, folder, {}, &Item::name);
       each != items.end() && each->name.starts_with(folder); ++each) {
    auto& item = own.emplace_back(*each);
    item.name.erase(0, folder.size());
    const auto depth = std::min(std::ranges::count(folder, '/'), std::ssize(item.path));
    item.path.erase(item.path.begin(), item.path.begin() + depth);
  }
  return own;
}

void warn_of_other_problems(const std::vector<AttemptLog>& logs, const IntakeOptions& options,
                            Intake& intake) {
  std::map<std::string, std::size_t> counts;
  for (const auto& log : logs) {
    for (const auto& attempt : log.attempts) ++counts[attempt.problem];
  }
  for (const auto& problem : options.problems) counts.erase(problem.name);
  for (const auto& [name, count] : counts) {
    intake.warnings.push_back(fmt::format("{} is not being graded, and has {}", quote(name),
                                          count_of(count, "submission")));
  }
}

}  // namespace

Submission take_attempt(const std::vector<Item>& items, std::size_t problem,
                        const engine::Languages& languages, const IntakeOptions& options,
                        const fs::path& work, std::vector<submission::SkippedFile>& skipped) {
  const IntakeOptions own{.problems = {options.problems.at(problem)},
                          .language = options.language,
                          .encoding = options.encoding,
                          .submit = {options.submit.at(problem)}};
  const problem::ProblemNames names(own.problems);
  const Choosing setting{
      languages, own, names, work, {Driver(options.included.at(problem), languages)}};
  const auto claims = claim_for_sole_student(items);
  std::vector<const Claim*> all;
  all.reserve(claims.size());
  for (const auto& claim : claims) all.push_back(&claim);
  Intake intake{.students = {{}}};
  choose_submissions(0, all, setting, intake);
  skipped = std::move(intake.skipped);
  if (intake.submissions.empty()) {
    const auto example =
        skipped.empty() ? "" : " (" + skipped.front().file + ": " + skipped.front().reason + ")";
    return {.problem = problem, .ambiguity = "there is no program among the files" + example};
  }
  intake.submissions.front().problem = problem;
  return std::move(intake.submissions.front());
}

bool take_server_export(const std::vector<Item>& items, const engine::Languages& languages,
                        const IntakeOptions& options, const fs::path& work, Intake& intake) {
  // Only at the very top, where no student can put a file.
  const auto file = std::ranges::find(items, kAttemptLogFile, &Item::name);
  if (options.is_one_student || file == items.end()) return false;
  const auto logs =
      decode_attempt_logs(read_user_file(file->file, "export", mebibytes(256)).view());
  const AssignmentFile no_rules{
      .scheme = {.points = std::vector<double>(options.problems.size(), 100)}};
  const AssignmentFile& rules = options.assignment != nullptr ? *options.assignment : no_rules;
  rules.require_fit_for_server();
  if (options.assignment != nullptr) intake.scheme = rules.scheme;
  const auto parts = review_parts(options.problems, rules.scheme);
  for (const auto& log : logs) {
    intake.students.push_back(log.student);
    intake.reviews.push_back(options.assignment != nullptr ? log.reviews_for(parts, intake.warnings)
                                                           : std::vector<Review>());
  }
  auto extensions = rules.extensions_of(intake.students);
  for (std::size_t s = 0; s < logs.size(); ++s) {
    throw_if_interrupted();
    for (std::size_t p = 0; p < options.problems.size(); ++p) {
      for (const auto& each : logs[s].counting_attempts(parts[p].name, rules, extensions[s])) {
        const auto folder = logs[s].folder_of(*each.attempt);
        std::vector<submission::SkippedFile> skipped;
        auto one =
            take_attempt(items_in(items, folder), p, languages, options,
                         work / fmt::format("attempt-{}", intake.submissions.size()), skipped);
        one.student = s;
        one.file.insert(0, folder);
        for (auto& name : one.files) name.insert(0, folder);
        each.apply_to(one);
        intake.submissions.push_back(std::move(one));
        for (const auto& left : skipped)
          intake.skipped.push_back({folder + left.file, left.reason, logs[s].student.key});
      }
    }
  }
  warn_of_other_problems(logs, options, intake);
  return true;
}

}  // namespace grader::course
