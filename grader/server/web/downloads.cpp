// The files that staff take away.
#include <fmt/format.h>

#include <algorithm>

#include "base/archive/zip_writer.hpp"
#include "course/gradebook/cells.hpp"
#include "course/gradebook/course_gradebook.hpp"
#include "course/gradebook/marks_csv.hpp"
#include "course/pages/class_report.hpp"
#include "course/pages/feedback_fields.hpp"
#include "course/safe_names.hpp"
#include "server/standings.hpp"
#include "server/web/replies.hpp"

namespace grader::server {
namespace {

course::ClassResults whole_class(const Visit& visit) {
  return Standings(visit.site.database, *visit.assignment, visit.course->students())
      .results(Standings::Detail::Whole);
}

course::GradebookOptions gradebook_options(const Visit& visit) {
  course::GradebookOptions options{.encoding = visit.assignment->intake.encoding};
  const auto columns = visit.request.field("column");
  for (const auto line : split_lines(columns)) {
    if (!trim(line).empty()) options.columns.emplace_back(trim(line));
  }
  if (const auto points = visit.request.field("points"); !trim(points).empty())
    options.points = course::number_in(trim(points)).value_or(0);
  return options;
}

}  // namespace

Response gradebook_file(const Visit& visit) {
  return as_download({200, course::gradebook_csv(whole_class(visit)), "text/csv; charset=utf-8"},
                     visit.assignment->id + "-gradebook.csv");
}

Response filled_gradebook(const Visit& visit) {
  const auto upload = std::ranges::find(visit.request.form, "export", &FormPart::name);
  if (upload == visit.request.form.end() || upload->value.empty())
    throw InputError("there is no file", "choose the gradebook that your course system exported");
  const TempFolder folder(visit.site.judging.work_folder());
  const auto name = course::safe_file_name(upload->filename.value_or("gradebook.csv"));
  write_file(folder.path() / name, upload->value);
  course::FilledGradebook filled;
  try {
    filled = course::CourseGradebook(folder.path() / name, gradebook_options(visit),
                                     visit.assignment->intake.problems)
                 .fill(whole_class(visit));
  } catch (const InputError& error) {
    auto text = replace_all(error.what(), folder.path().string() + "/", "");
    text = replace_all(text, "--gradebook-column", "the field Column:");
    throw InputError(replace_all(text, "--gradebook-points", "the field Out of:"));
  }
  Fields fields;
  fields.set("filename", name)
      .set("bytes", url_encoded(filled.bytes))
      .set("rows", count_of(filled.filled, "row"))
      .set("columns", join(filled.columns, ", "))
      .set("class_path", class_path(*visit.assignment));
  for (const auto& note : filled.notes) fields.add("notes", course::text_item(note));
  return page(visit, "filled", "The gradebook is filled in", std::move(fields));
}

Response class_report(const Visit& visit) {
  auto response = written_file(visit, "text/html; charset=utf-8", [&](const fs::path& file) {
    course::write_class_report(whole_class(visit), file);
  });
  response.headers["Content-Security-Policy"] =
      course::class_report_policy() + "; frame-ancestors 'none'";
  return response;
}

Response all_submissions(const Visit& visit) {
  const Standings standings(visit.site.database, *visit.assignment, visit.course->students());
  const auto write = [&](const fs::path& file) {
    ZipWriter zip(file);
    zip.add(course::kAttemptLogFile, course::encode_attempt_logs(standings.logs()));
    for (const auto& log : standings.logs()) {
      for (const auto& attempt : log.attempts) {
        for (const auto& [name, bytes] : visit.site.database.files(attempt.id))
          zip.add(log.folder_of(attempt) + name, bytes);
      }
    }
    zip.finish();
  };
  return as_download(written_file(visit, "application/zip", write),
                     visit.assignment->id + "-submissions.zip");
}

Response backup_file(const Visit& visit) {
  const auto write = [&](const fs::path& file) {
    Database::back_up(visit.site.database_file, file);
  };
  return as_download(written_file(visit, "application/vnd.sqlite3", write), Database::kFileName);
}

}  // namespace grader::server
