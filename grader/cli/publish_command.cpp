#include <fmt/format.h>

#include "base/archive/zip_writer.hpp"
#include "cli/command_json.hpp"
#include "cli/session.hpp"
#include "course/assignment_file.hpp"
#include "course/publishing.hpp"
#include "judge/prepared_problem.hpp"

namespace grader::cli {
namespace {

void write_published(const course::Published& files, const fs::path& out) {
  if (lower(out.extension().native()) != ".zip") {
    for (const auto& [name, bytes] : files) write_user_file(out / name, bytes);
    return;
  }
  ZipWriter zip(out);
  for (const auto& [name, bytes] : files) zip.add(name, bytes);
  zip.finish();
}

ExitCode run_publish(Session& session) {
  const auto& arguments = session.arguments;
  if (!arguments.has("--out") || arguments.at("--out").empty())
    throw InputError("--out is missing; for example: grader publish hw3.yaml --out starter.zip");
  // What is already in a folder would be handed out with it.
  const fs::path out = arguments.at("--out");
  if (is_taken(out) && !(is_folder(out) && fs::is_empty(out)))
    throw InputError(out.string() + " is there already", "remove it, or choose another name");
  const auto& given = arguments.at("PROBLEM");
  const auto assignment = course::load_assignment(given);
  std::vector<problem::ProblemSpec> problems;
  for (const auto& name : assignment ? assignment->problems : Strings{given})
    problems.push_back(session.problem(name));
  course::Published files;
  for (const auto& problem : problems)
    course::publish(session.job(), judge::PreparedProblem(session.job(), problem).spec(), files);
  write_published(files, out);
  Strings names;
  for (const auto& [name, bytes] : files) names.push_back(name);
  session.print(session.json ? new_json(given, names)
                             : fmt::format("Wrote {} for students:\n{}", printable(out.native()),
                                           indented(printable(join(names, "\n"), true), "  ")));
  return kSuccess;
}

}  // namespace

Command publish_command() {
  using enum Parameter::Kind;
  return {"publish", "Write what students may have: statements, public tests and starter files",
          "grader publish hw3.yaml --out starter.zip",
          with_run_parameters({{Positional, "PROBLEM", "", "An assignment's file, or a problem"},
                               {Option, "--out", "FILE", "A zip, or a new folder"},
                               collection_parameter()}),
          run_publish};
}

}  // namespace grader::cli
