// Which of a person's files make their program. Every command must find the same one.
#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

using OwnFiles = std::map<std::string, std::string>;

class Programs : public Grading {
 protected:
  static constexpr const char* kAdd = "long add(long a, long b) { return a + b; }\n";
  static constexpr const char* kWrongAdd = "long add(long a, long b) { return a - b; }\n";
  static constexpr const char* kAddInPython = "def add(a, b): return a + b\n";

  static std::string in_c(const std::string& head, const std::string& sum = "add(a, b)") {
    return head + "\n#include <stdio.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); " +
           R"(printf("%ld\n", )" + sum + "); }\n";
  }
  static std::string in_python(const std::string& head, const std::string& add = "calc.add") {
    return head + "\nprint(" + add + "(*map(int, input().split())))\n";
  }
  static std::string in_java(const std::string& head, const std::string& sum = "Calc.add(a, b)") {
    return head +
           "\npublic class Main { public static void main(String[] x) throws Exception {\n"
           "java.util.Scanner s = new java.util.Scanner(System.in);\n"
           "int a = s.nextInt(), b = s.nextInt(); System.out.println(" +
           sum + "); } }\n";
  }
  static std::string calc(const std::string& head, const std::string& sum = "a + b") {
    return head + " { public static int add(int a, int b) { return " + sum + "; } }\n";
  }

  void hand_in(const std::string& student, const OwnFiles& files) {
    students_.push_back(student);
    for (const auto& [name, text] : files) write(path_of(student, name), text);
  }
  static std::string path_of(const std::string& student, const std::string& name) {
    return "class/" + student + "/" + name;
  }

  static void expect_accepted(const Outcome& outcome, std::size_t count) {
    const auto document = outcome.json();
    ASSERT_TRUE(document.contains("submissions")) << outcome;
    EXPECT_EQ(document["submissions"].size(), count) << outcome.err;
    for (const auto& each : document["submissions"]) EXPECT_EQ(each["verdict"], "AC") << each;
  }
  void expect_all_accepted(const std::string& problem = "tests") {
    Strings judge{"judge", problem, "--json"};
    for (const auto& student : students_) judge.push_back("class/" + student);
    expect_accepted(grader(judge), students_.size());
    expect_accepted(grader({"grade", problem, "class", "--out", "marks", "--json"}),
                    students_.size());
    if (problem != "tests") return;
    make_folders(path() / "repo/tests");
    fs::copy(path() / "tests", path() / "repo/tests/sum");
    fs::copy(path() / "class", path() / "repo/sum", fs::copy_options::recursive);
    expect_accepted(grader({"ci", "repo", "--json"}), students_.size());
  }

  void include(const std::string& name, const std::string& text) const {
    write("config/problems/sum.yaml", "include: [" + name + "]\n");
    write("generators/sum/" + name, text);
    write("testdata/sum/1.in", "1 2\n");
    write("testdata/sum/1.ans", "3\n");
  }

  Strings students_;
};

TEST_F(Programs, AnIncludeIsFoundWhateverItsExtensionOrSpelling) {
  hand_in("ann", {{"m.c", in_c("#include \"ops.def\"")},
                  {"ops.def", "#include \"mini/all\"\n"},
                  {"mini/all", kAdd}});
  hand_in("bob", {{"m.c", in_c("#include <add.h>")}, {"include/add.h", kAdd}});
  hand_in("cho", {{"src/m.c", in_c(R"(#include "..\inc\Add.h")")}, {"inc/add.h", kAdd}});
  hand_in("dan", {{"m.c", in_c("#include <Stdio.h>\n#include <sys\\types.h>", "a + b")}});
  hand_in("eve", {{"m.c", in_c("#define OWN \"add.h\"\n#include OWN")}, {"add.h", kAdd}});
  hand_in("fay", {{"m.c", in_c("#include <math.h>", "a + b + (long)floor(0.5)")},
                  {"lib/math.h", "#error not the system's\n"}});
  expect_all_accepted();
  expect_accepted(grader({"judge", "tests", "class/ann/m.c", "--json"}), 1);
}

TEST_F(Programs, TheSourcesThatItNeedsAreLinkedAndNoLeftover) {
  const std::string own = "#include \"add.h\"\n";
  hand_in("ann", {{"m.c", in_c(own)},
                  {"add.h", "long add(long, long);\n"},
                  {"add.c", own + kAdd},
                  {"add - Copy.c", own + kWrongAdd},
                  {"Backup/add.c", own + kWrongAdd},
                  {"notes.c", "unfinished"}});
  hand_in("bob", {{"m.c", in_c("#define DECLARE(f) long f(long, long)\nDECLARE(add);")},
                  {"sums.c", kAdd}});
  hand_in("cho", {{"program/m.c", in_c("", "a + b")}, {"notes.txt", "x"}});
  expect_all_accepted();
}

TEST_F(Programs, JavacFindsTheClassesAndNoLeftover) {
  hand_in("ann", {{"Main.java", in_java("")},
                  {"Calc.java", calc("public class Calc")},
                  {"Calc - Copy.java", calc("public class Calc", "0")},
                  {"Calc (1).java", calc("public class Calc", "0")},
                  {"Backup.java", calc("class Calc", "0")}});
  hand_in("bob", {{"src/lab4/Main.java", in_java("package lab4; import java.util.*;",
                                                 "new Stack<Integer>().push(a) + b")},
                  {"src/lab3/Stack.java", "package lab3; public class Stack { int top() { } }"}});
  hand_in("cho", {{"Main.java", in_java("")}, {"Helpers.java", calc("class Calc")}});
  hand_in("dan", {{"Main.java", in_java("import util.*;")},
                  {"sums.java", calc("package util; public class Calc")}});
  expect_all_accepted();
}

TEST_F(Programs, PythonKeepsItsModulesHoweverItImportsThem) {
  const std::map<std::string, std::string> heads{
      {"ann", "import sys; import calc"},
      {"bob", "import importlib\ncalc = importlib.import_module('ca' + 'lc')"},
      {"cho", "try: import calc\nexcept ImportError: pass"},
      {"dan", "import sys, \\\n  calc"}};
  for (const auto& [student, head] : heads) {
    hand_in(student,
            {{"main.py", in_python(head)}, {"calc.py", kAddInPython}, {"notes.py", "def f(:"}});
  }
  hand_in("eve", {{"main.py", in_python("import sys\nsys.path[0] += '/lib'\nimport calc")},
                  {"lib/calc.py", kAddInPython}});
  expect_all_accepted();
}

TEST_F(Programs, DataIsBesideTheProgramAndInItsWorkingFolder) {
  const auto python = [](const std::string& file) {
    return in_python("import os\nadd = lambda a, b: a + b + int(open(" + file + ").read())", "add");
  };
  hand_in("ann", {{"main.py", python("os.path.dirname(__file__) + '/one.txt'")}, {"one.txt", "0"}});
  hand_in("bob", {{"main.py", python("'data/%d.txt' % 1")}, {"data/1.txt", "0"}});
  hand_in("cho", {{"src/m.c", in_c("", R"(a + b + fgetc(fopen("zero.bin", "r+")))")},
                  {"zero.bin", std::string(9, '\0')}});
  hand_in("dan",
          {{"src/p/Main.java",
            in_java("package p;", "a + b + Main.class.getResourceAsStream(\"z\").read() - 48")},
           {"src/p/z", "0"}});
  hand_in("dot", {{"main.py", python("'test_table.txt'")}, {"test_table.txt", "0"}});
  hand_in("dru", {{"main.py", python("'words_in_use.txt'")}, {"words_in_use.txt", "0"}});
  hand_in("eli", {{"m.c", adder(R"(if (fopen("sum test-2.txt", "r")) a = 0;)")},
                  {"sum test-2.txt", "1 1"}});
  // It reads its own sample at home, and must read the test here.
  hand_in("eve", {{"m.c", adder(R"(if (fopen("input.txt", "r")) a = 0;)")}, {"input.txt", "1 1"}});
  expect_all_accepted();
}

TEST_F(Programs, APackagesValidatorAndIncludedFilesKeepTheirData) {
  write("package/problem.yaml",
        "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 2}\n");
  write("package/data/secret/1.in", "1 2\n");
  write("package/data/secret/1.ans", "3\n");
  write("package/include/python3/zero.txt", "0");
  write("package/output_validator/accept.txt", "42");
  write("a.py", "print(3 + int(open('zero.txt').read()))\n");
  write("package/output_validator/check.py",
        "import sys\nsame = sys.stdin.read().split() == "
        "['3']\nsys.exit(int(open('accept.txt').read()) if same else 43)\n");
  expect_accepted(grader({"judge", "package", "a.py", "--json"}), 1);
}

TEST_F(Programs, ADriverInCFindsWhatItCalls) {
  include("driver.cpp", in_c("#include \"Box.h\""));
  const std::string header = "long add(long, long);\n";
  const std::string own = "#include \"Box.h\"\n";
  hand_in("ann", {{"Box.h", header}, {"Box.cpp", own + kAdd}, {"main.cpp", own + "int main() {}"}});
  hand_in("bob", {{"Box.h", kAdd}});
  hand_in("cho", {{"Box.h", header}, {"Box.cpp", kAdd}});
  hand_in("dan", {{"Box.h", "#pragma once\n#include \"Box.cpp\"\n"}, {"Box.cpp", kAdd}});
  hand_in("eve",
          {{"include/box.h", header}, {"src/box.cpp", "#include \"box.h\"\n" + std::string(kAdd)}});
  hand_in("fay", {{"Box.h", header}, {"Box.cpp", std::string(kAdd) + "int main() {}\n"}});
  expect_all_accepted("sum");
}

TEST_F(Programs, ADriverMayAskForAFileByAnyName) {
  include("driver.c", in_c("#include \"box.c\""));
  hand_in("ann", {{"box.c", kAdd}});
  hand_in("bob", {{"box.c", kAdd}, {"main.c", "long add(long, long);\nint main() {}\n"}});
  expect_all_accepted("sum");
  include("main.py", in_python("import calc"));
  fs::remove_all(path() / "class");
  students_.clear();
  hand_in("cho", {{"calc.py", kAddInPython}});
  expect_all_accepted("sum");
}

TEST_F(Programs, ADriverInPythonOrJavaFindsSeveralFiles) {
  include("main.py", in_python("import calc, other"));
  hand_in("ann", {{"calc.py", kAddInPython}, {"other.py", "X = 1\n"}});
  expect_all_accepted("sum");
  include("Main.java", in_java("", "Calc.add(a, b) + Other.ZERO"));
  fs::remove_all(path() / "class");
  students_.clear();
  hand_in("bob",
          {{"Calc.java", calc("public class Calc")},
           {"More.java", "class Other { static int ZERO; }"},
           {"Main.java", "class Main { public static void main(String[] a) { new Calc(); } }"}});
  expect_all_accepted("sum");
}

TEST_F(Programs, TwoVersionsForADriverAreFlagged) {
  include("driver.c", in_c("long add(long, long);"));
  hand_in("ann", {{"first.c", kAdd}, {"second.c", kWrongAdd}});
  hand_in("bob", {{"add.c", kAdd}, {"twice.c", "long twice(long a) { return 2 * a; }"}});
  EXPECT_EQ(scores_in(grader({"grade", "sum", "class", "--out", "marks", "--json"})),
            (Scores{{"ann", nullptr}, {"bob", 100}}));
}

TEST_F(Programs, AMainLeftInIsPassedOverWhenTheDriverIncludesTheSolution) {
  include("driver.cpp", in_c("#include \"solution.cpp\""));
  hand_in("ann", {{"own.cpp", std::string(kAdd) + "int main() { return 1; }\n"}});
  hand_in("bob", {{"add.cpp", kAdd}, {"try.cpp", "long add(long, long);\nint main() {}\n"}});
  expect_all_accepted("sum");
}

TEST_F(Programs, AHeaderEditedOutsideTheFolderMakesANewBuildAndNewMarks) {
  const std::string library = path() / "lib";
  write("config/languages.yaml", "languages:\n  c:\n    compile: [gcc, '-I" + library +
                                     "', '{sources}', -o, program]\n    read: ['" + library +
                                     "']\n");
  write("class/ann.c", in_c("#include <add.h>"));
  for (const std::string verdict : {"CE", "AC", "WA"}) {
    write("lib/add.h", verdict == "CE" ? "unfinished" : verdict == "AC" ? kAdd : kWrongAdd);
    EXPECT_EQ(grader({"judge", "tests", "class/ann.c", "--json", "--workspace", "."}).verdict(),
              verdict);
    EXPECT_EQ(submission_of(grade({"--workspace", "."}), "ann")["verdict"], verdict);
  }
}

TEST_F(Programs, SoDoesOneThatOnlyTheCompilerKnowsOf) {
  write("a.c", in_c("#include \"" + (path() / "lib/add.h").string() + "\""));
  for (const std::string verdict : {"CE", "AC", "WA"}) {
    write("lib/add.h", verdict == "CE" ? "unfinished" : verdict == "AC" ? kAdd : kWrongAdd);
    EXPECT_EQ(grader({"judge", "tests", "a.c", "--json", "--isolation", "none"}).verdict(),
              verdict);
  }
}

}  // namespace
}  // namespace grader::e2e
