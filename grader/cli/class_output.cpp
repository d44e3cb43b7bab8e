#include "cli/class_output.hpp"

#include <fmt/format.h>

#include "course/gradebook/adjustments.hpp"
#include "course/gradebook/marks_csv.hpp"
#include "course/gradebook/reviews.hpp"

#include "course/conclusion.hpp"
#include "course/pages/class_json.hpp"
#include "course/pages/class_report.hpp"
#include "course/pages/class_text.hpp"
#include "course/pages/feedback.hpp"

namespace grader::cli {
namespace {

course::GradebookOptions gradebook_options_in(const Arguments& arguments) {
  course::GradebookOptions options;
  options.columns = arguments.all("--gradebook-column");
  options.points = arguments.parsed("--gradebook-points", parse_full_points);
  if (!arguments.has("--gradebook") && (options.points || !options.columns.empty())) {
    throw InputError("name the course system's exported gradebook too, with --gradebook FILE");
  }
  return options;
}

ExitCode exit_code_of_class(const course::ClassResults& results) {
  for (const auto& row : results.students) {
    for (const auto& mark : row.marks) {
      if (mark.is_judge_error()) return kJudgeError;
    }
  }
  return kSuccess;
}

}  // namespace

Parameters with_class_output_parameters(Parameters own) {
  using enum Parameter::Kind;
  own.insert(
      own.end(),
      {{Option, "--out", "DIR",
        "Where the results go; students read the reasons in its adjustments.csv"},
       {Option, "--gradebook", "FILE",
        "The course system's exported gradebook; a copy is filled in"},
       {Options, "--gradebook-column", "NAME", "Its column, or PROBLEM=NAME for each problem"},
       {Option, "--gradebook-points", "N", "What the column is out of, if the file does not say"},
       {Flag, "--show-hidden", "", "Let feedback quote the hidden tests"}});
  return own;
}

ClassOutput::ClassOutput(Session& session, const std::vector<problem::ProblemSummary>& problems,
                         std::vector<fs::path> inputs)
    : session_(session) {
  const auto& arguments = session.arguments;
  if (!arguments.has("--out") || arguments.at("--out").empty()) {
    throw InputError("--out is missing; name a folder for the results, as in --out marks");
  }
  folder_ = arguments.at("--out");
  auto options = gradebook_options_in(arguments);
  options.encoding = session.named_encoding();
  if (arguments.has("--gradebook")) inputs.emplace_back(arguments.at("--gradebook"));
  course::OutFolder::require_safe_out_folder(folder_, inputs);
  if (arguments.has("--gradebook")) course_gradebook_.emplace(inputs.back(), options, problems);
  session.keep_secret(folder_);
}

course::ResultStore& ClassOutput::open_for_shard(const course::Assignment& assignment) {
  lock_.emplace(folder_, [&] {
    session_.tell("Waiting for another run that is using " + printable(folder_.native()) + "\n");
  });
  store_.emplace(folder_ / course::OutFolder::kStore).require_same_assignment(assignment, folder_);
  problems_ = assignment.problems;
  return *store_;
}

course::ResultStore& ClassOutput::open(const course::Assignment& assignment,
                                       course::ClassResults& results) {
  course::ResultStore& store = open_for_shard(assignment);
  const auto adjustments = folder_ / course::OutFolder::kAdjustments;
  if (!is_taken(adjustments))
    replace_file(adjustments, course::adjustments_template(), Readers::Owner);
  course::apply_adjustments(course::read_adjustments(adjustments, session_.named_encoding()),
                            results);
  course::read_reviews(folder_ / course::OutFolder::kReviews, session_.named_encoding(), results);
  return store;
}

WrittenFiles& ClassOutput::files() { return files_ ? *files_ : files_.emplace(folder_); }

void ClassOutput::warn_of_kept_files(course::ClassResults& results) {
  if (auto note = files().take_note(); !note.empty()) results.warnings.push_back(std::move(note));
}

// Whatever is in upload/ may be uploaded by mistake, so only this run's file stays there.
std::string ClassOutput::replace_upload(course::ClassResults& results) {
  const fs::path upload = course::OutFolder::kUpload;
  files().claim(upload, [](const fs::path& /*unused*/) { return true; });
  if (!course_gradebook_) {
    for (const auto& name : files().remove(upload)) {
      results.warnings.push_back(
          name +
          " was removed, since it was an earlier run's; give --gradebook to fill it in again");
    }
    return {};
  }
  const auto name = upload / fs::path(session_.arguments.at("--gradebook")).filename();
  files().remove(upload, {name});
  const auto filled = course_gradebook_->fill(results);
  files().write(name, filled.bytes);
  for (const auto& note : filled.notes) results.warnings.push_back("gradebook: " + note);
  return fmt::format("Filled in {} under {}; upload {}\n", count_of(filled.filled, "row"),
                     join(filled.columns, ", "), printable((folder_ / name).native()));
}

ExitCode ClassOutput::deliver(course::ClassResults& results) {
  course::conclude(results);
  store_->compare_with_last_marks(results);
  store_->replace_problems(problems_);
  const auto upload = replace_upload(results);
  files().write(course::OutFolder::kGradebook, course::gradebook_csv(results));
  files().write_with(course::OutFolder::kReport,
                     [&](const fs::path& draft) { course::write_class_report(results, draft); });
  course::write_feedback(results, files(), session_.arguments.has("--show-hidden"));
  // Last, so that a run which dies before this point tells of the same changes when it resumes.
  store_->replace_marks(results);
  warn_of_kept_files(results);

  if (session_.json) {
    course::write_class_json(results, [&](std::string_view piece) { session_.print(piece); });
    session_.tell(upload);
  } else {
    const auto shown = [&](const char* name) { return printable((folder_ / name).native()); };
    session_.print(fmt::format(
        "{}\nWrote {}, {} and {}/\n{}",
        course::class_text(results, session_.arguments.has("--show-hidden"), session_.style),
        shown(course::OutFolder::kGradebook), shown(course::OutFolder::kReport),
        shown(course::OutFolder::kFeedback), upload));
  }
  return exit_code_of_class(results);
}

ExitCode ClassOutput::deliver_shard(course::ClassResults& results, Shard shard) {
  store_->replace_problems(problems_);
  warn_of_kept_files(results);
  if (session_.json) {
    course::write_shard_json(results, shard,
                             [&](std::string_view piece) { session_.print(piece); });
  } else {
    session_.print(
        fmt::format("{}\nWrote {}; `grader merge` makes the gradebook from the shards' folders\n",
                    course::shard_text(results, shard, session_.style),
                    printable((folder_ / course::OutFolder::kStore).native())));
  }
  return exit_code_of_class(results);
}

}  // namespace grader::cli
