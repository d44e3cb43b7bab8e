#include "base/excerpt.hpp"

#include "base/testing.hpp"

namespace grader {
namespace {

// As "3:text", with ^ at the mark.
Strings shown(const Excerpt& excerpt) {
  Strings lines;
  for (auto line : excerpt.lines) {
    if (line.mark) line.text.insert(*line.mark, "^");
    lines.push_back(std::to_string(line.number) + ":" + line.text);
  }
  if (excerpt.continues) lines.emplace_back("more");
  return lines;
}

TEST(Excerpt, ItStartsAtTheTopAndSaysWhetherMoreFollows) {
  EXPECT_THAT(shown(excerpt_of("a\nb\nc\n", 2)), ElementsAre("1:a", "2:b", "more"));
  EXPECT_THAT(shown(excerpt_of("a\nb\n", 2)), ElementsAre("1:a", "2:b"));
  EXPECT_THAT(shown(excerpt_of("", 2)), IsEmpty());
}

TEST(Excerpt, AMarkFarDownIsShownAmongItsNeighbours) {
  EXPECT_THAT(shown(excerpt_of("a\nb\nc\nd\nef\ng\nh\n", 3, 9)),
              ElementsAre("4:d", "5:e^f", "6:g", "more"));
}

TEST(Excerpt, AMarkAtTheEndGetsALineOfItsOwn) {
  EXPECT_THAT(shown(excerpt_of("a\n", 3, 2)), ElementsAre("1:a", "2:^"));
  EXPECT_THAT(shown(excerpt_of("", 3, 0)), ElementsAre("1:^"));
}

TEST(Excerpt, ALongLineIsCutAroundItsMarkBetweenCharacters) {
  EXPECT_THAT(shown(excerpt_of(repeated("성", 200) + "x" + repeated("곽", 200), 3, 600)),
              ElementsAre("1:…" + repeated("성", 14) + "^x" + repeated("곽", 19) + "…"));
}

TEST(Excerpt, TheMarkIsAlwaysShownOnceOnItsOwnLineAndCharacter) {
  EXPECT_TRUE(rc::check([] {
    const Strings pieces = {"a", "\n", "\n", "성", "\x1b", "\xff", std::string(70, 'b')};
    const auto before = pick_text(pieces);
    const auto most = 1 + pick_below(5);
    const auto excerpt = excerpt_of(before + "@" + pick_text(pieces), most, before.size());
    RC_ASSERT(excerpt.lines.size() <= most);
    int marks = 0;
    for (const auto& line : excerpt.lines) {
      RC_ASSERT(printable(line.text) == line.text);
      if (!line.mark) continue;
      ++marks;
      RC_ASSERT(line.text.at(*line.mark) == '@');
      RC_ASSERT(line.number == split_lines(before + "@").size());
    }
    RC_ASSERT(marks == 1);
  }));
}

}  // namespace
}  // namespace grader
