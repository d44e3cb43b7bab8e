#include "base/style.hpp"
#include "base/testing.hpp"

namespace grader {
namespace {

TEST(Wrapped, BreaksAtBlanksAndLinesUpWithTheLastColumn) {
  EXPECT_EQ(wrapped("grader: one two three four five", 20), "grader: one two\n  three four five");
  EXPECT_EQ(wrapped("  --x  one two three four\n\n  --y  가나다 라마바사\n", 20),
            "  --x  one two three\n       four\n\n  --y  가나다\n       라마바사\n");
  EXPECT_EQ(wrapped("one two three", 0), "one two three");
}

TEST(Wrapped, KeepsEveryWord) {
  EXPECT_TRUE(rc::check([] {
    const auto text = pick_text({"a", "word", " ", "  ", "\n", "가"}, 60);
    RC_ASSERT(split_words(wrapped(text, pick_below(40))) == split_words(text));
  }));
}

}  // namespace
}  // namespace grader
