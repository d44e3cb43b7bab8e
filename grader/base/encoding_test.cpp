#include "base/encoding.hpp"

#include "base/error.hpp"
#include "base/testing.hpp"

namespace grader {
namespace {

using namespace std::string_literals;

std::string cleaned(const std::string& bytes, const std::string& encoding = "CP949") {
  return std::string(clean_test_data(Contents(bytes), encoding).view());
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
    EXPECT_EQ(decode_text(bytes, "CP949"), "abc 성곽\nd\n") << printable(bytes);
    EXPECT_EQ(cleaned(bytes), "abc 성곽\nd\n") << printable(bytes);
  }
}

TEST(Encoding, ALongTextIsConvertedWhole) {
  EXPECT_EQ(cleaned(repeated("\xbc\xba\r\n", 20'000)), repeated("성\n", 20'000));
}

TEST(Encoding, ASentenceIsRecognisedInEachCodePage) {
  for (const auto& [text, page] : {std::pair{"두 수의 합은 다음과 같습니다", "CP949"},
                                   {"정답", "CP949"},
                                   {"请输入两个整数", "GBK"},
                                   {"答案是正確的", "BIG5"},
                                   {"結果を表示\\n~", "CP932"},
                                   {"Привет мир", "CP1251"},
                                   {"OPERAÇÃO INVÁLIDA", "CP1252"}}) {
    const auto source = "puts(\"" + std::string(text) + "\");\n";
    EXPECT_EQ(decode_text(saved_bytes({source, page})), source);
  }
}

TEST(Encoding, ANamedOneAlwaysCountsAndAnAssumedOneWhereItFits) {
  const auto chosen = [](std::string_view bytes, const Encoding& preferred) {
    const auto encoding = choose_encoding({"ascii", "유니코드", bytes}, preferred);
    return encoding.name + (encoding.is_assumed ? "?" : "");
  };
  const auto russian = saved_bytes({"Привет мир", "CP1251"});
  EXPECT_EQ(chosen("", {"CP949"}), "");
  EXPECT_EQ(chosen("\xbc\xba", {"CP949"}), "CP949");
  EXPECT_EQ(chosen(russian, {"CP949"}), "CP949?");
  EXPECT_EQ(chosen("\xbc\xba", {"CP949", true}), "CP949?");
  EXPECT_EQ(chosen(russian, {"CP949", true}), "WINDOWS-1251?");
}

TEST(Encoding, ANameMustBeOfACodePageThatExtendsAscii) {
  EXPECT_EQ(to_utf8("\x95\\\\n", parse_encoding("Shift_JIS")), "表\\n");
  EXPECT_EQ(to_utf8("\x8c\x63", parse_encoding("euc-kr")), "똠");
  for (const char* name : {"", "none", "utf-16", "cp037", "gbk//IGNORE"})
    EXPECT_THROW(parse_encoding(name), InputError) << name;
}

TEST(Encoding, NothingIsLostAtTheEndOrAtAnInvalidByte) {
  EXPECT_EQ(to_utf8("\xe0\xe1", "CP1255"), "אב");
  EXPECT_EQ(to_utf8("\xbc\xba\xff!\xbc", "CP949"), "성ÿ!¼");
  EXPECT_EQ(cleaned("\xbc\xba\xff!\n"), "\xbc\xba\xff!\n");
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
