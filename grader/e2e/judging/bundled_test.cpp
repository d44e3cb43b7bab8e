#include <algorithm>

#include "e2e/judging.hpp"
#include "e2e/soak/size.hpp"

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

TEST_P(Bundled, EveryAcceptedSolutionGetsFullMarks) {
  auto programs = programs_in(folder());
  auto results = Json::array();
  // Python takes seconds on each of the 27 largest boards, so only scripts/soak gives it them all.
  if (folder().filename() == "tetromino" && !is_full_soak()) {
    const auto in_python = std::partition(programs.begin(), programs.end(),
                                          [](const auto& file) { return !file.ends_with(".py"); });
    Strings arguments(in_python, programs.end());
    programs.erase(in_python, programs.end());
    arguments.insert(arguments.end(), {"--workspace", with_fewer_largest_tests()});
    results = judge_all(arguments);
  }
  for (const auto& result : judge_all(programs)) results.push_back(result);
  EXPECT_EQ(results.size(), programs_in(folder()).size());
  EXPECT_GE(results.size(), 2U);
  for (const auto& result : results) {
    EXPECT_EQ(result["verdict"], "AC") << result["file"] << result["message"];
    EXPECT_EQ(result["score"], 100);
  }
}

TEST_P(Bundled, EveryWrongSolutionGetsTheVerdictOnItsFirstLine) {
  const auto results = judge_all(programs_in(folder() / "wrong"));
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
