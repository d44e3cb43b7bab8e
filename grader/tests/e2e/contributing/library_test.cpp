#include "tests/e2e/contributing/repository.hpp"

namespace grader::e2e {
namespace {

class Library : public Repository {
 protected:
  Library() { write("lib/add.h", "static long add(long a, long b) { return a + b; }\n"); }

  static std::string using_header(const std::string& name) {
    return "#include <stdio.h>\n#include " + name +
           "\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", add(a, b)); "
           "}\n";
  }
  static Strings compiled(const Outcome& outcome) {
    return rows(outcome, "compiled", {"file", "outcome"});
  }
};

TEST_F(Library, TheRootIsOnTheIncludeAndImportPath) {
  const std::string call = "print(add(*map(int, input().split())))\n";
  write("lib/all", "#include <lib/add.h>\n");
  write("lib/calc.py", "from lib.sign import plus\ndef add(a, b): return plus(a) + b\n");
  write("lib/sign.py", "def plus(a): return a\n");
  write("heapq.py", "def nothing(): pass\n");
  write("angle/1000.c", using_header("<lib/add.h>"));
  write("bare/1000.c", using_header("\"lib/all\""));
  write("import/1000.py", "from heapq import heappush\nfrom lib.calc import add\n" + call);
  write("path/1000.py", "import sys\nsys.path.append('../lib')\nfrom calc import add\n" + call);
  EXPECT_THAT(judged(ci()), ElementsAre("angle/1000.c AC passed", "bare/1000.c AC passed",
                                        "import/1000.py AC passed", "path/1000.py AC passed"));
  branch();
  run("sed -i 's/+/-/' lib/add.h; sed -i 's/return a/return 0/' lib/sign.py");
  EXPECT_THAT(judged(since()), ElementsAre("angle/1000.c WA failed", "bare/1000.c WA failed",
                                           "import/1000.py WA failed", "path/1000.py WA failed"));
}

TEST_F(Library, TheBaseRevisionsConfigurationGivesFoldersAndMacros) {
  write(".grader.yaml", "include_path: [lib, module]\ndefines: [PLUS=add]\n");
  write(".gitignore", "module\n");
  write("module/kit/all", "#define SUM(a, b) PLUS(a, b)\n");
  write("ana/1000.c", replace_all(using_header("<add.h>\n#include <kit/all>"), "add(a", "SUM(a"));
  EXPECT_THAT(judged(ci()), ElementsAre("ana/1000.c AC passed"));
  branch();
  run("echo '// A remark.' >> lib/add.h; sed -i 's/=add/=nothing/' .grader.yaml");
  EXPECT_THAT(judged(since()), ElementsAre("ana/1000.c AC passed"));
}

TEST_F(Library, AChangeFailsIfItBreaksASourceWithoutTests) {
  write("verify/uses.c", using_header("\"../lib/add.h\""));
  write("verify/old.c", using_header("\"../lib/add.h\"") + "broken long ago");
  write("verify/other.c", kSumInC);
  const auto whole = ci();
  EXPECT_EQ(whole.status, 0) << whole;
  EXPECT_THAT(compiled(whole),
              ElementsAre("verify/old.c warned", "verify/other.c passed", "verify/uses.c passed"));
  EXPECT_THAT(judged(whole), IsEmpty());

  branch();
  run("echo '// A remark.' >> lib/add.h");
  EXPECT_EQ(since().status, 0);
  for (const char* damage : {"echo no C >> lib/add.h", "rm lib/add.h"}) {
    run(damage);
    const auto outcome = since();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(compiled(outcome), ElementsAre("verify/old.c warned", "verify/uses.c failed"));
  }
  run("git checkout -q lib");
  write("new.c", "int main() { no C }");
  EXPECT_THAT(notices(since()), Contains("error does not compile new.c"));
}

TEST_F(Library, AProblemLineNamesTheProblemEvenAmongTheTests) {
  const std::string line = "#define PROBLEM \"https://www.acmicpc.net/problem/1000\"\n";
  write("tests/add.test.c", line + using_header("\"lib/add.h\""));
  write("lib/add.test.c", line + using_header("\"add.h\""));
  write("tests/unit.c", kSumInC);
  EXPECT_THAT(judged(ci()), ElementsAre("lib/add.test.c AC passed", "tests/add.test.c AC passed"));
}

TEST_F(Library, AChangedProblemLineAddsToTheOldOne) {
  const auto answer = [&](const char* name, const std::string& id, const char* code) {
    write(name,
          "// competitive-verifier: PROBLEM https://judge.example/problem/" + id + "\n" + code);
  };
  write("tests/product/1.in", "2 3\n");
  write("tests/product/1.out", "6\n");
  for (const char* name : {"a.c", "b.c"}) answer(name, "1000", kSumInC);
  branch();
  answer("a.c", "product", kProductInC);
  answer("b.c", "product", kSumInC);
  EXPECT_THAT(rows(since(), "submissions", {"file", "problem", "verdict"}),
              ElementsAre("a.c 1000 WA", "b.c product WA"));
}

}  // namespace
}  // namespace grader::e2e
