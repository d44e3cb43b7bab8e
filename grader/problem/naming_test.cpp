#include "problem/naming.hpp"

#include "base/testing.hpp"

namespace grader::problem {
namespace {

const ProblemNames& known_names() {
  static const ProblemNames kNames(
      {{.name = "castle", .title = "Castle", .aliases = {"2234", "성곽"}},
       {.name = "taxicab", .title = "Taxicab geometry", .aliases = {"3053", "택시 기하학"}},
       {.name = "tetromino", .aliases = {"14500", "테트로미노"}},
       {.name = "castle2", .aliases = {"B"}}});
  return kNames;
}

TEST(Naming, APathNamesItsProblemAsPeopleWriteIt) {
  const std::vector<std::pair<std::string, std::size_t>> cases = {
      {"14500.cpp", 2},
      {"02xxx/02234.cpp", 0},
      {"2234_1_2.cpp", 0},
      {"14500 copy.c", 2},
      {"BOJ_14500/Main.java", 2},
      {"boj14500.py", 2},
      {"백준/Bronze/3053.\u2005택시\u2005기하학/택시\u2005기하학.c", 1},
      {"택시기하학풀이.c", 1},
      {"\u1109\u1165\u11bc\u1100\u116a\u11a8.c", 0},
      {"\xc5\xc3\xbd\xc3 \xb1\xe2\xc7\xcf\xc7\xd0.c", 1},
      {"MyTaxiCab.java", 1},
      {"castle/taxicab.c", 1},
      {"castle/2025.c", 0},
      {"2234/20251234.c", 0},
      {"castle_2.c", 3},
      {"b.c", 3},
      {"b_taxicab.c", 1}};
  for (const auto& [path, problem] : cases) {
    EXPECT_EQ(known_names().of_path(path).problem, problem) << path;
  }
}

TEST(Naming, OtherNumbersAndOtherSitesAreOtherProblems) {
  for (const auto* path : {"14500/14501.cpp", "12234.cpp", "30530.cpp", "SWEA/2234.cpp",
                           "프로그래머스/2234/a.py", "LeetCode/easy/2234.c"}) {
    const auto named = known_names().of_path(path);
    EXPECT_FALSE(named.problem) << path;
    EXPECT_TRUE(named.elsewhere) << path;
  }
}

TEST(Naming, PartOfAWordOrTwoProblemsNameNone) {
  for (const auto* path : {"newcastle.c", "22_34.c", "castle/castle_taxicab.c", "main.c", ""}) {
    EXPECT_FALSE(known_names().of_path(path).problem) << path;
  }
  EXPECT_FALSE(known_names().of_text("// add a and b", true));
}

TEST(Naming, TheRestOfANameIsItsAuthors) {
  EXPECT_EQ(known_names().without_problem("kim_castle"), "kim");
  EXPECT_EQ(known_names().without_problem("3053 - Ana Park"), "Ana Park");
  EXPECT_EQ(known_names().without_problem("김민수성곽"), "김민수");
  EXPECT_EQ(known_names().without_problem("castle"), "");
}

}  // namespace
}  // namespace grader::problem
