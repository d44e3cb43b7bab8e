// What a setter can ask for in a problem's configuration.
#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Setting : public Judging {
 protected:
  void store(const std::string& name, const std::string& input, const std::string& answer) {
    write("testdata/p/" + name + ".in", input);
    write("testdata/p/" + name + ".ans", answer);
  }
  Outcome judge_on_p(const std::string& name, const std::string& source) {
    return grader({"judge", "p", write(name, source), "--json", "--all-tests"});
  }
  void link_with_a_main() {
    write(
        "config/problems/p.yaml",
        "include: [driver.cpp, sum.h, Main.java, main.py]\nreference: sum.cpp\nstress: [gen.c]\n");
    write("testdata/p/1.in", "1 2\n");
    write("reference/p/sum.cpp", "#include \"sum.h\"\nint sum(int a, int b) { return a + b; }\n");
    write("generators/p/gen.c",
          "#include <stdio.h>\nint main(int n, char** v) { printf(\"%.3s 1\\n\", v[1]); }");
    write("generators/p/sum.h", "int sum(int a, int b);\n");
    write("generators/p/driver.cpp",
          "#include <stdio.h>\n#include \"sum.h\"\n"
          "int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", sum(a, b)); }\n");
    write("generators/p/Main.java", java_main("System.out.println(Solution.sum(1, 2));"));
    write("generators/p/main.py", "import solution\nprint(solution.sum(1, 2))\n");
  }
};

TEST_F(Setting, ASubtaskScoresOnlyWhenThoseItDependsOnArePassed) {
  write("config/problems/p.yaml",
        "groups:\n- {name: a, points: 10}\n- {name: b, points: 20, depends: a}\n"
        "- {name: c, points: 30, depends: [b], per_test: true}\n- {name: d, points: 40}\n"
        "tests: [{name: 1, group: a}, {name: 2, group: b}, {name: 3, group: c}, {name: 4, group: "
        "d}]\n");
  for (const std::string n : {"1", "2", "3", "4"}) store(n, n + "\n", n + "\n");
  for (const auto& [wrong, score] : {std::pair("1", 40), {"2", 50}, {"3", 70}, {"0", 100}}) {
    const auto source =
        c_main(std::string("int c = getchar(); putchar(c == '") + wrong + "' ? 'x' : c);");
    EXPECT_EQ(judge_on_p("a.c", source).json()["submissions"][0]["score"], score) << wrong;
  }
  write("config/problems/p.yaml", "groups:\n- {name: a, depends: [b]}\n- {name: b}\n");
  EXPECT_THAT(judge_on_p("a.c", kSumInC), is_refused_with({"p.yaml:2", "no earlier group"}));
}

TEST_F(Setting, TheSettersMainCallsTheStudentsFunctionInEachLanguage) {
  link_with_a_main();
  EXPECT_THAT(judge_on_p("driver.cpp", "int sum(int a, int b) { return a + b; }"), Gets("AC", ""));
  EXPECT_THAT(judge_on_p("my.cpp", "#include \"sum.h\"\nint sum(int a, int b) { return a; }"),
              Gets("WA", "got 1"));
  EXPECT_THAT(judge_on_p("my.cpp", "int sum(int a, int b) { return c; }"), Gets("CE", "my.cpp:1"));
  EXPECT_THAT(judge_on_p("my.cpp", "int sum(int, int) { return 0; }\nint main() {}"),
              Gets("WA", "got 0"));
  EXPECT_THAT(
      judge_on_p("main.py", "def sum(a, b): return a + b\nif __name__ == '__main__': print(9)"),
      Gets("AC", ""));
  EXPECT_THAT(
      judge_on_p("Main.java", "class Solution { static int sum(int a, int b) { return a + b; } }"),
      Gets("AC", ""));
}

TEST_F(Setting, TheSettersMainServesStressAndGradeToo) {
  link_with_a_main();
  write("class/kim.cpp", "int sum(int a, int b) { return a + b; }");
  write("class/lee.cpp", "int sum(int a, int b) { return a > 1 ? 0 : a + b; }");
  EXPECT_EQ(grader({"stress", "p", "class/lee.cpp", "--json"}).json()["found"], true);
  const Strings command{"grade", "p", "class", "--out", "marks", "--json"};
  EXPECT_EQ(grader(command).json()["students"][1]["score"], 100);
  write("testdata/p/1.ans", "3\n");
  write("generators/p/driver.cpp", "int main() {}");
  EXPECT_EQ(grader(command).json()["submissions"][1]["verdict"], "JE");
}

TEST_F(Setting, ANewProblemWorksAtOnceAndOverwritesNothing) {
  ASSERT_EQ(grader({"new", "두-수"}).status, 0);
  EXPECT_THAT(grader({"judge", "두-수", "reference/두-수/solution.cpp", "--json"}), Gets("AC", ""));
  const auto stressed =
      grader({"stress", "두-수", "reference/두-수/wrong/empty_run.cpp", "--json"});
  EXPECT_EQ(stressed.json()["counterexample"]["input"], "1\n-1\n") << stressed;

  EXPECT_THAT(grader({"new", "두-수"}), is_refused_with({"already names"}));
  EXPECT_THAT(grader({"new", "2234"}), is_refused_with({"castle.yaml"}));
  EXPECT_THAT(grader({"new", "../up"}), is_refused_with({"cannot name a problem"}));
  write("reference/mine/solution.cpp", "mine");
  EXPECT_THAT(grader({"new", "mine"}), is_refused_with({"solution.cpp is there already"}));
  EXPECT_EQ(read("reference/mine/solution.cpp"), "mine");
  EXPECT_FALSE(is_folder(path() / "generators/mine"));
}

TEST_F(Setting, TheSchemaHasExactlyTheKeysThatAreRead) {
  const auto schema =
      Json::parse(read_own_file(source_folder() / "config/problem.schema.json")->view());
  const auto expect_keys = [&](const Json& object, const std::string& config) {
    write("config/problems/p.yaml", config);
    auto refusal = grader({"problems"}).err;
    refusal = refusal.substr(refusal.find("keys here are") + 13);
    Strings keys;
    for (const auto& each : object.at("properties").items()) keys.push_back(each.key());
    EXPECT_THAT(split_words(replace_all(refusal, ",", " ")),
                testing::UnorderedElementsAreArray(keys));
  };
  expect_keys(schema, "zzzzzzzzzzzz: 1\n");
  expect_keys(schema["definitions"]["group"], "groups: [{zzzzzzzzzzzz: 1}]\n");
  expect_keys(schema["definitions"]["test"], "tests: [{zzzzzzzzzzzz: 1}]\n");
}

}  // namespace
}  // namespace grader::e2e
