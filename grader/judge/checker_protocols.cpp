#include "judge/checker_protocols.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/warning.hpp"
#include "judge/staff_note.hpp"

namespace grader::judge {
namespace {

constexpr std::string_view kPointsLead = "points ";
constexpr std::string_view kPartialLead = "partially correct (";

std::string on_one_line(std::string_view said) {
  constexpr std::size_t kLongest = 600;
  said = trim(said);
  const auto shown = cut(said, kLongest);
  return printable(join(split_words(shown), " ")) + (shown.size() < said.size() ? "…" : "");
}

// Debugging output may come before testlib's own line. Only the first such line counts, since the
// rest may quote the submission.
std::string_view from_verdict_line(std::string_view errors) {
  for (const auto line : split_lines(errors)) {
    for (const std::string_view lead : std::initializer_list<std::string_view>{
             "ok ", "wrong answer", "wrong output format", "unexpected eof", "FAIL", kPointsLead,
             kPartialLead}) {
      if (line.starts_with(lead)) return errors.substr(line.data() - errors.data());
    }
  }
  return errors;
}

std::optional<double> finite_number(std::string_view text) {
  return parse_signed_number(trim(text));
}

Decision award(const std::string& who, double points, std::optional<double> scale,
               double usual_scale, std::string_view comment) {
  const double full = scale.value_or(usual_scale);
  constexpr const char* kRemedy =
      "say what a full answer gets with `checker_points` in the config, or --checker-points";
  if (points < 0 || points > full * (1 + 1e-9)) {
    return tool_fault(who,
                      fmt::format("it gave {:g} points out of {:g}; {}", points, full, kRemedy));
  }
  if (!scale) warn(fmt::format("{} gives points, taken to be out of {:g}", who, full), kRemedy);
  if (points >= full * (1 - 1e-9)) return {.share = 1};
  const auto words = on_one_line(comment);
  return {.verdict = Verdict::WrongAnswer,
          .message = fmt::format("{}{:g} of {:g} points{}{}", points > 0 ? "partly right, " : "",
                                 points, full, words.empty() ? "" : ": ", words),
          .share = points / full};
}

// Why the validator may not give this score; empty if it may.
std::string fault_in_score(const ValidatorFeedback& feedback, problem::ScoreFiles allowed,
                           bool accepted) {
  const std::string file = feedback.score ? "score.txt" : "score_multiplier.txt";
  const auto& text = feedback.score ? *feedback.score : *feedback.multiplier;
  if (feedback.score && feedback.multiplier) return "both score.txt and score_multiplier.txt";
  if (allowed == problem::ScoreFiles::Forbidden)
    return file + ", but the problem's type is not scoring";
  if (allowed == problem::ScoreFiles::Legacy && feedback.multiplier)
    return file + ", which the legacy format lacks";
  if (!accepted)
    return allowed == problem::ScoreFiles::Legacy ? "" : file + " for an output that it rejected";
  const auto value = finite_number(text);
  if (!value) return fmt::format("{} in {}, which is not one number", quote(trim(text)), file);
  if ((*value < 0 && allowed != problem::ScoreFiles::Legacy) ||
      (feedback.multiplier && *value > 1)) {
    return fmt::format("{:g} in {}, which is out of range", *value, file);
  }
  return {};
}

}  // namespace

Decision tool_fault(const std::string& who, const std::string& cause, std::string_view said) {
  return {Verdict::JudgeError,
          with_staff_note(printable(who + " failed: " + cause), on_one_line(said))};
}

Decision testlib_decision(const std::string& who, int exit_code, std::string_view errors,
                          std::optional<double> scale) {
  const auto said = from_verdict_line(errors);
  // _pc(n) exits with n, or 50 more, so only its words tell it from the other verdicts.
  if (const auto close = said.find(')');
      said.starts_with(kPartialLead) && close != std::string_view::npos) {
    const auto points = finite_number(said.substr(0, close).substr(kPartialLead.size()));
    if (points &&
        (std::fmod(*points, 256) == exit_code || std::fmod(*points + 50, 256) == exit_code)) {
      return award(who, *points, scale, 100, said.substr(close + 1));
    }
    if (exit_code == 0) return tool_fault(who, "it accepted what it calls partly right", said);
  }
  switch (exit_code) {
    case 0:
      return {};
    case 1:
    case 2:
    case 4:
    case 8:
      if (!trim(said).empty()) return {Verdict::WrongAnswer, on_one_line(said)};
      return {Verdict::WrongAnswer,
              exit_code == 1 ? "the output was rejected" : "the output is in the wrong format"};
    case 3:
      return tool_fault(who, "it reports a fault in the test, its answer or itself", said);
    case 7: {
      const auto rest = said.starts_with(kPointsLead) ? trim(said.substr(kPointsLead.size())) : "";
      const auto number = rest.substr(0, rest.find_first_of(" \t\r\n"));
      const auto points = finite_number(number);
      if (!points) return tool_fault(who, "exit status 7 needs `points X` on stderr", said);
      return award(who, *points, scale, 1, rest.substr(number.size()));
    }
    default:
      return tool_fault(
          who,
          fmt::format(
              "exit status {} is no verdict in testlib's protocol{}", exit_code,
              exit_code == 42 || exit_code == 43 ? " (42 and 43 belong in a Kattis package)" : ""),
          said);
  }
}

Decision cms_decision(const std::string& who, int exit_code, std::string_view output,
                      std::string_view errors) {
  if (exit_code != 0) return tool_fault(who, fmt::format("exit status {}", exit_code), errors);
  const auto outcome = finite_number(output.substr(0, output.find('\n')));
  if (!outcome || *outcome < 0 || *outcome > 1)
    return tool_fault(
        who, fmt::format("it printed {}, which is no outcome from 0 to 1", quote(trim(output))),
        errors);
  const auto said = trim(errors).starts_with("translate:") ? "" : errors;
  if (*outcome > 0) return award(who, *outcome, 1, 1, said);
  return {Verdict::WrongAnswer, trim(said).empty() ? "the output was rejected" : on_one_line(said)};
}

Decision kattis_decision(const std::string& who, int exit_code, std::string_view errors,
                         const ValidatorFeedback& feedback, problem::ScoreFiles allowed) {
  const auto for_staff = feedback.judge_message.value_or(std::string(errors));
  if (exit_code != 42 && exit_code != 43) {
    return tool_fault(who, fmt::format("exit status {} is neither 42 nor 43", exit_code),
                      for_staff);
  }
  const bool accepted = exit_code == 42;
  if (feedback.next_input) {
    if (!accepted)
      return tool_fault(who, "it wrote nextpass.in for an output that it rejected", for_staff);
    return {.next_input = feedback.next_input};
  }
  if (feedback.score || feedback.multiplier) {
    const auto fault = fault_in_score(feedback, allowed, accepted);
    if (!fault.empty()) return tool_fault(who, "it wrote " + fault, for_staff);
  }
  auto message = on_one_line(feedback.team_message.value_or(""));
  if (!accepted) {
    if (message.empty()) message = "the output was rejected";
    return {Verdict::WrongAnswer, with_staff_note(std::move(message), on_one_line(for_staff))};
  }
  if (const auto note = on_one_line(feedback.judge_message.value_or("")); !note.empty()) {
    message = with_staff_note(message.empty() ? "accepted" : message, note);
  }
  return {.message = std::move(message),
          .share = finite_number(feedback.multiplier.value_or("")),
          .points = finite_number(feedback.score.value_or(""))};
}

}  // namespace grader::judge
