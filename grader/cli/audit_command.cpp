#include "audit/audit.hpp"
#include "audit/audit_json.hpp"
#include "audit/audit_text.hpp"
#include "audit/mutation/fix.hpp"
#include "cli/tool_flags.hpp"

namespace grader::cli {
namespace {

audit::AuditOptions audit_options_in(Session& session) {
  const auto& arguments = session.arguments;
  audit::AuditOptions options{.reference_may_be_slow = arguments.has("--reference"),
                              .include_path = session.options().include_path};
  options.mutation.mutants =
      count_in(arguments, "--mutants", 0, 100'000).value_or(options.mutation.mutants);
  options.mutation.seed =
      count_in(arguments, "--seed", 0, UINT64_MAX).value_or(options.mutation.seed);
  if (arguments.has("--fix") && options.mutation.mutants == 0) {
    throw InputError("--fix adds the inputs that mutants escape on; drop it, or --mutants 0");
  }
  if (arguments.has("--budget") && arguments.has("--thorough")) {
    throw InputError("--thorough means no budget; drop it, or --budget");
  }
  if (arguments.has("--budget")) options.budget = arguments.parsed("--budget", parse_seconds);
  if (arguments.has("--thorough")) options.budget.reset();
  return options;
}

ExitCode run_audit(Session& session) {
  const auto& arguments = session.arguments;
  const auto options = audit_options_in(session);
  auto problem = session.problem(arguments.at("PROBLEM"));
  if (problem.has_unit_tests()) {
    throw InputError("audit examines inputs and answers, and " + problem.name + " has unit tests",
                     "check it by giving your own solution to `grader judge`");
  }
  use_tool_flags(session, problem);
  std::vector<engine::Source> sources;
  for (const auto& path : arguments.all("SOURCE")) sources.push_back(session.submission(path));
  auto result = audit::audit(session.job(), problem, sources, options);
  auto code = result.ok() ? kSuccess : kRejected;
  try {
    if (result.mutation && arguments.has("--fix"))
      audit::fix_escapes(session.workspace(), problem, *result.mutation);
  } catch (const InputError& error) {  // the findings are still shown
    session.tell("grader: --fix: " + printable(error.what()) + "\n");
    code = kBadInput;
  }
  session.print(session.json ? audit::audit_json(result)
                             : audit::audit_text(result, session.style));
  return code;
}

}  // namespace

Command audit_command() {
  using enum Parameter::Kind;
  auto parameters = with_run_parameters(with_tool_parameters(
      {{Positional, "PROBLEM", "", "A problem's name or alias, a package, or a folder of tests"},
       {OptionalPositionals, "SOURCE", "", "Further correct solutions, to judge and to mutate"},
       {Option, "--mutants", "N", "How many mutants to judge (default 60; 0 for none)"},
       {Flag, "--fix", "", "Add the fewest tests that catch the escaped mutants"},
       {Option, "--seed", "K", "Chooses the mutants and the stress inputs (default 1)"},
       {Option, "--budget", "S", "CPU time that slow solutions share (default 12)"},
       {Flag, "--thorough", "", "Run every solution and the checker on every test"},
       collection_parameter()}));
  std::erase_if(parameters, [](const Parameter& each) {
    return each.name == "--explain" || each.name == "--input-format";
  });
  return {"audit", "Check a problem, and whether its tests would catch a wrong program",
          "grader audit castle", std::move(parameters), run_audit};
}

}  // namespace grader::cli
