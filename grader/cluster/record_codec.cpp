#include <nlohmann/json.hpp>
#include <tuple>

#include "cluster/record.hpp"

namespace grader {
namespace {

using Packed = nlohmann::json;

// A struct is stored as the list of its fields, so changing one changes ResultStore::kFormat. The
// binding stops compiling when a struct gains a field that is not named here.
#define GRADER_STORED(Type, ...)                            \
  template <typename Value>                                 \
  requires std::is_same_v<std::remove_const_t<Value>, Type> \
  auto stored_fields(Value& whole) {                        \
    auto& [__VA_ARGS__] = whole;                            \
    return std::tie(__VA_ARGS__);                           \
  }

GRADER_STORED(Bytes, count)
GRADER_STORED(Limits, cpu, memory, output, scratch)
GRADER_STORED(CheckRule, kind, absolute, relative, ignores_case, exact_spacing)
GRADER_STORED(Excerpt::Line, number, text, mark)
GRADER_STORED(Excerpt, lines, size, continues)
GRADER_STORED(FailureDetail, input, expected, output, errors, input_file, hints, has_answer,
              is_dialogue)
GRADER_STORED(TestResult, name, group, verdict, cpu, wall, memory, message, ran, share, points)
GRADER_STORED(GroupResult, name, points, max_points, passed, total)
GRADER_STORED(SubmissionResult, file, problem, language, verdict, score, points, message, limits,
              test_count, tests, groups, failure, hints, explanation)
GRADER_STORED(ProblemSummary, name, title, aliases, limits, check, test_count, location, statement,
              defaults, checker, interactor, time_is_inferred)
GRADER_STORED(Student, key, name, id, entries)
GRADER_STORED(SkippedFile, file, reason, student)
GRADER_STORED(GradedTest, name, group, is_public)
GRADER_STORED(GradedProblem, summary, tests)
GRADER_STORED(ShownFile, name, text, is_cut)
GRADER_STORED(FailingInput, sample, input, verdict, message, detail, explanation)
GRADER_STORED(Adjustment, score, reason)
GRADER_STORED(Host, name, architecture, processor)
GRADER_STORED(Mark, state, result, adjustment, late, notes, sources, source_digest, example,
              crash_place, luck, hosts, compiler, assumed_encoding)
GRADER_STORED(StudentMarks, student, marks)
GRADER_STORED(Challenge, problem, input_file, answer_file, input, lucky, failing)
GRADER_STORED(MarkChange, student, problem, before, after)
GRADER_STORED(ClassResults, archive, system, problems, students, skipped, challenges, changes,
              warnings, all_or_nothing, challenged, is_rerun)
GRADER_STORED(Term, name, value, bears_on_marks)
GRADER_STORED(ShardSummary, terms, warnings, sources, mark_count, was_challenged, is_flawed)
GRADER_STORED(PlacedMark, student, problem, mark)
GRADER_STORED(FoundChallenge, challenge, input, answer)

#undef GRADER_STORED

template <typename Value>
constexpr bool kIsPlain =
    std::is_arithmetic_v<Value> || std::is_enum_v<Value> || std::is_same_v<Value, std::string>;
template <typename Value>
constexpr bool kIsOptional = false;
template <typename Value>
constexpr bool kIsOptional<std::optional<Value>> = true;
template <typename Value>
constexpr bool kIsList = false;
template <typename Value>
constexpr bool kIsList<std::vector<Value>> = true;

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
                 stored_fields(value));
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
    // An older record lacks the fields that were added at the end since.
    std::size_t i = 0;
    const auto read = [&](auto& field) {
      if (i == 0 || i < packed.size()) unpack(packed.at(i++), field);
    };
    std::apply([&](auto&... field) { (read(field), ...); }, stored_fields(value));
  }
}

}  // namespace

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

template std::string encode_record(const ShardSummary&);
template std::string encode_record(const PlacedMark&);
template std::string encode_record(const FoundChallenge&);
template std::string encode_record(const ClassResults&);
template std::optional<ShardSummary> decode_record(std::string_view);
template std::optional<PlacedMark> decode_record(std::string_view);
template std::optional<FoundChallenge> decode_record(std::string_view);
template std::optional<ClassResults> decode_record(std::string_view);

}  // namespace grader
