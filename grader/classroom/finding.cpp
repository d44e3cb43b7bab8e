#include "classroom/finding.hpp"

#include <nlohmann/json.hpp>

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& stored, const std::optional<Value>& value) {
    if (value) stored = *value;
  }
  static void from_json(const json& stored, std::optional<Value>& value) {
    value = stored.is_null() ? std::nullopt : std::optional(stored.get<Value>());
  }
};

namespace grader {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bytes, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Excerpt::Line, number, text, mark)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Excerpt, lines, size, continues)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FailureDetail, input, expected, output, errors,
                                                hints, has_answer, is_dialogue)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FailingInput, input, verdict, message, detail, explanation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProgramFinding, input, answer, text)

std::string encode_finding(const ProgramFinding& finding) {
  std::string bytes;
  nlohmann::json::to_cbor(finding, bytes);
  return bytes;
}

std::optional<ProgramFinding> decode_finding(std::string_view bytes) {
  try {
    return nlohmann::json::from_cbor(bytes).get<ProgramFinding>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace grader
