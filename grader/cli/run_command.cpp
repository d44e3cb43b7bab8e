#include "cli/command_json.hpp"
#include "cli/output_guard.hpp"
#include "judge/explain.hpp"
#include "judge/output/judge_text.hpp"
#include "judge/single_run.hpp"

namespace grader::cli {
namespace {

std::string as_lines(std::string_view bytes) {
  auto text = printable(replace_all(bytes, "\r\n", "\n"), true);
  return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

void show(Session& session, const judge::SingleRunResult& result) {
  const auto& submission = result.submission;
  // What an endless loop printed helps nobody in full.
  const bool runaway =
      submission.verdict == Verdict::OutputLimit || submission.verdict == Verdict::TimeLimit;
  const auto output = result.output.view();
  const auto shown = runaway ? cut(output, kibibytes(8).count) : output;
  if (!session.arguments.has("--output")) {
    session.print(as_lines(shown) + (shown.size() < output.size() ? "…\n" : ""));
  }
  session.tell(as_lines(result.errors));
  // A comparison is a result. Otherwise stdout holds the program's output alone.
  if (session.arguments.has("--reference") || result.is_judged_by_program) {
    session.print(judge::run_text(result, session.style));
  } else {
    session.tell(judge::run_text(result, Style::of(STDERR_FILENO)));
  }
}

ExitCode run_single(Session& session) {
  const auto& arguments = session.arguments;
  const auto problem = session.problem_without_tests();
  const auto source = session.submission(arguments.at("SOURCE"));
  if (arguments.has("--reference") && arguments.has("--interactor"))
    throw InputError("--interactor judges instead of --reference; drop one of the two");
  std::optional<engine::Source> reference;
  if (arguments.has("--reference")) reference = session.tool(arguments.at("--reference"));
  const auto input = session.input("--input", "input", problem);
  auto result = judge::run_once(session.job(), problem, source, reference ? &*reference : nullptr,
                                input.view());
  if (arguments.has("--explain")) {
    const judge::Case test = judge::case_of(problem, input.view(), result);
    result.submission.explanation =
        judge::explain_case(session.job(), problem, source, test, result.submission.verdict);
  }
  if (arguments.has("--output") && !result.submission.tests.empty()) {
    OutputGuard guard(session, "--output");
    guard.add_inputs(source);
    if (reference) guard.add_inputs(*reference);
    guard.write(result.output.view(), Readers::Owner);
  }
  if (session.json) {
    session.print(run_json(result));
  } else {
    show(session, result);
  }
  return exit_code_for({result.submission});
}

}  // namespace

Command run_command() {
  using enum Parameter::Kind;
  return {
      "run", "Run a program once, and show its output, time and memory",
      "grader run my.cpp --input case.txt",
      with_run_parameters(
          {{Positional, "SOURCE", "", "A source file, or a folder of them"},
           {Option, "--input", "FILE", "The input (default: stdin, where it can be pasted)"},
           {Option, "--reference", "FILE", "A program whose output to compare with"},
           {Option, "--output", "FILE", "Save the output's exact bytes instead of showing it"}}),
      run_single};
}

}  // namespace grader::cli
