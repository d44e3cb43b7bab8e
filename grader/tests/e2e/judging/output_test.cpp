#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Output : public Judging {
 protected:
  // The program prints the bytes that its input lists as numbers.
  Outcome printing(std::string_view output, std::string_view answer, const Strings& flags = {}) {
    std::string spelling;
    for (const unsigned char byte : output) spelling += std::to_string(byte) + " ";
    add_test("1", spelling + "\n", answer);
    return judge("echo.c", c_main("for (int c; scanf(\"%d\", &c) == 1;) putchar(c);"), flags);
  }
};

TEST_F(Output, ExactlyTheLimitPassesAndOneByteMoreIsOle) {
  const Strings limit{"--output-limit", "4B"};
  EXPECT_THAT(printing("abc\n", "abc\n", limit), Gets("AC", ""));
  EXPECT_THAT(printing("abc\n\n", "abc\n", limit), Gets("OLE", "more than 4 B"));
}

TEST_F(Output, EndlessOutputIsOleEvenWhenItsSignalIsIgnored) {
  const auto* body =
      "signal(SIGXFSZ, SIG_IGN); static char b[65536]; for (;;) write(1, b, sizeof b);";
  const auto outcome = judge("a.c", c_main(body));
  EXPECT_THAT(outcome, Gets("OLE", "64 MiB"));
  EXPECT_THAT(judge("a.py", "while True: print('x' * 9999)\n"), Gets("OLE", "64 MiB"));
}

TEST_F(Output, OfEndlessErrorsTheHeadAndTailAreKept) {
  const auto* body =
      R"(static char b[65536]; memset(b, '.', sizeof b); fputs("first", stderr);
         for (int i = 0; i < 3000; i++) write(2, b, sizeof b);
         fputs("last", stderr);)";
  const auto outcome = grader({"run", write("a.c", c_main(body)), "--json"});
  const std::string errors = outcome.json()["stderr"];
  EXPECT_TRUE(errors.starts_with("first") && errors.ends_with("last"));
  EXPECT_LT(errors.size(), 40000U);
}

TEST_F(Output, ALargeInputNeedNotBeRead) {
  add_test("1", std::string(8 << 20, '7') + "\n", "3\n");
  EXPECT_THAT(judge("a.c", c_main("close(0); puts(\"3\");")), Gets("AC", ""));
}

TEST_F(Output, SixtyMegabytesAreChecked) {
  std::string answer;
  for (int i = 0; i < 6'000'000; ++i) answer += "123456789\n";
  add_test("1", "", answer);
  const auto source = c_main("for (int i = 0; i < 6000000; i++) puts(\"123456789 \");");
  EXPECT_THAT(judge("a.c", source, {"--check", "tokens", "--time-limit", "10"}), Gets("AC", ""));
}

TEST_F(Output, EachCheckHasItsOwnStrictness) {
  const auto verdicts = [&](std::string_view output) {
    Strings found;
    for (const char* check : {"bytes", "exact", "tokens", "float"}) {
      found.push_back(printing(output, "1 2\n", {"--check", check}).verdict());
    }
    return join(found, " ");
  };
  EXPECT_EQ(verdicts("1 2\n"), "AC AC AC AC");
  EXPECT_EQ(verdicts("1 2 \r\n\n"), "WA AC AC AC");
  EXPECT_EQ(verdicts("1\n2"), "WA WA AC AC");
  EXPECT_EQ(verdicts("1.0 2e0"), "WA WA WA AC");
  EXPECT_EQ(verdicts("1 3\n"), "WA WA WA WA");
}

TEST_F(Output, WhatIsNotTheNumberIsWaWithAReadableMessage) {
  using namespace std::string_view_literals;
  for (const auto output :
       {"nan"sv, "inf"sv, "0x1p3"sv, "8,0"sv, "8 8"sv, ""sv, "8\0"sv, "\xff"sv}) {
    const auto outcome = printing(output, "8\n", {"--tolerance", "0.5"});
    EXPECT_THAT(outcome, Gets("WA", "")) << printable(output);
    EXPECT_EQ(printable(outcome.message()), outcome.message());
    EXPECT_NE(outcome.message(), "");
  }
}

TEST_F(Output, ANumberExactlyOnTheToleranceIsAcceptedAtAnyMagnitude) {
  const Strings within{"--tolerance", "1e-4"};
  EXPECT_THAT(printing("0.3001 314159265358979.3239", "0.3 314159265358979.3238", within),
              Gets("AC", ""));
  EXPECT_THAT(printing("314159265358979.32391", "314159265358979.3238", within), Gets("WA", ""));
}

TEST_F(Output, MeetingEitherToleranceIsEnough) {
  const Strings both{"--tolerance", "0.5", "--relative-tolerance", "0.01"};
  EXPECT_THAT(printing("1.5 1010", "1 1000", both), Gets("AC", ""));
  EXPECT_THAT(printing("1.5 1011", "1 1000", both), Gets("WA", "1011"));
}

TEST_F(Output, InfAndNanInTheAnswerAreText) {
  EXPECT_THAT(printing("inf nan", "inf nan", {"--check", "float"}), Gets("AC", ""));
  EXPECT_THAT(printing("1e999 nan", "inf nan", {"--check", "float"}), Gets("WA", "inf"));
}

TEST_F(Output, AHugeToleranceDrawsAWarning) {
  EXPECT_THAT(printing("1", "1", {"--tolerance", "1e6"}).err, HasSubstr("did you mean 1e-6"));
  EXPECT_EQ(printing("1", "1", {"--tolerance", "1e-6"}).err, "");
}

TEST_F(Output, TheMessageSaysWhenOnlySpacingOrCaseDiffers) {
  EXPECT_THAT(printing("1  2\n", "1 2\n"), Gets("WA", "spacing"));
  EXPECT_THAT(printing("yes\n", "YES\n"), Gets("WA", "case"));
}

TEST_F(Output, RecognisableCausesGetAHint) {
  const auto hints = [&](std::string_view output, std::string_view answer) {
    return printing(output, answer).json()["submissions"][0]["hints"].dump();
  };
  EXPECT_THAT(hints("3.14\n", "3.141593\n"), HasSubstr("digits"));
  EXPECT_THAT(hints("Enter two numbers: 3\n", "3\n"), HasSubstr("prompt"));
  EXPECT_THAT(hints("", "3\n"), HasSubstr("print"));
  EXPECT_EQ(hints("4\n", "3\n"), "[]");
}

}  // namespace
}  // namespace grader::e2e
