#include "tests/e2e/practice/practice.hpp"

namespace grader::e2e {
namespace {

using testing::ElementsAre;

class Beside : public Practice {
 protected:
  Beside() { write("a.c", kSumInC); }

  std::string cph_file(const std::string& source, Json problem, char hash = '0') const {
    problem["srcPath"] = real_path(path() / source);
    return write(".cph/." + source + "_" + std::string(32, hash) + ".prob", problem.dump());
  }
};

TEST_F(Beside, AFolderOfTestsServesASourceAndItsBruteForce) {
  pair("test/sample-1", "1 2\n", "3\n");
  pair("test/random-1", "2 2\n", "4\n");
  write("brute.py", "print(sum(map(int, input().split())))\n");
  write("input.txt", "scratch\n");
  write("src/main.c", kSumInC);
  for (const char* source : {"a.c", "brute.py", "src/main.c"})
    EXPECT_THAT(test_names(json({"judge", source})), ElementsAre("sample-1", "random-1")) << source;
  EXPECT_THAT(json({"judge", "main.c"}, "src"), Gets("AC", ""));
  EXPECT_THAT(json({"judge", "../a.c"}, "test"), Gets("AC", ""));
  EXPECT_THAT(grader({"judge", "a.c"}).out, Not(HasSubstr("Using the default")));
}

TEST_F(Beside, EachProblemOfAFolderGetsOnlyItsOwnTests) {
  write("b.c", printing("a * b"));
  write("ab.c", printing("a - b"));
  write("c.c", kSumInC);
  pair("a1", "1 2\n", "3\n");
  pair("tests/A_2", "2 3\n", "5\n", ".ans");
  pair("ab1", "5 2\n", "3\n");
  write("b_input0.txt", "2 3\n");
  write("b_output0.txt", "6\n");
  pair("tests/1", "0 0\n", "7\n");
  EXPECT_THAT(test_names(json({"judge", "a.c"})), ElementsAre("a1", "A_2"));
  const auto both = json({"judge", "b.c", "ab.c"});
  EXPECT_EQ(both.status, 0) << both;
  EXPECT_EQ(both.json()["problems"].size(), 2U);
  EXPECT_THAT(json({"judge", "c.c"}), is_refused_with({"another source's", "c-1.in"}));
}

TEST_F(Beside, WithoutTestsThePathNamesTheProblem) {
  EXPECT_THAT(json({"judge", "a.c"}), is_refused_with({"no tests", "grader add a.c"}));
  EXPECT_THAT(json({"judge", "b.c"}), is_refused_with({"b.c", "No such"}));
  for (const char* source : {"boj/3053.c", "taxicab/main.c"})
    EXPECT_EQ(json({"judge", write(source, kSumInC)}).json()["problems"][0]["name"], "taxicab")
        << source;
  EXPECT_THAT(json({"judge", write("cses/3053.c", kSumInC)}), is_refused_with({"no tests"}));
  pair("set/1000/1", "1 2\n", "3\n");
  EXPECT_THAT(json({"judge", write("boj/1000.c", kSumInC), "--collection", "set"}), Gets("AC", ""));
}

TEST_F(Beside, RulesThatLieWithTheTestsAreNeverPassedOver) {
  write("sum/problem.yaml", "name: Sum\nvalidator_flags: float_tolerance 0.1\n");
  pair("sum/data/secret/1", "1 2\n", "3.01\n", ".ans");
  EXPECT_THAT(json({"judge", write("sum/submissions/accepted/a.c", kSumInC), "--time-limit", "1"}),
              Gets("AC", ""));
  pair("tests/1", "1 2\n", "3.0\n");
  write("tests/init.yml", "checker: floats\ntest_cases:\n- {in: 1.in, out: 1.out, points: 1}\n");
  EXPECT_THAT(json({"judge", "a.c"}), Gets("AC", ""));
}

TEST_F(Beside, CphsFileGivesTestsAndLimitsEvenAfterAMove) {
  auto stale = payload();
  stale["tests"][0]["output"] = "wrong";
  stale["srcPath"] = "/elsewhere/a.c";
  const auto other = write(".cph/.a.c_" + std::string(32, 'f') + ".prob", stale.dump());
  EXPECT_THAT(json({"judge", "a.c"}), Gets("WA", ""));
  cph_file("a.c", payload());
  write(other, stale.dump());
  const auto outcome = json({"judge", "a.c"});
  EXPECT_THAT(outcome, Gets("AC", ""));
  EXPECT_EQ(outcome.json()["problems"][0]["time_limit_ms"], 1500);
  EXPECT_EQ(outcome.json()["problems"][0]["memory_limit_kib"], 64 * 1024);
  write(other, "{");
  EXPECT_THAT(json({"judge", "a.c"}), is_refused_with({".prob: ", "JSON"}));
}

TEST_F(Beside, ACounterexampleGoesToCphOnce) {
  write("a.c", printing("a == 7 ? 0 : a + b", "// input: a:1..9 b:1..9"));
  auto problem = payload();
  problem["local"] = true;
  const auto file = cph_file("a.c", problem);
  const Strings command{"stress", "a.c", "-r", write("brute.c", kSumInC), "--save"};
  EXPECT_EQ(json(command).json()["saved"]["new"], true);
  EXPECT_EQ(json(command).json()["saved"]["new"], false);
  const auto saved = Json::parse(read(file));
  ASSERT_EQ(saved["tests"].size(), 3U);
  EXPECT_EQ(saved["tests"][2]["input"], "7 1\n");
  EXPECT_EQ(saved["tests"][2]["output"], "8\n");
  EXPECT_TRUE(saved["tests"][2]["id"].is_number_integer());
  EXPECT_EQ(saved["local"], true);
  EXPECT_EQ(read_user_file(
                json({"judge", "a.c"}).json()["submissions"][0]["input_file"].get<std::string>(),
                "input", kibibytes(1))
                .view(),
            "7 1\n");
}

TEST_F(Beside, ACounterexampleJoinsTheTestsThatAreThere) {
  write("a.c", printing("a == 7 ? 0 : a + b"));
  pair("test/sample-1", "1 2\n", "3\n");
  const Strings command{"stress", "a.c",           "-r",    write("brute.c", kSumInC),
                        "-f",     "a:1..9 b:1..9", "--save"};
  EXPECT_EQ(json(command).json()["saved"]["answer"], "test/stress-1.out");
  EXPECT_THAT(json({"judge", "a.c"}), Gets("WA", ""));
  write("b.c", kSumInC);
  EXPECT_EQ(json(command).json()["saved"]["input"], "test/a-stress-1.in");
}

TEST_F(Beside, AddMakesAFirstTest) {
  write("answer.txt", "3\n");
  EXPECT_EQ(grader({"add", "a.c", "--answer", "answer.txt"}, own("", "1 2\n")).status, 0);
  EXPECT_EQ(grader({"add", "a.c", "-r", write("brute.c", kSumInC)}, own("", "4 4\n")).status, 0);
  EXPECT_EQ(read("tests/added-2.ans"), "8\n");
  EXPECT_THAT(test_names(json({"judge", "a.c"})), ElementsAre("added-1", "added-2"));
  EXPECT_EQ(grader({"add", "./new", "--answer", "answer.txt"}, own("", "1 2\n")).status, 0);
  EXPECT_THAT(json({"judge", "new", "a.c"}), Gets("AC", ""));
  EXPECT_THAT(grader({"add", "castel", "--answer", "answer.txt"}, own("", "1 2\n")),
              is_refused_with({"castle"}));
}

TEST_F(Beside, TheProblemsFileSetsTheRules) {
  pair("tests/1", "1 2\n", "3.0000001\n");
  write("grader-problem.yaml", "\xEF\xBB\xBFtolerance: 1e-6\r\n\r\ntime_limit: 3s\r\n");
  EXPECT_THAT(json({"judge", "a.c"}), Gets("AC", ""));
  EXPECT_THAT(json({"judge", "tests", "a.c"}), Gets("AC", ""));
  EXPECT_THAT(json({"judge", "a.c", "--check", "exact"}), Gets("WA", ""));
  write("grader-problem.yaml", "interactive: true\n");
  EXPECT_THAT(json({"judge", "a.c"}), is_refused_with({"--interactor"}));
  write("grader-problem.yaml", "format: 1\ntime_limt: 3s\n");
  EXPECT_THAT(json({"judge", "a.c"}), is_refused_with({"grader-problem.yaml:2:", "time_limit"}));
}

}  // namespace
}  // namespace grader::e2e
