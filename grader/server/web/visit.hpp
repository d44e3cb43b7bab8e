// A request that has passed every check in routes.cpp, and what its path names.
#pragma once

#include "course/pages/template.hpp"
#include "server/web/site.hpp"

namespace grader::server {

using course::Fields;

struct Visit {
  Site& site;
  const Request& request;
  const std::shared_ptr<const Course> course = site.catalogue.current();
  const course::UnixTime arrived = unix_now();
  const Person* user = nullptr;
  std::string session{};

  // Each is set if the route's pattern has it. A submission sets the first three too, if they
  // exist.
  const ServedAssignment* assignment = nullptr;
  std::optional<std::size_t> problem{};
  const Person* student = nullptr;
  std::optional<Entry> submission{};
  std::string name{};

  std::size_t problem_number() const { return problem.value(); }
  const ServedProblem& served() const { return *assignment->problems[problem_number()]; }
  const Entry& entry() const { return submission.value(); }
  bool is_for_api() const { return request.path.starts_with("/api/"); }
};

// Ends a request. So does an InputError, with status 400, whose text the user may read.
struct Refusal : std::runtime_error {
  Refusal(unsigned code, const std::string& why) : std::runtime_error(why), status(code) {}
  unsigned status;
};

// The same for what does not exist, and for what this user may not know of.
[[noreturn]] inline void refuse_as_missing() { throw Refusal(404, "there is no such page"); }

// sign_in.cpp
Response open_link(const Visit& visit);
Response confirm_link(const Visit& visit);
Response sign_out(const Visit& visit);
std::string session_cookie_name(const Site& site);
// static_files.cpp
Response site_asset(const Visit& visit);
Response katex_file(const Visit& visit);
Response katex_font(const Visit& visit);
// student_pages.cpp
Response home_page(const Visit& visit);
Response problem_page(const Visit& visit);
Response statement_file(const Visit& visit);
Response starter_files(const Visit& visit);
// submitting.cpp
Response submit(const Visit& visit);
Response try_own_input(const Visit& visit);
// result_pages.cpp
Response submission_page(const Visit& visit);
Response submission_json(const Visit& visit);
Response trial_page(const Visit& visit);
// staff_pages.cpp
Response class_page(const Visit& visit);
Response student_page(const Visit& visit);
// staff_actions.cpp
Response save_review(const Visit& visit);
Response grant_extension(const Visit& visit);
Response replace_link(const Visit& visit);
Response rejudge(const Visit& visit);
// downloads.cpp
Response gradebook_file(const Visit& visit);
Response filled_gradebook(const Visit& visit);
Response class_report(const Visit& visit);
Response all_submissions(const Visit& visit);
Response backup_file(const Visit& visit);

}  // namespace grader::server
