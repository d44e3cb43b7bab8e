// `judge`, `grade`, `ci` and `audit` give one program the same verdict and the same score.
#include <fmt/format.h>

#include <map>

#include "judge/new_tests.hpp"
#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

// One way to write add(a, b), well or badly. The tests have a = 1 (the sample), 2, 7 and 4.
struct Attempt {
  const char* name;
  const char* verdict;
  const char* in_c;
  const char* in_python;  // null for some, since Python is slow to start
};
constexpr Attempt kAttempts[] = {
    {"right", "AC", "return a + b;", "return a + b"},
    {"partly", "WA", "return a == 7 ? 0 : a + b;", nullptr},
    {"wrong", "WA", "return a - b;", nullptr},
    {"crashing", "RE", "if (a > 3) abort(); return a + b;", "return a + b if a <= 3 else 1 // 0"},
    {"broken", "CE", "return a + ;", "return a +"},
};
constexpr const char* kExtensions[] = {"c", "cpp", "py"};

constexpr const char* kMainInC =
    "#include <stdio.h>\nint add(int a, int b);\n"
    "int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }\n";
constexpr const char* kMainInPython = "print(add(*map(int, input().split())))\n";

constexpr const char* kGroups =
    "groups:\n"
    "  - {name: samples, points: 0, public: true}\n"
    "  - {name: small, points: 30}\n"
    "  - {name: large, points: 70, per_test: true}\n"
    "tests:\n"
    "  - {name: sample, group: samples}\n"
    "  - {name: two, group: small}\n"
    "  - {name: seven, group: large}\n"
    "  - {name: four, group: large}\n";

// What the attempts that pass only some tests must earn.
struct PartialScores {
  double partly, crashing;
};

// By student, such as "partly-cpp": the verdict and the score, such as "WA 75".
using Marks = std::map<std::string, std::string>;

std::string mark(const std::string& verdict, double score) {
  return fmt::format("{} {:g}", verdict, score);
}

class Agreement : public testing::Test, protected Scene {
 protected:
  // `ci` spends no time on explaining a crash that is expected.
  Agreement() { write(".grader.yaml", "map: {class: sum}\nexpect: {\"crashing-*\": RE}\n"); }

  void write_test(const std::string& name, int a, int b) const {
    write(name + ".in", fmt::format("{} {}\n", a, b));
    write(name + ".ans", fmt::format("{}\n", a + b));
  }

  void write_workspace(const std::string& keys) const {
    write("config/problems/sum.yaml", "format: 1\n" + keys);
    write_test("testdata/sum/sample", 1, 2);
    write_test("testdata/sum/two", 2, 4);
    write_test("testdata/sum/seven", 7, 1);
    write_test("testdata/sum/four", 4, 5);
  }

  void write_package(const std::string& type) const {
    write("tests/sum/problem.yaml",
          "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 5}\ntype: " + type);
    write_test("tests/sum/data/sample/1", 1, 2);
    write_test("tests/sum/data/secret/1-small/1", 2, 4);
    write_test("tests/sum/data/secret/2-large/1", 7, 1);
    write_test("tests/sum/data/secret/2-large/2", 4, 5);
    if (type != "scoring") return;
    write("tests/sum/data/secret/test_group.yaml", "max_score: 50\n");
    write("tests/sum/data/secret/1-small/test_group.yaml", "max_score: 15\n");
    write("tests/sum/data/secret/2-large/test_group.yaml",
          "max_score: 35\nscore_aggregation: sum\n");
  }

  // The C driver is linked with the student's file, the C++ one includes it, and Python imports it.
  void write_drivers(const std::string& c, const std::string& cpp, const std::string& python) {
    write(c + "/driver.c", kMainInC);
    write(cpp + "/driver.cpp", std::string("#include \"solution.cpp\"\n") + kMainInC);
    write(python + "/main.py", std::string("from solution import add\n") + kMainInPython);
    has_drivers_ = true;
  }

  void save_test(const std::string& problem, const std::string& input,
                 const std::string& answer) const {
    const auto added =
        grader({"add", problem, "--answer", write("answer.txt", answer)}, {.input = input});
    ASSERT_EQ(added.status, 0) << added;
  }

  void expect_agreement(const std::string& problem, PartialScores partial) const {
    const std::map<std::string, double> scores{{"right", 100},
                                               {"partly", partial.partly},
                                               {"wrong", 0},
                                               {"crashing", partial.crashing},
                                               {"broken", 0}};
    Strings files;
    Marks expected;
    for (const auto& attempt : kAttempts) {
      for (const std::string extension : kExtensions) {
        if (extension == "py" && attempt.in_python == nullptr) continue;
        const auto student = fmt::format("{}-{}", attempt.name, extension);
        files.push_back(write(fmt::format("class/{}/solution.{}", student, extension),
                              source_of(attempt, extension)));
        expected[student] = mark(attempt.verdict, scores.at(attempt.name));
      }
    }
    const auto with_files = [&](Strings words) {
      words.insert(words.end(), files.begin(), files.end());
      return words;
    };
    const auto is_as_expected = testing::ContainerEq(expected);
    EXPECT_THAT(marks_from(with_files({"judge", "--all-tests", problem})), is_as_expected);
    EXPECT_THAT(
        marks_from({"grade", problem, "class", "--out", "marks", "--feedback-seconds", "0"}),
        is_as_expected);
    EXPECT_THAT(marks_from(with_files({"audit", "--thorough", "--mutants", "0", problem})),
                is_as_expected);
    EXPECT_THAT(marks_from({"ci"}), is_as_expected);
  }

 private:
  std::string source_of(const Attempt& attempt, const std::string& extension) const {
    if (extension == "py") {
      return fmt::format("def add(a, b):\n    {}\n{}", attempt.in_python,
                         has_drivers_ ? "" : kMainInPython);
    }
    return fmt::format("#include <stdlib.h>\nint add(int a, int b) {{ {} }}\n{}", attempt.in_c,
                       has_drivers_ ? "" : kMainInC);
  }

  Marks marks_from(Strings command) const {
    command.emplace_back("--json");
    const auto outcome = grader(command);
    EXPECT_LE(outcome.status, 1) << outcome;
    const auto document = outcome.json();
    const auto student_of = [](const Json& entry) {
      return fs::path(entry.at("file").get<std::string>()).parent_path().filename().string();
    };
    Marks marks;
    // `audit` reports a program that does not compile as a finding, and does not list it.
    for (const auto& finding : document.value("findings", Json::array())) {
      if (finding.at("check") == "solutions" && finding.at("severity") == "error")
        marks[student_of(finding)] = mark("CE", 0);
    }
    const char* list = command.front() == "audit" ? "solutions" : "submissions";
    for (const auto& entry : document.value(list, Json::array())) {
      const auto& score = entry.at("score");
      marks[student_of(entry)] =
          mark(entry.at("verdict"), score.is_null() ? -1 : score.get<double>());
    }
    return marks;
  }

  bool has_drivers_ = false;
};

TEST_F(Agreement, OnAFolderOfTests) {
  write_test("tests/sum/1", 1, 2);
  write_test("tests/sum/2", 2, 4);
  write_test("tests/sum/3", 7, 1);
  write_test("tests/sum/4", 4, 5);
  expect_agreement("tests/sum", {.partly = 75, .crashing = 50});
}

TEST_F(Agreement, OnAProblemWithGroups) {
  write_workspace(kGroups);
  expect_agreement("sum", {.partly = 65, .crashing = 30});
}

TEST_F(Agreement, OnAProblemWithIncludedFiles) {
  write_workspace(std::string("include: [driver.c, driver.cpp, main.py]\n") + kGroups);
  write_drivers("generators/sum", "generators/sum", "generators/sum");
  expect_agreement("sum", {.partly = 65, .crashing = 30});
}

TEST_F(Agreement, OnAPackageWithIncludedFiles) {
  write_package("pass-fail");
  write_drivers("tests/sum/include/c", "tests/sum/include/cpp", "tests/sum/include/python3");
  expect_agreement("tests/sum", {.partly = 0, .crashing = 0});
}

TEST_F(Agreement, OnAScoredPackage) {
  write_package("scoring");
  expect_agreement("tests/sum", {.partly = 65, .crashing = 30});
}

// The saved test weighs as much as an average one, so it has a fifth of the score.
TEST_F(Agreement, OnAProblemWithASavedTest) {
  write_workspace(kGroups);
  save_test("sum", "3 3\n", "6\n");
  expect_agreement("sum", {.partly = 72, .crashing = 44});
}

TEST_F(Agreement, OnAScoredPackageWithASavedTest) {
  write_package("scoring");
  save_test("tests/sum", "3 3\n", "6\n");
  expect_agreement("tests/sum", {.partly = 72, .crashing = 44});
}

TEST_F(Agreement, OnAnInteractiveProblem) {
  write_workspace(std::string("interactor: ask.c\n") + kGroups);
  write("generators/sum/ask.c", R"(#include <stdio.h>
int main(int argc, char** argv) {
  int a, b, sum;
  if (argc < 2 || fscanf(fopen(argv[1], "r"), "%d %d", &a, &b) != 2) return 3;
  printf("%d %d\n", a, b);
  fflush(stdout);
  return scanf("%d", &sum) == 1 && sum == a + b ? 0 : 1;
}
)");
  expect_agreement("sum", {.partly = 65, .crashing = 30});
}

}  // namespace
}  // namespace grader::e2e
