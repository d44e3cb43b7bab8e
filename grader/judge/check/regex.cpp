#include "judge/check/regex.hpp"

#include <re2/re2.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader::judge::checking {
namespace {

constexpr std::string_view kByLines = "(?m)";

RE2 expression_of(std::string_view answer, bool ignores_case) {
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(!ignores_case);
  return {std::string(kByLines).append(trim(answer)), options};
}

std::string fault_in(const RE2& expression) {
  if (expression.ok()) return {};
  return "the answer is no regular expression (" +
         printable(cut(replace_all(expression.error(), kByLines, ""), 200)) + ")";
}

}  // namespace

std::string fault_in_expression(std::string_view answer) {
  return fault_in(expression_of(answer, false));
}

std::optional<Mismatch> find_expression(std::string_view output, std::string_view answer,
                                        const problem::CheckRule& rule) {
  const RE2 expression = expression_of(answer, rule.ignores_case);
  if (!expression.ok()) throw JudgeError(fault_in(expression));
  const auto is_in = [&](std::string_view text) {
    return RE2::PartialMatch({text.data(), text.size()}, expression);
  };
  // A program from Windows ends its lines with \r\n, before which `$` does not match.
  if (is_in(output) || (contains(output, "\r\n") && is_in(replace_all(output, "\r\n", "\n"))))
    return std::nullopt;
  return Mismatch{.message = "nothing in the output matches " + quote(trim(answer)), .hint = {}};
}

}  // namespace grader::judge::checking
