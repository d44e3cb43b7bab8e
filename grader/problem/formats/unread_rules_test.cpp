#include "problem/formats/unread_rules.hpp"

#include "base/testing.hpp"
#include "problem/formats/package.hpp"
#include "problem/formats/test_folder.hpp"

namespace grader::problem {
namespace {

class OtherFormats : public InFolder {
 protected:
  // A new folder with these empty files, and one more that holds `text`.
  fs::path folder_with(std::string_view names, const std::string& file = "README",
                       std::string_view text = "") {
    const fs::path folder = std::to_string(++count_);
    for (const auto& name : split_words(names)) write(folder / name, "");
    write(folder / file, text);
    return path() / folder;
  }
  static std::string refusal(const fs::path& folder) {
    return refusal_of(
        [&] { is_package(folder) ? load_package(folder) : load_test_folder(folder); });
  }

 private:
  int count_ = 0;
};

struct FolderExample {
  const char *tests, *file, *text;
};

constexpr const char* kPair = "1.in 1.out";
constexpr const char* kCmsPair = "input/input0.txt output/output0.txt";
constexpr const char* kSecretPair = "data/secret/1.in data/secret/1.ans";

TEST_F(OtherFormats, AFileWhoseRulesAreNotReadIsRefusedByNameUnlessTheUserGivesACheck) {
  for (const auto& [tests, file, text] : std::vector<FolderExample>{

           {kPair, "task.yaml", "\xef\xbb\xbftime_limit: 1\r\n"},
           {kCmsPair, "gen/GEN", "#ST: 100\n"},
           {kCmsPair, "cor/correttore.cpp", ""},
           {"a/tests/01 a/tests/01.a", "a/problem.xml", "<problem/>"},
           {kPair, "config.yaml", "type: default\ntime: 500ms\n"},
           {kPair, "config.yml", "{\"subtasks\": []}"},
           {"testdata/1.in testdata/1.out problem.yaml", "testdata/config.yaml", "checker: a.cc"},
           {kPair, "spj", ""},
           {kPair, "tpj.cc", ""},
           {kPair, "input.name", "sum.in"},
           {"a[30].out", "a[30].in", ""},
           {kPair, "problem.conf", "n_tests 1\n"},
           {kPair, "info.toml", "timelimit = 2.0\n"},
           {"a/1.in a/1.out", "a/metadata.yaml", "timeLimitMs: 1000\n"},
           {kPair, "problem.yaml", "limits:\n  memory: 64\n"},
           {kPair, "domjudge-problem.ini", "timelimit = 1\n"},
           {kPair, ".timelimit", "1\n"},
           {kSecretPair, "data/secret/testdata.yaml", "output_validator_flags: case_sensitive"},
           {"sum/1.in sum/1.out", "sum/init.yml", "test_cases: []"},
           {"a/data/secret/1.in a/data/secret/1.ans", "a/problem.yaml", ""},
           {"a/b/input/input0.txt a/b/output/output0.txt", "a/b/task.yaml", ""}}) {
    const auto folder = folder_with(tests, file, text);
    const auto place = (folder / file).string() + ": ";
    EXPECT_THAT(refusal(folder), AllOf(StartsWith(place), HasSubstr("--check")));
    EXPECT_THAT(warnings_of([&] { load_test_folder(folder, {.has_check = true}); }),
                HasSubstr(place));
  }
}

TEST_F(OtherFormats, OrdinaryFoldersAreReadWithoutAWord) {
  for (const auto& [tests, file, text] : std::vector<FolderExample>{
           {kCmsPair, "README", ""},
           {kSecretPair, "include/list.h", ""},
           {kPair, "config.yaml", "theme: dark\nservice:\n  memory: 1g\n# time: 1s\n"},
           {kPair, "task.yaml", "due: Friday\n"},
           {kPair, "metadata.yaml", "author: me\n"},
           {kPair, "problem.yaml", "pid: P1\ntitle: Sum\n"},
           {kPair, "submissions/accepted/sum.c", ""},
           {kPair, "site/config.yaml", "time: noon\n"},
           {"spj.out", "spj.in", ""}}) {
    const auto folder = folder_with(tests, file, text);
    EXPECT_EQ(warnings_of([&] { load_test_folder(folder); }), "") << file;
  }
}

TEST_F(OtherFormats, TheFormatIsNamedBeforeAMissingAnswerIs) {
  EXPECT_THAT(refusal(folder_with("1.in", "problem.conf", "n_tests 1")),
              HasSubstr("problem.conf: UOJ"));
}

TEST_F(OtherFormats, NamingAPackagesTestsGivesThemAloneWithAWarning) {
  const auto folder = folder_with(std::string(kSecretPair) + " problem.yaml",
                                  "data/secret/test_group.yaml", "max_score: 10\n");
  EXPECT_THAT(warnings_of([&] { load_test_folder(folder / "data/secret"); }),
              HasSubstr("problem.yaml: only the tests in "));
}

TEST_F(OtherFormats, AValidatorIsNotDroppedForWantOfAProblemYaml) {
  for (const std::string marker : {"", " domjudge-problem.ini"}) {
    const auto folder = folder_with(kSecretPair + marker, "output_validators/a.c");
    EXPECT_EQ(load_problem_at(folder, {}).checker.filename(), "a.c");
  }
}

TEST_F(OtherFormats, TestsThatGeneratorsYamlListsMustBeStored) {
  const auto with = [&](const std::string& data) {
    return refusal(
        folder_with("problem.yaml data/secret/1-a.in data/secret/1-a.ans data/secret/2-g/b-1.in "
                    "data/secret/2-g/b-1.ans",
                    "generators/generators.yaml", "data:\n  secret:\n    data: " + data));
  };
  EXPECT_EQ(with("[{a: gen}, {g: {data: {b: {generate: gen, count: 1}}}}]"), "(not refused)");
  EXPECT_EQ(with("{1-a: gen}"), "(not refused)");
  for (const char* data : {"{a: gen}", "[{a: gen 1}, {a: gen 2}]", "[{g: {data: {c: gen}}}]"}) {
    EXPECT_THAT(with(data), HasSubstr("generators.yaml:3: ")) << data;
  }
}

TEST_F(OtherFormats, ADmojKeyThatIsNotSupportedIsRefusedAtEveryLevel) {
  for (const auto& [key, text] : std::vector<std::pair<std::string, std::string>>{
           {"custom_judge", "custom_judge: a.py\ntest_cases: [{in: 1.in, out: 1.out}]"},
           {"checker", "checker: own.py"},
           {"checker", "test_cases: [{in: 1.in, out: 1.out, checker: {name: bridged}}]"},
           {"generator", "test_cases: [{generator: a.c, batched: [{in: 1.in, out: 1.out}]}]"},
           {"input_format", "test_cases: {input_format: a}"}}) {
    EXPECT_THAT(refusal(folder_with(kPair, "init.yml", text)),
                AllOf(HasSubstr("init.yml:1: "), HasSubstr(key)));
  }
  EXPECT_THAT(refusal(folder_with("", "init.yml", "archive: a.zip\ntest_cases: [{in: x, out: y}]")),
              HasSubstr("init.yml:1: the archive \"a.zip\" is not in the folder"));
}

TEST_F(OtherFormats, DmojsBatchesAndCheckAreReadFromNamesAndFromTheTop) {
  const auto problem = load_test_folder(folder_with(
      "a.1.in a.1.out a.2.1.in a.2.1.out a.2.2.in a.2.2.out", "init.yml",
      "checker: {name: floatsabs, args: {precision: 3}}\ntest_cases: {case_points: [5, 20]}"));
  EXPECT_EQ(problem.check.absolute_tolerance, "1e-3");
  EXPECT_EQ(problem.check.relative_tolerance, std::nullopt);
  ASSERT_EQ(problem.tests.size(), 3U);
  EXPECT_EQ(problem.groups.at(problem.tests[0].group).points, 5);
  EXPECT_EQ(problem.groups.at(problem.tests[2].group).points, 20);
  EXPECT_EQ(problem.tests[1].group, problem.tests[2].group);
}

TEST_F(OtherFormats, DmojsGroupsInheritPointsAndDependOnBatchesAndOnCasesWorthNothing) {
  const auto problem =
      load_test_folder(folder_with(kPair, "init.yml",
                                   "points: 10\n"
                                   "pretest_test_cases: [{in: 1.in, out: 1.out, points: 5}]\n"
                                   "test_cases:\n"
                                   "- {batched: [{in: 1.in, out: 1.out}]}\n"
                                   "- {in: 1.in, out: 1.out, points: 0}\n"
                                   "- {batched: [{in: 1.in, out: 1.out}], dependencies: [1]}\n"));
  Strings groups;
  for (const auto& group : problem.groups) {
    groups.push_back(testing::PrintToString(std::pair(group.points, group.dependencies)));
  }
  EXPECT_THAT(groups, ElementsAre("(0, {})", "(10, { 0 })", "(0, { 0 })", "(10, { 1, 2 })"));
}

}  // namespace
}  // namespace grader::problem
