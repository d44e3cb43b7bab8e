// Finds the students, and each one's program for each problem, in a folder or an archive.
#pragma once

#include "course/assignment_file.hpp"
#include "course/class_results.hpp"
#include "course/roster.hpp"
#include "engine/language/source.hpp"
#include "problem/spec.hpp"
#include "problem/summary.hpp"
#include "submission/load.hpp"

namespace grader::course {

// What one student handed in for one problem.
struct Submission {
  std::size_t student = 0, problem = 0;
  std::string file{};  // relative to the folder or archive: the main file
  Strings files{};     // all that it is seen to use, named in the same way
  // For load_source, which accepts it. It holds nobody else's files, and its own under the names
  // that the student gave them. Empty when ambiguous.
  submission::FileList program{};
  const engine::Language* language = nullptr;
  std::string ambiguity{};  // why no program could be chosen, and the remedy
  std::optional<bool> late{};
  Strings notes{};
  Encoding encoding{};    // its problem's, for load_source
  std::string attempt{};  // as in Claim
  double late_share = 0;
  bool is_earlier = false;  // it counts only if it is better than the latest attempt
};

// Every file is in some unambiguous submission's `files`, or in `skipped`.
struct Intake {
  CourseSystem system = CourseSystem::None;
  std::vector<Student> students{};        // by name; also those with nothing to grade
  std::vector<Submission> submissions{};  // one for a student and a problem, and earlier ones
  std::vector<submission::SkippedFile> skipped{};
  Strings warnings{};
  std::optional<MarkingScheme> scheme{};
  std::vector<std::vector<Review>> reviews{};  // by student, if the archive holds them
};

struct IntakeOptions {
  std::vector<problem::ProblemSummary> problems{};
  const engine::Language* language = nullptr;  // from --language
  std::vector<fs::path> excluded{};  // the output folder and the tests, should they lie within
  bool is_one_student = false;  // all the files are one student's, who is there even without any
  std::string encoding{};       // the one that the user named, if any
  std::vector<std::vector<problem::IncludedFile>> included{};  // by problem, if any has such files
  std::vector<Strings> submit{};                               // likewise
  const AssignmentFile* assignment = nullptr;
  std::map<std::string, std::string> worksheet_times{};  // as Moodle writes them, by participant
  bool joins_rivals = false;  // several programs count as one, instead of being ambiguous

  void add(const problem::ProblemSpec& problem);
};

// Changes nothing under `submissions`. `work` is an empty folder that must outlive the use of the
// result. Throws InputError.
Intake take_in(const fs::path& submissions, const engine::Languages& languages,
               const IntakeOptions& options, const fs::path& work);

}  // namespace grader::course
