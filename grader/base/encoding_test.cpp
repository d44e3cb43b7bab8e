#include "base/encoding.hpp"

#include "base/testing.hpp"

namespace grader {
namespace {

using namespace std::string_literals;

std::string cleaned(const std::string& bytes) {
  return std::string(clean_test_data(Contents(bytes)).view());
}

template <typename Unit>
std::string bytes_of(std::basic_string_view<Unit> text, bool big_endian) {
  std::string bytes;
  for (const Unit unit : text) {
    for (std::size_t i = 0; i < sizeof unit; ++i) {
      bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof unit - 1 - i : i));
    }
  }
  return bytes;
}

TEST(Encoding, EveryWayOfSavingATextReadsAlike) {
  Strings files = {"abc 성곽\nd\n", "\ufeffabc 성곽\r\nd\r\n", "abc 성곽\rd\r",
                   "abc 성곽\rd\n", "abc 성곽\r\r\nd\n\x1a",   "abc \xbc\xba\xb0\xfb\r\nd\r\n"};
  for (const bool big_endian : {false, true}) {
    files.push_back(bytes_of<char16_t>(u"\ufeffabc 성곽\r\nd\r\n", big_endian));
    files.push_back(bytes_of<char16_t>(u"abc 성곽\nd\n", big_endian));
    files.push_back(bytes_of<char32_t>(U"\ufeffabc 성곽\nd\n", big_endian));
  }
  for (const auto& bytes : files) {
    EXPECT_EQ(decode_text(bytes), "abc 성곽\nd\n") << printable(bytes);
    EXPECT_EQ(cleaned(bytes), "abc 성곽\nd\n") << printable(bytes);
  }
}

TEST(Encoding, ALongTextIsConvertedWhole) {
  EXPECT_EQ(cleaned(repeated("\xbc\xba\r\n", 20'000)), repeated("성\n", 20'000));
}

TEST(Encoding, WesternLettersAreNotTakenForKorean) {
  EXPECT_EQ(decode_text("a\xe7\xe3o"), "ação");
  EXPECT_EQ(decode_text("don\x92t, 5 \xb0"
                        "C"),
            "don’t, 5 °C");
  EXPECT_EQ(cleaned("gr\xf6\xdf"
                    "e\n"),
            "gr\xf6\xdf"
            "e\n");
}

TEST(Encoding, ARareSyllableAmongCommonOnesIsKoreanInSourcesAndTestsAlike) {
  EXPECT_EQ(decode_text("\x8c\x63\xb9\xe6\n"), "똠방\n");
  EXPECT_EQ(cleaned("\x8c\x63\xb9\xe6\n"), "똠방\n");
}

TEST(Encoding, AStrayByteLeavesTheRestOfAUtf8TextAlone) {
  EXPECT_EQ(decode_text("// caf\xe9\nputs(\"성곽\");"), "// café\nputs(\"성곽\");");
}

TEST(Encoding, BinaryIsNoText) {
  EXPECT_FALSE(decode_text("int a;\0"s));
  EXPECT_FALSE(decode_text(repeated("\1\2\3a", 20)));
  EXPECT_FALSE(
      decode_text("\xff\xfe"
                  "a\0b"s));
  EXPECT_TRUE(decode_text("puts(\"\x1b[0m\");"));
}

TEST(Encoding, ATestKeepsItsSpacingAndGainsOnlyAFinalNewline) {
  EXPECT_EQ(cleaned(" a \t\n\n\nb\rc\n\0\xff"s), " a \t\n\n\nb\rc\n\0\xff\n"s);
  EXPECT_EQ(cleaned(""), "");
  EXPECT_EQ(cleaned("\ufeff"), "");
}

TEST(Encoding, ACleanTestIsNotCopied) {
  Contents data(repeated("1 2 3\n", 100));
  const void* before = data.view().data();
  EXPECT_EQ(clean_test_data(std::move(data)).view().data(), before);
}

TEST(Encoding, Utf8IsCheckedStrictlyAtEveryOffset) {
  for (std::size_t offset = 0; offset < 17; ++offset) {
    const std::string head(offset, 'a');
    EXPECT_TRUE(is_utf8(head + "é😀"));
    for (const char* bad : {"\x80", "\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xec\x84"}) {
      EXPECT_FALSE(is_utf8(head + bad + head)) << offset;
    }
  }
}

TEST(Encoding, NamesAreComparedComposedAndInLowerCase) {
  EXPECT_EQ(fold_name("\u1109\u1165\u11bc\u00a0ÉＡ"), "성 éa");
  EXPECT_EQ(fold_name("A\xff"), "a\xff");
}

TEST(Encoding, WindowsLineEndsAndAMarkChangeNoTest) {
  EXPECT_TRUE(rc::check([] {
    const auto text = pick_text({"1", " ", "\t", "\n", "성", "é"}) + "\n";
    RC_ASSERT(cleaned(text) == text);
    RC_ASSERT(cleaned("\ufeff" + replace_all(text, "\n", "\r\n")) == text);
    RC_ASSERT(cleaned(replace_all(text, "\n", "\r")) == text);
  }));
}

TEST(Encoding, AnyBytesDecodeToUtf8OrToNothing) {
  EXPECT_TRUE(rc::check([] {
    const auto text = decode_text(pick_text(
        {"a", "\r", "\n", "\xff\xfe", "\ufeff", "\xb0", "\xa1", "\x81", "\xd8", "성", "a\0"s}, 8));
    RC_ASSERT((!text || (is_utf8(*text) && !contains(*text, "\r\n"))));
  }));
}

}  // namespace
}  // namespace grader
