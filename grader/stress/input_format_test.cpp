#include "stress/input_format.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "base/error.hpp"
#include "stress/tape_edits.hpp"
#include "stress/text_edits.hpp"

namespace grader::stress {
namespace {

// The input that an empty tape gives: every value at its simplest.
std::string simplest_input(const std::string& spec) {
  draw::Source source(0, 0, draw::Tape());
  return InputFormat(spec).generate(source).value_or("none");
}

std::string complaint_about(const std::string& spec) {
  try {
    return "accepted: " + simplest_input(spec);
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(InputFormat, LaysValuesOutInLinesRowsAndGrids) {
  EXPECT_EQ(simplest_input("n:2..50 m:n+1..99; a[n]:-9..9; g[n][m]:1..1000"),
            "2 3\n0 0\n1 1 1\n1 1 1\n");
  EXPECT_EQ(simplest_input("n:2^63-1 m:-2^63"), "9223372036854775807 -9223372036854775808\n");
  EXPECT_EQ(simplest_input("n:0..5; a[n]:1..9; k:7"), "0\n\n7\n");
  EXPECT_EQ(simplest_input(" n : 2 .. 2e5 , a[ n ] : -10^18 .. -3 ;\n"), "2 -3 -3\n");
  EXPECT_EQ(simplest_input("n:3 x:max(n*(n-1)/2,1)..1_000"), "3 3\n");
}

TEST(InputFormat, HasStringsWordsAndPermutations) {
  EXPECT_EQ(simplest_input("n:3; s[n]:a..z t[2..5]:\"01\"; g[2][n]:[.#]; c:'가나'"),
            "3\naaa 00\n...\n...\n가\n");
  EXPECT_EQ(simplest_input("op:add|del \"?\" p[3]:perm"), "add ? 1 2 3\n");
  EXPECT_EQ(simplest_input("a:4..9 z:5 b:a..z"), "4 5 4\n");
  EXPECT_EQ(simplest_input("a[3]:5..9 distinct sorted"), "5 6 7\n");
}

TEST(InputFormat, RepeatsLinesAndEdges) {
  EXPECT_EQ(simplest_input("t:2..9; repeat t { n:1..9; repeat n+1 { x:5..9 } }"),
            "2\n1\n5\n5\n1\n5\n5\n");
  EXPECT_EQ(simplest_input("n:3..9; tree(n) w:7..9"), "3\n1 2 7\n1 3 7\n");
  EXPECT_EQ(page_of(simplest_input("n:4 m:5; e:connected_graph(n, m)")).size(), 6U);
  EXPECT_EQ(simplest_input("n:2 m:5; graph(n, m)"), "none");
}

TEST(InputFormat, PointsAtTheColumnOfAMistake) {
  const std::vector<std::pair<const char*, const char*>> mistakes = {
      {"", "column 1: the format is empty"},
      {"n 1..9", "column 3: expected `:`"},
      {"n:1..", "column 6: expected a number"},
      {"n:1-9", "column 3: a range is written with two dots"},
      {"n:1..2*1.5", "column 9: only whole numbers"},
      {"n:1..9; a[n:1..9", "column 12: expected `]`"},
      {"len:1..9; a[lne]:1..9", "column 13: unknown name \"lne\"; did you mean \"len\"?"},
      {"a[2]:1..9 b:1..a", "column 16: \"a\" is not a single number"},
      {"repeat 2 { x:1..9 } y:1..x", "column 26: unknown name"},
      {"n:1..9; tre(n)", "column 9: unknown structure"},
      {"repeat 2 { x:1..9", "column 18: expected `}`"},
      {"s[3]:\"ab", "column 6: this has no closing"},
      {"n:1..1e19", "column 6: this number does not fit"},
      {"g[1e9][1e9]:0..1", "column 1: an input would hold over"}};
  for (const auto& [spec, complaint] : mistakes) {
    EXPECT_THAT(complaint_about(spec), testing::StartsWith(complaint));
  }
  EXPECT_THAT(complaint_about("n:" + std::string(5000, '(')), testing::HasSubstr("levels deep"));
}

RC_GTEST_PROP(InputFormat, AnyEditedTapeStillGivesAValidInput, (std::uint64_t seed)) {
  const InputFormat format("n:1..20 m:1..n; a[n]:-m..99 distinct; p[m]:perm");
  draw::Source fresh(seed);
  RC_ASSERT(format.generate(fresh).has_value());
  auto tape = fresh.take_tape();
  draw::Random random(seed);
  for (int i = 0; i < 5; ++i) mutate(tape, random);
  draw::Source edited(0, 0, tape);
  const Page page = page_of(*format.generate(edited));
  const auto n = std::stoul(page[0][0]);
  const auto m = std::stoul(page[0][1]);
  RC_ASSERT(m <= n);
  RC_ASSERT(std::set(page[1].begin(), page[1].end()).size() == n);
  for (const auto& word : page[1])
    RC_ASSERT(std::stol(word) >= -static_cast<long>(m) && std::stol(word) <= 99);
  for (std::size_t value = 1; value <= m; ++value)
    RC_ASSERT(contains(page[2], std::to_string(value)));
}

RC_GTEST_PROP(InputFormat, AnyJumbleIsParsedOrPointedAt, ()) {
  const auto parts = *rc::gen::container<Strings>(rc::gen::elementOf(
      split_words("n a : .. 1 9 - [ ] ( ) { } ; repeat tree perm \" | , ^ n:1..3")));
  const auto outcome = complaint_about(join(parts, ""));
  RC_ASSERT(outcome.starts_with("accepted") || outcome.starts_with("column "));
}

}  // namespace
}  // namespace grader::stress
