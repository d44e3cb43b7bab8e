#include "cli/gradescope_output.hpp"

#include "course/pages/feedback.hpp"
#include "course/pages/gradescope_json.hpp"

namespace grader::cli {

namespace {

double parse_gradescope_points(const std::string& text) {
  const double points = parse_full_points(text);
  if (points > 1e6) throw InputError("give a positive number up to a million, not " + quote(text));
  return points;
}

}  // namespace

Parameters with_gradescope_parameters(Parameters own) {
  using enum Parameter::Kind;
  own.insert(own.end(), {{Option, "--gradescope", "FILE",
                          "Grade one student's folder, and write Gradescope's results.json"},
                         {Option, "--gradescope-points", "N", "What it is out of (default 100)"}});
  return own;
}

GradescopeOutput::GradescopeOutput(Session& session)
    : shows_hidden_(session.arguments.has("--show-hidden")) {
  const auto& arguments = session.arguments;
  if (!arguments.has("--gradescope")) {
    if (!arguments.has("--gradescope-points")) return;
    throw InputError("--gradescope-points needs --gradescope FILE");
  }
  const fs::path file = arguments.at("--gradescope");
  if (file.empty()) throw InputError("name a file, as in --gradescope results.json");
  if (is_within(real_path(file), real_path(arguments.at("SUBMISSIONS")))) {
    throw InputError("--gradescope names a file within the submission; put it elsewhere");
  }
  guard_.emplace(session, "--gradescope", ".json");
  // A pipe cannot take back what it was given.
  if (std::error_code ignored; !fs::is_other(file, ignored)) {
    guard_->write(course::unfinished_gradescope_json(), Readers::Anyone);
  }
  for (const std::string flag : {"--shard", "--slurm"}) {
    if (arguments.has(flag)) throw InputError("--gradescope grades one student; leave out " + flag);
  }
  full_score_ =
      arguments.parsed("--gradescope-points", parse_gradescope_points).value_or(full_score_);
}

void GradescopeOutput::deliver(const course::ClassResults& results) {
  if (!is_wanted()) return;
  const auto view = course::student_view(results, 0, shows_hidden_);
  guard_->write(course::gradescope_json(view, course::feedback_text(view), full_score_),
                Readers::Anyone);
}

}  // namespace grader::cli
