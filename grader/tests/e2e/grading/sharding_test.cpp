#include <set>

#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

class Sharding : public Grading {
 protected:
  Sharding() {
    write("class/kim.c", adder());
    write("class/lee.c", wrong_when_large());
    write("class/moe.c", adder());
    write("class/noh.c", "int main() { return x; }\n");
    write("class/oh/notes.txt", "nothing yet\n");
  }

  // Into the folder s1 for "1/2".
  Outcome shard(const std::string& part, Strings flags = {}, const Launch& launch = {}) const {
    flags.insert(flags.begin(), {"--shard", part, "--out", "s" + part.substr(0, 1)});
    return grade(flags, launch);
  }
  Outcome merge(Strings words, const Launch& launch = {}) const {
    words.insert(words.begin(), {"merge", "--out", "merged", "--json"});
    return grader(words, launch);
  }
};

TEST_F(Sharding, TheMergeEqualsOneRunAndNeedsOnlyTheShards) {
  const auto whole = grade();
  std::multiset<std::string> judged;
  for (const char* part : {"1/4", "2/4", "3/4", "4/4"}) {
    const auto outcome = shard(part);
    ASSERT_EQ(outcome.status, 0) << outcome;
    const auto document = outcome.json();
    EXPECT_FALSE(document.contains("students"));
    std::string names;
    for (const auto& each : document["submissions"]) names += each["student"].get<std::string>();
    judged.insert(names);
  }
  EXPECT_EQ(judged, (std::multiset<std::string>{"", "kimmoe", "lee", "noh"}));
  EXPECT_FALSE(fs::exists(path() / "s1/gradebook.csv"));

  for (const std::string name : {"class", "tests"})
    fs::rename(path() / name, path() / (name + "~"));
  const auto merged =
      merge({"s3", "s1/results.sqlite", "s4", "s2"}, {.environment = {"PATH=/none"}});
  for (const std::string name : {"class", "tests"})
    fs::rename(path() / (name + "~"), path() / name);
  ASSERT_EQ(merged.status, 0) << merged;
  EXPECT_EQ(read("merged/gradebook.csv"), read("marks/gradebook.csv"));
  EXPECT_EQ(merged.json()["students"], whole.json()["students"]);
  EXPECT_EQ(merged.json()["warnings"], whole.json()["warnings"]);
  EXPECT_EQ(read("merged/feedback/noh.html"), feedback_of("noh"));

  const auto later = grade({"--out", "merged", "--cache-dir", "empty"});
  EXPECT_THAT(files_named("program", "empty"), testing::IsEmpty());
  EXPECT_EQ(later.json()["submissions"], merged.json()["submissions"]);

  write("merged/adjustments.csv", "student,problem,score,reason\nnoh,tests,90,a typo\n");
  const auto adjusted = merge({"s1", "s2", "s3", "s4"});
  EXPECT_EQ(scores_in(adjusted)["noh"], 90);
  EXPECT_EQ(adjusted.json()["changes"].size(), 1U);
}

TEST_F(Sharding, ASetThatIsNotWholeIsRefusedByName) {
  shard("1/3");
  shard("2/3");
  EXPECT_THAT(merge({"s1", "s2"}), is_refused_with({"shard 3/3 is missing"}));
  fs::copy(path() / "s2", path() / "again");
  EXPECT_THAT(merge({"s1", "s2", "again"}), is_refused_with({"2/3 is repeated, in s2, again"}));
  grade();
  EXPECT_THAT(merge({"s1", "marks", "class", "nowhere"}),
              is_refused_with({"marks is not a shard", "class is not a shard", "nowhere is not"}));
  shard("3/4");
  EXPECT_THAT(merge({"s1", "s2", "s3"}), is_refused_with({"numbers of shards", "s3 (shard 3/4)"}));

  // A run that stops must not leave the last one's results standing.
  shard("3/3");
  fs::remove(path() / "s3/.progress");
  write("s3/.progress/obstacle", "");
  EXPECT_NE(shard("3/3").status, 0);
  EXPECT_THAT(merge({"s1", "s2", "s3"}), is_refused_with({"s3 (shard 3/3) is unfinished"}));
  EXPECT_FALSE(fs::exists(path() / "merged"));
}

TEST_F(Sharding, ShardsJudgedOnOtherTermsAreRefusedWithWhatDiffers) {
  shard("1/2");
  const auto expect_different = [&](const std::string& what, const Strings& flags = {}) {
    shard("2/2", flags);
    EXPECT_THAT(merge({"s1", "s2"}), is_refused_with({"different " + what, "s2 (shard 2/2)"}));
  };
  expect_different("time limits", {"--time-limit", "3"});
  expect_different("memory limits", {"--memory-limit", "100"});
  expect_different("checkers", {"--check", "tokens"});
  expect_different("scoring options", {"--all-or-nothing"});
  add_test("t1", "5 7\n", "12\n");
  expect_different("tests");
  write("class/moe.c", wrong_when_large());
  expect_different("submissions");
}

TEST_F(Sharding, EachResultNamesItsHostAndUnlikeCompilersAreWarnedOf) {
  write("bin/gcc", "#!/bin/sh\nexec /usr/bin/gcc \"$@\"\n", true);
  shard("1/2", {}, {.environment = {"SLURMD_NODENAME=near"}});
  shard("2/2", {},
        {.environment = {"SLURMD_NODENAME=far",
                         "PATH=" + (path() / "bin").string() + ":/usr/bin:/bin"}});
  const auto merged = merge({"s1", "s2"});
  ASSERT_EQ(merged.status, 0) << merged;
  const auto document = merged.json();
  std::set<std::string> hosts;
  for (const auto& each : document["submissions"]) hosts.insert(each.at("host").get<std::string>());
  EXPECT_EQ(hosts, (std::set<std::string>{"far", "near"}));
  EXPECT_THAT(document["warnings"].dump(),
              testing::AllOf(HasSubstr("unlike compilers for c"), HasSubstr("on far")));
}

TEST_F(Sharding, TheMergeCollectsCounterexamples) {
  write("class/moe.c", adder("a += a == b;"));
  write("right.c", adder());
  const Strings flags{"--challenge",    "0.3",           "--reference",        "right.c",
                      "--input-format", "a:1..1 b:1..1", "--feedback-seconds", "0"};
  shard("1/2", flags);
  shard("2/2", flags);
  const auto merged = merge({"s1", "s2"});
  ASSERT_EQ(merged.status, 0) << merged;
  EXPECT_EQ(submission_of(merged, "moe")["lucky"], true);
  EXPECT_EQ(read("merged/challenge/tests/challenge-1.ans"), "2\n");
  EXPECT_THAT(merged.json()["warnings"].dump(), HasSubstr("only within the shard"));
}

TEST_F(Sharding, OptionsThatCannotWorkAreRefused) {
  EXPECT_THAT(shard("0/2"), is_refused_with({"--shard"}));
  EXPECT_THAT(shard("1/2", {"--slurm", "2"}), is_refused_with({"drop --shard or --slurm"}));
  EXPECT_THAT(shard("1/2", {"--show-hidden"}), is_refused_with({"`grader merge`"}));
  EXPECT_THAT(grade({"--sbatch=--time=1"}), is_refused_with({"add --slurm"}));
  EXPECT_THAT(grade({"--slurm", "2", "--sbatch=--partition=x", "--sbatch", "--time 10"},
                    {.environment = {"PATH=/none"}}),
              is_refused_with({"needs sbatch"}));
}

TEST_F(Sharding, AnEditThatCleaningHidesStillKeepsShardsApart) {
  ASSERT_EQ(shard("1/2").status, 0);
  add_test("t1", "5 6", "11\n");
  ASSERT_EQ(shard("2/2").status, 0);
  const auto refused = merge({"s1", "s2"});
  EXPECT_EQ(refused.status, 2) << refused;
  EXPECT_THAT(refused.err, HasSubstr("tests for tests"));

  ASSERT_EQ(shard("1/2").status, 0);
  EXPECT_EQ(merge({"s1", "s2"}).status, 0);
}

}  // namespace
}  // namespace grader::e2e
