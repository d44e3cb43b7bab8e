#include "course/pages/class_report.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "course/pages/report_data.hpp"
#include "course/pages/template.hpp"
#include "page_assets.hpp"

namespace grader::course {
namespace {

// The SHA-256 in base 64, by which the page's policy allows this script and no other.
std::string script_digest(std::string_view script) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const auto hex = sha256(script) + "00";
  std::string digest;
  for (std::size_t at = 0; at < hex.size(); at += 3) {
    const auto twelve_bits = std::stoul(hex.substr(at, 3), nullptr, 16);
    digest += {kDigits[twelve_bits >> 6], kDigits[twelve_bits & 63]};
  }
  digest.back() = '=';
  return digest;
}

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

void stream_report(const ClassResults& results, const Fd& draft, const std::string& name) {
  const auto put = [&](std::string_view text) { write_all(draft.get(), text, name); };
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
  return "default-src 'none'; script-src 'sha256-" + script_digest(kReportScript) +
         "'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
}

void write_class_report(const ClassResults& results, const fs::path& file) {
  if (file.has_parent_path()) make_folders(file.parent_path());
  // Always the same name, so that what a killed run left is replaced.
  const auto draft = file.parent_path() / ("." + file.filename().string() + ".draft");
  ::unlink(draft.c_str());
  const Fd output(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!output) throw_errno("write " + file.string());
  try {
    stream_report(results, output, file.string());
    if (::rename(draft.c_str(), file.c_str()) != 0) throw_errno("write " + file.string());
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
}

}  // namespace grader::course
