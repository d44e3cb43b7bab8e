#include "cli/stressing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/pattern.hpp"
#include "cli/tool_flags.hpp"
#include "judge/explain.hpp"
#include "judge/time_limit.hpp"

namespace grader::cli {
namespace {

std::string repeating_command(const Arguments& arguments, std::uint64_t seed) {
  Strings words{"grader"};
  for (const auto& word : arguments.words) {
    if (!contains({"--save", "--json", "--full"}, word)) words.push_back(shell_word(word));
  }
  if (const auto command = std::ranges::find(words, "watch");
      !contains(words, "stress") && command != words.end())
    *command = "stress";
  if (!arguments.has("--seed")) {
    words.insert(std::find(words.begin(), words.end(), "--"), {"--seed", std::to_string(seed)});
  }
  return join(words, " ");
}

}  // namespace

Parameters with_search_parameters(Parameters own) {
  using enum Parameter::Kind;
  own.insert(own.end(),
             {{Option, "--cases", "N", "How many cases to try"},
              {Option, "--seed", "K", "Chooses the cases (default 1)"},
              {Option, "--shrink-seconds", "S", "How long shrinking may take (default 30)"},
              {Flag, "--save", "", "Keep the counterexample as a test"},
              collection_parameter()});
  return with_own_parameters(with_tool_parameters(std::move(own)));
}

stress::StressOptions search_options_in(const Arguments& arguments) {
  stress::StressOptions options;
  options.seed = count_in(arguments, "--seed", 0, UINT64_MAX).value_or(options.seed);
  options.cases = count_in(arguments, "--cases", 1, 1'000'000'000'000).value_or(options.cases);
  // A number of cases that was asked for is not cut short by the default time.
  if (arguments.has("--cases")) options.search_time = std::chrono::hours(24 * 365);
  options.search_time = arguments.parsed("--seconds", parse_seconds).value_or(options.search_time);
  options.shrink_time =
      arguments.parsed("--shrink-seconds", parse_seconds).value_or(options.shrink_time);
  options.slowest = arguments.has("--slowest");
  options.reference_may_be_slow = arguments.has("--reference") && !options.slowest;
  options.format = input_format_in(arguments);
  return options;
}

void use_input_comment(const Arguments& arguments, const engine::Source& source,
                       const problem::ProblemSpec& problem, stress::StressOptions& options) {
  if (options.format || arguments.has("--generator")) return;
  static const Pattern comment("^[[:space:]]*(//+|#+|/?\\*+|--)[[:space:]]*[Ii]nput:(.*)$");
  std::optional<InputError> mistake;
  std::size_t number = 0;
  for (const auto line : split_lines(source.files.front().text)) {
    ++number;
    const auto found = contains(line, "nput:") ? comment.find(line) : std::nullopt;
    if (!found) continue;
    auto spec = trim(found->back());
    if (spec.ends_with("*/")) spec.remove_suffix(2);
    // Without a range or a set it is prose, such as "input: 3".
    if (!contains(spec, ":") && !contains(spec, "(")) continue;
    try {
      options.format.emplace(std::string(spec));
      return;
    } catch (const InputError& error) {
      if (!mistake)
        mistake.emplace(
            fmt::format("{}:{}: the format after `input:`, {}", source.path, number, error.what()));
    }
  }
  if (mistake && problem.stress.empty()) throw InputError(*mistake);
}

Stressed run_search(Session& session, const problem::ProblemSpec& problem,
                    const problem::ProblemSpec& saves_to, const engine::Source& source,
                    const stress::StressOptions& options) {
  const auto& arguments = session.arguments;
  const auto timed = judge::with_time_limit(session.job(), problem);
  Stressed stressed{stress::stress(session.job(), timed, source, options)};
  auto& result = stressed.result;
  result.command = repeating_command(arguments, options.seed);
  stressed.code = exit_code_for({result.submission});
  if (!result.counterexample) return stressed;
  const auto& example = *result.counterexample;
  if (arguments.has("--explain") && !result.interrupted) {
    result.submission.explanation = judge::explain_case(
        session.job(), timed, source, {example.input, example.expected}, example.run.verdict);
  }
  if (!arguments.has("--save")) return stressed;
  if (!example.expected) {
    result.notes.emplace_back("nothing was saved, since the input has no answer");
    return stressed;
  }
  try {
    result.saved =
        judge::save_test(saves_to, session.workspace(), "stress", example.input, *example.expected);
  } catch (const InputError& error) {  // the finding is still shown
    session.tell("grader: --save: " + printable(error.what()) + "\n");
    stressed.code = kBadInput;
  }
  return stressed;
}

}  // namespace grader::cli
