#include "base/warning.hpp"
#include "cli/command_json.hpp"
#include "cli/own_problem.hpp"
#include "cli/stressing.hpp"
#include "cli/tool_flags.hpp"
#include "stress/stress_text.hpp"

namespace grader::cli {
namespace {

// Tests that merely lie beside a source may be another problem's, so they judge nothing here, and
// nobody needs to hear what is amiss with them.
problem::Practice quiet_practice_of(Session& session, const std::string& source) {
  const WarningSink unheard = [](const Warning& /*warning*/) {};
  const WarningScope scope(unheard);
  return practice_of(session, source);
}

// Where --save puts a test of no problem: with the source's own tests, or else in tests/ here.
problem::ProblemSpec with_place_to_save(Session& session, problem::ProblemSpec problem,
                                        const fs::path& source) {
  auto practice = quiet_practice_of(session, source);
  if (!practice.has_place && real_path(source.parent_path()) != real_path(".")) return problem;
  problem.place_to_save = practice.problem.place_to_save;
  problem.tests = std::move(practice.problem.tests);
  return problem;
}

problem::ProblemSpec unnamed_problem(Session& session, const std::string& source, Strings& notes) {
  const auto& arguments = session.arguments;
  if (!is_file(source)) return session.problem_without_tests();
  if (problem::has_declared_problem(source))
    return session.adopt(practice_of(session, source).problem);
  const bool has_inputs = arguments.has("--generator") || arguments.has("--input-format");
  const bool is_complete =
      has_inputs && (arguments.has("--reference") || arguments.has("--slowest") ||
                     session.overrides().checker || session.overrides().interactor);
  auto named = is_complete ? std::nullopt : problem_named_by(session, source);
  if (!named) return session.problem_without_tests();
  notes.push_back("the problem is " + printable(named->name) +
                  ", which the source's path or a comment names");
  return std::move(*named);
}

ExitCode run_stress(Session& session) {
  const auto& arguments = session.arguments;
  auto options = search_options_in(arguments);
  const bool named = arguments.has("SOURCE");
  if (named && is_source_file(session, arguments.at("PROBLEM")))
    throw InputError("stress takes one source; give the program that is right as --reference FILE");
  const auto& path = arguments.at(named ? "SOURCE" : "PROBLEM");
  session.use_own_setup(path);
  Strings notes;
  auto problem =
      named ? session.problem(arguments.at("PROBLEM")) : unnamed_problem(session, path, notes);
  use_tool_flags(session, problem);
  const auto source = session.submission(path);
  use_input_comment(arguments, source, problem, options);
  if (problem.stress.empty() && !options.format) {
    throw InputError(
        (named ? "to stress-test on " + problem.name + ", give "
               : "name a problem and a source, or give ") +
        "--generator FILE or --input-format SPEC, or write `// input: SPEC` in the source; for "
        "example: grader stress my.cpp --reference brute.cpp -f 'n:1..9; a[n]:1..99'");
  }
  const bool needs_place = problem.location.empty() && is_file(path) && arguments.has("--save");
  auto [result, code] = run_search(
      session, problem, needs_place ? with_place_to_save(session, problem, path) : problem, source,
      options);
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  session.print(session.json ? stress_json(result) : stress::stress_text(result, session.style));
  return code;
}

}  // namespace

Command stress_command() {
  using enum Parameter::Kind;
  return {"stress", "Search for an input that breaks a program, and shrink it",
          "grader stress castle my.cpp",
          with_search_parameters(
              {{Positional, "PROBLEM", "", "A problem; leave it out to give the programs by flags"},
               {OptionalPositional, "SOURCE", "", "The program to test"},
               {Option, "--seconds", "S", "How long to search (default 10)"},
               {Flag, "--slowest", "", "Search for the slowest input instead"}}),
          run_stress};
}

}  // namespace grader::cli
