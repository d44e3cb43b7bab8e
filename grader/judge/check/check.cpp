#include "judge/check/check.hpp"

#include "judge/check/difference.hpp"
#include "judge/check/failure.hpp"
#include "judge/check/hint.hpp"
#include "judge/check/lenient.hpp"
#include "judge/check/message.hpp"
#include "judge/check/regex.hpp"
#include "judge/check/scan.hpp"

namespace grader::judge {
namespace {

using namespace checking;

Difference find_words(std::string_view output, std::string_view answer, Difference at) {
  // A difference inside a word, or at the end of only one: the bytes before it are shared.
  if (!ends_word(output, at.output) || !ends_word(answer, at.answer)) {
    while (at.output > 0 && at.answer > 0 && !is_space(output[at.output - 1]) &&
           !is_space(answer[at.answer - 1])) {
      at = {at.output - 1, at.answer - 1};
    }
  }
  const Difference next = skip_spaces(output, answer, at);
  if (next.output == output.size() || next.answer == answer.size()) return next;
  return {skip_spaces_in_line(output, at.output), skip_spaces_in_line(answer, at.answer)};
}

std::optional<Mismatch> compare(std::string_view output, std::string_view answer,
                                const problem::CheckRule& rule) {
  if (rule.kind == problem::CheckKind::Numbers) return compare_numbers(output, answer, rule);
  if (rule.kind == problem::CheckKind::Contains) return find_lines(output, answer, rule);
  if (rule.kind == problem::CheckKind::Regex) return find_expression(output, answer, rule);
  const auto difference = first_difference(output, answer, rule);
  if (!difference) return std::nullopt;

  constexpr std::size_t kLongestExcess = 4096;
  const auto start = find_words(output, answer, *difference);
  const auto expected = word_at(answer, start.answer);
  const auto got = word_at(output, start.output, expected.size() + kLongestExcess);
  const Failure failure{output, answer, rule, *difference, start, got, expected};
  return Mismatch{.message = message_for(failure),
                  .hint = hint_for(failure),
                  .answer_offset = start.answer,
                  .output_offset = start.output};
}

}  // namespace

std::optional<Mismatch> check_output(std::string_view output, std::string_view answer,
                                     const problem::CheckRule& rule) {
  if (rule.accepts_any) return std::nullopt;
  if (rule.kind == problem::CheckKind::Bytes || !answer.starts_with(kByteOrderMark)) {
    return compare(output, answer, rule);
  }
  // An editor's mark is no part of the answer. It is excused in the output too, so that a copy of
  // the answer always passes.
  const auto answer_mark = kByteOrderMark.size();
  const auto output_mark = output.starts_with(kByteOrderMark) ? answer_mark : 0;
  auto mismatch = compare(output.substr(output_mark), answer.substr(answer_mark), rule);
  if (mismatch) {
    mismatch->answer_offset += answer_mark;
    mismatch->output_offset += output_mark;
  }
  return mismatch;
}

}  // namespace grader::judge
