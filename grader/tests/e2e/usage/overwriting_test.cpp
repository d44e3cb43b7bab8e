#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Overwriting : public testing::Test, protected Scene {
 protected:
  Overwriting() {
    write("sum.c", "#include \"table.inc\"\n" + std::string(kSumInC));
    write("table.inc", "/* table */\n");
    write("case.txt", "20 22\n");
    add_test("1", "1 2\n", "3\n");
  }

  Outcome run_into(const std::string& file) const {
    return grader({"run", "sum.c", "--input", "case.txt", "--output", file});
  }
};

TEST_F(Overwriting, RunRefusesSourcesTestsAndWhatItReadsAlsoThroughALink) {
  for (const std::string name :
       {"other.py", "util.h", "problem.yaml", "data/output/7.txt", "01/input.txt", "01/output.txt"})
    write(name, "mine");
  fs::create_symlink("tests/1.ans", path() / "link");
  for (const std::string name :
       {"sum.c", "table.inc", "case.txt", "other.py", "util.h", "problem.yaml", "tests/1.in",
        "tests/1.ans", "data/output/7.txt", "01/output.txt"}) {
    const auto before = read(name);
    EXPECT_THAT(run_into(name), is_refused_with({"--output would write over " + name}));
    EXPECT_EQ(read(name), before);
  }
  EXPECT_THAT(run_into("link"), is_refused_with({"a test's file"}));
}

TEST_F(Overwriting, RunReplacesItsOwnOutputUntilSomebodyEditsIt) {
  write("out.txt", "old");
  for (const std::string number : {"1", "2"}) {
    write("case.txt", number + " 0\n");
    for (const char* name : {"out.txt", "tests/2.out"}) {
      EXPECT_EQ(run_into(name).status, 0);
      EXPECT_EQ(read(name), number + "\n");
    }
  }
  write("tests/2.out", "corrected\n");
  EXPECT_THAT(run_into("tests/2.out"), is_refused_with({"a test's file"}));
}

TEST_F(Overwriting, AReportReplacesOnlyAReport) {
  write("repo/1000.c", kSumInC);
  write("repo/tests/1000/1.in", "1 2\n");
  write("repo/tests/1000/1.out", "3\n");
  write("repo/problem.xml", "<problem/>");
  fs::create_symlink("repo/1000.c", path() / "link.xml");
  for (const char* name : {"repo/1000.c", "repo/tests/1000/1.in", "repo/problem.xml", "link.xml"}) {
    EXPECT_EQ(grader({"ci", "repo", "--junit", name}).status, 2) << name;
  }
  EXPECT_EQ(read("repo/1000.c"), kSumInC);
  for (const char* name : {"report.xml", "report.xml", "report", "report"}) {
    EXPECT_EQ(grader({"ci", "repo", "--junit", name}).status, 0) << name;
  }
  EXPECT_THAT(grader({"grade", "tests", "repo", "--out", "marks", "--gradescope", "tests/1.ans"}),
              is_refused_with({"--gradescope would write over"}));
  EXPECT_EQ(read("tests/1.ans"), "3\n");
}

TEST_F(Overwriting, TestsAreWrittenOnlyOverTheirEarlierCopies) {
  const auto write_to = [&](const char* out) { return grader({"tests", "tests", "--out", out}); };
  EXPECT_EQ(write_to("copy").status, 0);
  add_test("1", "2 2\n", "4\n");
  EXPECT_EQ(write_to("copy").status, 0);
  EXPECT_EQ(read("copy/1.ans"), "4\n");

  EXPECT_THAT(write_to("tests"), is_refused_with({"read by this command"}));
  write("other/1.ans", "mine");
  EXPECT_THAT(write_to("other"), is_refused_with({"other/1.ans"}));
  EXPECT_FALSE(is_taken(path() / "other/1.in"));
  write("third/1.in", "2 2\n");
  write("third/1.out", "mine");
  EXPECT_THAT(write_to("third"), is_refused_with({"third/1.out"}));
}

TEST_F(Overwriting, OnlyASampleIsCalledPublic) {
  add_test("sample", "5 5\n", "10\n");
  const auto tests = grader({"tests", "tests", "--out", "copy", "--json"}).json().at("tests");
  ASSERT_EQ(tests.size(), 2);
  for (const auto& test : tests) EXPECT_EQ(test["public"], test["name"] == "sample");
}

TEST_F(Overwriting, ATestWhoseSavingWasKilledIsNotThere) {
  write("tests/.added-1.pending", "7 7\n");
  write("tests/added-1.ans", "14\n");
  EXPECT_EQ(grader({"judge", "tests", "sum.c"}).status, 0);
  grader({"add", "tests", "--input", "case.txt", "--answer", write("answer", "42\n")});
  EXPECT_EQ(read("tests/added-2.in"), "20 22\n");
  const auto judged = grader({"judge", "tests", "sum.c", "--json"}).json();
  EXPECT_EQ(judged["submissions"][0]["tests"].size(), 2);
}

}  // namespace
}  // namespace grader::e2e
