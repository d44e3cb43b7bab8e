#include "ci/filing.hpp"

#include <gtest/gtest.h>

namespace grader::ci {
namespace {

std::string filed_as(const std::string& path, std::string_view heading = "") {
  const Tree tree("/solutions", {});
  return Filings(tree).of(path, heading).problem_name();
}

TEST(Filings, ANumberComesFromTheNameOrElseFromTheFolder) {
  for (const char* path : {"1753.py", "week2/BOJ_01753_2.cpp", "1753/Main.java", "1753/dijkstra.c",
                           "2024/1753_최단경로.py", "백준/Gold/1753. 2048 (Easy)/2048 (Easy).cc"})
    EXPECT_EQ(filed_as(path), "1753") << path;
  EXPECT_EQ(filed_as("boj/2023/main.py"), "2023");
  EXPECT_EQ(filed_as("oj/CSES/sorting/1621.cpp"), "cses/1621");
}

TEST(Filings, AYearADateOrAContestIsNoProblem) {
  for (const char* path : {"2023/day1.py", "icpc2019.cpp", "20240105.py", "1900/a.cpp", "1900A.cpp",
                           "boj/2023/notes.py", "abc300/main.cpp"})
    EXPECT_EQ(filed_as(path), "") << path;
}

TEST(Filings, AProblemLineOutweighsAFolderAndAFolderALink) {
  const std::string url = "https://judge.yosupo.jp/problem/unionfind";
  EXPECT_EQ(filed_as("boj/1717.cpp", "#define PROBLEM \"" + url + "\"\r\n"), url.substr(8));
  EXPECT_EQ(filed_as("boj/1717.cpp", "// tested at " + url), "1717");
  EXPECT_EQ(filed_as("1717.cpp", "// tested at " + url), "yosupo/1717");
  EXPECT_EQ(filed_as("a.py", "# https://www.acmicpc.net/problem/1717"), "1717");
}

}  // namespace
}  // namespace grader::ci
