#include <gtest/gtest.h>

#include <random>

#include "judge/check/check.hpp"

namespace grader::judge {
namespace {

bool passes_as(problem::CheckKind kind, std::string_view output, std::string_view answer,
               bool ignores_case = false) {
  return !check_output(output, answer, {.kind = kind, .ignores_case = ignores_case});
}

TEST(Lenient, APromptIsExcusedButAnotherNumberIsNot) {
  for (const auto kind : {problem::CheckKind::Numbers, problem::CheckKind::Contains}) {
    for (const char* output :
         {"Enter a radius: Area: 3.14\n", "num1? Area:3.140.", "Area: 3.14 m\r\n"})
      EXPECT_TRUE(passes_as(kind, output, "Area: 3.14\n")) << output;
    for (const char* output : {"Area: 13.14", "Area: 3.141", "Area: -3.14", "Area: 3.14e2", ""})
      EXPECT_FALSE(passes_as(kind, output, "Area: 3.14\n")) << output;
    EXPECT_FALSE(passes_as(kind, "invalid", "valid"));
    EXPECT_FALSE(passes_as(kind, "b 2\na 1\n", "a 1\nb 2\n"));
    EXPECT_TRUE(passes_as(kind, "? YES", "yes", true));
    EXPECT_FALSE(check_output("x 3.1416", "x 3.14", {kind, "0.01"}));
  }
  EXPECT_FALSE(passes_as(problem::CheckKind::Numbers, "1 2 3", "2"));
}

TEST(Lenient, AnExpressionIsSearchedForLineByLine) {
  constexpr auto kRegex = problem::CheckKind::Regex;
  EXPECT_TRUE(passes_as(kRegex, "r?\r\nAREA 3.14\r\nbye", "^area 3\\.14$\n", true));
  EXPECT_FALSE(passes_as(kRegex, "area 13.14", "\\b3\\.14"));
  EXPECT_FALSE(passes_as(kRegex, std::string(100'000, 'a'), "(a*)*b"));
}

TEST(Lenient, ContainsAgreesWithAPlainSearch) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto words = [&](std::size_t count) {
    std::string text;
    while (text.size() < 2 * count) text += random() % 2 == 0 ? "a " : "1 ";
    return text;
  };
  for (int round = 0; round < 2000; ++round) {
    const auto output = words(random() % 20);
    const auto answer = words(1 + random() % 6);
    EXPECT_EQ(passes_as(problem::CheckKind::Contains, output, answer),
              output.find(answer) != std::string::npos)
        << output << "/" << answer;
  }
}

}  // namespace
}  // namespace grader::judge
