#include <map>

#include "tests/e2e/judging.hpp"
#include "tests/e2e/soak/size.hpp"

namespace grader::e2e {
namespace {

class Bundled : public testing::TestWithParam<const char*>, protected Scene {
 protected:
  fs::path folder() const { return source_folder() / "reference" / GetParam(); }

  static Strings programs_in(const fs::path& folder) {
    Strings programs;
    for (const auto& file : list_folder(folder)) {
      if (is_file(file) && file.extension() != ".md") programs.push_back(file);
    }
    return programs;
  }

  Json judge_all(Strings arguments) const {
    arguments.insert(arguments.begin(), {"judge", GetParam(), "--json"});
    return grader(arguments).json()["submissions"];
  }

  // A workspace whose copy of the problem has only two of the tests named "largest".
  fs::path with_fewer_largest_tests() const {
    const auto file = fs::path("config/problems") / (std::string(GetParam()) + ".yaml");
    const auto whole = read(source_folder() / file);
    std::string kept;
    for (const auto line : split_lines(whole)) {
      if (!contains(line, "largest") || contains(line, "largest-uniform") ||
          contains(line, "largest-ends-in-4000")) {
        kept.append(line).push_back('\n');
      }
    }
    write("fewer" / file, kept);
    for (const char* part : {"generators", "reference", "testdata"}) {
      fs::copy(source_folder() / part, path() / "fewer" / part, fs::copy_options::recursive);
    }
    return path() / "fewer";
  }
};

TEST_P(Bundled, AShortAuditFindsNothingAndEverySolutionGetsItsVerdict) {
  const auto outcome = grader({"audit", GetParam(), "--json", "--mutants", "4", "--budget", "1ms"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  const auto report = outcome.json();
  // Margins of time only warn, and depend on the machine.
  for (const auto& finding : report["findings"])
    EXPECT_EQ(finding["check"], "time-limit") << finding;
  EXPECT_EQ(report["mutants"]["total"], 4);
  EXPECT_EQ(report["mutants"]["escaped"], 0);

  const auto correct = programs_in(folder());
  const auto wrong = programs_in(folder() / "wrong");
  EXPECT_GE(correct.size(), 2U);
  EXPECT_GE(wrong.size(), 6U);
  EXPECT_EQ(report["solutions"].size(), correct.size() + wrong.size());
  // The budget stops those in Java and Python, which are then judged. Python takes seconds on each
  // of the 27 largest boards, so only scripts/soak gives it them all.
  std::map<bool, Strings> unfinished;
  for (const auto& solution : report["solutions"]) {
    const std::string file = solution["file"];
    EXPECT_EQ(solution["as_expected"], true) << solution;
    EXPECT_EQ(solution["correct"], contains(correct, file)) << solution;
    if (!contains(correct, file)) {
      const auto text = read(file);
      const auto words = split_words(split_lines(text).front());
      EXPECT_EQ(words.at(1), "expect:");
      EXPECT_THAT(words, testing::Contains(solution["verdict"].get<std::string>())) << file;
    } else if (solution["score"] != 100) {
      unfinished[file.ends_with(".py") && !is_full_soak()].push_back(file);
    }
  }
  for (auto& [on_fewer, words] : unfinished) {
    const auto count = words.size();
    if (on_fewer) words.insert(words.end(), {"--workspace", with_fewer_largest_tests()});
    const auto results = judge_all(words);
    EXPECT_EQ(results.size(), count);
    for (const auto& result : results) {
      EXPECT_EQ(result["verdict"], "AC") << result["file"] << result["message"];
      EXPECT_EQ(result["score"], 100);
    }
  }
}

TEST_P(Bundled, TestsAreWrittenAsTheirChecksumsSayAndAreAllValid) {
  const auto written = grader({"tests", GetParam(), "--out", "out", "--json"}).json()["tests"];
  EXPECT_THAT(written.size(), testing::AllOf(testing::Ge(15U), testing::Le(150U)));
  EXPECT_EQ(written.front()["public"], true);
  EXPECT_EQ(written.back()["public"], false);
  const auto sums = source_folder() / "testdata" / GetParam() / "checksums.sha256";
  EXPECT_EQ(Running({"sha256sum", "--check", sums}, {.folder = path() / "out"}).wait().status, 0);

  // The validator, judged on empty answers, passes exactly the valid inputs.
  for (const auto& test : written) write(test["answer"], "");
  const Strings validate{"judge", "out",
                         source_folder() / "generators" / GetParam() / "validator.cpp"};
  EXPECT_EQ(grader(validate).status, 0);
  write(written.front()["input"], "0 0\n");
  EXPECT_EQ(grader(validate).status, 1);
}

INSTANTIATE_TEST_SUITE_P(Problems, Bundled, testing::Values("castle", "taxicab", "tetromino"),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace
}  // namespace grader::e2e
