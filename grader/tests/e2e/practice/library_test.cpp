#include "tests/e2e/practice/practice.hpp"

namespace grader::e2e {
namespace {

class OwnLibrary : public Practice {
 protected:
  OwnLibrary() {
    pair("work/a/test/1", "1 2\n", "3\n");
    write("work/lib/plus.h", "#pragma once\nstatic long plus(long a, long b) { return a + b; }\n");
  }
  void make_repository() const { fs::create_directories(path() / "work/.git"); }
  Outcome including(const std::string& lines, Strings flags = {}) const {
    write("work/a/a.cpp", printing("plus(a, b)", lines));
    flags.insert(flags.begin(), {"judge", "a.cpp"});
    return json(flags, "work/a");
  }
  static std::string hints(const Outcome& outcome) {
    return outcome.json()["submissions"][0]["hints"].dump();
  }
};

TEST_F(OwnLibrary, AHeaderAboveNeedsTheRepositoryOrTheFlagThatTheErrorGives) {
  const auto refused = including("#include \"../lib/plus.h\"");
  EXPECT_THAT(refused, Gets("CE", "plus.h"));
  EXPECT_THAT(hints(refused), HasSubstr("add -I " + real_path(path() / "work/lib").string()));
  EXPECT_THAT(including("#include \"../lib/plus.h\"", {"-I", "../lib"}), Gets("AC", ""));
  make_repository();
  EXPECT_THAT(including("#include \"../lib/plus.h\""), Gets("AC", ""));
  EXPECT_THAT(including("#include <lib/plus.h>"), Gets("AC", ""));
}

TEST_F(OwnLibrary, ALinkedFolderCountsWhereItReallyIs) {
  make_repository();
  fs::create_directory_symlink("../lib", path() / "work/a/near");
  EXPECT_THAT(including("#include \"near/plus.h\""), Gets("AC", ""));
  write("outside/plus.h", read("work/lib/plus.h"));
  fs::create_directory_symlink(path() / "outside", path() / "work/a/far");
  EXPECT_THAT(hints(including("#include \"far/plus.h\"")), HasSubstr("add -I "));
  EXPECT_THAT(including("#include \"far/plus.h\"", {"-I../../outside"}), Gets("AC", ""));
}

TEST_F(OwnLibrary, HeadersNeedNoExtensionMayClimbAndAreReadOnceByAnyPath) {
  write("work/lib/deep/kit/all", "#include \"../../plus.h\"\n#include <kit/more>\n");
  write("work/lib/deep/kit/more", "#include \"../../../lib/plus.h\"\n");
  const auto absolute = "#include \"" + (path() / "work/lib/plus.h").string() + "\"";
  make_repository();
  EXPECT_THAT(including("#include <kit/all>\n#include \"../lib/plus.h\"", {"-I", "../lib/deep"}),
              Gets("AC", ""));
  EXPECT_THAT(including(absolute), Gets("AC", ""));
  write("work/lib/plus.h", "static long plus(long a, long b) { return a - b; }\n");
  EXPECT_THAT(including(absolute), Gets("WA", ""));
}

TEST_F(OwnLibrary, AnEditedHeaderMakesANewBuildAndItsErrorsHaveItsName) {
  make_repository();
  for (const char* line : {"#include \"../lib/plus.h\"", "#include <lib/plus.h>"}) {
    write("work/lib/plus.h", "static long plus(long a, long b) { return a + b; }\n");
    EXPECT_THAT(including(line), Gets("AC", ""));
    write("work/lib/plus.h", "static long plus(long a, long b) { return a * b; }\n");
    EXPECT_THAT(including(line), Gets("WA", ""));
    write("work/lib/plus.h", "\nbroken\n");
    EXPECT_THAT(including(line), Gets("CE", "\n../lib/plus.h:2:")) << line;
  }
}

TEST_F(OwnLibrary, TestsAndHiddenFilesStayUnreadable) {
  make_repository();
  write("work/secret/01", "1 2\n");
  write("work/secret/01.a", "3\n");
  write("work/.private/key.h", "3\n");
  write("work/other/1.ans", "3\n");
  fs::create_symlink("../secret/01.a", path() / "work/lib/disguised.h");
  for (const std::string name : {"../secret/01", "../secret/01.a", "secret/01",
                                 "../lib/disguised.h", "../.private/key.h", "../other/1.ans"}) {
    write("work/a/a.cpp", printing("\n#include \"" + name + "\"\n"));
    EXPECT_THAT(json({"judge", "../secret", "a.cpp", "-I", ".."}, "work/a"),
                Gets("CE", name + ": No such file"));
  }
}

TEST_F(OwnLibrary, GradingTakesNoLibraryAndNoSettings) {
  make_repository();
  write("work/.grader.yaml", "include_path: [lib]\ndefines: [EXTRA=0]\n");
  write("work/class/ana/a.cpp", printing("plus(a, b)", "#include \"../../lib/plus.h\""));
  write("work/class/ben/a.cpp", printing("a + b + EXTRA"));
  EXPECT_EQ(json({"judge", "a/test", "class/ana/a.cpp", "class/ben/a.cpp"}, "work").status, 0);
  const auto graded =
      json({"grade", "a/test", "class", "--out", "marks"}, "work").json()["submissions"];
  ASSERT_EQ(graded.size(), 2U);
  for (const auto& submission : graded) EXPECT_EQ(submission["verdict"], "CE");
}

TEST_F(OwnLibrary, FlagsOutweighTheProjectsFileWhichOutweighsTheUsers) {
  write("work/a/a.cpp",
        "#include <stdio.h>\n#include <plus.h>\nint main() { printf(\"%d %d %d %ld\", A, B, C, "
        "__cplusplus);\n#ifdef ONLINE_JUDGE\nputs(\" judge\");\n#endif\n}\n");
  write("settings/grader/config.yaml",
        "include_path: [../../work/lib]\ndefines: [A, B=1, C=1]\nstd: c++14\n");
  EXPECT_EQ(grader({"run", "work/a/a.cpp"}, own()).out, "1 1 1 201402 judge\n");
  write("work/.grader.yaml",
        "\xEF\xBB\xBF"
        "defines: [B=2, C=2]\r\nstd: C++17\r\nlocal: true\r\n");
  EXPECT_EQ(grader({"run", "work/a/a.cpp"}, own()).out, "1 2 2 201703\n");
  EXPECT_EQ(grader({"run", "work/a/a.cpp", "-DC=3", "--std", "20"}, own()).out, "1 2 3 202002\n");
  write("work/.grader.yaml", "\ninclude_path: [..]\n");
  EXPECT_THAT(grader({"run", "work/a/a.cpp"}, own()),
              is_refused_with({".grader.yaml:2:", "below", "-I"}));
}

TEST_F(OwnLibrary, AChosenStandardIsTheOnlyOneTried) {
  const std::string head =
      "#include <span>\nstd::span<int> s;\nlong plus(long a, long b) { return a + b; }";
  EXPECT_THAT(including(head, {"--std", "c++23"}), Gets("AC", ""));
  EXPECT_THAT(including(head, {"--std", "c++17"}), Gets("CE", "span"));
  EXPECT_THAT(including(head, {"--std", "c++19"}), is_refused_with({"--std", "c++20"}));
  EXPECT_THAT(including(head, {"-D", "1X"}), is_refused_with({"NAME=VALUE"}));
  EXPECT_THAT(including(head, {"-I", "nowhere"}), is_refused_with({"-I nowhere"}));
}

TEST_F(OwnLibrary, ANamedReferenceAndGeneratorGetTheFlagsButAProblemsOwnDoNot) {
  write("my.c", printing("a + b"));
  write("brute.cpp", printing("plus(a, b) + OFF", "#include <plus.h>"));
  write("gen.c",
        "#include <stdio.h>\n#include <plus.h>\nint main(int n, char** v) { printf(\"%s %ld\\n\", "
        "v[1], plus(OFF, 1)); }\n");
  const auto stressed = [&](const char* define) {
    return json(
        {"stress", "my.c", "-r", "brute.cpp", "-g", "gen.c", "-Iwork/lib", define, "--cases", "9"});
  };
  EXPECT_EQ(stressed("-DOFF=0").status, 0);
  EXPECT_EQ(stressed("-DOFF=1").status, 1);
  // This would break any program that calls scanf or reads cin.
  write("empty.c", "int main() {}\n");
  EXPECT_EQ(
      json({"stress", "taxicab", "empty.c", "-Dcin=1", "-Dscanf=1", "-Dprintf=1", "--cases", "1"})
          .status,
      1);
}

}  // namespace
}  // namespace grader::e2e
