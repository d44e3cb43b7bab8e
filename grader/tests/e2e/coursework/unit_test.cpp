// Assignments with unit tests, and their points for quality.
#include "tests/e2e/coursework/coursework.hpp"

namespace grader::e2e {
namespace {

using testing::AllOf;
using testing::ElementsAre;

TEST_F(Coursework, TheStackExampleGetsItsMarksAndPublishesNothingHidden) {
  ASSERT_EQ(grader({"new", "stack", "--unit-tests"}).status, 0);
  const Strings words{"grade", "stack", example("stack-class"), "--out", "marks", "--json"};
  const Scores expected{{"ada", 100}, {"ben", 65}, {"cal", 95}, {"dee", 20}};
  EXPECT_EQ(scores_in(grader(words)), expected);
  EXPECT_EQ(scores_in(grader(words)), expected) << "from the stored results";
  EXPECT_THAT(feedback_of("ben"), AllOf(HasSubstr("Stack.cpp:4: memory that is allocated here"),
                                        HasSubstr("Stack.cpp:9:7: warning")));
  EXPECT_THAT(feedback_of("cal"), HasSubstr("Stack.h:6: std::stack is not allowed"));
  EXPECT_THAT(feedback_of("dee"), AllOf(HasSubstr("Which is: 1"), HasSubstr("exited before")));
  ASSERT_EQ(grader({"publish", "stack", "--out", "home"}).status, 0);
  for (const char* secret : {"HoldsMany", "RefusesToPop", "hidden_test", "values_"})
    EXPECT_THAT(all_text_in("marks/feedback") + all_text_in("home"), Not(HasSubstr(secret)));

  const Launch at_home{.folder = path() / "home"};
  EXPECT_THAT(verdicts_in(grader({"judge", "stack", "stack", "--all-tests", "--json"}, at_home)),
              ElementsAre("AC", "WA"));
  EXPECT_EQ(grader({"judge", "stack", "reference/stack", "--json"}).verdict(), "AC");
}

TEST_F(Coursework, QualityHoldsForAnOrdinaryProgramWithALargeLocalArray) {
  write("config/problems/sum.yaml",
        "quality: [{check: no_leaks, points: 10}, {check: forbid, names: [goto], points: 20}]\n");
  write("testdata/sum/1.in", "1 2\n");
  write("testdata/sum/1.ans", "3\n");
  write("class/ann.c", adder("int big[5000000]; big[a] = 0; b += big[a]; (void)\"goto\"; // goto"));
  write("class/bob.c", "#include <stdlib.h>\n" + adder("*(long*)malloc(8) = a; goto end; end:;"));
  write("class/cat.c", "int main(");
  EXPECT_EQ(scores_in(grader({"grade", "sum", "class", "--out", "marks", "--json"})),
            (Scores{{"ann", 100}, {"bob", 70}, {"cat", 0}}));
}

class Frameworks : public Coursework, public testing::WithParamInterface<const char*> {};

TEST_P(Frameworks, EachCaseStandsAloneAndSoDoesEachFile) {
  const std::string framework = GetParam();
  const std::string start =
      framework == "catch2"
          ? "#define CATCH_CONFIG_MAIN\n#include \"catch.hpp\"\n"
          : "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n";
  write("config/problems/half.yaml",
        "submit: [half.h]\nunit_tests:\n  framework: " + framework +
            "\n  public: [a.cpp]\n  hidden: [b.cpp]\n  points: {secret: 6}\n");
  const auto angled = replace_all(start, "\"catch.hpp\"", "<catch2/catch.hpp>");
  write("generators/half/a.cpp",
        angled + "#include \"b.h\"\n" + R"cpp(#include "half.h"
                                              TEST_CASE("even, [small] *") { CHECK(half(4) == 2); }
                                              TEST_CASE("even") { CHECK(half(40) == 21); }
                                              // TEST_CASE("in a comment") {}
#ifdef MORE
                                              TEST_CASE("left out") {}
#endif
                                              TEST_CASE("crash") { CHECK(half(0) == 0); }
                                              SCENARIO("last") { CHECK(half(2) == 1); }
  )cpp");
  write("generators/half/b.cpp",
        start + "#include \"half.h\"\nTEST_CASE(\"secret\") { CHECK(third(777) == 259); }\n");
  write("generators/half/b.h", replace_all(start, "#define", "//"));
  write("class/kim/HALF.H",
        "#include <cstdlib>\ninline int half(int n) { if (!n) std::abort(); return n / 2; }\n");
  const auto outcome = grader({"grade", "half", "class", "--out", "marks", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(verdicts_in(outcome), ElementsAre("AC", "WA", "RE", "AC", "CE"));
  EXPECT_EQ(scores_in(outcome), (Scores{{"kim", 20}}));
  EXPECT_THAT(feedback_of("kim"),
              AllOf(HasSubstr("20 == 21"), Not(HasSubstr("third")), Not(HasSubstr("secret"))));
}

INSTANTIATE_TEST_SUITE_P(Coursework, Frameworks, testing::Values("catch2", "doctest"));

}  // namespace
}  // namespace grader::e2e
