#include "ci/check.hpp"
#include "cli/ci_output.hpp"
#include "cli/shard_flag.hpp"

namespace grader::cli {
namespace {

ExitCode run_ci(Session& session) {
  session.ignore_settings();
  const auto& arguments = session.arguments;
  const auto text = [&](const char* name) {
    return arguments.has(name) ? std::optional(arguments.at(name)) : std::nullopt;
  };
  const auto results =
      ci::check_repository({.folder = text("DIR").value_or("."),
                            .since = text("--since"),
                            .shard = shard_in(arguments).value_or(Shard{}),
                            .stress = arguments.parsed("--stress", parse_seconds),
                            .fail_on_unchecked = arguments.has("--fail-on-unchecked"),
                            .trust_config = arguments.has("--trust-config"),
                            .explain = arguments.has("--explain"),
                            .workspace = text("--workspace"),
                            .collections = session.collections(),
                            .language = text("--language"),
                            .overrides = session.overrides(),
                            .engine = session.options(),
                            .job = session.job_options()});
  return deliver_ci(session, results);
}

}  // namespace

Command ci_command() {
  using enum Parameter::Kind;
  Parameters own{
      {OptionalPositional, "DIR", "", "The repository, or a folder in it (default: this one)"},
      {Option, "--since", "REV", "Check what changed since REV, by the tests that it had"},
      {Option, "--stress", "S", "Also stress-test each accepted solution for S seconds"},
      {Flag, "--fail-on-unchecked", "", "Fail if a source has no tests"},
      {Flag, "--trust-config", "", "Use the repository's config/languages.yaml"},
      collection_parameter(),
      shard_parameter(),
      {Option, "--junit", "FILE", "Write the results as JUnit XML too"}};
  return {"ci", "Check a repository of solutions", "grader ci --since origin/main",
          with_run_parameters(std::move(own)), run_ci};
}

}  // namespace grader::cli
