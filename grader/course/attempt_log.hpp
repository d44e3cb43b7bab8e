// What a server knows of one student on one assignment. The server and `grade`, which reads it from
// the server's export, both go by the functions here, so that they give the same marks.
#pragma once

#include "course/assignment_file.hpp"
#include "course/class_results.hpp"

namespace grader::course {

struct LoggedAttempt {
  std::int64_t id = 0;  // a later attempt has a greater one
  std::string problem{};
  UnixTime arrived = 0;
};

struct LoggedReview {
  std::string part{};  // a problem's name or a manual part's; empty for a general comment
  std::optional<double> points{};
  std::string comment{}, private_note{};
};

struct CountingAttempt {
  const LoggedAttempt* attempt = nullptr;
  std::optional<Lateness> lateness{};
  bool is_earlier = false;  // it counts only if it is better than the latest

  // To a Submission or a Mark. Its notes come before any other.
  void apply_to(auto& work) const {
    work.is_earlier = is_earlier;
    if (lateness) {
      work.late = lateness->is_late;
      work.late_share = lateness->share;
      if (lateness->is_late) work.notes.insert(work.notes.begin(), lateness->note);
    }
    if (is_earlier) work.notes.insert(work.notes.begin(), kEarlierAttemptNote);
  }
};

struct AttemptLog {
  Student student{};
  std::string folder{};                   // theirs in the export
  std::optional<WallTime> extension{};    // granted by staff; it replaces the assignment file's
  std::vector<LoggedAttempt> attempts{};  // the oldest first
  std::vector<LoggedReview> reviews{};

  std::string folder_of(const LoggedAttempt& attempt) const;  // ends in a slash
  // Empty without a deadline. `listed_extension` is the assignment file's.
  std::optional<Lateness> lateness_of(UnixTime arrived, const AssignmentFile& assignment,
                                      WallTime listed_extension) const;
  // The attempts that may count, the latest first.
  std::vector<CountingAttempt> counting_attempts(const std::string& problem,
                                                 const AssignmentFile& assignment,
                                                 WallTime listed_extension) const;
  // Points that the parts no longer allow are left out, with a warning.
  std::vector<Review> reviews_for(const std::vector<ManualPart>& parts, Strings& warnings) const;
};

// What can be reviewed, and its points: the problems, and then the manual parts.
std::vector<ManualPart> review_parts(const std::vector<problem::ProblemSummary>& problems,
                                     const MarkingScheme& scheme);

// The file at the top of an export.
inline constexpr const char* kAttemptLogFile = "grader-export.json";
std::string encode_attempt_logs(const std::vector<AttemptLog>& logs);
std::vector<AttemptLog> decode_attempt_logs(std::string_view text);  // throws InputError

}  // namespace grader::course
