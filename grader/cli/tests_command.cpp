#include <fmt/format.h>

#include "cli/command_json.hpp"
#include "cli/output_guard.hpp"
#include "problem/formats/test_names.hpp"
#include "problem/formats/test_setup.hpp"
#include "problem/test_builder.hpp"

namespace grader::cli {
namespace {

// A new 1.ans beside somebody's 1.out would take its place as the answer.
void require_no_other_answers(const std::vector<judge::WrittenTest>& tests) {
  std::map<fs::path, std::set<std::string>> new_answers;  // by folder
  for (const auto& test : tests) {
    const fs::path answer = test.answer;
    if (!is_taken(answer)) new_answers[answer.parent_path()].insert(answer.stem());
  }
  for (const auto& [folder, names] : new_answers) {
    if (!is_folder(folder)) continue;
    for (const auto& file : list_folder(folder)) {
      const auto name = problem::parse_test_name(file.filename());
      if (!name || name->is_input || !names.contains(name->test)) continue;
      throw InputError(fmt::format(
          "--out already holds {}, and a new answer would take its place; choose a new folder",
          file.string()));
    }
  }
}

// Writes nothing if any file is refused.
std::vector<judge::WrittenTest> write_tests(Session& session, const problem::ProblemSpec& problem) {
  const fs::path folder = session.arguments.at("--out");
  OutputGuard guard(session, "--out");
  std::vector<judge::WrittenTest> written;
  for (const auto& test : problem.tests) {
    const auto stem = (folder / test.name).string();
    written.push_back({test.name, problem.groups[test.group].name, problem.is_sample(test),
                       stem + ".in", stem + ".ans"});
    guard.add_input(test.input);
    guard.add_input(test.answer);
  }
  const auto for_each_file = [&](const auto& use) {
    for (std::size_t i = 0; i < written.size(); ++i) {
      const problem::Test& test = problem.tests[i];
      const auto& check = problem.check_of(problem.setup_of(test));
      use(written[i].input, problem::read_test_file(test.input, check, problem.encoding).view());
      if (!check.accepts_any)
        use(written[i].answer,
            problem::read_test_file(test.answer, check, problem.encoding).view());
      for (const auto& [ending, bytes] : problem::setup_files(problem.setup_of(test)))
        use((folder / test.name).native() + ending, bytes);
    }
  };
  for_each_file([&](const fs::path& file, std::string_view bytes) { guard.check(file, bytes); });
  require_no_other_answers(written);
  guard.remember();
  for_each_file([](const fs::path& file, std::string_view bytes) { write_user_file(file, bytes); });
  return written;
}

ExitCode run_write_tests(Session& session) {
  const auto& arguments = session.arguments;
  const bool update = arguments.has("--update-checksums");
  if (!arguments.has("--out") && !update) {
    throw InputError("--out is missing; for example: grader tests castle --out castle-tests");
  }
  auto problem = session.problem(arguments.at("PROBLEM"));
  problem =
      problem::with_built_tests(session.job(), std::move(problem),
                                update ? problem::Checksums::Rewrite : problem::Checksums::Verify);
  std::vector<judge::WrittenTest> written;
  std::string text = update ? "The checksums are up to date\n" : "";
  if (arguments.has("--out")) {
    written = write_tests(session, problem);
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
       {Flag, "--update-checksums", "", "Record the generated inputs as they are now"},
       collection_parameter(),
       encoding_parameter()},
      run_write_tests};
}

}  // namespace grader::cli
