// The main thread judges, and then waits. Another looks at the files, and stops the main thread's
// job as soon as one changes. A third precompiles the source's headers for the next save.
#include <fmt/format.h>

#include <set>
#include <thread>

#include "base/file_watch.hpp"
#include "base/interrupt.hpp"
#include "base/warning.hpp"
#include "cli/command_json.hpp"
#include "cli/judging.hpp"
#include "cli/own_problem.hpp"
#include "cli/stressing.hpp"
#include "cli/tool_flags.hpp"
#include "judge/output/failure_text.hpp"
#include "judge/output/judge_text.hpp"
#include "problem/inclusion.hpp"
#include "stress/stress_text.hpp"
#include "submission/source_folder.hpp"

namespace grader::cli {
namespace {

class Watcher {
 public:
  explicit Watcher(Session& session)
      : session_(session),
        is_named_(session.arguments.has("SOURCE")),
        path_(session.arguments.at(is_named_ ? "SOURCE" : "PROBLEM")),
        files_([this] { return listing(); }) {}

  [[noreturn]] void run() {
    for (bool is_first = true;; is_first = false) {
      std::stop_source round;
      const auto settled = make_pipe();
      const std::jthread looking([&](const std::stop_token& stop) {
        if (files_.wait(stop, [&] { round.request_stop(); }))
          write_all(settled.write.get(), "!", "to a pipe");
      });
      session_.renew_job(round.get_token());
      play(is_first);
      wait_readable(settled.read.get());
    }
  }

 private:
  // Tests that are added later count too.
  std::vector<fs::path> listing() const {
    std::vector<fs::path> files;
    if (!is_named_) files = problem::practice_files_of(path_);
    const auto& first = session_.arguments.at("PROBLEM");
    if (is_named_ && is_folder(first)) files = problem::test_files_in(first);
    try {
      for (const auto& name :
           is_folder(path_) ? submission::files_below(path_) : std::vector<fs::path>()) {
        if (!is_compiled_program(path_ / name)) files.push_back(path_ / name);
      }
    } catch (const InputError&) {  // loading it will say why
    }
    return files;
  }

  void play(bool is_first) {
    // The screen is cleared for each round, so each tells its own warnings.
    const auto sink = each_once([&](const std::string& text) {
      session_.tell("grader: warning: " + printable(text) + "\n");
    });
    const WarningScope warnings(sink);
    if (!session_.json)
      session_.print(is_terminal(STDOUT_FILENO) ? "\x1b[H\x1b[2J" : is_first ? "" : "\n");
    try {
      judge_and_stress();
    } catch (const engine::JobCancelled&) {
      return;
    } catch (const InputError& error) {
      // A mistake on the command line will not go away with a save.
      if (!is_set_up_) throw;
      fail(kBadInput, error);
    } catch (const JudgeError& error) {
      fail(kJudgeError, error);
    } catch (const fs::filesystem_error& error) {  // a file went away as it was read
      fail(kBadInput, error);
    }
    throw_if_interrupted();
    show(session_.style.faint("Watching " + printable(path_.native()) + "; Ctrl-C stops") + "\n",
         "");
  }

  void judge_and_stress() {
    const auto& arguments = session_.arguments;
    auto options = search_options_in(arguments);
    if (!arguments.has("--seconds") && !arguments.has("--cases"))
      options.search_time = std::chrono::minutes(1);
    options.fixed_tests = false;
    files_.add(path_);
    session_.use_own_setup(path_);
    auto problem = is_named_ ? session_.problem(arguments.at("PROBLEM")) : problem::ProblemSpec();
    // An empty source is one that is still to be written.
    if (is_file(path_) && fs::file_size(path_) == 0) is_set_up_ = true;
    if (!is_named_) problem = own_problem(session_, path_, true);
    auto searched = problem;
    use_tool_flags(session_, searched);
    watch(searched);
    const auto source = session_.submission(path_);
    is_set_up_ = true;
    watch(source);

    if (!passes(problem, source)) return;
    use_input_comment(arguments, source, searched, options);
    if (!searched.stress.empty() || options.format) {
      show(session_.style.faint("Searching for a counterexample…") + "\n", "");
      const auto result = run_search(session_, searched, searched, source, options).result;
      throw_if_interrupted();
      show(stress::stress_text(result, session_.style), stress_json(result));
    } else if (arguments.has("--reference")) {
      warn("there are no inputs to compare with the reference on",
           "write `// input: SPEC` in the source, or give -f or -g");
    }
  }

  bool passes(problem::ProblemSpec& problem, const engine::Source& source) {
    const Style& style = session_.style;
    if (problem.tests.empty()) {
      const auto result =
          judge::unbuilt_result(source, session_.job().build_all({{&source}}).front());
      const bool compiles = result.verdict == Verdict::Accepted;
      const auto remedy =
          fmt::format("it compiles, but has no tests yet; paste one with `grader add {}`",
                      shell_word(path_.native()));
      show(compiles ? style.bold(printable(source.path)) + ": " + printable(remedy) + "\n"
                    : judge::submission_text(result, false, style),
           compiles ? error_json(kBadInput, remedy) : judge_json({problem.summary()}, {result}));
      precompile(problem, source);
      return compiles;
    }
    // Each timeout costs its whole limit.
    constexpr std::size_t kFewTests = 10;
    std::deque<judge::TestViews> views;
    views.emplace_back(session_.arguments.has("--full"), style);
    const auto results = judge_sources(
        session_, problem, {source},
        problem.tests.size() <= kFewTests ? judge::StopRule::Never : judge::StopRule::FirstTimeout,
        views);
    const auto& result = results.front();
    const auto failures = views.front().text(result);
    const auto passed =
        std::ranges::count(result.tests, Verdict::Accepted, &judge::TestResult::verdict);
    const auto ending =
        result.first_failure() == nullptr || result.verdict == Verdict::JudgeError
            ? judge::submission_text(result, false, style)
            : fmt::format("{}: {}, {} of {} passed\n{}", style.bold(printable(result.file)),
                          judge::verdict_text(result.verdict, style), passed,
                          count_of(result.test_count, "test"), judge::advice_text(result, style));
    show(judge::judged_heading(problem.summary(), results, style) +
             judge::test_rows(result, style) + (failures.empty() ? "" : "\n") + failures + ending,
         judge_json({problem.summary()}, results));
    precompile(problem, source);
    return result.verdict == Verdict::Accepted;
  }

  // No save stops it, or it might never be done.
  void precompile(const problem::ProblemSpec& problem, const engine::Source& source) {
    engine::Engine& engine = session_.job().engine();
    try {
      auto request = engine.compiler().header_request_of(
          problem::with_included_files(session_.job(), problem, source), {});
      if (!request || is_precompiling_.exchange(true)) return;
      precompiling_ =
          std::jthread([this, &engine, request = std::move(*request)](std::stop_token stop) {
            try {
              engine::Job job(engine,
                              {.priority = engine::Priority::Background, .stop = std::move(stop)});
              engine.compiler().headers().build_whole(request, job.sandbox());
            } catch (const std::exception&) {  // the source compiles without it
            }
            is_precompiling_ = false;
          });
    } catch (const engine::MissingTool&) {  // the verdict has said so
    }
  }

  void watch(const engine::Source& source) {
    for (const auto* some : {&source.files, &source.extras, &source.files_in_place}) {
      for (const auto& file : *some) files_.add(file.origin);
    }
    for (const auto& missing : source.include_remedies)
      files_.add(path_.parent_path() / missing.first);
  }

  void watch(const problem::ProblemSpec& problem) {
    const auto add = [&](const fs::path& file) {
      if (is_file(file) && !(problem.storage && is_within(file, problem.storage->path())))
        files_.add(file);
    };
    for (const auto& file : problem::hidden_files(problem)) add(file);
    for (const auto& call : problem.stress) add(call.program);
    add(problem.location);
    for (const auto& given : problem.given_programs) watch(session_.tool(given.first));
  }

  void show(const std::string& text, const std::string& document) {
    session_.print(!session_.json ? text : document.empty() ? "" : on_one_line(document));
  }

  void fail(ExitCode code, const std::exception& error) {
    const auto message = printable(error.what(), true);
    show(session_.style.bad("Error: ") + message + "\n", error_json(code, message));
  }

  Session& session_;
  bool is_named_;
  fs::path path_;
  FileWatch files_;
  bool is_set_up_ = false;
  std::atomic<bool> is_precompiling_ = false;
  std::jthread precompiling_;
};

ExitCode run_watch(Session& session) { Watcher(session).run(); }

}  // namespace

Command watch_command() {
  using enum Parameter::Kind;
  return {"watch", "Judge a source again on every save, and then stress-test it",
          "grader watch a.cpp -r brute.cpp",
          with_search_parameters(
              {{Positional, "PROBLEM", "",
                "A problem or a folder of tests; leave it out to use the tests beside the source"},
               {OptionalPositional, "SOURCE", "", "The program to judge"},
               full_parameter(),
               {Option, "--seconds", "S", "How long to search after each save (default 60)"}}),
          run_watch};
}

}  // namespace grader::cli
