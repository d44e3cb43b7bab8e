#include "problem/formats/test_names.hpp"

#include <array>

#include "base/testing.hpp"

namespace grader::problem {
namespace {

// As "input 1" or "answer 1".
std::string role_of(const fs::path& file) {
  const auto name = parse_test_name(file);
  return name ? (name->is_input ? "input " : "answer ") + name->test : "none";
}

// An input and its answer, with # for what tells the tests apart.
const std::vector<std::array<std::string, 3>>& namings() {
  static const std::vector<std::array<std::string, 3>> all = {
      {"test/sample-#.in", "test/sample-#.out", "test/sample-#"},
      {"sum.2.#.in", "sum.2.#.out", "sum.2.#"},
      {"in#.txt", "ans#.txt", "#"},
      {"input/input#.txt", "output/output#.txt", "#"},
      {"input#.txt", "output#.txt", "#"},
      {"#.in", "#.ans", "#"},
      {"#.in", "#.sol", "#"},
      {"I.#", "O.#", "#"},
      {"tests/#", "tests/#.a", "tests/#"},
      {"#.IN", "#.Out", "#"},
      {"#.in.txt", "#.out.TXT", "#"},
      {"sum.in.#", "sum.out.#", "sum.#"},
      {"input.#", "output.#", "#"},
      {"input_2.#", "output_2.#", "2.#"},
      {"#_in.txt", "#_out.txt", "#"},
      {"2_in#.txt", "2_out#.txt", "2_#"},
      {"sample_input_#.txt", "sample_output_#.txt", "sample_#"},
      {"input_#.txt", "expected_output_#.txt", "#"},
      {"no-answer-#-input.txt", "no-answer-#-output.txt", "no-answer-#"},
      {"input-in-order-#.txt", "output-in-order-#.txt", "in-order-#"},
      {"big/in/#.txt", "big/out/#.txt", "big/#"},
      {"Inputs/#", "expected_output/#", "#"},
      {"input/input#.txt", "output/input#.txt", "#"},
      {"input/fade-out-#.txt", "output/fade-out-#.txt", "fade-#"},
      {"#/input.txt", "#/output.txt", "#"},
      {"성곽 #.in", "성곽 #.out", "성곽 #"}};
  return all;
}

TEST(TestNames, EveryNamingGivesAnInputAndItsAnswerOneName) {
  EXPECT_TRUE(rc::check([] {
    const auto number = pick_text({"0", "1", "9"}, 3) + std::to_string(pick_below(10));
    for (const auto& [input, answer, test] : namings()) {
      RC_ASSERT(role_of(replace_all(input, "#", number)) ==
                "input " + replace_all(test, "#", number));
      RC_ASSERT(role_of(replace_all(answer, "#", number)) ==
                "answer " + replace_all(test, "#", number));
    }
  }));
}

TEST(TestNames, OtherFilesAreNoTests) {
  for (const char* file :
       {"README.md", "input/README.txt", "main.cpp", "input.py", "in1.cpp", "sol.txt", "Makefile",
        "CMakeLists.txt", "info.txt", "plain.txt", "about.txt", "1.txt", "1.in.bak", "1.zip",
        "init.yml", "out/Main.class", "example.01"}) {
    EXPECT_EQ(role_of(file), "none") << file;
  }
}

TEST(TestNames, ANamelessPairIsCalledTest) {
  EXPECT_EQ(role_of("input.txt"), "input test");
  EXPECT_EQ(role_of("input...txt"), "input test");
}

}  // namespace
}  // namespace grader::problem
