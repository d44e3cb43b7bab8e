#include "judge/output/failure_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace grader::judge {

std::string excerpt_text(std::string_view heading, const Excerpt& excerpt, const Style& style) {
  if (excerpt.size.count == 0) return fmt::format("  {} nothing\n", style.bold(heading));
  const bool partial = excerpt.continues || excerpt.lines.front().number > 1;
  auto text = fmt::format("  {}{}\n", style.bold(heading),
                          partial ? style.faint(" (part of " + to_string(excerpt.size) + ")") : "");
  const auto width = std::to_string(excerpt.lines.back().number).size();
  const auto gutter = [&](const std::string& number) {
    return style.faint(fmt::format("    {:>{}} |", number, width));
  };
  const auto untabbed = [](std::string_view part) { return replace_all(part, "\t", "    "); };
  for (const auto& line : excerpt.lines) {
    const std::string_view whole = line.text;
    const auto before = untabbed(whole.substr(0, line.mark.value_or(whole.size())));
    const auto rest = whole.substr(line.mark.value_or(whole.size()));
    const auto token = rest.substr(0, rest.find_first_of(" \t"));
    text += gutter(std::to_string(line.number)) + (whole.empty() ? "" : " ") + before +
            (token.empty() ? "" : style.notice(token)) + untabbed(rest.substr(token.size())) + "\n";
    if (!line.mark) continue;
    text += gutter("") + std::string(1 + display_width(before), ' ') +
            style.notice(std::string(std::max<std::size_t>(display_width(token), 1), '^')) + "\n";
  }
  return excerpt.continues ? text + gutter("") + " …\n" : text;
}

std::string inputs_text(const FailureDetail& detail, const Style& style) {
  std::string text;
  for (const auto& part : detail.given) text += excerpt_text(part.heading + ":", part.text, style);
  return text + excerpt_text("Input:", detail.input, style);
}

std::string outputs_text(const FailureDetail& detail, bool has_answer, const Style& style) {
  auto text =
      (has_answer && detail.has_answer ? excerpt_text("Expected:", detail.expected, style) : "") +
      excerpt_text(detail.is_dialogue ? "End of the dialogue:" : "Output:", detail.output, style);
  if (detail.errors.size.count > 0) text += excerpt_text("Standard error:", detail.errors, style);
  return text;
}

std::string advice_text(const SubmissionResult& result, const Style& style) {
  std::string text;
  for (const auto& hint : result.hints_and_notes()) text += style.message("  ", "Hint:", hint);
  if (!result.explanation.empty()) {
    const auto* label = result.verdict == Verdict::Accepted ? "Warning:" : "Cause:";
    text += fmt::format("  {} {}\n", style.notice(label),
                        replace_all(result.explanation, "\n", "\n    "));
  }
  return text;
}

std::string usage_text(const SubmissionResult& result) {
  Duration cpu{0};
  Bytes memory;
  for (const auto& test : result.tests) {
    cpu = std::max(cpu, test.cpu);
    memory = std::max(memory, test.memory);
  }
  return fmt::format("time {} of {}, memory {} of {}", to_string(cpu), to_string(result.limits.cpu),
                     to_string(memory), to_string(result.limits.memory));
}

std::string verdict_text(Verdict verdict, const Style& style) {
  return style.as(verdict, fmt::format("{} ({})", code_of(verdict), name_of(verdict)));
}

}  // namespace grader::judge
