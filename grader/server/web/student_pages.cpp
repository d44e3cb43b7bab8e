// The list of assignments, and a problem's page.
#include <fmt/format.h>

#include "base/archive/zip_writer.hpp"
#include "course/pages/feedback_fields.hpp"
#include "problem/inclusion.hpp"
#include "server/web/replies.hpp"
#include "server/web/summaries.hpp"
#include "submission/source_folder.hpp"

namespace grader::server {
namespace {

bool is_installed(engine::Engine& engine, const engine::Language& language) {
  try {
    engine.compiler().toolchain(language);
    return true;
  } catch (const engine::MissingTool&) {
    return false;
  }
}

// One for each extension, since that is all that a submission says of its language.
void add_languages(const Visit& visit, Fields& fields) {
  const std::map<std::string, std::string> names{{"cpp", "C++"},
                                                 {"c", "C"},
                                                 {"java", "Java"},
                                                 {"python", "Python"},
                                                 {"rust", "Rust"},
                                                 {"go", "Go"},
                                                 {"javascript", "JavaScript"}};
  const auto& languages = visit.site.engine.languages();
  for (const auto& language : languages.all()) {
    if (language.extensions.empty() ||
        languages.of_file("main" + language.extensions.front()) != &language ||
        !problem::refusal_of_language(visit.served().spec, language, languages).empty() ||
        !is_installed(visit.site.engine, language))
      continue;
    fields.add("languages",
               Fields()
                   .set("extension", language.extensions.front())
                   .set("language",
                        names.contains(language.name) ? names.at(language.name) : language.name));
  }
}

void add_statement(const Visit& visit, Fields& fields) {
  const auto& statement = visit.served().statement;
  const auto path = problem_path(*visit.assignment, visit.served());
  fields.set("statement", replace_all(statement.html, "src=\"PROBLEM/", "src=\"" + path + "/"))
      .flag("has_maths", contains(statement.html, "<x-equation"))
      .flag("has_pdf", statement.is_pdf);
  const auto facts = visit.served().facts();
  for (const auto& sample : facts->samples) {
    Fields shown;
    shown.set("sample", sample.name).set("input", sample.input).set("answer", sample.answer);
    for (const auto& [heading, text] : sample.given)
      shown.add("given", course::excerpt_fields(heading, text));
    fields.add("samples", std::move(shown));
  }
  const auto& limits = facts->graded.summary.limits;
  if (!facts->key.empty() || !visit.served().spec.lacks_time_limit())
    fields.set("limits", fmt::format("{} and {}", to_string(limits.cpu), to_string(limits.memory)));
}

}  // namespace

Response home_page(const Visit& visit) {
  Fields fields;
  for (const auto& assignment : visit.course->assignments) {
    if (!visit.user->is_staff && !assignment->is_open(visit.arrived)) continue;
    const Standings standings(visit.site.database, *assignment, {visit.user});
    const auto results = standings.results(Standings::Detail::Scores);
    auto shown = assignment_fields(*assignment, standings, results);
    for (std::size_t p = 0; p < assignment->problems.size(); ++p)
      shown.add("problems", problem_fields(*assignment, p, standings, results));
    fields.add("assignments", std::move(shown));
  }
  for (const auto& fault : visit.user->is_staff ? visit.course->faults : Strings())
    fields.add("faults", course::text_item(fault));
  return page(visit, "home", "Assignments", std::move(fields));
}

Response problem_page(const Visit& visit) {
  const auto& spec = visit.served().spec;
  const Standings standings(visit.site.database, *visit.assignment, {visit.user});
  const auto results = standings.results(Standings::Detail::Scores);
  auto own = problem_fields(*visit.assignment, visit.problem_number(), standings, results);
  const auto& named = spec.coursework.submit;
  own.set("named_files", join(named, ", "))
      .flag("takes_paste", named.size() <= 1)
      .flag("takes_input", !spec.has_unit_tests())
      .flag("has_starter", !spec.coursework.starter.empty())
      .set("most_bytes", std::to_string(kLargestUpload.count));
  const auto lateness = standings.lateness_of(0, visit.arrived).value_or(course::Lateness());
  if (!visit.user->is_staff && lateness.is_past_cutoff) {
    own.set("closed", "The time for this assignment is over.");
  } else if (!visit.user->is_staff &&
             standings.attempts_used(0, spec.name) >= visit.assignment->file.max_attempts) {
    own.set("closed", "You have used all your attempts.");
  }
  own.flag("would_be_late", lateness.is_late);
  if (named.empty()) add_languages(visit, own);
  add_statement(visit, own);
  auto fields = assignment_fields(*visit.assignment, standings, results);
  fields.add("own", std::move(own));
  return page(visit, "problem", visit.served().title(), std::move(fields));
}

Response statement_file(const Visit& visit) {
  const auto& files = visit.served().statement.files;
  const auto number = parse_integer<std::size_t>(visit.name);
  if (!number || *number >= files.size()) refuse_as_missing();
  const auto& file = files[*number];
  auto response = file_reply(file, media_type_of(file));
  // An SVG may hold a script. Browsers show no PDF under this policy, and confine one themselves.
  response.headers["Content-Security-Policy"] =
      visit.served().statement.is_pdf ? "frame-ancestors 'none'"
                                      : "default-src 'none'; style-src 'unsafe-inline'; sandbox";
  return response;
}

Response starter_files(const Visit& visit) {
  const auto& starter = visit.served().spec.coursework.starter;
  if (starter.empty()) refuse_as_missing();
  const auto write = [&](const fs::path& file) {
    ZipWriter zip(file);
    for (const auto& name : submission::files_below(starter)) {
      if (const auto bytes = read_own_file(starter / name)) zip.add(name, bytes->view());
    }
    zip.finish();
  };
  return as_download(written_file(visit, "application/zip", write), visit.served().id + ".zip");
}

}  // namespace grader::server
