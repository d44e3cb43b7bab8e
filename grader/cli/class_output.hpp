// Hands a class's results to the teacher: the files under --out, and the summary.
#pragma once

#include "base/shard.hpp"
#include "base/written_files.hpp"
#include "cli/session.hpp"
#include "course/gradebook/course_gradebook.hpp"
#include "course/out_folder.hpp"
#include "course/store.hpp"

namespace grader::cli {

Parameters with_class_output_parameters(Parameters own);

class ClassOutput {
 public:
  // Refuses bad flags and files at once, and writes nothing. `inputs` are never written over.
  ClassOutput(Session& session, const std::vector<problem::ProblemSummary>& problems,
              std::vector<fs::path> inputs);

  const fs::path& folder() const { return folder_; }
  const std::optional<course::CourseGradebook>& gradebook() const { return course_gradebook_; }

  // Takes the folder, waiting for any other run, and applies the teacher's adjustments and reviews.
  // Throws InputError if it holds another assignment.
  course::ResultStore& open(const course::Assignment& assignment, course::ClassResults& results);
  // Call it once the judging is over, since a challenge has its own.
  WrittenFiles& files();
  ExitCode deliver(course::ClassResults& results);

  // A shard gets no adjustments, and no files that could be taken for the class's marks.
  course::ResultStore& open_for_shard(const course::Assignment& assignment);
  ExitCode deliver_shard(course::ClassResults& results, Shard shard);

 private:
  std::string replace_upload(course::ClassResults& results);
  void warn_of_kept_files(course::ClassResults& results);

  Session& session_;
  fs::path folder_;
  std::optional<course::CourseGradebook> course_gradebook_;
  std::optional<course::OutFolder> lock_;
  std::optional<course::ResultStore> store_;
  std::optional<WrittenFiles> files_;
  std::vector<course::ProblemIdentity> problems_;
};

}  // namespace grader::cli
