#include "course/import/testing.hpp"

namespace grader::course {
namespace {

TEST_F(Importing, TwoMainsAreFlaggedUnlessIdenticalOrNamedForSomethingElse) {
  EXPECT_THAT(take_both({"a1/x.c",
                         "a1/y.py",
                         {"b/x.c", "int main() {}"},
                         {"b/old/x.c", "int main() {}"},
                         "c1/castle.c",
                         "c1/taxicab.c",
                         "d/castle.c",
                         "d/main.c",
                         "e/x.c",
                         {"e/y.c", "// int main() {}\nchar* s = \"int main()\";"}}),
              ElementsAre("a1: ?", "b: b/old/x.c", "c1: c1/castle.c", "d: ?", "e: e/x.c"));
  EXPECT_THAT(reason("a1/x.c"), AllOf(HasSubstr("a1/y.py"), HasSubstr("keep one")));
  EXPECT_THAT(reason("b/x.c"), HasSubstr("copy"));
}

TEST_F(Importing, ASourceWithoutAMainIsLeftToTheCompiler) {
  EXPECT_THAT(take_both({{"kim/a.c", "int mian() {}"}}), ElementsAre("kim: kim/a.c"));
}

TEST_F(Importing, ACProgramTakesWhatItNeedsAndNoDraft) {
  take_both({{"kim/p/src/main.cpp", "#include \"Grid.h\"\nint solve();\nint main() {}"},
             {"kim/p/src/grid.cpp", "#include \"../include/grid.h\"\nint Grid::size() {}"},
             {"kim/p/src/more.c", "int solve() { return 1; }"},
             {"kim/p/src/zdraft.cpp", "int solve() { return 2; }"},
             {"kim/p/include/grid.h", "struct Grid { int size(); };"}});
  EXPECT_THAT(loaded(),
              ElementsAre("include/grid.h", "src/grid.cpp", "src/main.cpp", "src/more.c"));
  EXPECT_THAT(reason("kim/p/src/zdraft.cpp"), HasSubstr("no main"));
}

TEST_F(Importing, JavaPackagesAndPythonModulesComeAlong) {
  take_both({{"kim/src/x/App.java",
              "package x; import y.Grid;\n"
              "public class App { public static void main(String[] a) { new Grid(); } }"},
             {"kim/src/y/Grid.java", "package y; public class Grid {}"},
             {"kim/src/module-info.java", "module m {}"},
             {"lee/run.py", "import util\nfrom pkg.grid import g\nprint(g())"},
             {"lee/util.py", "if __name__ == '__main__':\n  print(1)"},
             {"lee/pkg/__init__.py", ""},
             {"lee/pkg/grid.py", "def g():\n  return int(1)"}});
  EXPECT_THAT(loaded(0), ElementsAre("x/App.java", "y/Grid.java"));
  EXPECT_THAT(loaded(1), ElementsAre("pkg/__init__.py", "pkg/grid.py", "run.py", "util.py"));
}

TEST_F(Importing, AStudentsOwnTestIsNotJudgedInPlaceOfTheProgram) {
  const std::string program = "def f(): pass\nif __name__ == '__main__': print(input())";
  EXPECT_THAT(
      take_both({"ann/src/Main.java",
                 {"ann/test/MainTest.java", "class MainTest { @Test void t() { Main.f(); } }"},
                 {"bob/sol.py", program},
                 {"bob/test_sol.py", "from sol import f\ndef test_f(): assert f()"},
                 {"cho/sol.py", program},
                 {"cho/cases.py", "import unittest\nimport sol\nunittest.main()"},
                 {"dan/castle.py", program},
                 {"dan/bench.py", "import castle\ncastle.f()"},
                 {"eve/test.py", "import util\nprint(input())"},
                 {"eve/util.py", "INF = float('inf')"}}),
      ElementsAre("ann: ann/src/Main.java", "bob: bob/sol.py", "cho: cho/sol.py",
                  "dan: dan/castle.py", "eve: eve/test.py"));
  EXPECT_THAT(loaded(0), ElementsAre("src/Main.java"));
}

TEST_F(Importing, AFileThatDefinesAnExternOrANamespacesFunctionComesAlong) {
  take_both({{"kim/main.cpp",
              "extern int n, grid[9];\nnamespace a::b { int f(); }\n"
              "extern \"C\" { int g(); }\nint own;\nint main() {}"},
             {"kim/count.cpp", "int k = 1, n = 2;"},
             {"kim/draft.cpp", "int own;\nstatic int grid[9];\nnamespace { int f() {} }"},
             {"kim/f.cpp", "namespace a { namespace b { int f() { return 1; } } }"},
             {"kim/g.cpp", "extern \"C\" int g() { return 1; }"},
             {"kim/table.cpp", "void unused() {}\nint grid[9] = {1};"},
             {"kim/zdraft.cpp", "int n;"}});
  EXPECT_THAT(loaded(), ElementsAre("count.cpp", "f.cpp", "g.cpp", "main.cpp", "table.cpp"));
}

TEST_F(Importing, PythonThatPrintsNothingIsNoSecondProgram) {
  EXPECT_THAT(take_both({"kim/main.py",
                         {"kim/setup.py", "from setuptools import setup\nsetup(name='sum')"},
                         {"kim/notes.py", "MOD = int(1e9)"}}),
              ElementsAre("kim: kim/main.py"));
}

TEST_F(Importing, NobodySeesAnothersHeader) {
  take_both({{"kim.cpp", "#include \"lee.h\"\n#include \"kim_util.h\"\nint main() {}"},
             "kim_util.h",
             "lee.h",
             "lee.cpp"});
  EXPECT_THAT(loaded(), ElementsAre("kim.cpp", "kim_util.h"));
}

TEST_F(Importing, TheProblemIsToldByFileThenFolderThenComment) {
  grade_two_problems();
  EXPECT_THAT(
      take_both({"kim/castle/3053.c",
                 "kim/BOJ_2234/Main.java",
                 {"lee/x.c", "/* acmicpc.net/problem/2234 */\nint main() {}"},
                 {"lee/y.py", "# Taxicab\nprint(1)"},
                 "park/castle.c",
                 "park/x.c"}),
      ElementsAre("kim: castle kim/BOJ_2234/Main.java taxicab kim/castle/3053.c",
                  "lee: castle lee/x.c taxicab lee/y.py", "park: castle park/castle.c taxicab ?"));
  EXPECT_THAT(reason("park/x.c"), HasSubstr("put one of castle, taxicab in its name"));
}

TEST_F(Importing, ASourceIsReadHoweverItWasSaved) {
  options.encoding = "CP949";
  grade_two_problems();
  std::string wide = "\xff\xfe";
  for (const char c : std::string("// castle\r\nint main() {}\r\n")) wide += {c, '\0'};
  EXPECT_THAT(take_both({{"kim/x.Cpp", wide}, {"lee/x.c", "// \xbc\xba\xb0\xfb\rint main() {}\r"}}),
              ElementsAre("kim: castle kim/x.Cpp", "lee: castle lee/x.c"));
}

TEST_F(Importing, AChosenLanguageTakesItsKinAndPlainText) {
  options.language = &languages().named("cpp");
  take_both({"kim/a.c", "lee/a.txt", {"lee/input.txt", "1 2"}, "park/a.py"});
  ASSERT_EQ(intake.submissions.size(), 3);
  EXPECT_EQ(intake.submissions[0].language->name, "cpp");
  EXPECT_THAT(loaded(1), ElementsAre("a.txt"));
  EXPECT_EQ(intake.submissions[2].language->layout, engine::Layout::Python);
}

TEST_F(Importing, EveryFileIsJudgedOrSkippedAndNeverBoth) {
  const Strings tops = {"kim/",     "lee/",     "castle/",   "Ana_1_assignsubmission_file/",
                        "ben_2_3_", "ben_2_4_", "__MACOSX/", "T_u_attempt_2025-03-01-14-05-09_",
                        "",         "김/",      "hw1/"};
  const Strings middles = {"", "", "src/", ".git/", "taxicab/", "kim/"};
  const Strings names = {"a.c",       "a-1.c",     "castle.cpp", "u.h",  "u.py",
                         "Main.java", "x - Ana.c", "r.pdf",      "z.zip"};
  const Strings texts = {"int main() {}",
                         "#include \"u.h\"\nint main() {}",
                         "",
                         "import u\nprint(1)",
                         std::string("\x7f"
                                     "ELF\0\0\1\2",
                                     8),
                         "void f() {}"};
  const auto one_problem = options;
  EXPECT_TRUE(rc::check([&] {
    options = one_problem;
    if (pick_below(2) == 0) grade_two_problems();
    std::map<std::string, std::string> chosen = {{"zed/a.c", texts[0]}};
    for (auto count = pick_below(10); count > 0; --count) {
      auto name = tops[pick_below(tops.size())];
      name += middles[pick_below(middles.size())];
      name += names[pick_below(names.size())];
      chosen[name] = texts[pick_below(texts.size())];
    }
    take(zip([&] {
      Files files;
      for (const auto& [name, text] : chosen) files.emplace_back(name, text);
      return files;
    }()));
    std::map<std::string, std::size_t> owners;
    for (std::size_t i = 0; i < intake.submissions.size(); ++i) {
      const auto& submission = intake.submissions[i];
      if (!submission.ambiguity.empty()) continue;
      RC_ASSERT(!loaded(i).empty());
      for (const auto& file : submission.files) {
        RC_ASSERT(owners.try_emplace(file, submission.student).first->second == submission.student);
      }
    }
    for (const auto& skipped : intake.skipped) {
      RC_ASSERT(!skipped.reason.empty());
      RC_ASSERT(owners.try_emplace(skipped.file).second);
    }
    RC_ASSERT(owners.size() == chosen.size());
    for (const auto& file : chosen) RC_ASSERT(owners.contains(file.first));
  }));
}

}  // namespace
}  // namespace grader::course
