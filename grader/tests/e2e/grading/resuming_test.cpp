#include <sys/resource.h>

#include <csignal>
#include <thread>

#include <sqlite3.h>
#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

class Resuming : public Grading {
 protected:
  // A time to the microsecond is the same only if the test did not run again.
  static Json times_of(const Outcome& outcome, const std::string& student, std::size_t test) {
    const auto run = submission_of(outcome, student)["tests"].at(test);
    return {run["cpu_ms"], run["wall_ms"]};
  }
  int stored_failures(const std::string& out) const {
    sqlite3* database = nullptr;
    sqlite3_stmt* query = nullptr;
    sqlite3_open_v2((path() / out / "results.sqlite").c_str(), &database, SQLITE_OPEN_READONLY,
                    nullptr);
    sqlite3_prepare_v2(database, "SELECT count(*) FROM runs WHERE verdict = 'WA'", -1, &query,
                       nullptr);
    const int count = sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int(query, 0) : 0;
    sqlite3_finalize(query);
    sqlite3_close(database);
    return count;
  }
  void enrol_sleepers() {
    for (int i = 1; i <= 6; ++i) {
      write("class/s" + std::to_string(i) + ".c",
            adder("usleep(2000" + std::to_string(i) + "); a += a > 999 && " +
                  std::to_string(i % 2) + ";"));
    }
  }
  const Scores sleepers{{"s1", 50}, {"s2", 100}, {"s3", 50}, {"s4", 100}, {"s5", 50}, {"s6", 100}};
};

TEST_F(Resuming, OnlyWhatChangedRunsAgain) {
  write("class/kim.c", adder());
  write("class/lee.c", wrong_when_large());
  const auto first = grade();
  const auto again = grade({"--cache-dir", "empty"});
  EXPECT_EQ(again.json(), first.json());
  EXPECT_THAT(files_named("program", "empty"), testing::IsEmpty());

  write("class/lee.c", adder("/* fixed */"));
  add_test("t3", "2 2\n", "5\n");
  const auto changed = grade();
  EXPECT_EQ(times_of(changed, "kim", 0), times_of(first, "kim", 0));
  EXPECT_EQ(scores_in(changed), (Scores{{"kim", 75}, {"lee", 75}}));
  EXPECT_EQ(changed.json()["changes"][1]["before"], 50);
  EXPECT_NE(times_of(grade({"--time-limit", "3"}), "kim", 0), times_of(first, "kim", 0));
}

TEST_F(Resuming, ARunThatWasKilledEndsWithTheSameMarks) {
  enrol_sleepers();
  for (const int signal : {SIGINT, SIGKILL}) {
    const auto out = "out" + std::to_string(signal);
    auto running = start(grade_command({"--out", out, "--jobs", "1"}));
    wait_until([&] { return stored_failures(out) > 0; });
    ::kill(running.pid(), signal);
    running.wait();
    const auto cache = out + "-cache";
    const auto resumed = grade({"--out", out, "--cache-dir", cache});
    EXPECT_EQ(scores_in(resumed), sleepers) << resumed;
    EXPECT_LT(files_named("program", cache).size(), 6);
  }
  EXPECT_EQ(read("out2/gradebook.csv"), read("out9/gradebook.csv"));
}

TEST_F(Resuming, AStoreOfALaterFormatIsRefusedUntouched) {
  write("class/kim.c", adder());
  grade();
  auto store = read("marks/results.sqlite");
  constexpr std::size_t kUserVersionEnd = 63;  // in SQLite's file header
  ASSERT_EQ(store.at(kUserVersionEnd), 1);
  store[kUserVersionEnd] = 2;
  write("marks/results.sqlite", store);
  EXPECT_THAT(grade(), is_refused_with({"format 2", "upgrade"}));
  EXPECT_EQ(read("marks/results.sqlite"), store);
}

TEST_F(Resuming, TwoRunsOnOneFolderTakeTurns) {
  enrol_sleepers();
  auto one = start(grade_command());
  auto other = start(grade_command());
  const auto first = one.wait();
  const auto second = other.wait();
  EXPECT_EQ(scores_in(first), sleepers) << first;
  EXPECT_EQ(first.json()["submissions"], second.json()["submissions"]);
}

TEST_F(Resuming, AStoreThatCannotGrowStopsTheRunAndSpoilsNothing) {
  enrol_sleepers();
  const auto cramp = [] {
    const rlimit size{12 << 10, RLIM_INFINITY};
    ::setrlimit(RLIMIT_FSIZE, &size);
  };
  const auto stopped = grade({}, {.before_exec = cramp});
  EXPECT_EQ(stopped.status, 3) << stopped;
  EXPECT_THAT(stopped.err, HasSubstr("run the same command to resume"));
  EXPECT_EQ(scores_in(grade()), sleepers);
}

TEST_F(Resuming, AnEditThatCleaningHidesIsStillSeen) {
  fs::remove_all(path() / "tests");
  fs::remove_all(path() / "class");
  write("class/kim.c", adder("for (a = b = 0; getchar() != EOF;) ++a;"));
  for (const std::string input : {"hello\n", "hello", "hello\r\n"}) {
    add_test("1", input, "5\n");
    EXPECT_EQ(submission_of(grade(), "kim")["verdict"], input == "hello" ? "AC" : "WA");
  }
}

TEST_F(Resuming, TheNoteOnANewerStandardReachesTheStudentOnEveryRun) {
  write("class/new.cpp", "consteval int zero() { return 0; }\n" + adder("a += zero();"));
  for (int run = 0; run < 2; ++run) {
    EXPECT_EQ(submission_of(grade(), "new")["verdict"], "AC");
    EXPECT_THAT(feedback_of("new"), HasSubstr("C++20"));
    EXPECT_THAT(read("marks/report.html"), HasSubstr("C++20"));
  }
}

}  // namespace
}  // namespace grader::e2e
