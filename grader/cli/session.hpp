// What the global options ask for, made when a command first needs it.
#pragma once

#include <optional>

#include "base/progress_bar.hpp"
#include "base/style.hpp"
#include "cli/command.hpp"
#include "engine/job.hpp"
#include "judge/results.hpp"
#include "problem/workspace.hpp"

namespace grader::cli {

Parameters global_parameters();
Parameter encoding_parameter();
Parameter collection_parameter();
// `own`, then those of every command that runs a program.
Parameters with_run_parameters(Parameters own);
// The same, for a command on which people run their own programs; see Session::use_own_setup.
Parameters with_own_parameters(Parameters own);

// A whole number from `least` to `most`. Throws InputError.
std::uint64_t parse_count(const std::string& text, std::uint64_t least, std::uint64_t most);

// That option's, if it was given.
std::optional<std::uint64_t> count_in(const Arguments& arguments, const std::string& name,
                                      std::uint64_t least, std::uint64_t most);

// A positive length of time. Throws InputError.
Duration parse_seconds(const std::string& text);

ExitCode exit_code_for(const std::vector<judge::SubmissionResult>& results);

class Session {
 public:
  explicit Session(Arguments given);

  const Arguments arguments;
  const bool json;
  const Style style = Style::of(STDOUT_FILENO);

  const problem::Workspace& workspace();
  const engine::Languages& languages();
  const engine::EngineOptions& options();
  engine::JobOptions job_options();
  const fs::path& cache_folder() const { return options_.cache_folder; }
  void keep_secret(const fs::path& path);  // from every program
  // Call it last, so that bad input is refused before any program runs.
  engine::Job& job();
  // The next call of `job` makes a new one, which reads the tools again and which this can stop.
  void renew_job(std::stop_token stop);

  const problem::Overrides& overrides() const { return overrides_; }
  // Those of --collection, and then those of the user's settings unless `ignore_settings` was
  // called.
  std::vector<fs::path> collections() const;
  // For a command whose results must not depend on who runs it, or where.
  void ignore_settings() { reads_settings_ = false; }
  // Both with the command line's limits and check.
  problem::ProblemSpec problem(const std::string& name);
  problem::ProblemSpec problem_without_tests();
  // The same for one that is loaded already.
  problem::ProblemSpec adopt(problem::ProblemSpec problem);
  // From now on, the programs that the user names get the flags and the library that go with this
  // source.
  void use_own_setup(const fs::path& source);
  // Marks it as one of those, and refuses it if it cannot be read.
  void add_given_program(problem::ProblemSpec& problem, const fs::path& file);
  const engine::Language* chosen_language();  // by --language; otherwise null
  // By --encoding, or else by the first problem that names one; otherwise empty.
  const std::string& named_encoding() const { return named_encoding_; }
  engine::Source submission(const std::string& path);
  engine::Source tool(const std::string& path);
  // The file that `option` names, or else stdin, where a person is told to paste `what`. It is
  // cleaned as a test of `problem` is.
  Contents input(const std::string& option, std::string_view what,
                 const problem::ProblemSpec& problem) const;

  void print(std::string_view text);  // to stdout, as JSON or as text
  void tell(std::string_view text);   // to stderr

 private:
  void apply_overrides(problem::ProblemSpec& problem);

  engine::Source read_tool(const fs::path& path);

  std::optional<submission::OwnSetup> own_;
  std::stop_token stop_;
  problem::Overrides overrides_;
  Strings submit_;  // of the last problem
  std::string named_encoding_;
  Encoding encoding_;  // of the last problem that has one
  bool reads_settings_ = true;
  bool uses_files_ = false;       // the last problem does
  std::vector<fs::path> hidden_;  // the last problem's tests and programs
  ProgressBar progress_;
  engine::EngineOptions options_;
  std::optional<problem::Workspace> workspace_;
  std::optional<engine::Languages> languages_;
  std::optional<engine::Engine> engine_;
  std::optional<engine::Job> job_;
};

}  // namespace grader::cli
