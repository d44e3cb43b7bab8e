#include "course/pages/class_report.hpp"

#include <fcntl.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "course/pages/report_data.hpp"
#include "course/pages/template.hpp"
#include "page_assets.hpp"

namespace grader::course {
namespace {

std::string report_head(const ClassResults& results) {
  Strings titles;
  titles.reserve(results.problems.size());
  for (const auto& problem : results.problems) {
    titles.push_back(problem.summary.title.empty() ? problem.summary.name : problem.summary.title);
  }
  const Template page(
      Template::Kind::Html, kReportPage,
      {{"policy", class_report_policy()}, {"style", std::string(kPageStyle) + kReportStyle}});
  return page.render(Fields()
                         .set("title", join(titles, ", "))
                         .set("archive", results.archive)
                         .set("students", count_of(results.students.size(), "student"))
                         .flag("all_or_nothing", results.all_or_nothing));
}

void stream_report(const ClassResults& results, const Fd& output, const std::string& name) {
  const auto put = [&](std::string_view text) { write_all(output.get(), text, name); };
  const auto block = [](const std::string& kind, const std::string& json) {
    return "<script type=\"application/json\" class=\"" + kind + "\">" + json + "</script>\n";
  };
  put(report_head(results));
  put(block("class-data", class_data(results)));
  for (const auto& student : results.students) {
    throw_if_interrupted();
    put(block("row-data", row_data(student)) + block("detail-data", detail_data(student)));
  }
  put("<script>" + std::string(kReportScript) + "</script>\n</body>\n</html>\n");
}

}  // namespace

std::string class_report_policy() {
  return "default-src 'none'; script-src 'sha256-" + sha256_in_base64(kReportScript) +
         "'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
}

void write_class_report(const ClassResults& results, const fs::path& file) {
  const Fd output(
      ::open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!output) throw_errno("write " + file.string());
  stream_report(results, output, file.string());
}

}  // namespace grader::course
