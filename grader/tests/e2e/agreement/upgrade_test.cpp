// Today's grader reads all that version 0.1.0 stored. programs/README.md describes the files.
#include <sqlite3.h>

#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// Of each entry in one of the document's lists: the fields, with blanks between them.
Strings rows_of(const Outcome& outcome, const char* list, const Strings& fields) {
  Strings rows;
  for (const auto& entry : outcome.json().value(list, Json::array())) {
    Strings values;
    values.reserve(fields.size());
    for (const auto& field : fields) {
      const auto value = entry.value(field, Json());
      values.push_back(value.is_string() ? value.get<std::string>() : value.dump());
    }
    rows.push_back(join(values, " "));
  }
  return rows;
}

class Upgrade : public testing::Test, protected Scene {
 protected:
  void SetUp() override {
    fs::copy(source_folder() / "grader/tests/e2e/agreement/programs/0.1.0", path(),
             fs::copy_options::recursive);
    for (const std::string folder : {"marks", "shard1", "shard2"}) {
      sqlite3* database = nullptr;
      ::sqlite3_open((path() / folder / "results.sqlite").c_str(), &database);
      const auto dump = read(folder + "/results.sql");
      const int status = ::sqlite3_exec(database, dump.c_str(), nullptr, nullptr, nullptr);
      ::sqlite3_close(database);
      ASSERT_EQ(status, SQLITE_OK) << folder;
      fs::remove(path() / folder / "results.sql");
      write(folder + "/.grader-lock", "");
    }
  }

  Outcome succeed(Strings arguments) const {
    arguments.emplace_back("--json");
    auto outcome = grader(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome;
    return outcome;
  }

  static void expect_the_old_marks(const Outcome& outcome) {
    EXPECT_THAT(rows_of(outcome, "students", {"student", "score"}),
                ElementsAre("Ana Adder 100", "Ben Borrow 72", "Cy Crash 24", "Di Draft 80",
                            "Ed Empty null", "Flo Shell 100", "Gus Guess 100"));
    EXPECT_THAT(rows_of(outcome, "submissions", {"verdict", "language"}),
                ElementsAre("AC c", "WA c", "RE python", "CE c", "AC shell", "AC c"));
    EXPECT_THAT(rows_of(outcome, "changes", {"student"}), IsEmpty());
  }
};

TEST_F(Upgrade, GradingAgainKeepsTheMarksTheAdjustmentsAndTheTeachersEdits) {
  const auto adjustments = read("marks/adjustments.csv");
  write("marks/gradebook.csv", "the teacher's own columns\n");
  expect_the_old_marks(succeed({"grade", "sum", "class", "--out", "marks"}));
  EXPECT_EQ(read("marks/adjustments.csv"), adjustments);
  EXPECT_THAT(read("marks/gradebook.csv"), HasSubstr("only a missing semicolon"));
  EXPECT_EQ(read("marks/kept/1/gradebook.csv"), "the teacher's own columns\n");
}

TEST_F(Upgrade, ChangesAreListedAgainstTheOldRun) {
  write("class/Ben Borrow/sum.c", kSumInC);
  write("marks/adjustments.csv", "student,problem,score,reason\nDi Draft,sum,90,appeal\n");
  const auto outcome = succeed({"grade", "sum", "class", "--out", "marks"});
  EXPECT_THAT(rows_of(outcome, "changes", {"student", "before", "after"}),
              ElementsAre("Ben Borrow 72 100", "Di Draft 80 90"));
}

TEST_F(Upgrade, OldShardsMergeWithoutTheProblemOrTheClass) {
  for (const char* folder : {"class", "config", "generators", "reference", "testdata"})
    fs::remove_all(path() / folder);
  const auto outcome = succeed({"merge", "shard1", "shard2", "--out", "marks"});
  expect_the_old_marks(outcome);

  const auto ben = outcome.json().at("submissions").at(1);
  EXPECT_EQ(ben["tests"].size(), 5);
  EXPECT_EQ(ben["tests"][2]["name"], "seven");
  EXPECT_EQ(ben["tests"][2]["verdict"], "WA");
  EXPECT_EQ(ben["groups"][1]["points"], 24);
  EXPECT_EQ(ben["host"], "lab");
  EXPECT_THAT(rows_of(outcome, "skipped", {"file"}), ElementsAre("Ed Empty/note.txt"));
  EXPECT_THAT(rows_of(outcome, "challenges", {"lucky"}), ElementsAre(HasSubstr("Gus Guess")));
  EXPECT_EQ(read("marks/challenge/sum/challenge-1.in"), "9 0\n");
  EXPECT_THAT(read("marks/report.html"), HasSubstr("a == 7 ? 0 : a + b"));
  EXPECT_THAT(read("marks/feedback/Cy Crash.html"), HasSubstr("ZeroDivisionError"));
  EXPECT_THAT(read("marks/feedback/Di Draft.html"),
              AllOf(HasSubstr("return 0 }"), HasSubstr("only a missing semicolon")));
}

TEST_F(Upgrade, OldShardsCanBeGradedAgainAndMerged) {
  succeed({"grade", "sum", "class", "--shard", "1/2", "--out", "shard1"});
  succeed({"grade", "sum", "class", "--shard", "2/2", "--out", "shard2"});
  expect_the_old_marks(succeed({"merge", "shard1", "shard2", "--out", "marks"}));
}

TEST_F(Upgrade, TheWorkspaceKeepsItsProblemLanguagesAndSavedTests) {
  const auto outcome = succeed({"judge", "addition", "class/Flo Shell/sum.sh"});
  EXPECT_THAT(rows_of(outcome, "problems", {"title", "time_limit_ms", "memory_limit_kib", "check"}),
              ElementsAre("Sum 3000 98304 tokens"));
  EXPECT_THAT(rows_of(outcome, "submissions", {"language", "time_limit_ms", "score"}),
              ElementsAre("shell 7000 100"));

  EXPECT_EQ(grader({"add", "sum"}, {.input = "6 6\n"}).status, 0);
  EXPECT_THAT(rows_of(succeed({"tests", "sum", "--out", "all"}), "tests", {"name"}),
              ElementsAre("sample", "two", "seven", "generated", "saved/added-1", "saved/added-2"));
  EXPECT_EQ(read("all/generated.in"), "40 2\n");
  EXPECT_EQ(read("all/saved/added-1.in"), "4 5\n");
  EXPECT_EQ(read("all/saved/added-1.ans"), "9\n");
}

TEST_F(Upgrade, TheRepositorysConfigurationStillHolds) {
  const auto outcome = succeed({"ci"});
  EXPECT_THAT(
      rows_of(outcome, "submissions", {"file", "verdict", "outcome"}),
      UnorderedElementsAre("class/Ana Adder/sum.c AC passed", "class/Ben Borrow/sum.c WA passed",
                           "class/Cy Crash/sum.py RE passed", "class/Gus Guess/sum.c AC passed",
                           "reference/sum/sum.c AC passed"));
  EXPECT_THAT(rows_of(outcome, "problems", {"time_limit_ms"}), ElementsAre("4000"));
}

}  // namespace
}  // namespace grader::e2e
