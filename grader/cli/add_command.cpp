#include <fmt/format.h>

#include "cli/command_json.hpp"
#include "cli/own_problem.hpp"
#include "cli/session.hpp"
#include "cli/tool_flags.hpp"
#include "judge/new_tests.hpp"
#include "judge/test_runner.hpp"
#include "problem/formats/beside.hpp"
#include "problem/inclusion.hpp"
#include "problem/saved_tests.hpp"
#include "problem/sites.hpp"
#include "problem/tools.hpp"
#include "problem/validators.hpp"
#include "stress/stress_text.hpp"

namespace grader::cli {
namespace {

// An interactor may need an answer, and a test that it cannot play would spoil every verdict.
void require_playable(engine::Job& job, const problem::ProblemSpec& problem,
                      const judge::Case& test, const std::string& name) {
  const auto source = problem::load_reference(job, problem);
  const auto tested = judge::TestRunner(job, problem)
                          .run(job.build_tool(source), job.sandbox(), test,
                               {judge::limits_for(*source.language, problem)});
  if (tested.decision.earns_something()) return;
  throw InputError(
      fmt::format("the reference gets {} on {} ({}); fix the input, or give --answer FILE if the "
                  "interactor reads an answer",
                  code_of(tested.decision.verdict), name, tested.decision.message));
}

problem::ProblemSpec problem_to_add_to(Session& session, const std::string& name) {
  const bool is_source = is_source_file(session, name);
  session.use_own_setup(is_source ? name : ".");
  if (is_source) return own_problem(session, name, true);
  // A name that is not plainly a folder's may be a problem's, misspelt.
  const fs::path folder = name;
  const bool is_new =
      is_folder(folder) ? list_folder(folder).empty()
                        : !is_taken(folder) &&
                              (problem::is_test_folder(folder.filename().native()) ||
                               name.ends_with('/') || name.starts_with("./") ||
                               problem::is_test_folder(folder.parent_path().filename().native())) &&
                              !problem::address_of_url(name);
  if (!is_new || session.workspace().file_of(name)) return session.problem(name);
  return session.adopt({.name = real_path(folder).filename(),
                        .location = folder,
                        .place_to_save = problem::PlaceToSave{folder}});
}

ExitCode run_add(Session& session) {
  const auto& arguments = session.arguments;
  auto problem = problem_to_add_to(session, arguments.at("PROBLEM"));
  use_tool_flags(session, problem);
  const auto read = [&](const char* option, const char* what) {
    return std::string(session.input(option, what, problem).view());
  };
  // At a terminal the answer can be pasted too, after the input.
  const bool needs_answer = problem.reference.empty() && !problem.judges_without_answers();
  if (needs_answer && !arguments.has("--answer") && ::isatty(STDIN_FILENO) == 0) {
    throw InputError(problem.name +
                     " has no reference to take the answer from; give --answer FILE");
  }
  judge::NewCase given{read("--input", "input"), std::nullopt};
  const auto name = arguments.has("--input") ? arguments.at("--input") : "the pasted text";
  if (trim(given.input).empty())
    throw InputError(name + " is empty; paste an input, or give --input FILE");
  if (needs_answer || arguments.has("--answer")) given.answer = read("--answer", "answer");
  const auto offered = given.answer;
  if (!problem.reference.empty() || !problem.validators.empty()) {
    given = judge::validate_pasted_case(session.job(), problem, std::move(given), name);
  }
  if (offered && !problem.checker.empty() && problem.reference_gives_answers()) {
    const auto decision =
        judge::TestRunner(session.job(), problem)
            .check(session.job().sandbox(), {given.input, *given.answer}, *offered);
    if (decision.verdict == Verdict::JudgeError) throw JudgeError(decision.message);
    if (decision.verdict != Verdict::Accepted)
      throw InputError("the checker rejects the answer given (" + decision.message +
                       "); leave out --answer to take the reference's");
  }
  if (!problem.interactor.empty() && !problem.reference.empty()) {
    require_playable(session.job(), problem, {given.input, given.answer.value_or("")}, name);
  }
  const auto saved = judge::save_test(problem, session.workspace(), "added", given.input,
                                      given.answer.value_or(""));
  session.print(session.json ? add_json(problem.name, saved) : stress::saved_text(saved));
  return kSuccess;
}

}  // namespace

Command add_command() {
  using enum Parameter::Kind;
  return {"add",
          "Keep a case as a test of a problem",
          "grader add castle --input case.txt",
          {{Positional, "PROBLEM", "",
            "A problem, a folder of tests, or a source whose tests lie beside it"},
           {Option, "--input", "FILE", "The input (default: stdin, where it can be pasted)"},
           {Option, "--answer", "FILE", "The answer, where the problem has no reference"},
           {Option, "--reference", "FILE", "A program that gives the answer", 'r'},
           collection_parameter(),
           encoding_parameter()},
          run_add};
}

}  // namespace grader::cli
