#include "base/text.hpp"

#include <algorithm>

#include "base/testing.hpp"

namespace grader {
namespace {

using namespace std::string_literals;

TEST(Text, AFinalNewlineStartsNoFurtherLine) {
  EXPECT_THAT(split_lines("a\n\nb\n"), ElementsAre("a", "", "b"));
  EXPECT_THAT(split_lines("a"), ElementsAre("a"));
  EXPECT_THAT(split_lines(""), IsEmpty());
}

TEST(Text, WordsSplitAtAnySpacingAndJoinAgain) {
  EXPECT_EQ(join(split_words(" a\tbc \r\n d "), "+"), "a+bc+d");
  EXPECT_EQ(join({"", "", "a"}, ","), ",,a");
}

TEST(Text, SplittingAtASeparatorKeepsEmptyParts) {
  EXPECT_EQ(split_at("/a//b/", '/'), (Strings{"", "a", "", "b", ""}));
  EXPECT_EQ(split_at("", '/'), Strings{""});
}

TEST(Text, ALongListIsCountedAfterItsFirstFew) {
  EXPECT_EQ(first_few({"a", "b"}, 2), "a, b");
  EXPECT_EQ(first_few({"a", "b", "c", "d"}, 2), "a, b and 2 more");
}

TEST(Text, AReplacementIsNotSearchedAgain) {
  EXPECT_EQ(replace_all("aXa", "a", "aa"), "aaXaa");
  EXPECT_EQ(replace_all("abc", "", "x"), "abc");
}

TEST(Text, NaturalOrderComparesNumbersOfAnyLengthByValue) {
  const Strings sorted = {
      "0", "01",   "1",     "2",   "10", "99999999999999999999", "100000000000000000000",
      "a", "a2.9", "a2.10", "a10", "b"};
  Strings names(sorted.rbegin(), sorted.rend());
  std::sort(names.begin(), names.end(), natural_less);
  EXPECT_EQ(names, sorted);
}

TEST(Text, NaturalOrderIsTotal) {
  EXPECT_TRUE(rc::check([] {
    Strings names(12);
    for (auto& name : names) name = pick_text({"0", "0", "1", "9", ".", "a", "\xff"}, 4);
    std::sort(names.begin(), names.end(), natural_less);
    for (std::size_t i = 0; i < names.size(); ++i) {
      for (std::size_t j = 0; j < names.size(); ++j) {
        RC_ASSERT(natural_less(names[i], names[j]) == (i < j && names[i] != names[j]));
      }
    }
  }));
}

TEST(Text, ACutFallsBeforeTheCharacterThatItWouldSplit) {
  EXPECT_EQ(cut("a성곽", 3), "a");
  EXPECT_EQ(cut("a성곽", 4), "a성");
  EXPECT_EQ(cut("😀", 3), "");
  EXPECT_EQ(cut("\x80\x80\x80", 2), "\x80\x80");
  EXPECT_EQ(quote("성곽", 4), "\"성…\"");
}

TEST(Text, WhatCouldSteerATerminalIsEscaped) {
  EXPECT_EQ(printable("\x1b[2J\0\r\xff\x7f"s), "\\x1b[2J\\x00\\r\\xff\\x7f");
  EXPECT_EQ(printable("\xc2\x9b\xe2\x80\x8b성"), "\\u{9b}\\u{200b}성");
  EXPECT_EQ(printable("a\tb\n"), "a\\tb\\n");
  EXPECT_EQ(printable("a\tb\n", true), "a\tb\n");
}

TEST(Text, HangulTakesTwoColumnsAndACombiningAccentNone) {
  EXPECT_EQ(display_width("성곽e\u0301"), 5);
}

TEST(Text, OnlyAWordThatNeedsItIsQuotedForTheShell) {
  EXPECT_EQ(shell_word("a/b-1.cpp"), "a/b-1.cpp");
  EXPECT_EQ(shell_word(""), "''");
  EXPECT_EQ(shell_word("it's $x"), "'it'\\''s $x'");
}

TEST(Text, OnlyANearNameIsSuggested) {
  const Strings known = {"time_limit", "memory_limit", "check"};
  EXPECT_EQ(suggestion("chekc", known), "; did you mean \"check\"?");
  EXPECT_THAT(suggestion("Memroy", known), HasSubstr("memory_limit"));
  EXPECT_EQ(suggestion("colour", known), "");
  EXPECT_EQ(suggestion("", known), "");
}

}  // namespace
}  // namespace grader
