#include "stress/stress_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/new_tests.hpp"
#include "judge/output/failure_text.hpp"

namespace grader::stress {
namespace {

std::string effort_text(const StressResult& result) {
  return fmt::format(
      "{} in {}, {:.0f} a second", count_of(result.cases, "case"), to_string(result.searched),
      static_cast<double>(result.cases) / std::max(in_seconds(result.searched), 1e-6));
}

std::string finding_text(const StressResult& result, const Style& style) {
  const auto& example = *result.counterexample;
  auto text =
      fmt::format("{} {}\n", judge::verdict_text(example.run.verdict, style),
                  result.origin.empty()
                      ? "after " + effort_text(result)
                      : fmt::format("on the fixed test {}, after no failure in {}",
                                    printable(result.origin), count_of(result.cases, "case")));
  if (result.shrink_runs > 0 && example.input.size() < result.first_size.count) {
    text +=
        fmt::format("  Shrunk from {} to {} in {}\n", to_string(result.first_size),
                    to_string(Bytes{example.input.size()}), count_of(result.shrink_runs, "run"));
  }
  text += indented(example.run.message, "  ") +
          input_text(example.detail.input, example.detail.input_file, style);
  return text + judge::outputs_text(example.detail, example.expected.has_value(), style) +
         judge::advice_text(result.submission, style);
}

std::string slowest_text(const SlowInput& slowest, const engine::Limits& limits,
                         const Style& style) {
  if (slowest.was_stopped) {
    return fmt::format("  On the slowest input it was stopped after {}, before it had finished\n",
                       style.bold(to_string(slowest.cpu)));
  }
  return fmt::format("  The slowest input takes {}, {:.1f}% of the {} limit\n",
                     style.bold(to_string(slowest.cpu)),
                     100 * in_seconds(slowest.cpu) / in_seconds(limits.cpu), to_string(limits.cpu));
}

}  // namespace

std::string input_text(const Excerpt& input, const std::string& file, const Style& style) {
  const bool whole =
      !input.continues && std::none_of(input.lines.begin(), input.lines.end(),
                                       [](const auto& line) { return line.text.ends_with("…"); });
  if (!whole) {
    auto start = input;
    start.continues |= start.lines.size() > 6;
    start.lines.resize(std::min<std::size_t>(start.lines.size(), 6));
    return judge::excerpt_text("Input:", start, style) + "  The whole input is in " +
           printable(file) + "\n";
  }
  // Without line numbers, so that it can be copied.
  return "  " + style.bold("Input:") + "\n" + indented(input.text(), "    ");
}

std::string stress_text(const StressResult& result, const Style& style) {
  const auto& submission = result.submission;
  auto text = style.bold(printable(submission.file)) + ": ";
  if (result.counterexample) {
    text += finding_text(result, style);
  } else if (submission.verdict != Verdict::Accepted) {
    return text + judge::verdict_text(submission.verdict, style) + "\n" +
           indented(submission.message, "  ") + judge::advice_text(submission, style);
  } else {
    text +=
        style.good("no failure") + " in " + effort_text(result) +
        (result.fixed_tests > 0 ? ", nor in " + count_of(result.fixed_tests, "fixed test") : "") +
        "\n";
  }
  if (result.slowest) text += slowest_text(*result.slowest, submission.limits, style);
  if (result.slowest && !result.counterexample) {
    text += input_text(excerpt_of(result.slowest->input, 20), result.slowest->input_file, style);
  }
  if (result.interrupted) {
    text += result.counterexample || result.slowest ? "  Interrupted; this is the best so far\n"
                                                    : "  Interrupted\n";
  }
  if (result.counterexample && result.counterexample->expected == "" &&
      result.counterexample->detail.has_answer)
    text += "  Note: the reference printed nothing; is it right?\n";
  for (const auto& note : result.notes) text += style.message("  ", "Note:", note);
  if (result.saved) text += "  " + saved_text(*result.saved);
  if (result.counterexample) text += "  Repeat with: " + printable(result.command) + "\n";
  return text;
}

std::string saved_text(const judge::SavedTest& saved) {
  if (saved.input_file == saved.answer_file)
    return fmt::format("{} {}\n", saved.is_new ? "Saved in" : "Already saved in",
                       printable(saved.input_file));
  return fmt::format("{} {} and {}\n", saved.is_new ? "Saved as" : "Already saved as",
                     printable(saved.input_file), printable(saved.answer_file));
}

}  // namespace grader::stress
