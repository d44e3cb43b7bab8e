#include <algorithm>

#include "cli/command_json.hpp"
#include "cli/tool_flags.hpp"
#include "judge/explain.hpp"
#include "judge/new_tests.hpp"
#include "judge/time_limit.hpp"
#include "problem/saved_tests.hpp"
#include "stress/stress.hpp"
#include "stress/stress_text.hpp"

namespace grader::cli {
namespace {

stress::StressOptions options_in(const Arguments& arguments) {
  stress::StressOptions options;
  options.seed = count_in(arguments, "--seed", 0, UINT64_MAX).value_or(options.seed);
  options.cases = count_in(arguments, "--cases", 1, 1'000'000'000'000).value_or(options.cases);
  // A number of cases that was asked for is not cut short by the default time.
  if (arguments.has("--cases")) options.search_time = std::chrono::hours(24 * 365);
  options.search_time = arguments.parsed("--seconds", parse_seconds).value_or(options.search_time);
  options.shrink_time =
      arguments.parsed("--shrink-seconds", parse_seconds).value_or(options.shrink_time);
  options.slowest = arguments.has("--slowest");
  options.format = input_format_in(arguments);
  return options;
}

// The problem that was named, if any, with the programs that flags put in place of its own.
problem::ProblemSpec problem_in(Session& session, const stress::StressOptions& options) {
  const auto& arguments = session.arguments;
  const bool named = arguments.has("SOURCE");
  if (named && is_file(arguments.at("PROBLEM")) &&
      session.languages().of_file(arguments.at("PROBLEM")) != nullptr) {
    throw InputError("stress takes one source; give the program that is right as --reference FILE");
  }
  auto problem = named ? session.problem(arguments.at("PROBLEM")) : session.problem_without_tests();
  use_tool_flags(session, problem);

  const bool has_inputs = !problem.stress.empty() || options.format;
  Strings missing;
  if (problem.reference.empty() && !problem.judges_without_answers() && !options.slowest)
    missing.emplace_back("--reference FILE");
  if (!has_inputs) missing.emplace_back("--generator FILE or --input-format SPEC");
  if (missing.empty()) return problem;
  throw InputError((named ? "to stress-test on " + problem.name + ", give "
                          : "name a problem and a source, or give ") +
                   join(missing, ", and ") +
                   "; for example: grader stress my.cpp --reference brute.cpp --input-format "
                   "'n:1..9; a[n]:1..99'");
}

std::string repeating_command(const Arguments& arguments, std::uint64_t seed) {
  Strings words{"grader"};
  for (const auto& word : arguments.words) {
    if (word != "--save" && word != "--json") words.push_back(shell_word(word));
  }
  if (!arguments.has("--seed")) {
    words.insert(std::find(words.begin(), words.end(), "--"), {"--seed", std::to_string(seed)});
  }
  return join(words, " ");
}

void save(Session& session, const problem::ProblemSpec& problem, stress::StressResult& result) {
  const auto& example = *result.counterexample;
  if (!example.expected) {
    result.notes.emplace_back("nothing was saved, since the input has no answer");
    return;
  }
  result.saved = judge::save_test(problem, session.workspace().make_place_to_save(problem),
                                  "stress", example.input, *example.expected);
}

ExitCode run_stress(Session& session) {
  const auto& arguments = session.arguments;
  auto options = options_in(arguments);
  auto problem = problem_in(session, options);
  const auto source =
      session.submission(arguments.at(arguments.has("SOURCE") ? "SOURCE" : "PROBLEM"));
  problem = judge::with_time_limit(session.job(), problem);
  auto result = stress::stress(session.job(), problem, source, options);
  result.command = repeating_command(arguments, options.seed);
  if (result.counterexample && arguments.has("--explain") && !result.interrupted) {
    const auto& example = *result.counterexample;
    result.submission.explanation = judge::explain_case(
        session.job(), problem, source, {example.input, example.expected}, example.run.verdict);
  }
  auto code = exit_code_for({result.submission});
  try {
    if (result.counterexample && arguments.has("--save")) save(session, problem, result);
  } catch (const InputError& error) {  // the finding is still shown
    session.tell("grader: --save: " + printable(error.what()) + "\n");
    code = kBadInput;
  }
  session.print(session.json ? stress_json(result) : stress::stress_text(result, session.style));
  return code;
}

}  // namespace

Command stress_command() {
  using enum Parameter::Kind;
  return {"stress", "Search for an input that breaks a program, and shrink it",
          "grader stress castle my.cpp",
          with_run_parameters(with_tool_parameters(
              {{Positional, "PROBLEM", "", "A problem; leave it out to give the programs by flags"},
               {OptionalPositional, "SOURCE", "", "The program to test"},
               {Option, "--seconds", "S", "How long to search (default 10)"},
               {Option, "--cases", "N", "How many cases to try"},
               {Option, "--seed", "K", "Chooses the cases (default 1)"},
               {Option, "--shrink-seconds", "S", "How long shrinking may take (default 30)"},
               {Flag, "--slowest", "", "Search for the slowest input instead"},
               {Flag, "--save", "", "Keep the counterexample as a test"},
               collection_parameter()})),
          run_stress};
}

}  // namespace grader::cli
