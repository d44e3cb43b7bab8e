#include <gmock/gmock.h>

#include "judge/check/check.hpp"

namespace grader::judge {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string message(std::string_view output, std::string_view answer,
                    problem::CheckKind kind = problem::CheckKind::Exact) {
  return check_output(output, answer, {kind, "1e-4", std::nullopt}).value().message;
}

TEST(Message, GivesTheLineAndBothWords) {
  EXPECT_EQ(message("3\n9\n18\n", "3\n9\n16\n"), "line 3: expected 16, got 18");
  EXPECT_EQ(message("1\n", "16\n"), "line 1: expected 16, got 1");
}

TEST(Message, GivesThePlaceInALineOfSeveralWords) {
  EXPECT_EQ(message("1 5 3\n", "1 2 3\n"), "line 1, word 2: expected 2, got 5");
  EXPECT_EQ(message("5 2\n", "1 2\n"), "line 1, word 1: expected 1, got 5");
  EXPECT_EQ(message("1 5\n", "1\n2\n", problem::CheckKind::Tokens),
            "line 1, word 2: expected 2, got 5 (line 2 of the answer)");
}

TEST(Message, SaysWhichSideEnded) {
  EXPECT_EQ(message("\n", "7\n"), "line 1: expected 7, got no output");
  EXPECT_EQ(message("7\n", "7\n8\n"), "line 2: expected 8, but the output ended");
  EXPECT_EQ(message("7\n\n8\n", "7\n"), "line 3: expected the end of the output, got 8");
  EXPECT_EQ(message("1\n3\n", "1 2\n3\n"), "line 1, word 2: expected 2, got the end of the line");
  EXPECT_EQ(message("1 2\n3\n", "1\n3\n"), "line 1, word 2: expected the end of the line, got 2");
}

TEST(Message, SaysHowFarOffANumberIs) {
  EXPECT_EQ(message("3.14", "3.141593", problem::CheckKind::Float),
            "line 1: expected 3.141593, got 3.14 (off by 0.00159; the tolerance is 1e-4)");
  EXPECT_EQ(message("1.00010001", "1", problem::CheckKind::Float),
            "line 1: expected 1, got 1.00010001 (off by more than the tolerance of 1e-4)");
  EXPECT_EQ(message("1,5", "1.5", problem::CheckKind::Float),
            "line 1: expected 1.5, got \"1,5\" (not a finite decimal number)");
}

TEST(Message, EscapesWhatATerminalWouldNotShow) {
  EXPECT_EQ(message(std::string_view("\x1b[m\0\xff", 5), "1"),
            R"(line 1: expected 1, got "\x1b[m\x00\xff")");
}

TEST(Message, ShowsWhereTwoHugeWordsPart) {
  const std::string same(100'000, 'a');
  const auto text = message(same + "X" + same, same + "Y" + same);
  EXPECT_THAT(text, HasSubstr("aXa"));
  EXPECT_THAT(text, HasSubstr("aYa"));
  EXPECT_THAT(text, HasSubstr("the first 100000 bytes agree"));
  EXPECT_LT(text.size(), 200);
}

TEST(Message, SaysWhenOnlySpacingOrCaseDiffers) {
  EXPECT_EQ(message("1  2\n", "1 2\n"),
            R"(line 1: expected "1 2", got "1  2" (only spacing or line breaks differ))");
  EXPECT_EQ(message("1 2\n", "1\n2\n"),
            R"(line 1: expected "1\n", got "1 2" (only spacing or line breaks differ))");
  EXPECT_EQ(message("Yes\n", "YES\n"), "line 1: expected YES, got Yes (only letter case differs)");
  EXPECT_THAT(message("a  b\n", "A B\n"), HasSubstr("only letter case and spacing differ"));
}

TEST(Message, DoesNotSayOnlyWhenSomethingLaterIsWrong) {
  EXPECT_THAT(message("1  2\n4\n", "1 2\n3\n"), Not(HasSubstr("only")));
  EXPECT_THAT(message("Yes\nYES\n", "YES\nNO\n"), Not(HasSubstr("only")));
}

TEST(Message, NamesLineEndsUnderBytes) {
  EXPECT_THAT(message("1\r\n2\r\n", "1\n2\n", problem::CheckKind::Bytes),
              HasSubstr("only the line ends"));
  EXPECT_THAT(message("1", "1\n", problem::CheckKind::Bytes),
              HasSubstr("final newline is missing"));
  EXPECT_THAT(message("1\n", "1", problem::CheckKind::Bytes), HasSubstr("final newline is extra"));
  EXPECT_THAT(message("1\r\n2", "1\n2\n", problem::CheckKind::Bytes),
              HasSubstr("and the final newline"));
}

}  // namespace
}  // namespace grader::judge
