#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/e2e/scene.hpp"

namespace grader::e2e {
namespace {

// A bundled problem with only its samples as tests, and only its solutions in C.
class OnlySamples : public testing::TestWithParam<const char*>, protected Scene {
 protected:
  void SetUp() override {
    const fs::path name = GetParam();
    const auto file = fs::path("config/problems") / (name.string() + ".yaml");
    const auto whole = read(source_folder() / file);
    std::string kept;
    for (const auto line : split_lines(whole)) {
      if (line.starts_with("  - ") && !contains(line, "samples")) continue;
      kept += replace_all(line, "points: 0", "points: 100") + "\n";
    }
    write(file, kept);
    for (const char* part : {"generators", "reference", "testdata"}) {
      for (const auto& each : list_folder(source_folder() / part / name)) {
        const auto base = each.filename().string();
        const bool wanted = each.extension() == ".c" || base.starts_with("sample") ||
                            contains(kept, base) || each.extension() == ".hpp";
        if (wanted) write(part / name / base, read(each));
      }
    }
  }

  Outcome audit(const Strings& flags = {}) const {
    Strings arguments{"audit", GetParam(), "--mutants", "16", "--json"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return grader(arguments);
  }
};

TEST_P(OnlySamples, MutantsEscapeUntilTheirInputsAreAdded) {
  const auto weak = audit({"--fix"});
  const auto before = weak.json()["mutants"];
  EXPECT_EQ(before["total"], 16);
  ASSERT_GT(before["escaped"], 0) << weak;
  EXPECT_GE(before["added"].size(), 1U);
  EXPECT_LE(before["added"].size(), before["escaped"].get<std::size_t>());
  for (const auto& survivor : before["survivors"]) {
    EXPECT_NE(survivor["before"], survivor["after"]);
    EXPECT_EQ(survivor.contains("counterexample"), survivor["status"] == "escaped");
  }

  const auto fixed = audit();
  const auto after = fixed.json()["mutants"];
  EXPECT_EQ(after["escaped"], 0) << fixed;
  EXPECT_EQ(after["caught"], before["caught"].get<int>() + before["escaped"].get<int>());
}

INSTANTIATE_TEST_SUITE_P(Bundled, OnlySamples, testing::Values("tetromino", "castle"));

}  // namespace
}  // namespace grader::e2e
