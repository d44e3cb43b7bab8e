// The checks skip ahead in several ways. Here they must agree with definitions that do not.
#include "judge/check/difference.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <vector>

#include "judge/check/check.hpp"
#include "judge/check/tolerance.hpp"

namespace grader::judge::checking {
namespace {

// Words, each after its spacing, of which most are spelled in two ways that some rule accepts.
std::pair<std::string, std::string> texts_with_slips(std::mt19937& random) {
  using Spellings = std::vector<std::array<const char*, 2>>;
  static const Spellings words{
      {"7", "7"},
      {"Yes", "yES"},
      {"12345678", "12345678.0"},
      {"-0.5", "-.5"},
      {"0.250001", "0.25"},
      {"2.5e-3", "+25E-4"},
      {"1e100", "10e99"},
      {"0.33333333333333333333333333", "0.3333333"},
      {"a-word-of-more-than-sixteen-bytes", "A-WORD-of-more-than-sixteen-byteZ"},
      {"0.2500011", "0.25"},
      {"@[", "`{"},
      {"1e", "1"},
      {"12", "1 2"},
      {"", "3"}};
  static const Spellings spaces{{" ", " "},  {"\n", "\n"}, {" \n", "\n"}, {"\n", "\r\n"},
                                {" ", "\n"}, {"  ", " "},  {"\n\n", "\f"}};
  // Taking only the first few of each list leaves many texts right to their end.
  const auto word_kinds = 1 + random() % words.size();
  const auto space_kinds = 1 + random() % spaces.size();
  std::string output;
  std::string answer;
  const auto append = [&](const Spellings& list, std::size_t kinds) {
    const auto& pair = list[random() % kinds];
    const auto side = random() % 2;
    output += pair[side];
    answer += pair[random() % 4 == 0 ? 1 - side : side];
  };
  for (auto count = random() % 60; count > 0; --count) {
    append(words, word_kinds);
    if (count > 1 || random() % 2 == 0) append(spaces, space_kinds);
  }
  return {output, answer};
}

// The offset in the answer of the first word that is wrong, or is wrongly spaced.
std::optional<std::size_t> first_wrong_word(std::string_view output, std::string_view answer,
                                            const problem::CheckRule& rule) {
  for (Difference from;;) {
    const auto at = skip_spaces(output, answer, from);
    if (rule.exact_spacing && !same_between(output, answer, from, at)) return at.answer;
    const auto got = word_at(output, at.output);
    const auto expected = word_at(answer, at.answer);
    const auto x = parse_decimal(got);
    const auto y = parse_decimal(expected);
    const bool same = rule.ignores_case ? lower(got) == lower(expected) : got == expected;
    if (!same &&
        !(rule.kind == problem::CheckKind::Float && x && y && Tolerance(rule).allows(*x, *y)))
      return at.answer;
    if (got.empty()) return std::nullopt;
    from = {at.output + got.size(), at.answer + expected.size()};
  }
}

std::string without_end_blanks(std::string_view text) {
  std::string kept;
  for (const auto line : split_lines(text)) {
    kept.append(line.substr(0, line.find_last_not_of(" \t\r") + 1)).push_back('\n');
  }
  return kept.substr(0, kept.find_last_not_of('\n') + 1);
}

TEST(Difference, LongTextsPartWhereAWordByWordReadingSays) {
  std::mt19937 random(1);
  for (int round = 0; round < 4000; ++round) {
    const auto [output, answer] = texts_with_slips(random);
    const problem::CheckRule rule{
        .kind = round % 2 == 0 ? problem::CheckKind::Float : problem::CheckKind::Tokens,
        .ignores_case = random() % 2 == 0,
        .exact_spacing = random() % 4 == 0};
    const auto found = first_difference(output, answer, rule);
    ASSERT_EQ(found ? std::optional(skip_spaces(answer, found->answer)) : std::nullopt,
              first_wrong_word(output, answer, rule))
        << output << "\nfor\n"
        << answer;
    ASSERT_EQ(!first_difference(output, answer, {}),
              without_end_blanks(output) == without_end_blanks(answer))
        << output << "\nfor\n"
        << answer;
  }
}

TEST(Difference, OneSlipIsFoundAmongManyLinesThatAreRespacedAlike) {
  constexpr std::array kGaps{"\n", " \n", "\r\n", " ", "\t \r\n", "     \n"};
  constexpr std::string_view kSlips = "7 \r\n";
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::array<std::string, 2> texts;
    auto& [output, answer] = texts;
    const auto* output_gap = kGaps[random() % kGaps.size()];
    const auto* answer_gap = kGaps[random() % kGaps.size()];
    const auto longest = random() % 2 == 0 ? 3 : random() % 100;
    while (answer.size() < 1500) {
      const std::string word(random() % (longest + 1), static_cast<char>('0' + random() % 10));
      output += word + output_gap;
      answer += word + answer_gap;
    }
    auto& slipped = texts[random() % 2];
    slipped[random() % slipped.size()] = kSlips[random() % kSlips.size()];
    const problem::CheckRule rule{.kind = problem::CheckKind::Tokens};
    const auto found = first_difference(output, answer, rule);
    ASSERT_EQ(found ? std::optional(found->answer) : std::nullopt,
              first_wrong_word(output, answer, rule))
        << round;
    ASSERT_EQ(!first_difference(output, answer, {}),
              without_end_blanks(output) == without_end_blanks(answer))
        << round;
  }
}

TEST(Difference, LinesAndWordsAreCountedFarIntoAText) {
  std::string start(1000, '\n');
  for (int word = 0; word < 500; ++word) start += word % 2 == 0 ? "1 " : "22\t ";
  EXPECT_EQ(check_output(start + "4", start + "3", {}).value().message,
            "line 1001, word 501: expected 3, got 4");
}

}  // namespace
}  // namespace grader::judge::checking
