// Takes a program in, to be judged or to be run on the student's own input.
#include <fmt/format.h>
#include <algorithm>

#include "judge/output/json_fields.hpp"
#include "server/standings.hpp"
#include "server/web/replies.hpp"

namespace grader::server {
namespace {

FormPart pasted_file(const Visit& visit) {
  const auto& named = visit.served().spec.coursework.submit;
  const auto name = named.size() == 1 ? named.front() : "main" + visit.request.field("language");
  return {"file", replace_all(visit.request.field("code"), "\r\n", "\n"),
          name == "main.java" ? "Main.java" : name};
}

// What cannot be judged is refused now, while the student is there, and costs no attempt.
Files program_in(const Visit& visit) {
  const auto& work = visit.site.judging.work_folder();
  const auto& encoding = visit.assignment->intake.encoding;
  auto files = uploaded_files(visit.request.form, encoding, work);
  if (!trim(visit.request.field("code")).empty()) {
    if (!files.empty())
      throw InputError("there are both pasted code and files", "send only one of them");
    files = uploaded_files({pasted_file(visit)}, encoding, work);
  }
  if (files.empty()) {
    throw InputError("there is no source file", visit.is_for_api()
                                                    ? "send each as a multipart part named `file`"
                                                    : "paste your code, or choose its files");
  }
  const StagedProgram staged(files, *visit.assignment, visit.problem_number(),
                             visit.site.engine.languages(), work);
  if (const auto& why = staged.submission().ambiguity; !why.empty())
    throw InputError(replace_all(replace_all(why, "grade again", "send it again"),
                                 "judge it by hand", "send your source file too"));
  return files;
}

// A server that is killed may have stored a submission without saying so. Its sender tries again.
std::optional<Id> stored_before_restart(const Visit& visit, const Standings& standings,
                                        const Files& files) {
  const auto& attempts = standings.logs().front().attempts;
  const auto last = std::find_if(attempts.rbegin(), attempts.rend(), [&](const auto& attempt) {
    return attempt.problem == visit.served().spec.name;
  });
  if (last != attempts.rend() && visit.site.judging.was_inherited(last->id) &&
      visit.site.database.files(last->id) == files)
    return last->id;
  return std::nullopt;
}

Id store_submission(const Visit& visit) {
  const Person& author = visit.student != nullptr ? *visit.student : *visit.user;
  const Standings standings(visit.site.database, *visit.assignment, {&author});
  const auto files = program_in(visit);
  if (const auto id = stored_before_restart(visit, standings, files)) return *id;
  const auto lateness = standings.lateness_of(0, visit.arrived);
  if (!author.is_staff && lateness && lateness->is_past_cutoff)
    throw Refusal(403, "the time for this assignment is over; only an extension opens it again");
  Entry entry{.person = author.id,
              .assignment = visit.assignment->id,
              .problem = visit.served().spec.name,
              .arrived = visit.arrived};
  const auto most = visit.user->is_staff ? kNoLimit : visit.assignment->file.max_attempts;
  const auto id = visit.site.database.add(entry, files, most);
  if (!id)
    throw Refusal(403,
                  fmt::format("you have used all {} on this problem", count_of(most, "attempt")));
  entry.id = *id;
  visit.site.judging.enqueue(entry);
  return *id;
}

}  // namespace

Response submit(const Visit& visit) {
  const Id id = store_submission(visit);
  if (!visit.is_for_api()) return redirect(submission_path(id));
  return {201,
          judge::json::document({{"id", id}}),
          "application/json",
          {{"Location", "/api" + submission_path(id)}}};
}

Response try_own_input(const Visit& visit) {
  if (visit.served().spec.has_unit_tests())
    throw InputError("this problem has unit tests, so a program reads no input");
  const Trial trial{{visit.course, visit.assignment}, visit.problem_number()};
  if (!visit.site.judging.start_trial(visit.user->id, trial, program_in(visit),
                                      replace_all(visit.request.field("input"), "\r\n", "\n")))
    throw Refusal(429, "your last run has not ended yet; wait for it");
  return redirect("/run");
}

}  // namespace grader::server
