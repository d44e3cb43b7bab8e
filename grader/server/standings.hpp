// Puts the marks of single attempts together, as `grade` does for the server's export.
#pragma once

#include "server/catalogue.hpp"

namespace grader::server {

class Standings {
 public:
  // Of these people on one assignment. All must outlive it.
  Standings(Database& database, const ServedAssignment& assignment,
            std::vector<const Person*> people);

  enum class Detail {
    Scores,
    BeforeRejudge,  // the scores, as they would be without the latest rejudge
    Whole,
  };
  // Its students are `people`, in their order.
  course::ClassResults results(Detail detail) const;

  const std::vector<course::AttemptLog>& logs() const { return logs_; }
  // If there are several people, also those of anyone else.
  const std::map<Id, Entry>& entries() const { return entries_; }

  std::optional<course::Lateness> lateness_of(std::size_t student, course::UnixTime arrived) const;
  std::optional<course::WallTime> due(std::size_t student) const;  // with their extension
  std::size_t attempts_used(std::size_t student, const std::string& problem) const;
  // The attempt that a mark of `results` comes from.
  const Entry* source_of(std::size_t student, const course::Mark& mark) const;

 private:
  course::Mark counted_mark(std::size_t student, const ProblemFacts& problem, Detail detail) const;

  Database& database_;
  const ServedAssignment& assignment_;
  std::vector<const Person*> people_;
  std::vector<course::AttemptLog> logs_;
  std::map<Id, Entry> entries_;
};

// With no more than a verdict and a score. Without an outcome, it is waiting.
course::Mark mark_with(const std::optional<Outcome>& outcome);

}  // namespace grader::server
