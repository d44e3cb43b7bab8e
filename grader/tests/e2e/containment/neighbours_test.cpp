// A program gets its author's files, and none of the others that lie beside them.
#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Neighbours : public Judging {
 protected:
  // Fails with the names of all that it can read in its own folder and its working folder.
  static constexpr const char* kLister =
      "import os\n"
      "top = os.path.dirname(__file__)\n"
      "names = {n for at in (top, '.') for _, _, some in os.walk(at) for n in some\n"
      "         if n[0] != '.' or 'env' in n}\n"
      "print(input() and 3)\n"
      "raise Exception(' '.join(sorted(n for n in names if not n.endswith('.pyc'))) + ';')\n";

  static std::string including(const std::string& name) {
    return c_main(R"(printf("%d\n", three);)", "int three =\n#include \"" + name + "\"\n;");
  }
  static Json result_for(const Outcome& outcome, const std::string& file) {
    const auto document = outcome.json();
    for (const auto& each : document.at("submissions")) {
      if (each["file"] == file) return each;
    }
    return Json::object();
  }
  static auto sees(const std::string& names) { return HasSubstr("Exception: " + names + ";"); }
};

TEST_F(Neighbours, AFolderThatHoldsTheTestsGivesOnlyTheAuthorsFiles) {
  for (const char* name : {"mixed/01", "mixed/01.a", "mixed/.env", "mixed/own.txt"})
    write(name, "3\n");
  write("mixed/main.py", kLister);
  EXPECT_THAT(grader({"judge", "mixed", "mixed", "--json"}).message(), sees("main.py own.txt"));
}

TEST_F(Neighbours, AWorkspaceGivesNoneOfItsProblemsFiles) {
  write("config/problems/sum.yaml", "reference: right.py\n");
  write("testdata/sum/1.in", "1 2\n");
  write("reference/sum/right.py", "print(3)\n");
  write("reference/sum/helper.py", "THREE = 3\n");
  write("generators/sum/table.txt", "3\n");
  write("main.py", kLister);
  EXPECT_THAT(grader({"judge", "sum", ".", "--json"}).message(), sees("main.py"));
}

TEST_F(Neighbours, ALoneSourceCannotIncludeATestADotFileOrAnotherSource) {
  for (const char* name : {"01", "01.a", "own.def", ".env", ".hidden/a.h", "lee.c", "lee.py"})
    write("mixed/" + std::string(name), "3\n");
  fs::create_symlink("01.a", path() / "mixed/link.a");
  fs::create_symlink(".env", path() / "mixed/link");
  const auto verdict = [&](const std::string& name) {
    return grader({"judge", "mixed", write("mixed/kim.c", including(name)), "--json"}).verdict();
  };
  EXPECT_EQ(verdict("own.def"), "AC");
  for (const char* name :
       {"01", "01.a", ".env", ".hidden/a.h", "lee.c", "lee.py", "link.a", "link", "../tests/1.ans"})
    EXPECT_EQ(verdict(name), "CE") << name;
}

TEST_F(Neighbours, InAFlatClassNobodyGetsAClassmatesFile) {
  write("class/kim.py", kLister + std::string("import lee\nopen('lee.txt'), open('key.txt')\n"));
  write("class/park.c", including("lee.txt"));
  write("class/lee.py", "print(3)\n");
  for (const char* name : {"class/lee.txt", "class/key.txt", "class/.env"}) write(name, "3\n");
  const auto outcome = grader({"grade", "tests", "class", "--out", "marks", "--json"});
  EXPECT_THAT(result_for(outcome, "kim.py").dump(), sees("Main.py"));
  EXPECT_EQ(result_for(outcome, "park.c")["verdict"], "CE");
}

TEST_F(Neighbours, InARepositoryNobodyGetsATestOrAnotherSolution) {
  write("repo/tests/sum/1.in", "1 2\n");
  for (const char* name :
       {"tests/sum/1.out", "tests/sum/three.h", "lee/table.txt", "kim/own.txt", "kim/.env"})
    write("repo/" + std::string(name), "3\n");
  write("repo/lee/sum.c", kSumInC);
  write("repo/sum_lee.py", "print(3)\n");
  write("repo/sum.py", kLister + std::string("import sum_lee\nopen('lee/table.txt')\n"));
  write("repo/kim/sum.py", kLister);
  write("repo/a/sum.c", "#include \"../lee/sum.c\"\n");
  write("repo/b/sum.c", including("../tests/sum/three.h"));
  write("repo/c/sum.c", including("../tests/sum/1.out"));
  write("repo/d/sum.c", including("../lee/table.txt"));
  const auto outcome = grader({"ci", "repo", "--json"});
  EXPECT_THAT(result_for(outcome, "sum.py").dump(), sees("Main.py"));
  EXPECT_THAT(result_for(outcome, "kim/sum.py").dump(), sees("Main.py own.txt"));
  for (const char* file : {"a/sum.c", "b/sum.c", "c/sum.c", "d/sum.c"})
    EXPECT_EQ(result_for(outcome, file)["verdict"], "CE") << file;
}

TEST_F(Neighbours, NorIsAnotherSolutionLinkedToADriver) {
  write("config/problems/sum.yaml", "include: [driver.c]\n");
  write("generators/sum/driver.c", c_main(R"(printf("%d\n", three());)", "int three(void);"));
  write("testdata/sum/1.in", "1 2\n");
  write("testdata/sum/1.ans", "3\n");
  write("sum/lee.c", "int three(void) { return 3; }\n");
  write("sum/kim.c", "int three(void);\n");
  const auto outcome = grader({"ci", "--json"});
  EXPECT_EQ(result_for(outcome, "sum/lee.c")["verdict"], "AC");
  EXPECT_EQ(result_for(outcome, "sum/kim.c")["verdict"], "CE");
}

}  // namespace
}  // namespace grader::e2e
