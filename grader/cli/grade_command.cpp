#include <algorithm>

#include <fmt/format.h>
#include "base/warning.hpp"
#include "cli/class_output.hpp"
#include "cli/cluster_options.hpp"
#include "cli/gradescope_output.hpp"
#include "cli/tool_flags.hpp"
#include "course/cluster/shard_run.hpp"
#include "course/grading.hpp"
#include "course/source_export.hpp"
#include "course/standing.hpp"
#include "judge/time_limit.hpp"

namespace grader::cli {
namespace {

course::GradingOptions grading_options_in(const Arguments& arguments) {
  const auto seconds_or_none = [](const std::string& text) {
    return parse_duration(text) == Duration(0) ? Duration(0) : parse_seconds(text);
  };
  course::GradingOptions options{.all_or_nothing = arguments.has("--all-or-nothing"),
                                 .challenge = arguments.parsed("--challenge", parse_seconds),
                                 .explaining = arguments.has("--explain")
                                                   ? course::Explaining::All
                                                   : course::Explaining::Crashes};
  options.give_up_after =
      count_in(arguments, "--give-up-after", 0, problem::ProblemSpec::kMaxTests);
  options.feedback_time =
      arguments.parsed("--feedback-seconds", seconds_or_none).value_or(options.feedback_time);
  options.search.seed = count_in(arguments, "--seed", 0, UINT64_MAX).value_or(options.search.seed);
  options.search.format = input_format_in(arguments);
  return options;
}

std::vector<problem::ProblemSpec> problems_to_grade(
    Session& session, const std::optional<course::AssignmentFile>& assignment,
    const course::GradingOptions& options) {
  const auto& list = session.arguments.at("PROBLEM");
  session.ignore_settings();
  auto names = assignment                         ? assignment->problems
               : is_folder(list) || is_file(list) ? Strings{list}
                                                  : split_at(list, ',');
  if (names.size() > 1 && names.back().empty()) names.pop_back();
  std::vector<problem::ProblemSpec> problems;
  for (const auto& name : names) {
    auto problem = session.problem(std::string(trim(name)));
    const auto is_namesake = [&](const problem::ProblemSpec& other) {
      return other.name == problem.name;
    };
    if (std::any_of(problems.begin(), problems.end(), is_namesake)) {
      throw InputError("two of the problems are called " + quote(problem.name) +
                       "; list each once, and give folders of tests different names");
    }

    problems.push_back(std::move(problem));
  }
  if (problems.empty())
    throw InputError("PROBLEM is empty; name one, as in castle or castle,taxicab");
  if (problems.size() > 1 && has_tool_flags(session.arguments)) {
    throw InputError("a reference or a generator belongs to one problem; grade them one at a time");
  }
  use_tool_flags(session, problems.front());

  Strings unchallenged;
  for (const auto& problem : problems) {
    if (options.challenge && !stress::can_stress(problem, options.search))
      unchallenged.push_back(problem.name);
  }
  if (unchallenged.size() == problems.size()) {
    throw InputError("--challenge needs a right program and a way to make inputs, which " +
                     join(unchallenged, " and ") +
                     " lacks; give --reference FILE, and --generator FILE or --input-format SPEC");
  }
  for (const auto& name : unchallenged)
    warn(fmt::format("{} has no generator, so it is not challenged", name));
  return problems;
}

course::Assignment assignment_of(const std::vector<problem::ProblemSpec>& problems,
                                 const course::Intake& intake) {
  course::Assignment assignment;
  for (const auto& problem : problems) assignment.problems.push_back(course::identity_of(problem));
  assignment.programs = [&] {
    const auto sources = course::ShardPlan(intake).sources_of({});
    return course::Digests(sources.begin(), sources.end());
  };
  return assignment;
}

ExitCode run_grade(Session& session) {
  GradescopeOutput gradescope(session);
  const auto options = grading_options_in(session.arguments);
  const ClusterOptions cluster(session);
  const auto& shard = cluster.shard;
  const auto assignment_file = course::load_assignment(session.arguments.at("PROBLEM"));
  auto problems = problems_to_grade(session, assignment_file, options);
  if (shard) course::adopt_inferred_limits(problems);
  const fs::path submissions = session.arguments.at("SUBMISSIONS");
  course::IntakeOptions intake_options{.language = session.chosen_language()};
  intake_options.is_one_student = gradescope.is_wanted();
  intake_options.encoding = session.named_encoding();
  for (const auto& problem : problems) intake_options.add(problem);
  auto inputs = intake_options.excluded;
  inputs.push_back(submissions);
  ClassOutput output(session, intake_options.problems, inputs);
  for (const auto& folder : course::OutFolder::with_relatives(output.folder())) {
    intake_options.excluded.push_back(folder);
    session.keep_secret(folder);
  }

  if (assignment_file) {
    intake_options.assignment = &*assignment_file;
    if (const auto& gradebook = output.gradebook())
      intake_options.worksheet_times = gradebook->submission_times();
    for (const auto& added : assignment_file->added) session.keep_secret(added.value);
  }

  const TempFolder work;
  session.keep_secret(submissions);
  session.keep_secret(work.path());
  auto intake = course::take_in(submissions, session.languages(), intake_options, work.path());
  course::fit_to_problems(intake, problems, session.languages());

  course::OutFolder::require_no_students(output.folder(), submissions, intake, session.languages());
  const auto assignment = assignment_of(problems, intake);
  for (auto& problem : problems) problem = judge::with_time_limit(session.job(), problem);
  auto results = course::unjudged_class(intake, problems);
  results.archive = real_path(submissions).filename();
  course::ResultStore& store =
      shard ? output.open_for_shard(assignment) : output.open(assignment, results);
  if (session.arguments.has("--rejudge") && !cluster.slurm) {
    course::forget_all_runs(output.folder(), store);
    session.job().compiler().distrust_cached_errors();
  }
  const course::GradingRequest request{session.job(), intake, problems, options, output.folder()};
  if (shard) {
    course::grade_shard(request, *shard, store, results);
  } else if (cluster.slurm) {
    course::grade_on_slurm(request, *cluster.slurm, cluster.array, store, results);
  } else {
    course::grade(request.job, store, intake, problems, options, request.out, results);
  }
  if (session.arguments.has("--export-sources")) {
    course::export_sources(intake, intake_options.problems, output.files());
  }
  if (gradescope.is_wanted()) course::settle_standings(results);
  gradescope.deliver(results);
  return shard ? output.deliver_shard(results, *shard) : output.deliver(results);
}

}  // namespace

Command grade_command() {
  using enum Parameter::Kind;
  const Parameters own{
      {Positional, "PROBLEM", "",
       "An assignment's file, a problem, or several with commas between"},
      {Positional, "SUBMISSIONS", "", "The course system's archive, or a folder"},
      {Flag, "--all-or-nothing", "", "Give 100 if accepted with a full score, and otherwise 0"},
      {Flag, "--rejudge", "", "Forget the stored runs, and judge every program again"},
      {Option, "--challenge", "S", "Stress each accepted program for S seconds"},
      {Flag, "--export-sources", "", "Write sources/, a folder a student, for JPlag or Dolos"},
      {Option, "--give-up-after", "N",
       "Stop a program that times out on N tests of N (0: run every test)"},
      {Option, "--feedback-seconds", "S", "Search this long for a small failing input (default 2)"},
      {Option, "--seed", "K", "Chooses the generated inputs (default 1)"},
      collection_parameter()};
  return {"grade", "Grade a class: marks, a report and feedback",
          "grader grade castle submissions.zip --out marks",
          with_run_parameters(with_tool_parameters(with_class_output_parameters(
              with_cluster_parameters(with_gradescope_parameters(own))))),
          run_grade};
}

}  // namespace grader::cli
