#include <fmt/core.h>

#include "cli/session.hpp"
#include "problem/test_builder.hpp"
#include "report/json.hpp"

namespace grader::cli {
namespace {

std::vector<WrittenTest> write_tests(const Problem& problem, const fs::path& folder) {
  std::vector<WrittenTest> written;
  for (const auto& test : problem.tests) {
    const Group& group = problem.groups[test.group];
    const auto stem = (folder / test.name).string();
    const auto& check = problem.check_of(problem.setup_of(test));
    written.push_back({test.name, group.name, group.is_public, stem + ".in", stem + ".ans"});
    write_user_file(written.back().input, read_test_file(test.input, check).view());
    write_user_file(written.back().answer, read_test_file(test.answer, check).view());
  }
  return written;
}

ExitCode run_write_tests(Session& session) {
  const auto& arguments = session.arguments;
  const bool update = arguments.has("--update-checksums");
  if (!arguments.has("--out") && !update) {
    throw InputError("--out is missing; for example: grader tests castle --out castle-tests");
  }
  auto problem = session.problem(arguments.at("PROBLEM"));
  build_tests(session.pipeline(), problem, update ? Checksums::Rewrite : Checksums::Verify);
  std::vector<WrittenTest> written;
  std::string text = update ? "The checksums are up to date\n" : "";
  if (arguments.has("--out")) {
    written = write_tests(problem, arguments.at("--out"));
    text += fmt::format("Wrote {} to {}\n", count_of(written.size(), "test"),
                        printable(arguments.at("--out")));
  }
  session.print(session.json ? tests_json(problem.name, written) : text);
  return kSuccess;
}

}  // namespace

Command tests_command() {
  using enum Parameter::Kind;
  return {
      "tests",
      "Write a problem's tests as NAME.in and NAME.ans",
      "grader tests castle --out castle-tests",
      {{Positional, "PROBLEM", "", "A problem's name or alias, a package, or a folder of tests"},
       {Option, "--out", "DIR", "The folder to write to"},
       {Flag, "--update-checksums", "", "Record the generated inputs as they are now"}},
      run_write_tests};
}

}  // namespace grader::cli
