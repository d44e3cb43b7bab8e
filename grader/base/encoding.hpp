// Text as people really save it, brought to UTF-8 with LF line ends.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace grader {

// How to read the files of a group that are not Unicode.
struct Encoding {
  std::string name{};       // as iconv knows it; empty while none is named or needed
  bool is_assumed = false;  // the user did not name it, or the bytes do not fit it
  // Of tests that reach a program unconverted, so that its strings must stay in this encoding too.
  bool is_kept = false;
};

// For `--encoding` and `encoding:`. Throws InputError unless iconv has it and it extends ASCII.
std::string parse_encoding(const std::string& name);

bool is_utf8(std::string_view bytes);
// Whether it is UTF-8, or UTF-16 or UTF-32, and so needs no encoding.
bool is_unicode(std::string_view bytes);
bool is_valid_in(std::string_view bytes, const std::string& encoding);

// One encoding for all of `texts`, or none if they are all Unicode. It is `preferred` if the user
// named that or the texts are valid in it. Otherwise uchardet names it, which it often does wrongly
// for a few words, so tell the user with `assumption_note`.
Encoding choose_encoding(const std::vector<std::string_view>& texts,
                         const Encoding& preferred = {});
// Says what was assumed and how to change it. `subject` ends in a verb: "the source is".
std::string assumption_note(std::string_view subject, std::string_view encoding);

// UTF-8, from Unicode as it is marked and otherwise from `encoding`, which is chosen for these
// bytes alone if it is empty. A byte that is invalid there becomes the Latin-1 character of its
// number.
std::string to_utf8(std::string_view bytes, const std::string& encoding);

// For sources and configuration: UTF-8 with LF line ends. Empty when the bytes are not text.
std::optional<std::string> decode_text(std::string_view bytes, const std::string& encoding = {});

// For tests, whose bytes a program may count: drops a BOM, converts UTF-16, UTF-32 and text that is
// valid in `encoding`, and ends every line, the last too, with LF. Other bytes stay as they are,
// and clean data is not copied.
Contents clean_test_data(Contents data, const std::string& encoding = {});

// For a file that is edited and written back: its BOM and line ends are kept. If it is not valid in
// its encoding, `text` holds its bytes as they were.
struct EditableText {
  std::string text{};
  std::string encoding{};  // empty if nothing was converted
};
EditableText open_for_editing(std::string_view bytes, const std::string& encoding);
// A character that the encoding lacks is replaced by a similar one, or by "?".
std::string saved_bytes(const EditableText& edited);

// A name from an archive or a disk, as composed UTF-8.
std::string decode_file_name(std::string_view bytes, const std::string& encoding = {});

// Composed, in lower case and with plain spaces: the form in which names are compared.
std::string fold_name(std::string_view name);
// "Jose" for "José".
std::string without_accents(std::string_view name);

}  // namespace grader
