#include <sys/stat.h>

#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

class Keeping : public Grading {
 protected:
  Keeping() {
    write("class/kim.c", adder());
    write("class/lee.c", wrong_when_large());
  }

  static std::string warnings_in(const Outcome& outcome) {
    return outcome.json().at("warnings").dump();
  }
  Outcome grade_problem(const std::string& problem) const {
    return grader({"grade", problem, "class", "--out", "marks", "--json"});
  }
  void copy_tests(const std::string& folder) const {
    make_folders(path() / folder);
    fs::copy(path() / "tests", path() / folder);
  }
  // The same inputs, with other answers.
  void write_next_week(const std::string& folder) const {
    copy_tests(folder);
    for (const char* name : {"sample", "t1", "t2"}) write(folder + "/" + name + ".ans", "0\n");
  }
  // The files below `folder` that another user could reach and read.
  Strings readable_by_others(const fs::path& folder) const {
    Strings names;
    for (const auto& entry : list_folder(path() / folder)) {
      const auto others = fs::perms::group_all | fs::perms::others_all;
      if ((fs::status(entry).permissions() & others) == fs::perms::none) continue;
      for (const auto& name : is_folder(entry) ? readable_by_others(entry) : Strings{entry}) {
        names.push_back(name);
      }
    }
    return names;
  }

  // A Slurm that runs each task at once. With the file `lose`, it loses the first result.
  Launch with_slurm() const {
    write("bin/squeue", "#!/bin/sh\n", true);
    write("bin/scancel", "#!/bin/sh\n", true);
    write("bin/sbatch", R"sh(#!/bin/sh
for script; do :; done
SLURM_ARRAY_TASK_ID=1 sh "$script"
if [ -e lose ]; then rm lose; rm marks/shards/1-of-1/.progress; sh obstruct "$script"; fi
echo 7
)sh",
          true);
    // A second start that stops at once leaves the shard unfinished, with its runs.
    write("obstruct", R"sh(mkdir -p marks/shards/1-of-1/.progress/obstacle
SLURM_ARRAY_TASK_ID=1 sh "$1"
rm -r marks/shards/1-of-1/.progress
)sh");
    return {.environment = {"PATH=" + (path() / "bin").string() + ":/usr/bin:/bin"}};
  }
  static Json times_in(const Outcome& outcome) {
    Json times;
    const auto submission = submission_of(outcome, "kim");
    for (const auto& run : submission.at("tests")) times.push_back({run["cpu_ms"], run["wall_ms"]});
    return times;
  }
};

TEST_F(Keeping, EditsAreKeptAndToldAndAnUneditedRerunMakesNoCopy) {
  grade({"--export-sources"});
  add_test("t4", "1 1\n", "2\n");
  grade({"--export-sources"});
  EXPECT_FALSE(is_taken(path() / "marks/kept"));

  const Strings edited{"gradebook.csv", "report.html", "feedback/kim.html", "feedback/lee.html",
                       "sources/tests/kim/kim.c"};
  for (const auto& name : edited) write("marks/" + name, "my " + name);
  write("marks/sources/lecture/notes.c", "notes");
  fs::remove(path() / "class/lee.c");
  EXPECT_THAT(warnings_in(grade({"--export-sources"})), HasSubstr("5 files in marks/kept/1"));
  for (const auto& name : edited) EXPECT_EQ(read("marks/kept/1/" + name), "my " + name);
  EXPECT_EQ(read("marks/sources/lecture/notes.c"), "notes");
  EXPECT_FALSE(is_taken(path() / "marks/sources/tests/lee"));
  EXPECT_EQ(warnings_in(grade({"--export-sources"})), "[]");
}

TEST_F(Keeping, AFolderWithoutARecordLosesNothingAndKeepsNothingOutdated) {
  grade();
  fs::remove(path() / "marks/.grader-files");
  const auto gradebook = read("marks/gradebook.csv");
  const auto page = feedback_of("lee");
  write("marks/upload/old.csv", "old marks");
  write("marks/feedback/mine.html", "mine");
  fs::remove(path() / "class/lee.c");
  ASSERT_EQ(grade().status, 0);
  EXPECT_EQ(read("marks/kept/1/gradebook.csv"), gradebook);
  EXPECT_EQ(read("marks/kept/1/feedback/lee.html"), page);
  EXPECT_EQ(read("marks/kept/1/upload/old.csv"), "old marks");
  EXPECT_FALSE(is_taken(path() / "marks/kept/1/feedback/kim.html"));
  EXPECT_FALSE(is_taken(path() / "marks/upload"));
  EXPECT_EQ(read("marks/feedback/mine.html"), "mine");
}

TEST_F(Keeping, UploadHoldsOnlyThisRunsFile) {
  const Strings points{"--gradebook-column", "Sum", "--gradebook-points", "10"};
  for (const std::string name : {"one.csv", "two.csv"}) {
    write(name, "Name,Sum\nkim,\nlee,\n");
    auto flags = points;
    flags.insert(flags.end(), {"--gradebook", name});
    const auto outcome = grade(flags);
    ASSERT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(list_folder(path() / "marks/upload"),
                testing::ElementsAre(path() / "marks/upload" / name));
  }
  EXPECT_THAT(warnings_in(grade()), HasSubstr("upload/two.csv was removed"));
  EXPECT_FALSE(is_taken(path() / "marks/upload"));
  EXPECT_FALSE(is_taken(path() / "marks/kept"));
}

TEST_F(Keeping, AnotherAssignmentIsRefusedThoughItsFolderHasTheSameName) {
  copy_tests("week1/tests");
  write_next_week("week2/tests");
  grade_problem("week1/tests");
  const auto gradebook = read("marks/gradebook.csv");
  EXPECT_THAT(grade_problem("week2/tests"), is_refused_with({"another assignment", "week1/tests"}));
  grader({"grade", "week2/tests", "class", "--shard", "1/1", "--out", "shard"});
  EXPECT_THAT(grader({"merge", "shard", "--out", "marks"}),
              is_refused_with({"another assignment"}));
  EXPECT_EQ(read("marks/gradebook.csv"), gradebook);

  fs::remove_all(path() / "week1/tests");
  write_next_week("week1/tests");
  write("class/kim.c", adder("a = -b;"));
  write("class/lee.c", adder("b = -a;"));
  EXPECT_THAT(grade_problem("week1/tests"), is_refused_with({"another assignment"}));
  fs::remove(path() / "marks/results.sqlite");
  EXPECT_EQ(grade_problem("week2/tests").status, 0);
}

TEST_F(Keeping, TheSameAssignmentGoesOnWhenTestsAreFixedOrMovedOrAProblemIsAdded) {
  write_next_week("first");
  grade_problem("first");
  fs::remove_all(path() / "first");
  copy_tests("first");
  EXPECT_EQ(scores_in(grade_problem("first"))["kim"], 100);
  fs::rename(path() / "first", path() / "sum");
  EXPECT_EQ(grade_problem("sum").json().at("changes").size(), 0);
  write_next_week("second");
  EXPECT_EQ(grade_problem("second,sum").status, 0);
  EXPECT_THAT(grade_problem("sum"), is_refused_with({"\"second\"", "list that problem too"}));
}

TEST_F(Keeping, AStudentsFolderIsRefusedAsOut) {
  write("class/moe/sum.c", adder());
  write("class/noh/essay.pdf", "words");
  for (const char* out : {"class/moe", "class/noh", "class/moe/marks"}) {
    EXPECT_THAT(grade({"--out", out}), is_refused_with({"student", "outside class"})) << out;
  }
  EXPECT_EQ(list_folder(path() / "class/moe").size(), 1);
  for (int run = 0; run < 2; ++run) {
    EXPECT_EQ(scores_in(grade({"--out", "class/marks", "--export-sources"})).size(), 4);
    write("class/marks/notes.txt", "mine");
  }
}

TEST_F(Keeping, ResultsAreClosedToOtherUsersAlsoInAFolderThatWasOpen) {
  auto launch = with_slurm();
  launch.before_exec = [] { ::umask(0); };
  make_folders(path() / "marks");
  ASSERT_EQ(grade({"--export-sources", "--slurm", "1"}, launch).status, 0);
  EXPECT_THAT(readable_by_others("marks"), testing::IsEmpty());
  for (const auto& entry : fs::recursive_directory_iterator(path() / "marks")) {
    fs::permissions(entry, fs::perms::all);
  }
  grade();
  EXPECT_THAT(readable_by_others("marks"), testing::IsEmpty());

  grader({"tests", "tests", "--out", "copy"}, launch);
  EXPECT_EQ(list_folder(path() / "copy").size(), 8);
  EXPECT_THAT(readable_by_others("copy"), testing::IsEmpty());
  grader({"add", "copy", "--input", write("i", "3 3\n"), "--answer", write("a", "6\n")}, launch);
  EXPECT_EQ(list_folder(path() / "copy").size(), 10);
  EXPECT_THAT(readable_by_others("copy"), testing::IsEmpty());
  grade({"--out", "one", "--gradescope", "service/results.json"}, launch);
  EXPECT_EQ(readable_by_others("service").size(), 1);
}

TEST_F(Keeping, AChangeUnderAnAdjustmentIsReported) {
  grade();
  write("marks/adjustments.csv", "student,problem,score,reason\nlee,,45,late\n");
  EXPECT_EQ(warnings_in(grade()), "[]");
  write("class/lee.c", adder("/* fixed */"));
  const auto outcome = grade();
  EXPECT_EQ(scores_in(outcome)["lee"], 45);
  for (const auto& text : {warnings_in(outcome), read("marks/report.html")}) {
    EXPECT_THAT(text, HasSubstr("lee: the judged score for tests changed from 50 to 100"));
  }
}

// Times to the microsecond are the same only if the tests did not run again.
TEST_F(Keeping, RejudgingRunsEverythingAgainAndKeepsTheAdjustments) {
  const auto first = grade();
  write("marks/adjustments.csv", "student,problem,score,reason\nlee,,45,late\n");
  const auto again = grade({"--rejudge"});
  EXPECT_NE(times_in(again), times_in(first));
  EXPECT_EQ(again.json()["changes"][0]["before"], 50);
  EXPECT_EQ(scores_in(again)["lee"], 45);

  const auto shard = grade({"--shard", "1/1", "--out", "shard"});
  grader({"merge", "shard", "--out", "marks"});
  const auto rejudged = grade({"--shard", "1/1", "--out", "shard", "--rejudge"});
  EXPECT_NE(times_in(rejudged), times_in(shard));
  grader({"merge", "shard", "--out", "marks"});
  EXPECT_EQ(times_in(grade()), times_in(rejudged));
}

TEST_F(Keeping, RejudgingReachesAJobArraysShardsAndARetriedTaskResumes) {
  const auto slurm = with_slurm();
  const auto first = grade({"--slurm", "1"}, slurm);
  ASSERT_EQ(first.status, 0) << first;
  write("marks/shards/1-of-1/notes.txt", "mine");
  write("lose", "");
  const auto second = grade({"--slurm", "1", "--rejudge"}, slurm);
  EXPECT_NE(times_in(second), times_in(first));
  EXPECT_THAT(second.err, HasSubstr("Resubmitted"));
  EXPECT_THAT(read("marks/slurm/task.sh"), Not(HasSubstr("--rejudge")));
  EXPECT_EQ(read("marks/shards/1-of-1/notes.txt"), "mine");

  const auto third = grade({"--rejudge"});
  EXPECT_EQ(times_in(grade({"--slurm", "1"}, slurm)), times_in(third));
}

}  // namespace
}  // namespace grader::e2e
