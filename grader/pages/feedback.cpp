#include "pages/feedback.hpp"

#include <set>
#include <unordered_map>

#include "archive/zip_writer.hpp"
#include "base/interrupt.hpp"
#include "page_assets.hpp"
#include "pages/feedback_fields.hpp"
#include "pages/feedback_names.hpp"

namespace grader {
namespace {

Template text_template() { return {Template::Kind::Text, kFeedbackText, {{"case", kCaseText}}}; }

using SkippedByStudent = std::unordered_map<std::string, std::vector<SkippedFile>>;

SkippedByStudent skipped_by_student(const ClassResults& results) {
  SkippedByStudent skipped;
  for (const auto& file : results.skipped) {
    if (!file.student.empty()) skipped[file.student].push_back(file);
  }
  return skipped;
}

Fields fields_of_student(const ClassResults& results, const StudentMarks& student,
                         SkippedByStudent& skipped, bool reveal_hidden) {
  return feedback_fields(results.problems, student, skipped[student.student.key],
                         {reveal_hidden, results.all_or_nothing});
}

}  // namespace

void write_feedback(const ClassResults& results, WrittenFiles& files, bool reveal_hidden) {
  const fs::path folder = "feedback";
  const fs::path zip_name = "feedback.zip";
  const auto names = page_names(results.students);
  std::set<fs::path> current;
  for (const auto& name : names) current.insert(folder / name);
  files.remove(folder, current);
  // An earlier run's zip must not outlive its marks, even if this run fails.
  files.remove(zip_name);

  const Template page(Template::Kind::Html, kFeedbackPage,
                      {{"style", kPageStyle}, {"case", kCasePage}});
  auto skipped = skipped_by_student(results);
  for (std::size_t index = 0; index < names.size(); ++index) {
    throw_if_interrupted();
    const auto fields = fields_of_student(results, results.students[index], skipped, reveal_hidden);
    files.write(folder / names[index], page.render(fields));
  }

  if (results.system != CourseSystem::Canvas && results.system != CourseSystem::Moodle) return;
  files.write_with(zip_name, [&](const fs::path& draft) {
    const auto text = text_template();
    ZipWriter zip(draft);
    for (const auto& student : results.students) {
      throw_if_interrupted();
      if (const auto name = upload_name(results.system, student))
        zip.add(*name, text.render(fields_of_student(results, student, skipped, reveal_hidden)));
    }
    zip.finish();
  });
}

std::string feedback_text(const ClassResults& results, std::size_t student, bool reveal_hidden) {
  auto skipped = skipped_by_student(results);
  return text_template().render(
      fields_of_student(results, results.students.at(student), skipped, reveal_hidden));
}

}  // namespace grader
