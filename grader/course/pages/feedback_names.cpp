#include "course/pages/feedback_names.hpp"

#include "course/safe_names.hpp"

namespace grader::course {
namespace {

// Not one that climbs out, nor litter, which the upload ignores.
bool can_be_uploaded(const std::string& entry) {
  if (entry.empty() || entry.starts_with('/') || printable(entry) != entry) return false;
  for (const auto& part : fs::path(replace_all(entry, "\\", "/"))) {
    const auto& name = part.native();
    if (name != "." && (name.find_first_of(".~") == 0 || name == "__MACOSX")) return false;
  }
  return true;
}

// Whether a student can open plain text that bears this name.
bool opens_as_text(const fs::path& entry) {
  return contains(
      {".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hpp", ".java", ".py", ".txt", ".md"},
      lower(entry.extension().string()));
}

// The judged file is sure to belong to the current submission, which Canvas insists on.
int merit_as_upload(const std::string& entry, const StudentMarks& student) {
  for (const auto& mark : student.marks) {
    if (mark.state != Mark::State::Judged || mark.result.file.empty()) continue;
    if (entry.ends_with(mark.result.file) && opens_as_text(entry)) return 3;
  }
  if (opens_as_text(entry)) return 2;
  // Canvas's pages for typed text and links are not attachments.
  return entry.ends_with("_text.html") || entry.ends_with("_link.html") ? 0 : 1;
}

// Moodle reads only NAME_NUMBER_assignsubmission_PLUGIN, so the rest is ours to choose.
std::optional<std::string> moodle_text_name(const std::string& entry) {
  constexpr std::string_view kMarker = "_assignsubmission_";
  const auto marker = entry.find(kMarker);
  if (marker == std::string::npos) return std::nullopt;
  auto end = entry.find_first_of("_/", marker + kMarker.size());
  if (end != std::string::npos && entry.compare(end, 2, "_/") == 0) ++end;
  auto name = (end == std::string::npos ? entry + "/" : entry.substr(0, end + 1)) + "feedback.txt";
  return can_be_uploaded(name) ? std::optional(std::move(name)) : std::nullopt;
}

}  // namespace

Strings page_names(const std::vector<StudentMarks>& students) {
  auto names = student_file_names(students_of(students));
  for (auto& name : names) name += ".html";
  return names;
}

std::optional<std::string> upload_name(CourseSystem system, const StudentMarks& student) {
  std::optional<std::string> best;
  int best_merit = -1;
  for (const auto& entry : student.student.entries) {
    if (!can_be_uploaded(entry) || entry.ends_with('/')) continue;
    const int merit = merit_as_upload(entry, student);
    // Canvas numbers files as they arrive, so the later name is the later upload.
    if (merit > best_merit || (merit == best_merit && natural_less(*best, entry))) {
      best = entry;
      best_merit = merit;
    }
  }
  if (system == CourseSystem::Moodle && !(best && opens_as_text(*best))) {
    for (const auto& entry : student.student.entries) {
      if (auto name = moodle_text_name(entry)) return name;
    }
  }
  if (system == CourseSystem::Canvas && best) {
    // Canvas ignores a file whose last part starts with "link", and reads only the ids of the rest.
    const auto last = best->rfind('_') + 1;
    if (lower(best->substr(last)).starts_with("link")) best->insert(last, "feedback-");
  }
  return best;
}

}  // namespace grader::course
