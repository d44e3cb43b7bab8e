#include "course/import/attempts.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "course/gradebook/student_finder.hpp"
#include "course/import/timestamps.hpp"

namespace grader::course {

Attempts::Attempts(const std::vector<Student>& students, const Choosing& setting, Intake& intake)
    : setting_(setting), assignment_(*setting.options.assignment), intake_(intake) {
  if (setting.options.is_one_student) return;
  extensions_ = assignment_.extensions_of(students);
  const StudentFinder finder(students);
  for (const auto& choice : assignment_.chosen)
    chosen_[finder.find(choice.node.key(), "", choice.node.place())] = &choice;
}

std::optional<WallTime> Attempts::time_of(std::size_t student, const std::string& attempt) const {
  if (!assignment_.deadline || attempt == kAddedAttempt) return std::nullopt;
  const auto& listed = setting_.options.worksheet_times;
  const auto found = listed.find(intake_.students[student].id);
  if (intake_.system != CourseSystem::Moodle || found == listed.end())
    return assignment_.deadline->time_of(intake_.system, attempt);
  const auto seconds = sortable_time(found->second);
  return seconds ? std::optional<WallTime>(std::stoll(*seconds)) : std::nullopt;
}

std::optional<Lateness> Attempts::lateness_of(std::size_t student,
                                              const std::string& attempt) const {
  const auto time = time_of(student, attempt);
  if (!time || !assignment_.deadline) return std::nullopt;
  return assignment_.deadline->of(*time,
                                  extensions_.contains(student) ? extensions_.at(student) : 0);
}

void Attempts::drop(std::size_t student, std::vector<const Claim*>& claims,
                    const std::string& reason,
                    const std::function<bool(const Claim*)>& is_dropped) {
  if (std::ranges::all_of(claims, is_dropped)) return;
  std::erase_if(claims, [&](const Claim* claim) {
    if (!is_dropped(claim)) return false;
    intake_.skipped.push_back({claim->item->name, reason, intake_.students[student].key});
    return true;
  });
}

// Gives their names in the archive. Other files of the same name are dropped.
Strings Attempts::use_chosen_files(std::size_t student, std::vector<const Claim*>& claims) {
  if (!chosen_.contains(student)) return {};
  Strings names;
  for (const auto& wanted : chosen_.at(student)->value) {
    std::vector<const Claim*> found;
    std::ranges::copy_if(claims, std::back_inserter(found), [&](const Claim* claim) {
      return submission::path_ends_in(claim->item->name, wanted) ||
             submission::path_ends_in(claim->own, wanted);
    });
    if (found.empty())
      chosen_.at(student)->node.fail(quote(wanted) +
                                     " is not among this student's files; see report.html");
    const Claim* best = *std::ranges::max_element(found, {}, [](const Claim* claim) {
      return std::pair(claim->attempt, -std::ssize(claim->own));
    });
    names.push_back(best->item->name);
    drop(student, claims, "the teacher chose another file of this name", [&](const Claim* claim) {
      return claim != best && submission::path_ends_in(claim->own, fs::path(best->own).filename());
    });
  }
  return names;
}

void Attempts::add_earlier_attempts(std::size_t student, std::vector<const Claim*> claims,
                                    Choosing setting) {
  constexpr std::size_t kMostAttempts = 100;
  std::set<std::string> judged;
  std::set<std::size_t> held;
  for (auto each = intake_.submissions.rbegin();
       each != intake_.submissions.rend() && each->student == student; ++each) {
    judged.insert(each->attempt + std::to_string(each->problem));
    if (!each->ambiguity.empty()) held.insert(each->problem);
  }
  for (std::size_t round = 0; round < kMostAttempts && !claims.empty(); ++round) {
    const auto latest = (*std::ranges::max_element(claims, {}, &Claim::attempt))->attempt;
    std::erase_if(claims, [&](const Claim* claim) { return claim->attempt == latest; });
    Intake earlier{.system = intake_.system, .students = {intake_.students[student]}};
    setting.staging = setting_.staging / fmt::format("{}.{}", student, round);
    choose_submissions(0, claims, setting, earlier);
    for (auto& submission : earlier.submissions) {
      if (!submission.ambiguity.empty() || held.contains(submission.problem) ||
          !judged.insert(submission.attempt + std::to_string(submission.problem)).second)
        continue;
      submission.student = student;
      submission.is_earlier = true;
      submission.notes = {kEarlierAttemptNote};
      for (auto& file : intake_.skipped) {
        if (contains(submission.files, file.file))
          file.reason = "an earlier attempt, which counts only if it is the best";
      }
      intake_.submissions.push_back(std::move(submission));
    }
  }
}

void Attempts::choose(std::size_t student, std::vector<const Claim*> claims) {
  drop(student, claims, "handed in after the cutoff", [&](const Claim* claim) {
    return lateness_of(student, claim->attempt).value_or(Lateness()).is_past_cutoff;
  });
  Choosing setting = setting_;
  setting.chosen = use_chosen_files(student, claims);
  const auto first = intake_.submissions.size();
  choose_submissions(student, claims, setting, intake_);
  if (assignment_.takes_best) add_earlier_attempts(student, claims, setting);
  for (auto i = first; i < intake_.submissions.size(); ++i) {
    Submission& submission = intake_.submissions[i];
    const auto lateness = lateness_of(student, submission.attempt);
    if (!lateness) {
      if (assignment_.deadline && submission.attempt != kAddedAttempt) untimed_.insert(student);
      continue;
    }
    submission.late = lateness->is_late;
    submission.late_share = lateness->share;
    if (lateness->is_late) submission.notes.push_back(lateness->note);
  }
}

void Attempts::warn_of_missing_times() {
  if (untimed_.empty()) return;
  intake_.warnings.push_back(fmt::format(
      "there is no time of submission for {}, so nothing is deducted for lateness; {}",
      count_of(untimed_.size(), "student"),
      intake_.system == CourseSystem::Moodle ? "give Moodle's grading worksheet as --gradebook FILE"
                                             : "use adjustments.csv for those who were late"));
}

}  // namespace grader::course
