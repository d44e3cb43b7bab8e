#include "audit/mutation/mutation_text.hpp"

#include <fmt/format.h>

#include "judge/output/failure_text.hpp"
#include "stress/stress_text.hpp"

namespace grader::audit {
namespace {

std::string change_text(const Survivor& survivor, const Style& style) {
  return fmt::format("  {}:{} {}\n    - {}\n    + {}\n", printable(survivor.file), survivor.line,
                     style.faint("(" + survivor.kind + ")"), survivor.before, survivor.after);
}

std::string escape_text(const stress::Counterexample& example, const Style& style) {
  return indented(fmt::format("  {}: {}\n", judge::verdict_text(example.run.verdict, style),
                              example.run.message) +
                      stress::input_text(example.detail.input, example.detail.input_file, style) +
                      judge::outputs_text(example.detail, example.expected.has_value(), style),
                  "  ");
}

}  // namespace

std::string mutation_text(const MutationResult& result, const Style& style) {
  const auto escaped = fmt::format("{} escaped", result.escaped);
  auto text =
      fmt::format("{} of {}, seed {}: {} caught, {}, {} undecided\n",
                  style.bold(count_of(result.total, "mutant")),
                  count_of(result.solutions.size(), "solution"), result.seed, result.caught,
                  result.escaped > 0 ? style.bad(escaped) : style.good(escaped), result.undecided);
  if (result.undecided > 0) {
    text += "\n" + style.bold("Undecided:") + " these pass the tests, and nothing made them fail\n";
  }
  for (const auto& survivor : result.survivors) {
    if (!survivor.escape) text += change_text(survivor, style);
  }
  if (result.escaped > 0) {
    text += "\n" + style.bad("Escaped:") + " these pass the tests, yet are wrong\n";
  }
  for (const auto& survivor : result.survivors) {
    if (survivor.escape)
      text += change_text(survivor, style) + escape_text(*survivor.escape, style);
  }
  if (!result.survivors.empty()) text += "\n";
  for (const auto& note : result.notes) text += "Note: " + note + "\n";
  for (const auto& test : result.added) text += stress::saved_text(test);
  if (result.added.empty() && !result.killers.empty()) {
    text += fmt::format("--fix adds {}, which would catch every escaped mutant\n",
                        count_of(result.killers.size(), "test"));
  }
  return text;
}

}  // namespace grader::audit
