// The four checks on "tolerance|answer|output", and the excerpts that show a mismatch.
#include <algorithm>
#include <cmath>

#include "base/excerpt.hpp"
#include "judge/check/check.hpp"
#include "tests/fuzz/target.hpp"

namespace grader::fuzz {
namespace {

bool accepts(std::string_view output, std::string_view answer, const problem::CheckRule& rule) {
  const auto mismatch = judge::check_output(output, answer, rule);
  if (!mismatch) return true;
  const auto words = mismatch->message + mismatch->hint;
  require(printable(words) == words && words.size() < 2000, "a message is short and printable");
  require(mismatch->output_offset <= output.size() && mismatch->answer_offset <= answer.size(),
          "a difference lies within the texts");
  const auto lines = excerpt_of(output, 3, mismatch->output_offset).lines;
  require(std::count_if(lines.begin(), lines.end(),
                        [](auto& line) { return line.mark.has_value(); }) == 1,
          "an excerpt marks the difference once");
  return false;
}

void check_texts(std::string_view output) {
  const std::string tolerance(take_field(output));
  const auto answer = take_field(output);
  problem::CheckRule near{problem::CheckKind::Float};
  const auto bound = parse_number(tolerance);  // what a flag or a problem's file lets through
  if (bound)
    (tolerance.size() % 2 == 0 ? near.absolute_tolerance : near.relative_tolerance) = tolerance;

  bool stricter_accepts = output == answer;
  for (const auto& rule : {problem::CheckRule{problem::CheckKind::Bytes},
                           {problem::CheckKind::Exact},
                           {problem::CheckKind::Tokens},
                           near}) {
    require(accepts(answer, answer, rule), "an answer passes its own check");
    const bool accepted = accepts(output, answer, rule);
    require(accepted || !stricter_accepts, "a check accepts all that a stricter one does");
    stricter_accepts = accepted;
  }
  require(accepts(output, answer, {problem::CheckKind::Bytes}) == (output == answer),
          "bytes is equality");
  require(answer.starts_with("\ufeff") || accepts(output, answer, {problem::CheckKind::Tokens}) ==
                                              (split_words(output) == split_words(answer)),
          "tokens compares the words");

  const auto got = parse_number(output);
  const auto expected = parse_number(answer);
  if (!got || !expected || !bound) return;
  const double reach = near.absolute_tolerance ? *bound : *bound * *expected;
  const double excess = std::abs(*got - *expected) - reach;
  require(std::abs(excess) <= 1e-12 * (*got + *expected + reach) + 1e-300 ||
              stricter_accepts == (excess < 0),
          "away from its bound, float agrees with doubles");
}

const Target kCheck("check",
                    {"1e-4|3.14159|3.1416", "0.5|10|15.0", "|1 2\nYES\n|1  2 \r\nyes\n\n",
                     "0|-1.5e3 nan|-1500 inf"},
                    check_texts);

}  // namespace
}  // namespace grader::fuzz
