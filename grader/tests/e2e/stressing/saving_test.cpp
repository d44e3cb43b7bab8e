#include "tests/e2e/stressing/stressing.hpp"

namespace grader::e2e {
namespace {

using Saving = Stress;

constexpr const char* kRoomAndCloset = "3 1\n11 14 15\n";

TEST_F(Saving, ACounterexampleJoinsAFolderOfTestsOnce) {
  fs::remove_all(path() / "tests");
  add_test("1", "1\n5\n", "ok\n");
  const Strings arguments{
      "tests", "my.c", "--reference", "brute.c", "--input-format", "n:1..50; a[n]:1..99", "--save"};
  EXPECT_THAT(grader({"judge", "tests", "my.c", "--json"}), Gets("AC", ""));
  EXPECT_EQ(stress(arguments).json()["saved"]["input"], "tests/stress-1.in");
  EXPECT_EQ(read("tests/stress-1.in") + read("tests/stress-1.ans"), "2\n10 10\nok\n");
  EXPECT_THAT(grader({"judge", "tests", "my.c", "--json"}), Gets("WA", ""));
  EXPECT_EQ(stress(arguments).json()["saved"]["new"], false);
}

TEST_F(Saving, ForABundledProblemItGoesToTheUsersOwnWorkspace) {
  const auto outcome =
      grader({"stress", "taxicab", bundled("taxicab/wrong/pi_6_decimals.cpp"), "--save"});
  EXPECT_THAT(outcome.out,
              HasSubstr("Saved as " + (path() / "testdata/taxicab/saved/stress-1.in").string()));
  EXPECT_FALSE(fs::exists(source_folder() / "testdata/taxicab/saved/stress-1.in"));
  const auto judged = grader({"judge", "taxicab", bundled("taxicab/formula.cpp"), "--json"});
  EXPECT_EQ(tests_of(judged).back()["name"], "saved/stress-1");
  EXPECT_EQ(judged.json()["submissions"][0]["score"], 100);
}

TEST_F(Saving, NothingIsSavedIntoAnInstalledCopy) {
  const auto prefix = path() / "prefix";
  Running({"cmake", "--install", grader_binary().parent_path().parent_path(), "--prefix", prefix},
          {})
      .wait();
  Launch installed{
      .input = kRoomAndCloset, .folder = prefix / "share/grader", .binary = prefix / "bin/grader"};
  EXPECT_THAT(grader({"add", "castle"}, installed), is_refused_with({"installed copy"}));
  installed.folder.clear();
  EXPECT_EQ(grader({"add", "castle"}, installed).status, 0);
  EXPECT_FALSE(fs::exists(prefix / "share/grader/testdata/castle/saved/added-1.in"));
}

TEST_F(Saving, APastedCaseIsTidiedValidatedAndAnsweredByTheReference) {
  EXPECT_EQ(grader({"add", "castle"}, {.input = "\r\n  3 1 \r\n11\u00a014 15"}).status, 0);
  EXPECT_EQ(read("testdata/castle/saved/added-1.in"), kRoomAndCloset);
  EXPECT_EQ(read("testdata/castle/saved/added-1.ans"), "2\n2\n3\n");
  EXPECT_THAT(grader({"add", "castle"}, {.input = "3 1\n11 14 14\n"}),
              is_refused_with({"not a valid input"}));
  EXPECT_THAT(grader({"add", "castle", "--answer", write("forum.txt", "2\n1\n3\n")},
                     {.input = "2 1\n15 15\n"}),
              is_refused_with({"expected 2, got 3"}));
  EXPECT_FALSE(fs::exists(path() / "testdata/castle/saved/added-2.in"));
}

TEST_F(Saving, WithoutAReferenceTheAnswerMustBeGiven) {
  EXPECT_THAT(grader({"add", "tests"}, {.input = "4 5\n"}), is_refused_with({"--answer"}));
  EXPECT_EQ(grader({"add", "tests", "--answer", write("nine.txt", "9")}, {.input = "4 5\n"}).status,
            0);
  EXPECT_EQ(tests_of(judge("sum.c", kSumInC)).size(), 2U);
  EXPECT_THAT(grader({"add", "tests", "--answer", write("ten.txt", "10")}, {.input = "4 5\n"}),
              is_refused_with({"another answer"}));
}

TEST_F(Saving, TestsOfFormatOneOpenAndALaterFormatIsRefused) {
  make_folders(path() / "config/problems");
  write("testdata/taxicab/saved/added-1.in", "1\n");
  write("testdata/taxicab/saved/added-1.ans", "7\n");
  write("testdata/taxicab/saved/format", "1\n");
  const Strings arguments{"judge", "taxicab", bundled("taxicab/formula.cpp"), "--json"};
  EXPECT_THAT(grader(arguments), Gets("WA", "expected 7"));
  write("testdata/taxicab/saved/format", "2\n");
  EXPECT_THAT(grader(arguments), is_refused_with({"format:1:", "upgrade"}));
}

}  // namespace
}  // namespace grader::e2e
