#include "base/archive/zip_writer.hpp"
#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

struct Expected {
  std::string file, verdict;
  double score;
};

class Packages : public testing::TestWithParam<const char*>, protected Scene {
 protected:
  static fs::path example(const std::string& name) {
    return source_folder() / "examples/packages" / GetParam() / name;
  }
  static bool is_legacy() { return std::string(GetParam()) == "legacy"; }
  static std::string narrow() {
    return is_legacy() ? "partially_accepted/narrow.c" : "wrong_answer/narrow.c";
  }

  // One version is zipped with its folder, and the other without.
  std::string zipped(const std::string& name) const {
    const auto zip = path() / (name + (is_legacy() ? ".zip" : ".kpp"));
    const auto top = is_legacy() ? example(name).parent_path() : example(name);
    ZipWriter writer(zip);
    for (const auto& entry : fs::recursive_directory_iterator(example(name))) {
      if (!entry.is_regular_file()) continue;
      writer.add(entry.path().lexically_relative(top), read_own_file(entry.path()).value().view());
    }
    writer.finish();
    return zip;
  }

  void expect(const std::string& name, const std::vector<Expected>& all) const {
    for (const auto& package : {example(name).string(), zipped(name)}) {
      Strings command = {"judge", "--json", package};
      for (const auto& each : all) command.push_back(example(name) / "submissions" / each.file);
      const auto outcome = grader(command);
      ASSERT_EQ(outcome.status, 1) << outcome;
      const auto results = outcome.json()["submissions"];
      for (std::size_t i = 0; i < all.size(); ++i) {
        EXPECT_EQ(results[i]["verdict"], all[i].verdict) << package << " " << all[i].file;
        EXPECT_EQ(results[i]["score"], all[i].score) << package << " " << all[i].file;
      }
    }
  }
};

TEST_P(Packages, APlainOneIgnoresCaseAndSpacing) {
  expect("plain", {{"accepted/shouting.c", "AC", 100},
                   {"wrong_answer/or_equal.c", "WA", 0},
                   {"run_time_error/exit.c", "RE", 0}});
}

TEST_P(Packages, AFloatOneKeepsItsTolerance) {
  expect("float", {{"accepted/exponent.c", "AC", 100}, {"wrong_answer/two_places.c", "WA", 0}});
}

TEST_P(Packages, ACustomValidatorAcceptsAnotherAnswer) {
  expect("custom", {{"accepted/one_and_rest.c", "AC", 100}, {"wrong_answer/halves.c", "WA", 0}});
}

TEST_P(Packages, AnInteractiveOneTalksToTheSubmission) {
  expect("interactive", {{"accepted/bisect.c", "AC", 100}, {"wrong_answer/count_up.c", "WA", 0}});
}

TEST_P(Packages, AScoredOneGivesItsGroupsPoints) {
  expect("scored", {{"accepted/wide.c", "AC", 100},
                    {narrow(), is_legacy() ? "AC" : "WA", 30},
                    {"wrong_answer/sum.c", "WA", 0}});
}

TEST_P(Packages, AClassIsGradedByThePackagesOwnScoring) {
  fs::create_directory(path() / "class");
  fs::copy_file(example("scored") / "submissions" / narrow(), path() / "class/ana.c");
  const auto outcome = grader(
      {"grade", zipped("scored"), "class", "--out", "marks", "--json", "--feedback-seconds", "0"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  const auto result = outcome.json()["submissions"][0];
  EXPECT_EQ(result["score"], 30);
  EXPECT_EQ(result["points"], 15);
}

TEST_P(Packages, ATestAddedToAZipIsKeptBesideItAndJudged) {
  const auto zip = zipped("scored");
  const auto added = grader({"add", zip}, {.input = "4 5\n"});
  ASSERT_EQ(added.status, 0) << added;
  EXPECT_EQ(read("scored" + fs::path(zip).extension().string() + ".tests/saved/added-1.ans"),
            "20\n");
  const auto judged =
      grader({"judge", zip, example("scored") / "submissions/accepted/wide.c", "--json"});
  EXPECT_EQ(judged.json()["submissions"][0]["tests"].back()["name"], "saved/added-1");
  EXPECT_EQ(judged.json()["submissions"][0]["score"], 100);
}

INSTANTIATE_TEST_SUITE_P(BothVersions, Packages, testing::Values("legacy", "2025-09"));

}  // namespace
}  // namespace grader::e2e
