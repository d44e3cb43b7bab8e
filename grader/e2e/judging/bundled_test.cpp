#include "e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Bundled : public testing::TestWithParam<const char*>, protected Scene {
 protected:
  fs::path folder() const { return source_folder() / "reference" / GetParam(); }

  Json judge_folder(const fs::path& programs) const {
    Strings arguments{"judge", GetParam(), "--json"};
    for (const auto& file : list_folder(programs)) {
      if (is_file(file) && file.extension() != ".md") arguments.push_back(file);
    }
    return grader(arguments).json()["submissions"];
  }
};

TEST_P(Bundled, EveryAcceptedSolutionGetsFullMarks) {
  const auto results = judge_folder(folder());
  EXPECT_GE(results.size(), 2U);
  for (const auto& result : results) {
    EXPECT_EQ(result["verdict"], "AC") << result["file"] << result["message"];
    EXPECT_EQ(result["score"], 100);
  }
}

TEST_P(Bundled, EveryWrongSolutionGetsTheVerdictOnItsFirstLine) {
  const auto results = judge_folder(folder() / "wrong");
  EXPECT_GE(results.size(), 6U);
  for (const auto& result : results) {
    const auto text = read(result["file"]);
    const auto words = split_words(split_lines(text).front());
    EXPECT_EQ(words.at(1), "expect:");
    EXPECT_THAT(words, testing::Contains(result["verdict"].get<std::string>())) << result["file"];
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
