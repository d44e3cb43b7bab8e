// How codec.hpp stores a struct, for the few source files that list the fields of one.
#pragma once

#include <nlohmann/json.hpp>
#include <tuple>

#include "course/class_results.hpp"
#include "course/codec.hpp"

namespace grader::course {

template <typename Type>
struct StoredFields;

// A struct is stored as the list of its fields. So a new field must come last, and any other change
// needs a new ResultStore::kFormat. The binding stops compiling when a struct gains a field that is
// not named here.
#define GRADER_STORED(Type, ...)                        \
  template <>                                           \
  struct StoredFields<Type> {                           \
    static constexpr const char* kNames = #__VA_ARGS__; \
    static auto of(auto& whole) {                       \
      auto& [__VA_ARGS__] = whole;                      \
      return std::tie(__VA_ARGS__);                     \
    }                                                   \
  };

// NOLINTBEGIN(bugprone-macro-parentheses)
#define GRADER_RECORD(Type)                        \
  template std::string encode_record(const Type&); \
  template std::optional<Type> decode_record(std::string_view);
// NOLINTEND(bugprone-macro-parentheses)

// Both findings and shards hold these.
GRADER_STORED(Bytes, count)
GRADER_STORED(Excerpt::Line, number, text, mark)
GRADER_STORED(Excerpt, lines, size, continues)
GRADER_STORED(judge::GivenPart, heading, text)
GRADER_STORED(judge::FailureDetail, input, expected, output, errors, input_file, hints, has_answer,
              is_dialogue, given)
GRADER_STORED(FailingInput, sample, input, verdict, message, detail, explanation)

using Packed = nlohmann::json;

template <typename Value>
inline constexpr bool kIsPlain =
    std::is_arithmetic_v<Value> || std::is_enum_v<Value> || std::is_same_v<Value, std::string>;
template <typename Value>
inline constexpr bool kIsOptional = false;
template <typename Value>
inline constexpr bool kIsOptional<std::optional<Value>> = true;
template <typename Value>
inline constexpr bool kIsList = false;
template <typename Value>
inline constexpr bool kIsList<std::vector<Value>> = true;

template <typename Value>
Packed pack(const Value& value) {
  if constexpr (kIsPlain<Value>) {
    return value;
  } else if constexpr (std::is_same_v<Value, Duration>) {
    return value.count();
  } else if constexpr (kIsOptional<Value>) {
    return value ? pack(*value) : Packed();
  } else {
    auto list = Packed::array();
    if constexpr (kIsList<Value>) {
      for (const auto& item : value) list.push_back(pack(item));
    } else {
      std::apply([&](const auto&... field) { (list.push_back(pack(field)), ...); },
                 StoredFields<Value>::of(value));
    }
    return list;
  }
}

template <typename Value>
void unpack(const Packed& packed, Value& value) {
  if constexpr (kIsPlain<Value>) {
    packed.get_to(value);
  } else if constexpr (std::is_same_v<Value, Duration>) {
    value = Duration(packed.get<Duration::rep>());
  } else if constexpr (kIsOptional<Value>) {
    if (!packed.is_null()) unpack(packed, value.emplace());
  } else if constexpr (kIsList<Value>) {
    value.resize(packed.size());
    for (std::size_t i = 0; i < value.size(); ++i) unpack(packed.at(i), value[i]);
  } else {
    static const auto names = split_words(replace_all(StoredFields<Value>::kNames, ",", " "));
    std::size_t i = 0;
    const auto unpack_next = [&](auto& field) {
      // Release 0.1.0 stored a finding's fields by name. A field that was added later is absent,
      // and keeps its default.
      if (packed.is_object() ? packed.contains(names[i])
                             : !packed.is_array() || i < packed.size()) {
        unpack(packed.is_object() ? packed.at(names[i]) : packed.at(i), field);
      }
      ++i;
    };
    std::apply([&](auto&... field) { (unpack_next(field), ...); }, StoredFields<Value>::of(value));
  }
}

template <typename Record>
std::string encode_record(const Record& record) {
  std::string bytes;
  Packed::to_cbor(pack(record), bytes);
  return bytes;
}

template <typename Record>
std::optional<Record> decode_record(std::string_view bytes) {
  try {
    Record record;
    unpack(Packed::from_cbor(bytes), record);
    return record;
  } catch (const Packed::exception&) {
    return std::nullopt;
  }
}

}  // namespace grader::course
