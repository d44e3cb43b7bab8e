// Durations, sizes and the limits made of them.
#include "base/error.hpp"
#include "engine/limits.hpp"
#include "problem/rule_parsing.hpp"
#include "tests/fuzz/target.hpp"

namespace grader::fuzz {
namespace {

void parse_quantities(std::string_view bytes) {
  const std::string text(bytes);
  const auto time = parse_duration(text);
  const auto size = parse_size(text);
  require(time == parse_duration(" " + lower(text)) && size == parse_size(lower(text) + "\t"),
          "neither letter case nor outer spacing counts");
  if (parse_number(text)) {
    require(time == parse_duration(text + "s") && size == parse_size(text + "MiB"),
            "a bare number is seconds or MiB");
  }
  if (time && *time < std::chrono::hours(1'000'000)) {
    const auto error = std::chrono::abs(parse_duration(to_string(*time)).value() - *time);
    require(error <= *time / 19 + Duration(50), "a duration is shown nearly as it is");
  }
  try {
    require(problem::parse_time_limit(text) == time && time->count() >= 1000,
            "a time limit is at least 1 ms");
    require(problem::parse_memory_limit(text) == size && size->count >= mebibytes(1).count,
            "a memory limit is at least 1 MiB");
  } catch (const InputError& error) {
    require(printable(error.what()) == error.what(), "a refusal is printable");
  }
}

const Target kUnits("units", {"2", "1500 ms", "1.5e1seconds", "128MiB", "0.5 GB"},
                    parse_quantities);

}  // namespace
}  // namespace grader::fuzz
