#include "course/cluster/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "course/entry.hpp"

namespace grader::course {

ShardPlan::ShardPlan(const Intake& intake) : intake_(intake) {
  Key key("class");
  for (const auto& student : intake.students)
    key.add(student.key).add(student.name).add(student.id);
  if (intake.scheme) {
    for (const double points : intake.scheme->points) key.add(fmt::to_string(points));
    for (const auto& part : intake.scheme->manual)
      key.add(part.name).add(fmt::to_string(part.points));
  }
  std::map<std::pair<std::size_t, std::string>, std::size_t> places;
  for (std::size_t i = 0; i < intake.submissions.size(); ++i) {
    throw_if_interrupted();
    const Submission& submission = intake.submissions[i];
    key.add(fmt::format("{} {} {}", submission.student, submission.problem,
                        submission.late.value_or(false)));
    key.add(submission.file)
        .add_each(submission.files)
        .add_each(submission.notes)
        .add(submission.ambiguity);
    if (!submission.ambiguity.empty()) continue;
    const auto source = load_submission(submission);
    const auto portable = portable_key(source);
    key.add(portable);
    const auto [place, is_new] =
        places.emplace(std::pair(submission.problem, portable), programs_.size());
    if (is_new) programs_.push_back({submission.problem, source.language->name, portable});
    programs_[place->second].submissions.push_back(i);
  }
  digest_ = key.digest();
  // The problem and the language decide most of a program's cost, so sorting by them spreads the
  // work evenly.
  std::sort(programs_.begin(), programs_.end(), [](const Distinct& a, const Distinct& b) {
    return std::tie(a.problem, a.language, a.source) < std::tie(b.problem, b.language, b.source);
  });
}

Strings ShardPlan::sources_of(Shard shard) const {
  Strings sources;
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    if (shard.owns(i)) sources.push_back(programs_[i].source);
  }
  return sources;
}

Intake ShardPlan::intake_of(Shard shard) const {
  Intake part{.system = intake_.system, .students = intake_.students};
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    if (!shard.owns(i)) continue;
    for (const auto submission : programs_[i].submissions)
      part.submissions.push_back(intake_.submissions[submission]);
  }
  std::sort(part.submissions.begin(), part.submissions.end(),
            [](const Submission& a, const Submission& b) {
              return std::tie(a.student, a.problem) < std::tie(b.student, b.problem);
            });
  return part;
}

}  // namespace grader::course
