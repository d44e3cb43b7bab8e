#include "draw.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/testing.hpp"

namespace grader::problem {
namespace {

using draw::Int;

// Its number of components, or -1 unless it is a simple graph of this size.
Int components(const std::vector<draw::Edge>& edges, Int vertices, Int count) {
  std::set<std::pair<Int, Int>> seen;
  std::vector<Int> part(vertices);
  std::iota(part.begin(), part.end(), 0);
  for (const auto& edge : edges) {
    const auto ends = std::minmax(edge.from, edge.to);
    if (ends.first < 1 || ends.second > vertices || edge.from == edge.to ||
        !seen.insert(ends).second)
      return -1;
    std::replace(part.begin(), part.end(), Int{part[edge.from - 1]}, Int{part[edge.to - 1]});
  }
  return std::ssize(edges) == count ? std::ssize(std::set(part.begin(), part.end())) : -1;
}

// One draw of each kind, as text. Inside rc::check, which it tells of an invalid object.
std::string draw_everything(draw::Source& source) {
  const Int n = source.size(1, 12);
  const Int most = n * (n - 1) / 2;
  auto permutation = source.permutation(n);
  auto text = draw::format(permutation);
  std::sort(permutation.begin(), permutation.end());
  for (Int i = 0; i < n; ++i) RC_ASSERT(permutation.at(i) == i + 1);

  const auto tree = source.tree(n);
  RC_ASSERT(components(tree, n, n - 1) == 1);
  const Int few = source.size(0, most);
  const auto graph = source.graph(n, few);
  RC_ASSERT(components(graph, n, few) >= 1);
  const Int many = source.size(n - 1, most);
  const auto connected = source.graph(n, many, draw::Connected::yes);
  RC_ASSERT(components(connected, n, many) == 1);
  text += draw::format(tree, graph, connected, source.string(n, "ab"));

  for (const auto spread : {draw::Spread::uniform, draw::Spread::small, draw::Spread::edges}) {
    text += draw::format(source.array(3, INT64_MIN, INT64_MAX, spread));
    const auto grid = source.grid(2, 2, -9, -3, spread);
    for (const Int value : grid.values) RC_ASSERT((value >= -9 && value <= -3));
    text += draw::format_lines(grid);
  }
  RC_ASSERT(source.chance(3, 3));
  return text + draw::format(source.size(INT64_MIN, INT64_MAX));
}

draw::Source pick_source() {
  return draw::Source(pick_below(1'000'000), static_cast<int>(pick_below(draw::kFullScale + 1)));
}

TEST(Draw, TheStreamIsSplitMix64) {
  draw::Random random(1234567);
  for (const std::uint64_t published : {6457827717110365317U, 3203168211198807973U}) {
    EXPECT_EQ(draw::detail::distance(INT64_MIN, random.integer(INT64_MIN, INT64_MAX)), published);
  }
}

// Committed checksums depend on these bytes.
TEST(Draw, ASeedGivesTheSameBytesForEver) {
  draw::Source source(7);
  auto text = draw::format(source.size(1, 1000));
  text += draw::format(source.array(4, -99, 99, draw::Spread::small));
  text += draw::format(source.array(4, -99, 99, draw::Spread::edges));
  text += draw::format(source.string(5));
  text += draw::format(source.permutation(5));
  text += draw::format(source.tree(4));
  text += draw::format(source.graph(4, 4, draw::Connected::yes));
  EXPECT_EQ(text,
            "18\n11 -5 -4 99\n-16 94 -72 0\ncnnbm\n5 1 4 3 2\n3 1 3 4 4 2\n4 1 3 4 2 3 4 2\n");
}

TEST(Draw, ItemsArePrintedWithSingleSpaces) {
  EXPECT_EQ(draw::format(INT64_MIN, 'x', "hi", std::vector{0, 1}, UINT64_MAX),
            "-9223372036854775808 x hi 0 1 18446744073709551615\n");
  EXPECT_EQ(draw::format_lines(draw::Grid{2, 2, {1, 2, 3, 4}}), "1 2\n3 4\n");
}

TEST(Draw, ABrokenConstraintIsAnError) {
  draw::Source source(1);
  EXPECT_THROW(source.integer(2, 1), draw::Error);
  EXPECT_THROW(source.array(-1, 0, 1), draw::Error);
  EXPECT_THROW(source.grid(1 << 20, 1 << 20, 0, 1), draw::Error);
  EXPECT_THROW(source.graph(3, 4), draw::Error);
  EXPECT_THROW(source.graph(3, 1, draw::Connected::yes), draw::Error);
  EXPECT_THROW(source.designed_array(1, 0, 1, [](auto&, auto& values) { values[0] = 2; }),
               draw::Error);
}

TEST(Draw, AReplayClampsWhatItFindsAndFillsInTheSimplest) {
  draw::Source source(0, 0, draw::Tape{{0, 99, 1, 2, {50, 4}}});
  EXPECT_THAT(source.array(3, 2, 9), ElementsAre(9, 4, 2));
  EXPECT_EQ(source.integer(-9, -3), -3);
}

TEST(Draw, AnEncodedTapeReplaysToTheSameInputAndNoPartOfItDecodes) {
  EXPECT_TRUE(rc::check([] {
    auto first = pick_source();
    const auto text = draw_everything(first);
    const auto bytes = draw::encode({5, first.tape()});
    draw::Source second(9, 0, draw::decode(bytes).value().tape);
    RC_ASSERT(draw_everything(second) == text);
    RC_ASSERT(draw::encode({5, second.tape()}) == bytes);
    RC_ASSERT(!draw::decode(bytes.substr(0, pick_below(bytes.size()))).has_value());
    RC_ASSERT(!draw::decode(bytes + '\0').has_value());
  }));
}

TEST(Draw, AnyEditOfATapeStillGivesValidObjects) {
  EXPECT_TRUE(rc::check([] {
    auto first = pick_source();
    draw_everything(first);
    auto tape = first.take_tape();
    draw::Random random(pick_below(1'000'000));
    for (auto& block : tape) {
      if (random.chance(1, 8)) block.columns = random.integer(0, 4);
      for (Int& value : block.values) {
        if (random.chance(1, 3)) value = random.integer(INT64_MIN, INT64_MAX, draw::Spread::small);
        if (random.chance(1, 3)) value = random.integer(0, 13);
      }
    }
    draw::Source second(0, 0, tape);
    draw_everything(second);
  }));
}

// Exits with 0 if it draws n digits.
void generate(const std::vector<const char*>& arguments) {
  draw::init(static_cast<int>(arguments.size()), arguments.data());
  const auto digits = draw::string(draw::option("n", 1, 1, 9), "0123456789");
  std::exit(digits.size() == 3 ? 0 : 1);
}

TEST(Draw, AGeneratorRefusesArgumentsThatItWouldNotObey) {
  EXPECT_EXIT(generate({"g", "1", "n=3"}), testing::ExitedWithCode(0), "");
  const auto refused = testing::ExitedWithCode(2);
  EXPECT_EXIT(generate({"g", "-1"}), refused, "SEED");
  EXPECT_EXIT(generate({"g", "1", "n=10"}), refused, "from 1 to 9");
  EXPECT_EXIT(generate({"g", "1", "m=3"}), refused, "unknown option \"m\"; this run reads: n");
}

}  // namespace
}  // namespace grader::problem
