// Text as people really save it, brought to UTF-8 with LF line ends.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace grader {

bool is_utf8(std::string_view bytes);

// For sources and configuration. Reads UTF-8, UTF-16, UTF-32 and CP949, and takes any other byte
// for Windows-1252. Empty when the bytes are not text.
std::optional<std::string> decode_text(std::string_view bytes);

// For tests, whose bytes a program may count: drops a BOM, converts UTF-16, UTF-32 and
// unmistakable Korean, and ends every line, the last too, with LF. Other bytes stay as they are,
// and clean data is not copied.
Contents clean_test_data(Contents data);

// For a file that is edited and written back: its BOM and line ends are kept. Only UTF-16, UTF-32
// and CP949 are converted, so `text` holds any other bytes as they were.
struct EditableText {
  std::string text{};
  const char* encoding = nullptr;  // null if nothing was converted
};
EditableText open_for_editing(std::string_view bytes);
// Throws JudgeError if the encoding lacks one of the characters.
std::string saved_bytes(const EditableText& edited);

// A name from an archive or a disk, as composed UTF-8. Tries UTF-8, then CP949, then CP437.
std::string decode_file_name(std::string_view bytes);

// Composed, in lower case and with plain spaces: the form in which names are compared.
std::string fold_name(std::string_view name);
// "Jose" for "José".
std::string without_accents(std::string_view name);

}  // namespace grader
