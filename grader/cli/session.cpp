#include "cli/session.hpp"

#include <fmt/format.h>
#include "base/host.hpp"
#include "base/log.hpp"
#include "base/warning.hpp"
#include "cli/user_settings.hpp"
#include "judge/judge_error.hpp"
#include "judge/test_run.hpp"
#include "problem/inclusion.hpp"
#include "problem/tools.hpp"
#include "submission/load.hpp"

namespace grader::cli {
namespace {

constexpr std::uint64_t kMostJobs = 1024;

fs::path parse_program_path(const std::string& text) {
  if (text.empty()) throw InputError("give the program's source file");
  return text;
}

problem::Overrides overrides_in(const Arguments& arguments) {
  return {arguments.parsed("--time-limit", problem::parse_time_limit),
          arguments.parsed("--memory-limit", problem::parse_memory_limit),
          arguments.parsed("--output-limit", problem::parse_output_limit),
          arguments.parsed("--check", problem::parse_check_kind),
          arguments.parsed("--tolerance", problem::parse_tolerance),
          arguments.parsed("--relative-tolerance", problem::parse_tolerance),
          arguments.parsed("--checker", parse_program_path),
          arguments.parsed("--interactor", parse_program_path),
          arguments.parsed("--checker-points", parse_full_points),
          arguments.parsed("--encoding", parse_encoding),
          arguments.has("--ignore-case") ? std::optional(true) : std::nullopt};
}

submission::OwnSetup setup_in(const Arguments& arguments) {
  submission::OwnSetup setup{
      .standard = arguments.parsed("--std", submission::parse_standard).value_or("")};
  for (const auto& folder : arguments.all("--include-path")) {
    if (!is_folder(folder))
      throw InputError(fmt::format("-I {}: no such folder; name one that holds headers{}", folder,
                                   suggest_path(folder)));
    setup.include_path.push_back(real_path(folder));
  }
  for (const auto& define : arguments.all("--define"))
    setup.defines.push_back(submission::parse_define(define));
  if (arguments.has("--local")) setup.is_local = true;
  return setup;
}

}  // namespace

Parameters global_parameters() {
  using enum Parameter::Kind;
  return {{Flag, "--json", "", "Print one JSON document on stdout"},
          {Option, "--jobs", "N", "Programs to run at once (default: the usable cores)"},
          {Option, "--cache-dir", "DIR", "Where programs and tests are kept (~/.cache/grader)"},
          {Option, "--workspace", "DIR", "Your own problems (default: the nearest folder upward)"},
          {Option, "--isolation", "KIND", "auto (default), namespaces, landlock or none"},
          {Flag, "--verbose", "", "Log each step on stderr", 'v'}};
}

Parameter encoding_parameter() {
  return {Parameter::Option, "--encoding", "NAME",
          "The code page of files that are not Unicode: cp949, gbk"};
}

Parameter collection_parameter() {
  return {Parameter::Options, "--collection", "DIR",
          "A folder of problems to look in; may be repeated"};
}

Parameters with_run_parameters(Parameters own) {
  using enum Parameter::Kind;
  own.insert(
      own.end(),
      {{Option, "--time-limit", "TIME", "CPU time for a test: 2, 2s, 1500ms"},
       {Option, "--memory-limit", "SIZE", "Peak memory: 128, 128MB, 128MiB"},
       {Option, "--output-limit", "SIZE", "Output for a test (default 64MiB)"},
       {Option, "--check", "KIND", "exact, tokens, bytes, float, numbers, contains or regex"},
       {Flag, "--ignore-case", "", "Take capital and small letters for the same"},
       {Option, "--tolerance", "X", "Absolute tolerance; implies float"},
       {Option, "--relative-tolerance", "X", "Relative tolerance; meeting either is enough"},
       {Option, "--checker", "FILE", "A program that judges the output, as in testlib"},
       {Option, "--interactor", "FILE", "A program that talks with it, as in testlib"},
       {Option, "--checker-points", "N", "What their partial points are out of"},
       {Flag, "--explain", "", "Rerun a failure with sanitizers, and tell its cause"},
       {Option, "--language", "NAME", "The source's language (default: by extension)"},
       encoding_parameter()});
  return own;
}

Parameters with_own_parameters(Parameters own) {
  using enum Parameter::Kind;
  own.insert(own.end(),
             {{Options, "--include-path", "DIR",
               "A folder of your C or C++ headers; may be repeated", 'I'},
              {Options, "--define", "NAME[=VALUE]", "A macro to define; may be repeated", 'D'},
              {Option, "--std", "NAME", "The standard, such as c++20 or c17"},
              {Flag, "--local", "", "Do not define ONLINE_JUDGE and BOJ"}});
  return with_run_parameters(std::move(own));
}

std::uint64_t parse_count(const std::string& text, std::uint64_t least, std::uint64_t most) {
  const auto value = parse_integer<std::uint64_t>(text);
  if (!value || *value < least || *value > most) {
    throw InputError(
        fmt::format("give a whole number from {} to {}, not {}", least, most, quote(text)));
  }
  return *value;
}

std::optional<std::uint64_t> count_in(const Arguments& arguments, const std::string& name,
                                      std::uint64_t least, std::uint64_t most) {
  return arguments.parsed(name,
                          [&](const std::string& text) { return parse_count(text, least, most); });
}

Duration parse_seconds(const std::string& text) {
  const auto time = parse_duration(text);
  if (time && time->count() > 0 && *time <= std::chrono::hours(24 * 365)) return *time;
  throw InputError(quote(text) + " is no length of time; give seconds, as 10, 0.5 or 500ms");
}

ExitCode exit_code_for(const std::vector<judge::SubmissionResult>& results) {
  ExitCode code = kSuccess;
  for (const auto& result : results) {
    if (judge::has_judge_error(result)) return kJudgeError;
    if (result.verdict != Verdict::Accepted) code = kRejected;
  }
  return code;
}

Session::Session(Arguments given)
    : arguments(std::move(given)),
      json(arguments.has("--json")),
      overrides_(overrides_in(arguments)),
      named_encoding_(overrides_.encoding.value_or("")),
      progress_(!arguments.has("--verbose")) {
  log::set_verbose(arguments.has("--verbose"));
  encoding_ = {named_encoding_};
  const auto jobs = count_in(arguments, "--jobs", 1, kMostJobs);
  options_.jobs = jobs ? *jobs : usable_cores();
  options_.isolation =
      arguments.parsed("--isolation", engine::parse_isolation).value_or(engine::Isolation::Auto);
  options_.cache_folder = arguments.has("--cache-dir") ? fs::path(arguments.at("--cache-dir"))
                                                       : engine::Cache::default_folder();
}

engine::JobOptions Session::job_options() {
  return {[this](const Progress& progress) { progress_.show(progress); },
          engine::Priority::Foreground, stop_};
}

const problem::Workspace& Session::workspace() {
  if (!workspace_) {
    workspace_.emplace(
        arguments.parsed("--workspace", [](const auto& text) { return fs::path(text); }));
    options_.include_path = workspace_->include_path();
    options_.secrets = workspace_->secrets();
  }
  return *workspace_;
}

const engine::Languages& Session::languages() {
  if (languages_) return *languages_;
  const char* judged = arguments.has("SUBMISSIONS") ? "SUBMISSIONS" : "SOURCE";
  languages_.emplace(workspace().language_files_for(
      arguments.all(judged), arguments.has("PROBLEM") ? arguments.at("PROBLEM") : "."));
  return *languages_;
}

const engine::EngineOptions& Session::options() {
  workspace();
  return options_;
}

engine::Job& Session::job() {
  if (!engine_) engine_.emplace(languages(), options());
  if (!job_) job_.emplace(*engine_, job_options());
  return *job_;
}

void Session::renew_job(std::stop_token stop) {
  job_.reset();
  stop_ = std::move(stop);
}

void Session::use_own_setup(const fs::path& source) {
  own_ = configured_setup(source);
  own_->override_with(setup_in(arguments));
}

void Session::add_given_program(problem::ProblemSpec& problem, const fs::path& file) {
  read_tool(file);
  if (own_) problem.given_programs[file] = *own_;
}

std::vector<fs::path> Session::collections() const {
  auto folders = reads_settings_ ? configured_collections() : std::vector<fs::path>();
  const auto given = arguments.all("--collection");
  folders.insert(folders.begin(), given.begin(), given.end());
  return folders;
}

problem::ProblemSpec Session::problem(const std::string& name) {
  return adopt(workspace().find(name, overrides_, [this] { return collections(); }));
}

problem::ProblemSpec Session::adopt(problem::ProblemSpec problem) {
  apply_overrides(problem);
  keep_secret(problem.location);
  hidden_ = problem::hidden_files(problem);
  submit_ = problem.coursework.submit;
  return problem;
}

void Session::apply_overrides(problem::ProblemSpec& problem) {
  overrides_.apply(problem);
  problem::apply_encoding(problem);
  if (!problem.encoding.name.empty() || problem.encoding.is_kept) encoding_ = problem.encoding;
  if (named_encoding_.empty() && !problem.encoding.is_assumed)
    named_encoding_ = problem.encoding.name;
  uses_files_ = problem.uses_files();
  for (const auto& file : {overrides_.checker, overrides_.interactor}) {
    if (!file) continue;
    add_given_program(problem, *file);
    keep_secret(*file);
  }
}

problem::ProblemSpec Session::problem_without_tests() {
  problem::ProblemSpec defaults;
  apply_overrides(defaults);
  return defaults;
}

const engine::Language* Session::chosen_language() {
  const auto& known = languages();
  return arguments
      .parsed("--language", [&](const std::string& name) { return &known.chosen(name); })
      .value_or(nullptr);
}

void Session::keep_secret(const fs::path& path) {
  workspace();
  if (std::ranges::count(options_.secrets, path) == 0) options_.secrets.push_back(path);
}

engine::Source Session::submission(const std::string& path) {
  submission::SourceOptions given{chosen_language(), options().include_path, false, hidden_,
                                  encoding_};
  given.hidden.insert(given.hidden.end(), options().secrets.begin(), options().secrets.end());
  given.hidden.push_back(options().cache_folder);
  given.own = own_;
  given.submit = submit_;
  return submission::load_source(path, languages(), given);
}

engine::Source Session::read_tool(const fs::path& path) {
  return submission::load_source(path, languages(),
                                 {.include_path = options().include_path,
                                  .trusted = true,
                                  .encoding = encoding_,
                                  .own = own_});
}

engine::Source Session::tool(const std::string& path) {
  auto source = read_tool(path);
  // A mistake in it would show as somebody else's wrong answer.
  for (const auto& hint : judge::hints_for(source, Verdict::WrongAnswer, "", uses_files_))
    warn(fmt::format("{}: {}", path, hint));
  return source;
}

Contents Session::input(const std::string& option, std::string_view what,
                        const problem::ProblemSpec& problem) const {
  const bool is_file = arguments.has(option) && arguments.at(option) != "-";
  if (!is_file && ::isatty(STDIN_FILENO) != 0) {
    write_all(STDERR_FILENO, fmt::format("Paste the {}, then press Enter and Ctrl-D.\n", what),
              "to stderr");
  }
  const auto subject = fmt::format("the {}", what);
  auto bytes =
      is_file ? read_user_file(arguments.at(option), what, problem::ProblemSpec::kMaxTestSize)
              : Contents(read_stream(STDIN_FILENO, subject, problem::ProblemSpec::kMaxTestSize));
  if (problem.check.needs_raw_data()) return bytes;
  const auto encoding = choose_encoding({bytes.view()}, problem.encoding);
  if (encoding.is_assumed) warn(assumption_note(subject + " is", encoding.name));
  return problem::as_test_data(std::move(bytes), problem.check, encoding);
}

void Session::print(std::string_view text) {
  progress_.clear();
  // In JSON, \u0023 is the same character to a reader, and no command to a CI runner.
  const auto safe = json ? replace_all(text, "##[", "\\u0023#[") : without_commands(text);
  try {
    write_all(STDOUT_FILENO, safe, "the result");
  } catch (const JudgeError&) {
    if (errno != EPIPE) throw;  // a reader such as `head` has seen enough
  }
}

void Session::tell(std::string_view text) {
  progress_.clear();
  std::fputs(without_commands(text).c_str(), stderr);
}

}  // namespace grader::cli
