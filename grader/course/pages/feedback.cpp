#include "course/pages/feedback.hpp"

#include <set>

#include "base/archive/zip_writer.hpp"
#include "base/interrupt.hpp"
#include "course/pages/feedback_fields.hpp"
#include "course/pages/feedback_names.hpp"
#include "page_assets.hpp"

namespace grader::course {
namespace {

Template text_template() { return {Template::Kind::Text, kFeedbackText, {{"case", kCaseText}}}; }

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

  const Template page(
      Template::Kind::Html, kFeedbackPage,
      {{"style", kPageStyle}, {"mark", kMarkPage}, {"case", kCasePage}, {"excerpt", kExcerptPage}});

  for (std::size_t index = 0; index < names.size(); ++index) {
    throw_if_interrupted();
    const auto fields = feedback_fields(student_view(results, index, reveal_hidden));
    files.write(folder / names[index], page.render(fields));
  }

  if (results.system != CourseSystem::Canvas && results.system != CourseSystem::Moodle) return;
  files.write_with(zip_name, [&](const fs::path& draft) {
    const auto text = text_template();
    ZipWriter zip(draft);
    for (std::size_t index = 0; index < names.size(); ++index) {
      throw_if_interrupted();
      if (const auto name = upload_name(results.system, results.students[index]))
        zip.add(*name, text.render(feedback_fields(student_view(results, index, reveal_hidden))));
    }
    zip.finish();
  });
}

std::string feedback_text(const StudentView& view) {
  return text_template().render(feedback_fields(view));
}

}  // namespace grader::course
