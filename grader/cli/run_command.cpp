#include "base/colour_text.hpp"
#include "cli/command_json.hpp"
#include "cli/output_guard.hpp"
#include "judge/explain.hpp"
#include "judge/output/judge_text.hpp"
#include "judge/single_run.hpp"

namespace grader::cli {
namespace {

// Shows what a program prints while it runs, and the rest when it has ended.
class LiveOutput {
 public:
  explicit LiveOutput(Session& session)
      : session_(session), shows_output_(!session.arguments.has("--output")) {}

  // What an endless loop prints helps nobody in full, so a flood waits until the verdict is known.
  void advance(std::string_view output, std::string_view errors) {
    if (!start_) start_ = Clock::now();
    const auto most = static_cast<std::size_t>(static_cast<double>(kOfARunaway) *
                                               (1 + in_seconds(since(*start_))));
    const auto ready = [&](std::string_view text, int descriptor) {
      text = cut(text, most);
      // Only a person is waiting for half a line.
      return text.substr(0, is_terminal(descriptor) ? complete_size(text) : text.rfind('\n') + 1);
    };
    show(ready(output, STDOUT_FILENO), ready(errors, STDERR_FILENO));
  }

  void finish(const judge::SingleRunResult& result) {
    const Verdict verdict = result.submission.verdict;
    const bool is_runaway = verdict == Verdict::OutputLimit || verdict == Verdict::TimeLimit;
    const auto part = [&](std::string_view text, std::size_t shown) {
      return is_runaway ? cut(text, std::max(shown, kOfARunaway)) : text;
    };
    const auto ending = [](std::string_view shown, std::string_view whole) {
      return std::string(shown.empty() || shown.ends_with('\n') ? "" : "\n") +
             (shown.size() < whole.size() ? "…\n" : "");
    };
    const auto output = part(result.output.view(), output_shown_);
    const auto errors = part(result.whole_errors.view(), errors_shown_);
    show(output, "");
    if (shows_output_) session_.print(ending(output, result.output.view()));
    show("", errors);
    session_.tell((has_colour_ ? "\x1b[0m" : "") + ending(errors, result.whole_errors.view()));
  }

 private:
  static constexpr std::size_t kOfARunaway = 8 << 10;

  static std::string take_new(std::string_view text, std::size_t& shown) {
    if (text.size() <= shown) return {};
    return replace_all(text.substr(std::exchange(shown, text.size())), "\r\n", "\n");
  }

  void show(std::string_view output, std::string_view errors) {
    if (shows_output_) session_.print(printable(take_new(output, output_shown_), true));
    const auto text = coloured(take_new(errors, errors_shown_), Style::of(STDERR_FILENO));
    has_colour_ = has_colour_ || contains(text, "\x1b");
    session_.tell(text);
  }

  Session& session_;
  bool shows_output_, has_colour_ = false;
  std::optional<Clock::time_point> start_;
  std::size_t output_shown_ = 0, errors_shown_ = 0;
};

void show_verdict(Session& session, const judge::SingleRunResult& result) {
  // A comparison is a result. Otherwise stdout holds the program's output alone.
  if (session.arguments.has("--reference") || result.is_judged_by_program) {
    session.print(judge::run_text(result, session.style));
  } else {
    session.tell(judge::run_text(result, Style::of(STDERR_FILENO)));
  }
}

ExitCode run_single(Session& session) {
  const auto& arguments = session.arguments;
  if (arguments.has("ARGS") && !contains(arguments.words, "--")) {
    throw InputError("unexpected argument " + quote(arguments.all("ARGS").front()),
                     "give an input as --input FILE, and the program's own arguments after --");
  }
  session.use_own_setup(arguments.at("SOURCE"));
  auto problem = session.problem_without_tests();
  if (arguments.has("ARGS")) problem.setup.arguments = arguments.all("ARGS");
  const auto source = session.submission(arguments.at("SOURCE"));
  if (arguments.has("--reference") && arguments.has("--interactor"))
    throw InputError("--interactor judges instead of --reference; drop one of the two");
  std::optional<engine::Source> reference;
  if (arguments.has("--reference")) reference = session.tool(arguments.at("--reference"));
  const auto input = session.input("--input", "input", problem);
  LiveOutput live(session);
  const auto on_output = [&](std::string_view output, std::string_view errors) {
    if (!session.json) live.advance(output, errors);
  };
  auto result = judge::run_once(session.job(), problem, source, reference ? &*reference : nullptr,
                                input.view(), on_output);
  if (!session.json) live.finish(result);
  if (arguments.has("--explain")) {
    const judge::Case test = judge::case_of(problem, input.view(), result);
    result.submission.explanation =
        judge::explain_case(session.job(), problem, source, test, result.submission.verdict);
  }
  if (arguments.has("--output") && !result.submission.tests.empty()) {
    OutputGuard guard(session, "--output");
    guard.add_inputs(source);
    if (reference) guard.add_inputs(*reference);
    guard.write(result.output.view(), Readers::Owner);
  }
  if (session.json) {
    session.print(run_json(result));
  } else {
    show_verdict(session, result);
  }
  return exit_code_for({result.submission});
}

}  // namespace

Command run_command() {
  using enum Parameter::Kind;
  return {
      "run", "Run a program once, and show its output, time and memory",
      "grader run my.cpp --input case.txt",
      with_own_parameters(
          {{Positional, "SOURCE", "", "A source file, or a folder of them"},
           {OptionalPositionals, "ARGS", "", "The program's own arguments, after --"},
           {Option, "--input", "FILE", "The input (default: stdin, where it can be pasted)"},
           {Option, "--reference", "FILE", "A program whose output to compare with", 'r'},
           {Option, "--output", "FILE", "Save the output's exact bytes instead of showing it"}}),
      run_single};
}

}  // namespace grader::cli
