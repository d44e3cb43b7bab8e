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
  ClassOutput(Session& session, const std::vector<ProblemSummary>& problems,
              std::vector<fs::path> inputs);

  const fs::path& folder() const { return folder_; }

  // Takes the folder, waiting for any other run, and applies the teacher's adjustments. Throws
  // InputError if it holds another assignment.
  ResultStore& open(const Assignment& assignment, ClassResults& results);
  // Call it once the judging is over, since a challenge has its own.
  WrittenFiles& files();
  ExitCode deliver(ClassResults& results);

  // A shard gets no adjustments, and no files that could be taken for the class's marks.
  ResultStore& open_for_shard(const Assignment& assignment);
  ExitCode deliver_shard(ClassResults& results, Shard shard);

 private:
  std::string replace_upload(ClassResults& results);
  void warn_of_kept_files(ClassResults& results);

  Session& session_;
  fs::path folder_;
  std::optional<CourseGradebook> course_gradebook_;
  std::optional<OutFolder> lock_;
  std::optional<ResultStore> store_;
  std::optional<WrittenFiles> files_;
  std::vector<ProblemIdentity> problems_;
};

}  // namespace grader::cli
