#include "stress/input_format.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <array>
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

TEST(InputFormat, HasRealsSetsIndicesAndHiddenValues) {
  EXPECT_EQ(simplest_input("x:0.25..1 y:x..2.000 a[2]:-1.5..-0.05 z:-3"),
            "0.25 0.250 -0.05 -0.05 -3\n");
  EXPECT_EQ(simplest_input("n:{4,2} a[n]:{7,-1,n..5} distinct c:{L,R} d:{\"+\",\"-\"}"),
            "2 -1 2 L +\n");
  EXPECT_EQ(simplest_input("n:4; p[i=2..n]:i-1..n; q[i=2..n]:p[i]*2; g[i=1..2][j=0..1]:10*i+j"),
            "4\n1 2 3\n2 4 6\n10 11\n20 21\n");
  EXPECT_EQ(simplest_input("let k:2..9; let s[k..9]:a..z; n:2*k len(s); s; repeat i=1..k { i 0 }"),
            "4 2\naa\n1 0\n2 0\n");
  EXPECT_EQ(simplest_input("a[3]:2..9 distinct; x:sum(a) y:max(a) z:min(a)..min(9,max(a))"),
            "2 3 4\n9 4 2\n");
  EXPECT_EQ(simplest_input("tree(3, from=0); dag(2,1); digraph(2,2,from=0)"),
            "0 1\n0 2\n1 2\n0 1\n1 0\n");
}

TEST(InputFormat, ABarJoinsWordsUnlessItPlainlySeparatesAlternatives) {
  EXPECT_EQ(simplest_input("repeat 1 { k:3 | 2 } let:1..2 sum:1..2 distinct:5"), "3\n1 1 5\n");
  EXPECT_EQ(simplest_input("n:4; repeat 1 { 1 k:n | 2 x:1..n }"), "4\n1 4\n");
  EXPECT_EQ(simplest_input("repeat 1 { t:1 | t:2 }; repeat 1 { push op:a|b | pop }"),
            "1\npush a\n");
  EXPECT_EQ(simplest_input("n:1; repeat 1 { 1 k:2..n | 2 }"), "1\n2\n");
}

// Fresh inputs, and those of tapes edited at random, as far as they give one.
std::vector<Page> inputs_of(const char* spec, std::uint64_t seed) {
  const InputFormat format(spec);
  std::vector<Page> pages;
  draw::Random random(seed);
  for (int tries = 0; tries < 100 && pages.size() < 2; ++tries) {
    draw::Source fresh(seed + tries, static_cast<int>(random.integer(0, draw::kFullScale)));
    const auto input = format.generate(fresh);
    if (!input) continue;
    pages.push_back(page_of(*input));
    auto tape = fresh.take_tape();
    draw::Source same(0, 0, tape);
    EXPECT_EQ(format.generate(same), input);
    mutate(tape, random);
    draw::Source edited(0, 0, tape);
    if (const auto other = format.generate(edited)) pages.push_back(page_of(*other));
  }
  EXPECT_FALSE(pages.empty());
  return pages;
}

RC_GTEST_PROP(InputFormat, SumsKeepTheirLimits, (std::uint64_t seed)) {
  for (const auto& page :
       inputs_of("repeat 1..20 { n:1..50 m:2..50 sum(n*m)<=60 a[2]:1..99 sum(a)<=70 }", seed)) {
    long cells = 0, values = 0;
    for (const auto& line : page) {
      cells += std::stol(line[0]) * std::stol(line[1]);
      values += std::stol(line[2]) + std::stol(line[3]);
    }
    RC_ASSERT(cells <= 60 && values <= 70);
  }
}

RC_GTEST_PROP(InputFormat, DistinctRoundsDiffer, (std::uint64_t seed)) {
  for (const auto& page : inputs_of("repeat 1..9 distinct { x:1..3 y:1..3 }", seed))
    RC_ASSERT(std::set(page.begin(), page.end()).size() == page.size());
}

RC_GTEST_PROP(InputFormat, DirectedGraphsHaveNoLoopOrRepeatAndADagNoCycle, (std::uint64_t seed)) {
  for (const bool is_dag : {false, true}) {
    for (const auto& page : inputs_of(is_dag ? "dag(7, 0..21)" : "digraph(7, 0..42)", seed)) {
      std::array<std::array<bool, 8>, 8> leads{};
      for (const auto& edge : page) {
        RC_ASSERT(edge[0] != edge[1] && edge[0] != "0" && edge[1] != "0");
        RC_ASSERT(!std::exchange(leads.at(std::stoul(edge[0])).at(std::stoul(edge[1])), true));
      }
      for (int step = 0; step < 8 * 8 * 8; ++step)
        leads[step / 8 % 8][step % 8] |=
            leads[step / 8 % 8][step / 64] && leads[step / 64][step % 8];
      for (int vertex = 1; vertex < 8; ++vertex) RC_ASSERT(!is_dag || !leads[vertex][vertex]);
    }
  }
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
      {"n:0-9", "column 3: a range is written with two dots"},
      {"n:1..9 | 2", "column 8: alternatives go in a repeat"},
      {"repeat 2 { x y:1..9 }", "column 14: expected `:`"},
      {"x:0.5..1 a[x]:1..9", "column 12: \"x\" is not a whole number"},
      {"n:1..9 m:sum(n)", "column 14: \"n\" is not a row"},
      {"tree(3, from=2)", "column 14: expected from=0"},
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
      split_words("n a : .. 1 9 - [ ] ( ) { } ; repeat tree perm \" | , ^ n:1..3 let i= sum( len( "
                  "<= 0.5 distinct dag( a[2]:1..2; a[i=1..2]:")));
  const auto outcome = complaint_about(join(parts, ""));
  RC_ASSERT(outcome.starts_with("accepted") || outcome.starts_with("column "));
}

}  // namespace
}  // namespace grader::stress
