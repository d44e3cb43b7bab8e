#include <fmt/format.h>

#include "cli/command_json.hpp"
#include "cli/session.hpp"
#include "problem/new_problem.hpp"

namespace grader::cli {
namespace {

ExitCode run_new(Session& session) {
  const auto& arguments = session.arguments;
  std::error_code reported_below;
  if (arguments.has("--workspace"))
    fs::create_directories(arguments.at("--workspace"), reported_below);
  const auto& name = arguments.at("NAME");
  const bool has_unit_tests = arguments.has("--unit-tests");
  const auto check =
      has_unit_tests
          ? fmt::format(
                "judge {} {}", name,
                shell_word(fs::proximate(session.workspace().root_to_write() / "reference" / name)
                               .native()))
          : "audit " + name;
  Strings files;
  for (const auto& file : problem::write_new_problem(session.workspace(), name, has_unit_tests))
    files.push_back(fs::proximate(file));
  const auto flag =
      arguments.has("--workspace") ? " --workspace " + shell_word(arguments.at("--workspace")) : "";
  session.print(session.json
                    ? new_json(name, files)
                    : fmt::format("Wrote a working problem to make your own:\n{}After each "
                                  "change, check it with: grader {}{}\n",
                                  indented(printable(join(files, "\n"), true), "  "),
                                  printable(check), printable(flag)));
  return kSuccess;
}

}  // namespace

Command new_command() {
  return {"new",
          "Start a problem of your own from a working one",
          "grader new best-run",
          {{Parameter::Positional, "NAME", "", "What to call it"},
           {Parameter::Flag, "--unit-tests", "", "Make one in which students write a class"}},
          run_new};
}

}  // namespace grader::cli
