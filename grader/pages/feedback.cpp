#include "pages/feedback.hpp"

#include <unistd.h>

#include <set>
#include <unordered_map>

#include "archive/zip_writer.hpp"
#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "page_assets.hpp"
#include "pages/feedback_fields.hpp"
#include "pages/feedback_names.hpp"

namespace grader {
namespace {

// Near the top of every page. It tells our pages from what a teacher put beside them.
constexpr std::string_view kSignature = R"(<meta name="generator" content="grader feedback">)";

Template text_template() { return {Template::Kind::Text, kFeedbackText, {{"case", kCaseText}}}; }

using SkippedByStudent = std::unordered_map<std::string, std::vector<SkippedFile>>;

SkippedByStudent skipped_by_student(const ClassResults& results) {
  SkippedByStudent skipped;
  for (const auto& file : results.skipped) {
    if (!file.student.empty()) skipped[file.student].push_back(file);
  }
  return skipped;
}

void remove_own_file(const fs::path& file) {
  if (::unlink(file.c_str()) != 0 && errno != ENOENT) throw_errno("remove " + file.string());
}

void remove_stale_pages(const fs::path& folder, const Strings& names) {
  const std::set<std::string> current(names.begin(), names.end());
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    const auto name = entry.path().filename().string();
    if (current.contains(name)) continue;
    const auto page = name.ends_with(".html") ? read_own_file(entry.path()) : std::nullopt;
    if (name.starts_with(".draft-") ||
        (page && contains(page->view().substr(0, 512), kSignature))) {
      remove_own_file(entry.path());
    }
  }
}

}  // namespace

void write_feedback(const ClassResults& results, const fs::path& out_folder, bool reveal_hidden) {
  const auto folder = out_folder / "feedback";
  const auto names = page_names(results.students);
  make_folders(folder);
  remove_stale_pages(folder, names);

  // An earlier run's zip must not outlive its marks, even if this run fails.
  remove_own_file(out_folder / "feedback.zip");
  std::optional<ZipWriter> zip;
  if (results.system == CourseSystem::Canvas || results.system == CourseSystem::Moodle) {
    zip.emplace(out_folder / "feedback.zip");
  }

  const Template page(Template::Kind::Html, kFeedbackPage,
                      {{"style", kPageStyle}, {"case", kCasePage}});
  const auto text = text_template();
  auto skipped = skipped_by_student(results);
  for (std::size_t index = 0; index < names.size(); ++index) {
    throw_if_interrupted();
    const auto& student = results.students[index];
    const auto fields = feedback_fields(results.problems, student, skipped[student.student.key],
                                        {reveal_hidden, results.all_or_nothing});
    const auto html = page.render(fields);
    const auto old = read_own_file(folder / names[index]);
    if (!old || old->view() != html) replace_file(folder / names[index], html);
    if (!zip) continue;
    if (const auto name = upload_name(results.system, student))
      zip->add(*name, text.render(fields));
  }
  if (zip) zip->finish();
}

std::string feedback_text(const ClassResults& results, std::size_t student, bool reveal_hidden) {
  const auto& marks = results.students.at(student);
  return text_template().render(feedback_fields(results.problems, marks,
                                                skipped_by_student(results)[marks.student.key],
                                                {reveal_hidden, results.all_or_nothing}));
}

}  // namespace grader
