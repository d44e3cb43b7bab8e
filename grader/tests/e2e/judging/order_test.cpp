#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

// Test 3 fails slowly with WA, while 4 and 10 crash at once.
class Order : public Judging {
 protected:
  Order() {
    for (int i = 1; i <= 10; ++i) add_test(std::to_string(i), std::to_string(i), "ok");
  }
  Outcome judge_with(const Strings& flags) {
    return judge("a.c", c_main(R"(int n; scanf("%d", &n);
                                  if (n == 3) usleep(200000);
                                  if (n == 4 || n == 10) abort();
                                  puts(n == 3 ? "no" : "ok");)"),
                 flags);
  }
  static std::string listing(const Outcome& outcome) {
    Strings parts;
    for (const auto& test : tests_of(outcome)) {
      parts.push_back(test["name"].get<std::string>() + ":" + test["verdict"].get<std::string>());
    }
    return join(parts, " ");
  }
};

TEST_F(Order, TheFirstFailureInNaturalOrderDecidesWhateverTheJobs) {
  for (const char* jobs : {"1", "2", "8"}) {
    const auto outcome = judge_with({"--jobs", jobs});
    EXPECT_THAT(outcome, Gets("WA", "expected ok, got no"));
    EXPECT_EQ(listing(outcome), "1:AC 2:AC 3:WA");
    EXPECT_EQ(outcome.json()["submissions"][0]["score"], 20);
  }
}

TEST_F(Order, AllTestsGoesOnAndScoresEachTest) {
  const auto outcome = judge_with({"--all-tests"});
  EXPECT_THAT(outcome, Gets("WA", ""));
  EXPECT_EQ(listing(outcome), "1:AC 2:AC 3:WA 4:RE 5:AC 6:AC 7:AC 8:AC 9:AC 10:RE");
  EXPECT_EQ(outcome.json()["submissions"][0]["score"], 70);
}

TEST_F(Order, SeveralSourcesAreSeveralSubmissionsAndEqualOnesCompileOnce) {
  const auto right = c_main("puts(\"ok\");");
  const auto outcome = grader({"judge", "tests", write("a.c", right), write("b.c", "broken"),
                               write("c.c", right), "--json", "--cache-dir", "cache"});
  Strings verdicts;
  const auto document = outcome.json();
  for (const auto& each : document["submissions"]) verdicts.push_back(each["verdict"]);
  EXPECT_THAT(verdicts, testing::ElementsAre("AC", "CE", "AC"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(files_named("program").size(), 2);  // with the hello-world that vouches for the CE
}

}  // namespace
}  // namespace grader::e2e
