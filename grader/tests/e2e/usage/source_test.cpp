#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Sources : public Judging {
 protected:
  std::string hints_for(const std::string& name, const std::string& source, const char* verdict) {
    const auto outcome = judge(name, source);
    EXPECT_THAT(outcome, Gets(verdict, ""));
    return outcome.json()["submissions"][0]["hints"].dump();
  }
};

std::string as_utf16(std::string_view ascii) {
  std::string wide = "\xff\xfe";
  for (const char c : ascii) wide += {c, '\0'};
  return wide;
}

TEST_F(Sources, AnyEncodingGivesTheVerdictOfACleanFile) {
  add_test("1", "", "성곽\n");
  const Strings flag{"--encoding", "cp949"};
  const std::string cp949 = "\xbc\xba\xb0\xfb";
  EXPECT_THAT(judge("a.c", c_main("puts(\"" + cp949 + "\");"), flag), Gets("AC", ""));
  EXPECT_THAT(judge("b.c", as_utf16(c_main(R"(puts("\uc131\uacfd");)"))), Gets("AC", ""));
  EXPECT_THAT(judge("a.py", "print('" + cp949 + "')\r\n", flag), Gets("AC", ""));
  EXPECT_THAT(judge("b.py", "# coding: cp949\nprint('" + cp949 + "')\n"), Gets("AC", ""));
  EXPECT_THAT(judge("A.java", "\xef\xbb\xbf" + java_main("System.out.println(\"성곽\");")),
              Gets("AC", ""));
}

TEST_F(Sources, TestsSavedOnWindowsReachTheProgramClean) {
  add_test("1",
           "\xef\xbb\xbf"
           "ab\r\ncd",
           "\xef\xbb\xbf"
           "6\r\n");
  add_test("2", as_utf16("ab\r\n"), as_utf16("3"));
  EXPECT_THAT(judge("a.c", c_main("int n = 0; while (getchar() != EOF) n++; printf(\"%d\", n);")),
              Gets("AC", ""));
}

TEST_F(Sources, AwkwardPathsWork) {
  for (const char* name : {"my file.c", "it's \"$(x)\".c", "백준/성곽.c", "\u1109\u1165\u11bc.c",
                           "-rf.c", "@list.c", "[a,b].c", "UPPER.Cpp", "old.C"}) {
    const auto outcome = judge(name, kSumInC);
    EXPECT_THAT(outcome, Gets("AC", "")) << name;
    EXPECT_EQ(outcome.json()["submissions"][0]["file"], name);
  }
}

TEST_F(Sources, AJavaClassMayHaveAnyNameAndAPackage) {
  const auto* source = R"(package boj.easy; /* public class Decoy { */
      class Helper { String brace = "}"; }
      public class Solution { public static void main(String[] a) { System.out.println(3); } })";
  EXPECT_THAT(judge("2234 copy.java", source), Gets("AC", ""));
}

TEST_F(Sources, APythonFileDoesNotShadowTheModuleItIsNamedAfter) {
  EXPECT_THAT(judge("heapq.py", "import heapq\nprint(heapq.nsmallest(1, [3, 4])[0])\n"),
              Gets("AC", ""));
}

TEST_F(Sources, AFolderIsOneSubmission) {
  write("c/lib/three.h", "int three(void);\n");
  write("c/lib/three.c", "#include \"three.h\"\nint three(void) { return 3; }\n");
  write("c/main.c", c_main("printf(\"%d\", three());", "#include \"lib/three.h\""));
  write("c/main.c:Zone.Identifier", "[ZoneTransfer]\n");
  write("c/._main.c", "\1\2\3");
  write("java/Main.java", java_main("System.out.println(util.Three.VALUE);"));
  write("java/util/Three.java",
        "package util; public class Three { public static int VALUE = 3; }");
  write("python/three.py", "VALUE = 3\n");
  write("python/solve.py", "import three\nprint(three.VALUE)\n");
  for (const char* folder : {"c", "java", "python"}) {
    EXPECT_THAT(grader({"judge", "tests", folder, "--json"}), Gets("AC", "")) << folder;
  }
}

TEST_F(Sources, FortyMegabytesOfInitialisedDataCompile) {
  EXPECT_THAT(judge("a.c", c_main("printf(\"%d\", a[0] + 4);", "int a[10000000] = {-1};")),
              Gets("AC", ""));
}

TEST_F(Sources, HabitsFromOtherCompilersGetTheirVerdictAndAHint) {
  const std::string reopen = "freopen(\"out.txt\", \"w\", stdout);\nputs(\"3\");";
  EXPECT_THAT(hints_for("a.c", c_main(reopen), "WA"), HasSubstr("freopen"));
  EXPECT_THAT(hints_for("b.c", c_main("// " + reopen + "puts(\"4\");"), "WA"),
              Not(HasSubstr("freopen")));
  EXPECT_THAT(hints_for("v.c", "#include <stdio.h>\nvoid main() { printf(\"%d\\n\", 3); }", "RE"),
              HasSubstr("int main"));
  EXPECT_THAT(hints_for("c.cpp", "#include \"pch.h\"\nint main() {}", "CE"), HasSubstr("pch.h"));
  EXPECT_THAT(hints_for("d.c", "#include <iostream>\nint main() {}", "CE"), HasSubstr("C++ saved"));
  EXPECT_THAT(hints_for("e.c", c_main("int n; scanf_s(\"%d\", &n);"), "CE"), HasSubstr("scanf_s"));
  EXPECT_THAT(hints_for("f.cpp", c_main("char s[9]; gets(s);"), "CE"), HasSubstr("fgets"));
}

TEST_F(Sources, ALanguageCanBeChosen) {
  const auto* source =
      "#include <cstdio>\nconsteval int f() { return 3; }\nint main() { printf(\"%d\", f()); }";
  EXPECT_THAT(judge("a.cpp", source, {"--language", "cpp"}), Gets("CE", "consteval"));
  EXPECT_THAT(judge("a.txt", source, {"--language", "cpp20"}), Gets("AC", ""));
}

}  // namespace
}  // namespace grader::e2e
