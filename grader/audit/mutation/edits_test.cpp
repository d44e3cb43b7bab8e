#include "audit/mutation/edits.hpp"

#include <algorithm>

#include "audit/mutation/fix.hpp"
#include "audit/mutation/mutant_order.hpp"
#include "base/testing.hpp"

namespace grader::audit::mutation {
namespace {

using testing::Contains;

// The mutants of `body`, in a function where its names are in use.
Strings mutants_of(const std::string& body, const std::string& before = "") {
  const std::string head = "int main() {\n";
  const std::string source = before + head + body + "\n}";
  Strings mutants;
  for (const auto& edit : edits_of(source)) {
    const auto text = replace_all(edit.applied_to(source), head, "");
    mutants.push_back(text.substr(0, text.size() - 2));
  }
  return mutants;
}

TEST(Edits, EveryKindOfSlipIsMade) {
  EXPECT_THAT(mutants_of("if (a <= b) f();"), Contains("if (a < b) f();"));
  EXPECT_THAT(mutants_of("for (i = 0; i < n; i++) f();"),
              Contains("for (i = 0; i < n - 1; i++) f();"));
  EXPECT_THAT(mutants_of("x = y % 10;"), AllOf(Contains("x = y % 11;"), Contains("x = y / 10;")));
  EXPECT_THAT(mutants_of("int d[] = {0, -1}; f(d);"), Contains("int d[] = {0, 1}; f(d);"));
  EXPECT_THAT(mutants_of("int a[505]; f(a);"), Contains("int a[499]; f(a);"));
  EXPECT_THAT(mutants_of("x = a[i][j + 1];"), Contains("x = a[j + 1][i];"));
  EXPECT_THAT(mutants_of("if (a) f(b); g();"), Contains("if (a) ; g();"));
  EXPECT_THAT(mutants_of("long long s; f(s);"), Contains("int s; f(s);"));
}

TEST(Edits, CommentsLiteralsAndDirectivesAreLeftAlone) {
  EXPECT_THAT(edits_of("#include <a+1.h>\r\n#pragma pack(1)\r\n// a + 1 \\\r\n b < 2\r\n/* 3 */\n"
                       "#ifndef ONLINE_JUDGE\nx = 1 + 2;\n#endif\n"
                       "f(\"1 + \\\" 2\", '\"', '1', R\"x(1 )\" + 2)x\");"),
              IsEmpty());
}

TEST(Edits, AnArrayOnlyShrinksEvenThroughAMacro) {
  EXPECT_THAT(mutants_of("int a[N + 5];\nreturn a;", "#define N 1000\n"),
              ElementsAre("#define N 500\nint a[N + 5];\nreturn a;",
                          "#define N 999\nint a[N + 5];\nreturn a;",
                          "#define N 1000\nchar a[N + 5];\nreturn a;",
                          "#define N 1000\nshort a[N + 5];\nreturn a;"));
}

TEST(Edits, WhatPlainlyChangesNothingIsAvoided) {
  EXPECT_THAT(mutants_of("ios::sync_with_stdio(false); cin.tie(0); v.reserve(n + 1);\n"
                         "cerr << a + 1; map<int, vector<int>> m; return 0;",
                         "#define UNUSED 5\nint unused(int x) { return x + 1; }\n"),
              IsEmpty());
  EXPECT_THAT(mutants_of("if (s > best) best = s;"), Not(Contains(HasSubstr(">="))));
}

TEST(Edits, AnyTextGivesEditsWithinOneOfItsLines) {
  const Strings pieces{"(",  ")",    "[",        "]",      "{",    "}", "<",    ">",
                       ";",  "\n",   "a",        " 1",     "2.",   "=", "int ", "for",
                       "if", "\"",   "#define ", "#if 0",  ",",    "-", "R\"",  "/*",
                       "\\", "main", "scanf",    "vector", "#else"};
  EXPECT_TRUE(rc::check([&] {
    const auto source = join(*rc::gen::container<Strings>(rc::gen::elementOf(pieces)), "");
    for (const auto& edit : edits_of(source)) {
      RC_ASSERT(edit.offset + edit.length <= source.size());
      RC_ASSERT(!contains(source.substr(edit.offset, edit.length), "\n"));
    }
  }));
}

TEST(Choices, FollowTheSeedAndStartWithEverySolution) {
  const engine::Source source{
      .files = {{"a.c", "a.c", "int main() { x = a + 2 * b - 3; f(x % 4 == 2); }"}}};
  const auto order = [&](std::uint64_t seed) {
    std::vector<std::pair<std::size_t, std::size_t>> places;
    for (const auto& choice : choices_of({source, source}, seed)) {
      places.emplace_back(choice.solution, choice.edit.offset);
    }
    return places;
  };
  const auto first = order(1);
  EXPECT_EQ(first, order(1));
  EXPECT_NE(first, order(2));
  EXPECT_TRUE(std::any_of(first.begin(), first.begin() + 8,
                          [&](const auto& place) { return place.first != first.front().first; }));
}

TEST(Cover, DropsAChoiceThatLaterOnesMadeNeedless) {
  EXPECT_THAT(greedy_set_cover({{1, 2, 3, 4}, {1, 2, 5}, {3, 4, 6}, {5}}), ElementsAre(1, 2));
  EXPECT_THAT(greedy_set_cover({}), IsEmpty());
}

}  // namespace
}  // namespace grader::audit::mutation
