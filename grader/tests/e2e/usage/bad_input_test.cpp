#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class BadInput : public Judging {
 protected:
  BadInput() { write("sum.c", kSumInC); }

  Outcome with_problem(const std::string& yaml) const {
    write("testdata/mine/1.in", "1 2\n");
    write("testdata/mine/1.ans", "3\n");
    write("config/problems/mine.yaml", yaml);
    return grader({"judge", "mine", "sum.c"});
  }
};

TEST_F(BadInput, AMisspeltNameSuggestsTheNearest) {
  EXPECT_THAT(grader({"judge", "castel", "sum.c"}), is_refused_with({"\"castle\"?"}));
  EXPECT_THAT(grader({"jugde", "castle", "sum.c"}), is_refused_with({"\"judge\"?"}));
  EXPECT_THAT(grader({"judge", "castle", "sun.c"}), is_refused_with({"sun.c", "\"sum.c\"?"}));
  EXPECT_THAT(grader({"judge", "castle", "sum.c", "--all-test"}),
              is_refused_with({"\"--all-tests\"?"}));
  EXPECT_THAT(judge("sum.c", kSumInC, {"--language", "pyton"}), is_refused_with({"\"python\"?"}));
  EXPECT_THAT(judge("sum.c", kSumInC, {"--check", "token"}), is_refused_with({"\"tokens\"?"}));
}

TEST_F(BadInput, MissingArgumentsAreNamed) {
  EXPECT_THAT(grader({}), is_refused_with({"name a command", "judge"}));
  EXPECT_THAT(grader({"judge", "castle"}), is_refused_with({"SOURCE is missing"}));
  EXPECT_THAT(grader({"judge", "sum.c", "castle"}), is_refused_with({"is a file, not a problem"}));
  EXPECT_THAT(grader({"tests", "castle"}), is_refused_with({"--out"}));
}

TEST_F(BadInput, ASourceMustBeTextInAKnownLanguageWithinTheLimit) {
  EXPECT_THAT(judge("empty.cpp", " \n"), is_refused_with({"empty.cpp", "empty"}));
  EXPECT_THAT(judge("a.cpp", cut(read("/bin/sh"), 9000)), is_refused_with({"a.cpp", "binary"}));
  EXPECT_THAT(judge("a.cobol", "STOP RUN."), is_refused_with({"a.cobol", "--language"}));
  EXPECT_THAT(judge("big.c", std::string(5 << 20, ';')), is_refused_with({"big.c", "4 MiB"}));
}

TEST_F(BadInput, NonsenseLimitsAreRefused) {
  for (const Strings& flags : std::vector<Strings>{{"--time-limit", "0"},
                                                   {"--time-limit", "-1"},
                                                   {"--time-limit", "nan"},
                                                   {"--memory-limit", "lots"},
                                                   {"--memory-limit", "1e30"},
                                                   {"--tolerance", "-1"},
                                                   {"--jobs", "0"},
                                                   {"--isolation", "docker"}}) {
    EXPECT_THAT(judge("sum.c", kSumInC, flags), is_refused_with(flags));
  }
  EXPECT_THAT(judge("sum.c", kSumInC, {"--check", "exact", "--tolerance", "1"}),
              is_refused_with({"float"}));
}

TEST_F(BadInput, AProblemsMistakeIsGivenByFileAndLine) {
  EXPECT_EQ(with_problem("title: Mine\n").status, 0);
  EXPECT_THAT(with_problem("title: Mine\nmemroy_limit: 64\n"),
              is_refused_with({"mine.yaml:2:", "did you mean \"memory_limit\"?"}));
  EXPECT_THAT(with_problem("title: Mine\n\ntime_limit: soon\n"),
              is_refused_with({"mine.yaml:3:", "1500ms"}));
  EXPECT_THAT(with_problem("title: a: b\n"), is_refused_with({"mine.yaml:1:", "YAML"}));
  EXPECT_THAT(with_problem("format: 2\n"), is_refused_with({"mine.yaml:1:", "upgrade"}));
}

TEST_F(BadInput, YamlPastItsLimitsIsRefused) {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 20; ++i) {
    const auto alias = "*a" + std::to_string(i - 1);
    bomb += "a" + std::to_string(i) + ": &a" + std::to_string(i) + " [" +
            join(Strings(8, alias), ", ") + "]\n";
  }
  EXPECT_THAT(with_problem(bomb), is_refused_with({"mine.yaml:", "aliases"}));
  EXPECT_THAT(with_problem("title: " + std::string(100'000, '[')), is_refused_with({"levels"}));
  EXPECT_THAT(with_problem(std::string(3 << 20, '#')), is_refused_with({"2 MiB"}));
}

TEST_F(BadInput, NothingIsAcceptedOnMissingOrOversizedTests) {
  write("tests/2.in", "");
  EXPECT_THAT(judge("sum.c", kSumInC), is_refused_with({"2.in", "no answer"}));
  write("tests/2.ans", "");
  fs::resize_file(path() / "tests/2.in", gibibytes(2).count);  // sparse
  EXPECT_THAT(judge("sum.c", kSumInC), is_refused_with({"2.in", "1 GiB"}));
  make_folders(path() / "nothing");
  EXPECT_THAT(grader({"judge", "nothing", "sum.c"}), is_refused_with({"nothing", "no tests"}));
}

TEST_F(BadInput, TooManyTestsAndTooLargeAProgramAreRefused) {
  for (int i = 0; i < 5; ++i)
    write("large/" + std::to_string(i) + ".c", std::string(4'000'000 + i, ';'));
  EXPECT_THAT(grader({"judge", "tests", "large"}), is_refused_with({"large", "16 MiB"}));
  for (int i = 2; i <= 100'001; ++i) write("tests/" + std::to_string(i) + ".in", "");
  EXPECT_THAT(judge("sum.c", kSumInC), is_refused_with({"100000 tests"}));
}

TEST_F(BadInput, WithJsonAnErrorIsADocumentToo) {
  const auto error = grader({"--json", "judge", "castel", "sum.c"}).json()["error"];
  EXPECT_EQ(error["exit"], 2);
  EXPECT_THAT(error["message"].get<std::string>(), HasSubstr("castel"));
}

}  // namespace
}  // namespace grader::e2e
