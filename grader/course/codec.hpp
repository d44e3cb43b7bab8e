// The stored form of results: CBOR, since programs' texts, inputs and outputs need not be UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader::course {

// Both exist for each type that a source file names in GRADER_RECORD; see codec_fields.hpp.
template <typename Record>
std::string encode_record(const Record& record);
// Empty if the bytes are damaged.
template <typename Record>
std::optional<Record> decode_record(std::string_view bytes);

}  // namespace grader::course
