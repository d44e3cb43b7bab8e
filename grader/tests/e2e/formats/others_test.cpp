#include "base/hash.hpp"
#include "tests/e2e/formats/formats.hpp"

namespace grader::e2e {
namespace {

class OtherJudges : public Formats {
 protected:
  void add_cms_task(const std::string& keys) const {
    write("task/task.yaml", "name: twice\ntime_limit: 1\nmemory_limit: 64\n" + keys);
    for (int i = 0; i < 3; ++i) {
      write("task/input/input" + std::to_string(i) + ".txt", std::to_string(i + 1) + "\n");
      write("task/output/output" + std::to_string(i) + ".txt", std::to_string(2 * i + 2) + "\n");
    }
  }
};

TEST_F(OtherJudges, AStandardPolygonPackageIsGeneratedScoredAndAudited) {
  write("p/problem.xml", R"(<problem short-name="twice"><judging><testset name="tests">
<time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test group="1" method="manual" points="30"/><test group="1" method="generated" cmd="gen 7"/>
<test group="2" method="generated" cmd="gen 8" points="40"/>
<test group="3" method="generated" cmd="gen 9" points="10"/><test group="3" method="generated" cmd="gen 5" points="20"/></tests>
<groups><group name="1" points="30" points-policy="complete-group"/>
<group name="2" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group>
<group name="3" points-policy="each-test"/></groups></testset></judging>
<files><executables><executable><source path="files/gen.py"/></executable></executables></files>
<assets><validators><validator><source path="files/v.py"/></validator></validators>
<solutions><solution tag="main"><source path="main.c"/></solution>
<solution tag="wrong-answer"><source path="wrong.c"/></solution></solutions></assets></problem>)");
  write("p/tests/01", "2\r\n");
  write("p/files/gen.py", "import sys\nprint(sys.argv[1])\n");
  write("p/files/v.py", "import sys\nsys.exit(b'\\r' in sys.stdin.buffer.read())\n");
  write("p/main.c", printing("2 * n"));
  write("p/wrong.c", printing("n"));
  EXPECT_THAT(marks("p", {printing("2 * n"), printing("2 * n + (n == 7)"),
                          printing("2 * n + (n == 8)"), printing("2 * n + (n == 9)")}),
              ElementsAre("AC 100", "WA 30", "WA 60", "WA 90"));
  EXPECT_EQ(grader({"audit", "p", "--mutants", "0"}).status, 0);
  write("p/wrong.c", printing("n + n"));
  EXPECT_EQ(grader({"audit", "p", "--mutants", "0"}).status, 1);
}

TEST_F(OtherJudges, ACmsTaskHasSubtasksAndItsCheckerPrintsAnOutcome) {
  add_cms_task("infile: ''\noutfile: ''\n");
  write("task/gen/GEN", "#ST: 20\n1\n2 # even\n\n# ST: 80\n#COPY: big.txt\n");
  write("task/check/checker.py",
        "import sys\nanswer, output = (int(open(name).read()) for name in sys.argv[2:4])\n"
        "print({0: 1.0, 1: 0.5}.get(output - answer, 0.0))\n");
  EXPECT_THAT(marks("task", {printing("2 * n"), printing("n == 1 ? 0 : 2 * n"),
                             printing("2 * n + (n == 3)")}),
              ElementsAre("AC 100", "WA 80", testing::EndsWith(" 60")));
}

TEST_F(OtherJudges, ACmsTaskUsesFilesByDefaultAndLinksItsGrader) {
  add_cms_task("");
  write("task/sol/grader.c",
        "#include <stdio.h>\nlong twice(long);\nint main(void) { long n; "
        "fscanf(fopen(\"input.txt\", \"r\"), \"%ld\", &n); "
        "fprintf(fopen(\"output.txt\", \"w\"), \"%ld\\n\", twice(n)); }\n");
  EXPECT_THAT(
      marks("task", {"long twice(long n) { return 2 * n; }", "long twice(long n) { return 0; }"}),
      ElementsAre("AC 100", "WA 0"));
  write("task/check/manager.cpp", "");
  EXPECT_THAT(grader({"tests", "task", "--out", "written"}),
              is_refused_with({"manager.cpp", "communication"}));
}

TEST_F(OtherJudges, ALibraryCheckerProblemIsMadeFromItsParametersAndHeldToItsHashes) {
  const std::string home = "all/sample/twice/";
  const auto publish = [&](const char* input) {
    write(home + "hash.json",
          Json{{"big_00.in", sha256(input)}, {"big_00.out", sha256("18\n")}}.dump());
  };
  write(home + "info.toml",
        "title = 'Twice'\ntimelimit = 1.5\n[[tests]]\nname = 'big.cpp'\nnumber = 1\n[params]\nMOST "
        "= 10\n");
  write("all/common/steps.h", "#define STEP 1\n");
  write(home + "gen/big.cpp",
        "#include <cstdio>\n#include \"steps.h\"\n#include \"../params.h\"\n"
        "int main() { std::printf(\"%lld\\n\", MOST - STEP); }\n");
  write(home + "sol/correct.cpp", printing("2 * n"));
  write(home + "verifier.cpp", "int main() {}\n");
  write(home + "checker.cpp",
        "#include <cstdio>\nint main(int, char** files) { long n = 0;\n"
        "std::fscanf(std::fopen(files[2], \"r\"), \"%ld\", &n); return n != 18; }\n");
  publish("9\n");
  EXPECT_THAT(marks(home, {printing("18"), printing("n")}), ElementsAre("AC 100", "WA 0"));
  publish("8\n");
  const auto changed = grader({"judge", home, write("a.c", printing("18"))});
  EXPECT_EQ(changed.status, 3);
  EXPECT_THAT(changed.out + changed.err, HasSubstr("hash.json"));
  for (const char* bad :
       {"title = 'Twice'\ntimelimit = = 1\n", "title = 'Twice'\ntimelimit = 'x'\n"}) {
    write(home + "info.toml", bad);
    const auto refused = grader({"judge", home, "a.c"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("info.toml:2"));
  }
}

}  // namespace
}  // namespace grader::e2e
