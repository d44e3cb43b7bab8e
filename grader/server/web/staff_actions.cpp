// What staff can change.
#include <fmt/format.h>

#include <algorithm>

#include "course/gradebook/reviews.hpp"
#include "server/data_folder.hpp"
#include "server/web/replies.hpp"

namespace grader::server {
namespace {

std::string typed_text(const Visit& visit, const std::string& field) {
  constexpr Bytes kLongest = kibibytes(32);
  const auto text = replace_all(trim(visit.request.field(field)), "\r\n", "\n");
  if (text.size() > kLongest.count)
    throw InputError("the text is longer than " + to_string(kLongest), "shorten it");
  return to_utf8(text, "UTF-8");
}

Response back_to_student(const Visit& visit) {
  return redirect(student_path(*visit.assignment, visit.student->id));
}

}  // namespace

Response save_review(const Visit& visit) {
  course::LoggedReview review{visit.request.field("part"),
                              {},
                              typed_text(visit, "comment"),
                              typed_text(visit, "private_note")};
  if (const auto written = typed_text(visit, "points"); !written.empty()) {
    const auto parts =
        course::review_parts(visit.assignment->intake.problems, visit.assignment->file.scheme);
    const auto part = std::ranges::find(parts, review.part, &course::ManualPart::name);
    const double most = part != parts.end() ? part->points : 0;
    const double points = course::parse_points(written);
    if (std::abs(points) > most)
      throw InputError(fmt::format("{} is out of {:g} points", quote(review.part), most),
                       "lower them");
    review.points = points;
  }
  visit.site.database.set_review(visit.assignment->id, visit.student->id, review);
  return back_to_student(visit);
}

Response grant_extension(const Visit& visit) {
  const auto& deadline = visit.assignment->file.deadline;
  if (!deadline) throw InputError("this assignment has no deadline to extend");
  const auto written = typed_text(visit, "extension");
  visit.site.database.set_extension(
      visit.assignment->id, visit.student->id,
      written.empty() ? std::nullopt
                      : std::optional(course::parse_span_after(written, deadline->due)));
  return back_to_student(visit);
}

Response replace_link(const Visit& visit) {
  const auto token = visit.site.database.replace_token(visit.student->id);
  return page(visit, "link", "A new link for " + visit.student->student.name,
              Fields()
                  .set("link", link_for(visit.site.url, token))
                  .set("person_path", student_path(*visit.assignment, visit.student->id)));
}

Response rejudge(const Visit& visit) {
  // A test that was saved a moment ago must be among those that judge.
  visit.site.catalogue.wait_until_current();
  visit.site.database.start_rejudge(visit.assignment->id);
  visit.site.judging.resume(true);
  return redirect(class_path(*visit.assignment));
}

}  // namespace grader::server
