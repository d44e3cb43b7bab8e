#include <csignal>
#include <thread>

#include "tests/e2e/stressing/stressing.hpp"

namespace grader::e2e {
namespace {

constexpr const char* kTwins = "2\n10 10\n";

TEST_F(Stress, AnInputFormatShrinksFully) {
  const auto outcome = on_rows();
  EXPECT_EQ(smallest(outcome), kTwins);
  EXPECT_EQ(outcome.json()["counterexample"]["expected"], "ok\n");
  EXPECT_EQ(outcome.json()["counterexample"]["output"], "no\n");
}

TEST_F(Stress, EveryKindOfFailureCountsAndIsKept) {
  const std::vector<std::pair<const char*, const char*>> failures = {
      {"RE", "abort();"},
      {"TLE", "for (;;) {}"},
      {"MLE",
       "for (int i = 0; i < 99; i++) { char* volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); "
       "}"},
      {"OLE", "for (;;) puts(\"ok\");"}};
  for (const auto& [verdict, action] : failures) {
    // A row of one is a wrong answer, and smaller: the shrinker must not slip over to it.
    write("my.c", reading_a_row(std::string("if (twins) {") + action +
                                "} puts(n == 1 && a[0] == 10 ? \"no\" : \"ok\");"));
    const auto outcome = stress({"my.c", "--reference", "brute.c", "--input-format",
                                 "n:1..50; a[n]:10..10", "--seed", "2", "--time-limit", "200ms",
                                 "--memory-limit", "16", "--output-limit", "1KB"});
    EXPECT_EQ(smallest(outcome, verdict), kTwins);
  }
}

TEST_F(Stress, TheSeedAloneDecidesTheCounterexample) {
  write("my.c", reading_a_row("puts(n > 2 && (a[0] * 31 + a[1] * 17 + a[2]) % 53 == 0 && a[0] > 40 "
                              "? \"no\" : \"ok\");"));
  const auto summary = [&](const char* seed, const char* jobs) {
    const auto outcome = on_rows({"--seed", seed, "--jobs", jobs, "--cases", "9999"});
    return smallest(outcome) + outcome.json()["cases"].dump();
  };
  const auto alone = summary("7", "1");
  EXPECT_EQ(summary("7", "2"), alone);
  EXPECT_EQ(summary("7", "5"), alone);
  EXPECT_NE(summary("8", "2"), alone);
}

TEST_F(Stress, TheLimitsAreReachedEarly) {
  write("my.c", reading_a_row("puts(n == 50 ? \"no\" : \"ok\");"));
  EXPECT_THAT(smallest(on_rows({"--cases", "250"})), testing::StartsWith("50\n1 1 1 "));
}

TEST_F(Stress, TheReportHoldsACommandThatRepeatsIt) {
  const auto outcome =
      grader({"stress", "my.c", "--reference", "brute.c", "--input-format", "n:1..50; a[n]:1..99"});
  EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("Input:\n    2\n    10 10\n"),
                                          HasSubstr("| ok"), HasSubstr("| no")));
  const std::string command(trim(outcome.out.substr(outcome.out.find("Repeat with: grader") + 19)));
  const auto again = grader({"-c", "\"$0\" " + command, grader_binary()}, {.binary = "bash"});
  EXPECT_THAT(again.out, HasSubstr("Input:\n    2\n    10 10\n"));
}

TEST_F(Stress, ExplainApplies) {
  write("my.c",
        reading_a_row("volatile int zero = !twins, one = 7; puts(one / zero ? \"ok\" : \"\");"));
  EXPECT_THAT(on_rows({"--explain"}).json()["explanation"].get<std::string>(),
              HasSubstr("division by zero"));
}

TEST_F(Stress, ASourceThatDoesNotCompileIsRejected) {
  write("my.c", "broken");
  EXPECT_THAT(on_rows(), Gets("CE", "my.c:1"));
}

TEST_F(Stress, CtrlCReportsTheBestSoFar) {
  // Slow to pass, so that shrinking is still going on when the signal comes.
  write(
      "my.c",
      reading_a_row(
          "if (n < 40) { fopen(\"asleep\", \"w\"); sleep(1); } puts(n >= 40 ? \"no\" : \"ok\");"));
  write("gen.py", "print(45); print(*range(45))\n");
  write("valid.py", "n = int(input()); assert len(input().split()) == n\n");
  make_folders(path() / "tmp");
  auto running = start({"stress", "my.c", "--reference", "brute.c", "--generator", "gen.py",
                        "--validator", "valid.py", "--json", "--shrink-seconds", "300"},
                       {.environment = {"TMPDIR=" + (path() / "tmp").string()}});
  // Only the shrinker makes an input on which the program sleeps.
  wait_until([&] { return !files_named("asleep", "tmp").empty(); });
  ::kill(running.pid(), SIGINT);
  const auto outcome = running.wait();
  EXPECT_THAT(smallest(outcome), testing::StartsWith("4"));
  EXPECT_EQ(outcome.json()["interrupted"], true);
}

TEST_F(Stress, SlowestClimbsToWhatRandomInputsMiss) {
  // Its time grows with the neighbours that are in order; a random row has about half of them.
  write("my.c",
        reading_a_row("int rises = 0; for (int i = 1; i < n; i++) rises += a[i - 1] <= a[i];"
                      "while (clock() < rises * rises * 10) {} puts(\"ok\");"));
  const auto outcome = on_rows({"--slowest", "--cases", "300"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  const auto row = split_words(outcome.json()["slowest"]["input"].get<std::string>());
  int rises = 0;
  for (std::size_t i = 2; i < row.size(); ++i)
    rises += std::stoi(row[i - 1]) <= std::stoi(row[i]) ? 1 : 0;
  EXPECT_GE(rises, 44);
  EXPECT_THAT(smallest(on_rows({"--slowest", "--cases", "300", "--time-limit", "15ms"}), "TLE"),
              Not("nothing"));
}

}  // namespace
}  // namespace grader::e2e
