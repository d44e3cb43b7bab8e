// Applies an assignment to what each student handed in: which attempts count, and how late they
// are.
#pragma once

#include "course/import/choose_submissions.hpp"

namespace grader::course {

class Attempts {
 public:
  // Throws InputError if the assignment names a student who is not among them.
  Attempts(const std::vector<Student>& students, const Choosing& setting, Intake& intake);

  // As choose_submissions.
  void choose(std::size_t student, std::vector<const Claim*> claims);
  void warn_of_missing_times();

 private:
  std::optional<WallTime> time_of(std::size_t student, const std::string& attempt) const;
  std::optional<Lateness> lateness_of(std::size_t student, const std::string& attempt) const;
  void drop(std::size_t student, std::vector<const Claim*>& claims, const std::string& reason,
            const std::function<bool(const Claim*)>& is_dropped);
  Strings use_chosen_files(std::size_t student, std::vector<const Claim*>& claims);
  void add_earlier_attempts(std::size_t student, std::vector<const Claim*> claims,
                            Choosing setting);

  const Choosing& setting_;
  const AssignmentFile& assignment_;
  Intake& intake_;
  std::map<std::size_t, WallTime> extensions_;
  std::map<std::size_t, const AssignmentFile::ForStudent<Strings>*> chosen_;
  std::set<std::size_t> untimed_;
};

// Sorts after every attempt of a course system.
constexpr const char* kAddedAttempt = "~";

}  // namespace grader::course
