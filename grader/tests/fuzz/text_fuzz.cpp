// Decoding files, and making any bytes safe to show.
#include "base/encoding.hpp"
#include "tests/fuzz/target.hpp"

namespace grader::fuzz {
namespace {

void decode_bytes(std::string_view bytes) {
  const auto text = decode_text(bytes);
  require(!text || (is_utf8(*text) && !contains(*text, "\r\n") && text->find('\0') == text->npos),
          "decoded text is UTF-8, with no CRLF or NUL");

  const std::string test(clean_test_data(Contents(std::string(bytes))).view());
  require((test.empty() || test.ends_with('\n')) && !contains(test, "\r\n") &&
              !test.starts_with("\ufeff"),
          "a test's lines all end with LF alone, and it has no mark");
  if (is_utf8(bytes) && bytes.find_first_of(std::string("\0\x1a\xef", 3)) == bytes.npos) {
    require(split_words(test) == split_words(bytes), "cleaning a test changes none of its words");
    require(!text || split_words(*text) == split_words(bytes), "decoding UTF-8 changes no word");
  }

  const auto shown = printable(bytes);
  require(is_utf8(shown) && !contains(shown, "\x1b") && printable(shown) == shown,
          "printable text is safe");
  require(!is_utf8(bytes) || (is_utf8(cut(bytes, bytes.size() / 2)) && is_utf8(fold_name(bytes))),
          "cutting and folding split no character");
}

const Target kText("text",
                   {"\ufeff성곽\r\n1 2\r\x1a", "\xbc\xba\xb0\xfb caf\xe9\n",
                    std::string("\xff\xfe"
                                "1\0\r\0\n\0",
                                8),
                    std::string("\0\0\xfe\xff\0\0\0\n", 8)},
                   decode_bytes);

}  // namespace
}  // namespace grader::fuzz
