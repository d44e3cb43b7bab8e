// The folder that a class's results go to, held by one run at a time.
#pragma once

#include <functional>

#include "course/import/intake.hpp"

namespace grader::course {

class OutFolder {
 public:
  static constexpr const char* kStore = "results.sqlite";
  static constexpr const char* kGradebook = "gradebook.csv";
  static constexpr const char* kReport = "report.html";
  static constexpr const char* kFeedback = "feedback";
  static constexpr const char* kFeedbackZip = "feedback.zip";
  static constexpr const char* kAdjustments = "adjustments.csv";
  static constexpr const char* kReviews = "reviews";
  static constexpr const char* kChallenge = "challenge";
  static constexpr const char* kSources = "sources";
  static constexpr const char* kUpload = "upload";
  static constexpr const char* kShards = "shards";
  static constexpr const char* kSlurm = "slurm";  // the script and the logs
  // It stays when results.sqlite is moved away, and so marks the folder as ours.
  static constexpr const char* kLock = ".grader-lock";

  // Throws InputError if grading into `folder` would overwrite one of `inputs`, or a file that no
  // earlier run wrote.
  static void require_safe_out_folder(const fs::path& folder, const std::vector<fs::path>& inputs);

  // Throws InputError if `folder` is a student's, or lies in one. `intake` was read without it.
  static void require_no_students(const fs::path& folder, const fs::path& submissions,
                                  const Intake& intake, const engine::Languages& languages);

  // `folder`, and the folders above and beside it that a run has written: those of other shards.
  static std::vector<fs::path> with_relatives(const fs::path& folder);

  // Makes the folder, and closes the results in it to other users. If another run holds it, calls
  // `on_wait` and waits. Throws InputError.
  OutFolder(const fs::path& folder, const std::function<void()>& on_wait);

 private:
  Fd lock_;
};

}  // namespace grader::course
