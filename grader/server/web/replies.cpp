#include "server/web/replies.hpp"

#include <fmt/format.h>

#include "judge/output/json_fields.hpp"
#include "page_assets.hpp"
#include "server/tokens.hpp"
#include "site_assets.hpp"

namespace grader::server {
namespace {

using PageTemplates = std::map<std::string, course::Template>;

PageTemplates parse_page_templates() {
  PageTemplates templates;
  for (const auto& [name, text] : kSiteAssets) {
    if (!name.ends_with(".html") || name.starts_with('_')) continue;
    // A part may use those after it.
    const course::Template::Parts parts{
        {"body", text},
        {"attempts", kSiteAssets.at("_attempts.html")},
        {"result", kSiteAssets.at("_result.html")},
        {"csrf", R"(<input type="hidden" name="csrf" value="{{csrf}}">)"},
        {"mark", course::kMarkPage},
        {"case", course::kCasePage},
        {"excerpt", course::kExcerptPage}};
    templates.try_emplace(fs::path(name).stem(), course::Template::Kind::Html,
                          kSiteAssets.at("_layout.html"), parts);
  }
  return templates;
}

}  // namespace

Response page(const Visit& visit, const std::string& name, const std::string& title,
              Fields fields) {
  static const PageTemplates templates = parse_page_templates();
  fields.set("page_title", title);
  if (visit.user != nullptr) {
    fields.set("user_name", visit.user->student.name)
        .flag("is_staff", visit.user->is_staff)
        .set("csrf", csrf_token_of(visit.session));
  }
  return {200, templates.at(name).render(fields), "text/html; charset=utf-8"};
}

Response error_reply(const Visit& visit, unsigned status, const std::string& why) {
  if (visit.is_for_api())
    return {status, judge::json::document({{"error", {{"message", why}}}}), "application/json"};
  const char* title = status == 401   ? "Not signed in"
                      : status == 404 ? "Not found"
                                      : "That did not work";
  auto response = page(visit, "error", title, Fields().set("why", why));
  response.status = status;
  return response;
}

Response redirect(const std::string& path) {
  return {.status = 303, .headers = {{"Location", path}}};
}

Response file_reply(const fs::path& file, const std::string& type) {
  auto opened = std::make_shared<Fd>(open_own_file(real_path(file)));
  if (!*opened) refuse_as_missing();
  return {.type = type, .file = std::move(opened)};
}

// The reply keeps the file open, so it need not outlast this.
Response written_file(const Visit& visit, const std::string& type,
                      const std::function<void(const fs::path&)>& write) {
  const TempFolder folder(visit.site.judging.work_folder());
  write(folder.path() / "file");
  return file_reply(folder.path() / "file", type);
}

Response as_download(Response response, const std::string& filename) {
  response.headers["Content-Disposition"] = "attachment; filename*=UTF-8''" + url_encoded(filename);
  return response;
}

std::string problem_path(const ServedAssignment& assignment, const ServedProblem& problem) {
  return fmt::format("/assignments/{}/problems/{}", url_encoded(assignment.id),
                     url_encoded(problem.id));
}

std::string class_path(const ServedAssignment& assignment) {
  return "/staff/" + url_encoded(assignment.id);
}

std::string student_path(const ServedAssignment& assignment, Id student) {
  return fmt::format("{}/students/{}", class_path(assignment), student);
}

std::string submission_path(Id submission) { return fmt::format("/submissions/{}", submission); }

}  // namespace grader::server
