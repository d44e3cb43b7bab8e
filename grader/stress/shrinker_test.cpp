// The shrinkers on several kinds of input, with a predicate standing for the program.
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

#include "stress/input_format.hpp"
#include "stress/oracle.hpp"
#include "stress/text_edits.hpp"

namespace grader::stress {
namespace {

using Predicate = std::function<bool(const Page&)>;

std::vector<long> numbers_of(const Strings& words) {
  std::vector<long> numbers;
  for (const auto& word : words) numbers.push_back(integer_in(word).value_or(-1));
  return numbers;
}

long at(const Page& page, std::size_t line, std::size_t word) {
  return line < page.size() && word < page[line].size() ? numbers_of(page[line])[word] : -1;
}

bool within(const Strings& words, long low, long high) {
  const auto numbers = numbers_of(words);
  return std::all_of(numbers.begin(), numbers.end(), [&](long n) { return n >= low && n <= high; });
}

struct Puzzle : Oracle {
  Puzzle(const char* spec, Predicate valid, Predicate wrong)
      : format(spec), valid(std::move(valid)), wrong(std::move(wrong)) {}

  std::optional<Sample> replay(const draw::Tape& tape) override {
    draw::Source source(0, 0, tape);
    const auto input = format.generate(source);
    return input ? std::optional(Sample{*input, source.take_tape()}) : std::nullopt;
  }
  bool is_valid(const std::string& input) override { return valid(page_of(input)); }
  bool fails(const std::string& input) override { return is_valid(input) && wrong(page_of(input)); }
  void keep(const Sample& sample) override { EXPECT_TRUE(fails(sample.input)) << sample.input; }

  // What each of the first few large failures shrinks to.
  Strings shrunk(bool by_text) {
    Strings results;
    for (std::uint64_t seed = 0; results.size() < 8 && seed < 10'000; ++seed) {
      draw::Source source(seed);
      const auto input = format.generate(source);
      if (!input || input->size() < 40 || !fails(*input)) continue;
      results.push_back(by_text ? shrink_text(*input, *this)
                                : shrink_tape({*input, source.take_tape()}, *this).input);
    }
    EXPECT_EQ(results.size(), 8U);
    return results;
  }

  InputFormat format;
  Predicate valid, wrong;
};

class Shrinking : public testing::TestWithParam<bool> {};

bool is_row(const Page& page) {
  return page.size() == 2 && page[0].size() == 1 && at(page, 0, 0) >= 1 &&
         std::ssize(page[1]) == at(page, 0, 0) && within(page[1], 1, 1000);
}

TEST_P(Shrinking, AnArrayComesDownToTheValuesThatMatter) {
  Puzzle descent("n:1..60; a[n]:1..1000", is_row, [](const Page& page) {
    const auto row = numbers_of(page[1]);
    return !std::is_sorted(row.begin(), row.end());
  });
  EXPECT_THAT(descent.shrunk(GetParam()), testing::Each("2\n2 1\n"));
  Puzzle twins("n:1..60; a[n]:1..1000", is_row, [](const Page& page) {
    auto row = numbers_of(page[1]);
    std::erase_if(row, [](long value) { return value < 100; });
    return std::set(row.begin(), row.end()).size() < row.size();
  });
  EXPECT_THAT(twins.shrunk(GetParam()), testing::Each("2\n100 100\n"));
}

TEST_P(Shrinking, AStringComesDownToItsPattern) {
  Puzzle puzzle(
      "n:1..80; s[n]:a..c",
      [](const Page& page) {
        return page.size() == 2 && page[0].size() == 1 && page[1].size() == 1 &&
               std::ssize(page[1][0]) == at(page, 0, 0);
      },
      [](const Page& page) { return contains(page[1][0], "bca"); });
  EXPECT_THAT(puzzle.shrunk(GetParam()), testing::Each("3\nbca\n"));
}

bool is_tree(const Page& page) {
  const long n = at(page, 0, 0);
  if (n < 1 || std::ssize(page) != n || page[0].size() != 1) return false;
  std::vector<long> part(n + 1);
  std::iota(part.begin(), part.end(), 0);
  for (long line = 1; line < n; ++line) {
    if (page[line].size() != 2 || !within(page[line], 1, n)) return false;
    const long from = part[at(page, line, 0)];
    const long to = part[at(page, line, 1)];
    if (from == to) return false;
    std::replace(part.begin(), part.end(), from, to);
  }
  return true;
}

TEST_P(Shrinking, ATreeComesDownToItsFork) {
  Puzzle puzzle("n:1..40; tree(n)", is_tree, [](const Page& page) {
    std::multiset<std::string> ends;
    for (std::size_t line = 1; line < page.size(); ++line)
      ends.insert(page[line].begin(), page[line].end());
    return std::any_of(ends.begin(), ends.end(),
                       [&](const auto& end) { return ends.count(end) >= 3; });
  });
  EXPECT_THAT(puzzle.shrunk(GetParam()), testing::Each(testing::StartsWith("4\n")));
}

TEST_P(Shrinking, QueriesFollowThePositionsThatTheyName) {
  Puzzle puzzle(
      "n:1..30 q:1..30; a[n]:1..9; repeat q { l:1..n r:l..n }",
      [](const Page& page) {
        const long n = at(page, 0, 0);
        if (n < 1 || page[0].size() != 2 || at(page, 0, 1) < 1 ||
            std::ssize(page) != 2 + at(page, 0, 1))
          return false;
        for (std::size_t line = 2; line < page.size(); ++line) {
          if (page[line].size() != 2 || !within(page[line], 1, n) ||
              at(page, line, 0) > at(page, line, 1))
            return false;
        }
        return std::ssize(page[1]) == n && within(page[1], 1, 9);
      },
      [](const Page& page) {
        for (std::size_t line = 2; line < page.size(); ++line) {
          if (at(page, 1, at(page, line, 0) - 1) > at(page, 1, at(page, line, 1) - 1)) return true;
        }
        return false;
      });
  EXPECT_THAT(puzzle.shrunk(GetParam()), testing::Each("2 1\n2 1\n1 2\n"));
}

TEST_P(Shrinking, APermutationStaysOne) {
  Puzzle puzzle(
      "n:1..40; p[n]:perm",
      [](const Page& page) {
        return is_row(page) && within(page[1], 1, at(page, 0, 0)) &&
               std::set(page[1].begin(), page[1].end()).size() == page[1].size();
      },
      [](const Page& page) {
        const auto row = numbers_of(page[1]);
        for (std::size_t i = 2; i < row.size(); ++i) {
          if (row[i - 2] > row[i - 1] && row[i - 1] > row[i]) return true;
        }
        return false;
      });
  EXPECT_THAT(puzzle.shrunk(GetParam()), testing::Each("3\n3 2 1\n"));
}

TEST_P(Shrinking, OneOfSeveralCasesIsLeft) {
  Puzzle puzzle(
      "t:1..9; repeat t { n:1..9; g[n][n]:0..9 }",
      [](const Page& page) {
        std::size_t line = 1;
        for (long left = at(page, 0, 0); left > 0; --left) {
          const long n = at(page, line, 0);
          if (n < 1 || page[line++].size() != 1) return false;
          for (long row = 0; row < n; ++row, ++line) {
            if (line >= page.size() || std::ssize(page[line]) != n || !within(page[line], 0, 9))
              return false;
          }
        }
        return line > 1 && line == page.size() && page[0].size() == 1;
      },
      [](const Page& page) {
        return std::any_of(page.begin(), page.end(),
                           [](const Strings& row) { return row.size() > 1 && row.back() == "7"; });
      });
  EXPECT_THAT(puzzle.shrunk(GetParam()), testing::Each(testing::StartsWith("1\n2\n")));
}

INSTANTIATE_TEST_SUITE_P(By, Shrinking, testing::Bool(),
                         [](const auto& each) { return each.param ? "Text" : "Tape"; });

TEST(ShrinkingAFormat, QueriesOfSeveralKindsKeepOnlyThoseThatMatter) {
  const auto is_any = [](const Page& /*page*/) { return true; };
  Puzzle queries("n:1..99 q:1..99; repeat q { 1 k:1..n x:1..999 | 2 l:1..n r:l..n | 3 }", is_any,
                 [](const Page& page) {
                   const auto starts = [](const char* kind) {
                     return [kind](const Strings& line) { return line[0] == kind; };
                   };
                   const auto update = std::find_if(page.begin() + 1, page.end(), starts("1"));
                   return std::any_of(update, page.end(), starts("2"));
                 });
  EXPECT_THAT(queries.shrunk(false), testing::Each("1 2\n1 1 1\n2 1 1\n"));

  Puzzle parents("n:2..99; p[i=2..n]:1..i-1", is_any, [](const Page& page) {
    return std::set(page[1].begin(), page[1].end()).size() > 2;
  });
  EXPECT_THAT(parents.shrunk(false), testing::Each("4\n1 2 3\n"));

  Puzzle cases(
      "t:1..50; repeat t { n:1..99 sum(n)<=99; a[n]:0.0..9.9 }", is_any, [](const Page& page) {
        return std::ranges::any_of(
            page, [](const Strings& line) { return line.size() > 1 && std::stod(line[1]) > 2; });
      });
  EXPECT_THAT(cases.shrunk(false), testing::Each("1\n2\n0.0 2.1\n"));
}

}  // namespace
}  // namespace grader::stress
