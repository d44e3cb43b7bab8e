#include "server/standings.hpp"

#include <algorithm>

#include "course/conclusion.hpp"
#include "course/safe_names.hpp"
#include "course/standing.hpp"

namespace grader::server {

using State = course::Mark::State;

course::Mark mark_with(const std::optional<Outcome>& outcome) {
  if (!outcome) return {.state = State::Waiting, .result = {.message = "not judged yet"}};
  if (!outcome->verdict) return {.state = State::Ambiguous};
  return {.state = State::Judged,
          .result = {.verdict = *outcome->verdict, .score = outcome->score}};
}

Standings::Standings(Database& database, const ServedAssignment& assignment,
                     std::vector<const Person*> people)
    : database_(database), assignment_(assignment), people_(std::move(people)) {
  const auto only = people_.size() == 1 ? std::optional(people_.front()->id) : std::nullopt;
  auto logs = database.staff_decisions(assignment.id, only);
  for (auto& entry : database.entries(assignment.id, only)) {
    logs[entry.person].attempts.push_back({entry.id, entry.problem, entry.arrived});
    entries_.emplace(entry.id, std::move(entry));
  }
  const auto students = course::students_of(people_);
  const auto folders = course::student_file_names(students);
  for (std::size_t i = 0; i < people_.size(); ++i) {
    auto& log = logs_.emplace_back(std::move(logs[people_[i]->id]));
    log.student = students[i];
    log.folder = folders[i];
  }
}

std::optional<course::Lateness> Standings::lateness_of(std::size_t student,
                                                       course::UnixTime arrived) const {
  return logs_[student].lateness_of(arrived, assignment_.file,
                                    assignment_.listed_extension(people_[student]->id));
}

std::optional<course::WallTime> Standings::due(std::size_t student) const {
  if (!assignment_.file.deadline) return std::nullopt;
  return assignment_.file.deadline->due +
         logs_[student].extension.value_or(assignment_.listed_extension(people_[student]->id));
}

std::size_t Standings::attempts_used(std::size_t student, const std::string& problem) const {
  return std::ranges::count_if(logs_[student].attempts, [&](const course::LoggedAttempt& attempt) {
    return attempt.problem == problem && !entries_.at(attempt.id).is_judge_error();
  });
}

const Entry* Standings::source_of(std::size_t student, const course::Mark& mark) const {
  for (const auto& attempt : logs_[student].attempts) {
    if (mark.result.file.starts_with(logs_[student].folder_of(attempt)))
      return &entries_.at(attempt.id);
  }
  return nullptr;
}

course::Mark Standings::counted_mark(std::size_t student, const ProblemFacts& problem,
                                     Detail detail) const {
  const auto& log = logs_[student];
  const auto attempts = log.counting_attempts(problem.graded.summary.name, assignment_.file,
                                              assignment_.listed_extension(people_[student]->id));
  course::Mark counted = problem.missing;
  for (const auto& each : attempts) {
    const Entry& entry = entries_.at(each.attempt->id);
    const bool is_before = detail == Detail::BeforeRejudge && entry.before_rejudge;
    auto mark = mark_with(is_before ? entry.before_rejudge : entry.outcome);
    mark.result.file = log.folder_of(*each.attempt);
    each.apply_to(mark);
    if (mark.state == State::Waiting) return mark;  // until then the best is not known
    if (mark.state == State::Judged) {
      counted.offer(std::move(mark));
    } else if (!each.is_earlier) {
      counted = std::move(mark);
    }
  }
  for (const auto& each : attempts) {
    if (detail != Detail::Whole || counted.result.file != log.folder_of(*each.attempt)) continue;
    auto whole = database_.mark(each.attempt->id).value_or(mark_with({}));
    whole.result.file.insert(0, counted.result.file);
    each.apply_to(whole);
    // The report's grid has a column for each of the present tests.
    if (!std::ranges::equal(whole.result.tests, problem.graded.tests, {}, &judge::TestResult::name,
                            &course::GradedTest::name))
      whole.result.tests.clear();
    return whole;
  }
  return counted;
}

course::ClassResults Standings::results(Detail detail) const {
  course::ClassResults results{.archive = assignment_.id, .scheme = assignment_.file.scheme};
  const auto parts = course::review_parts(assignment_.intake.problems, assignment_.file.scheme);
  for (const auto& log : logs_)
    results.students.push_back({log.student, {}, log.reviews_for(parts, results.warnings)});
  for (const auto& problem : assignment_.problems) {
    const auto facts = problem->facts();
    results.problems.push_back(
        detail == Detail::Whole ? facts->graded : course::GradedProblem{facts->graded.summary});
    for (std::size_t s = 0; s < logs_.size(); ++s)
      results.students[s].marks.push_back(counted_mark(s, *facts, detail));
  }
  if (detail == Detail::Whole) {
    course::conclude(results);
  } else {
    course::settle_standings(results);
  }
  return results;
}

}  // namespace grader::server
