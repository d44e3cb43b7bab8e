// Turns the files of one program into text, all in the same encoding.
#pragma once

#include "engine/language/source.hpp"

namespace grader::submission {

// A source file's text; but if it is not Unicode, its bytes as they are, for `decode_files`. Empty
// when it is binary.
std::optional<std::string> text_or_bytes(std::string_view bytes);

// Converts the files that are not yet Unicode, and notes in the source if their encoding was
// assumed. `preferred` is its problem's.
void decode_files(engine::Source& source, const Encoding& preferred);

}  // namespace grader::submission
