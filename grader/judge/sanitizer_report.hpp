// Reads what AddressSanitizer, UBSan and the standard library's assertions print.
#pragma once

#include <optional>
#include <string>

#include "engine/language/source.hpp"

namespace grader::judge {

// A line of one of the program's own files.
struct Place {
  const engine::SourceFile* file = nullptr;
  std::size_t line = 0;
  std::size_t column = 0;  // 0 when unknown

  std::string_view text() const;
};

struct Finding {
  enum class Kind { UndefinedBehaviour, Exhaustion, Crash };
  Kind kind = Kind::UndefinedBehaviour;
  std::string cause{};  // "index 50 is outside 'int room[50]'"
  std::optional<Place> place{};
};

// The first or last mention of the source's files in a stack trace of any language.
enum class Frame { First, Last };
std::optional<Place> place_in(std::string_view trace, const engine::Source& source, Frame which);

// Empty when `errors` holds no report. `source` must outlive the result.
std::optional<Finding> read_sanitizer_report(std::string_view errors, const engine::Source& source);

}  // namespace grader::judge
