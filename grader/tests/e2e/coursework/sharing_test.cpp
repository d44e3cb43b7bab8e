#include "tests/e2e/coursework/coursework.hpp"

namespace grader::e2e {
namespace {

TEST_F(Coursework, AClassSharesCompiledTestsOnlyAsFarAsItSharesHeaders) {
  write("config/problems/size.yaml",
        "submit: [Size.h, Size.cpp]\nunit_tests: {framework: googletest, public: [test.cpp]}\n");
  write("generators/size/test.cpp",
        "#include \"gtest/gtest.h\"\n#include \"Size.h\"\nTEST(Size, IsThree) { EXPECT_EQ(size() + "
        "kMore, 3); }\n");
  const auto hand_in = [&](const std::string& who, const std::string& more,
                           const std::string& body) {
    write("class/" + who + "/more.h", "const int kMore = " + more + ";\n");
    write("class/" + who + "/Size.h", "#include \"more.h\"\nint size();\n");
    write("class/" + who + "/Size.cpp", "#include \"Size.h\"\n" + body + "\n");
  };
  hand_in("ada", "1", "int size() { return 2; }");
  hand_in("ben", "1", "int size() { return 1; }");
  hand_in("cal", "2", "int size() { return 1 + 0; }");
  hand_in("dee", "1", "int sise() { return 2; }");
  const auto outcome = grader({"grade", "size", "class", "--out", "marks", "--json", "-v", "--jobs",
                               "1", "--cache-dir", "cache"});
  EXPECT_EQ(scores_in(outcome), (Scores{{"ada", 100}, {"ben", 0}, {"cal", 100}, {"dee", 0}}));
  EXPECT_THAT(submission_of(outcome, "dee")["message"],
              testing::AllOf(HasSubstr("undefined reference"), Not(HasSubstr("cache/"))));
  const auto lines = split_lines(outcome.err);
  EXPECT_EQ(
      std::ranges::count_if(
          lines, [](auto line) { return contains(line, "test.cpp") && contains(line, " -c"); }),
      2);
}

}  // namespace
}  // namespace grader::e2e
