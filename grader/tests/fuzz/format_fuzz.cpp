// The language of --input-format.
#include <algorithm>

#include "base/error.hpp"
#include "stress/input_format.hpp"
#include "tests/fuzz/target.hpp"

namespace grader::fuzz {
namespace {

void use_format(std::string_view bytes) {
  // Millions of values are allowed, but would only slow the search.
  const auto is_long = [](const std::string& number) { return number.size() > 1; };
  std::string digits(bytes);
  for (char& c : digits) c = is_digit(c) ? c : ' ';
  const auto numbers = split_words(digits);
  const bool small = numbers.size() < 8 && std::none_of(numbers.begin(), numbers.end(), is_long) &&
                     !contains(bytes, "^") && !contains(bytes, "**") &&
                     !contains(lower(bytes), "e");
  try {
    const stress::InputFormat format{std::string(bytes)};
    draw::Source fresh(bytes.size(), small ? draw::kFullScale : 0);
    const auto input = small || bytes.size() % 16 == 0 ? format.generate(fresh) : std::nullopt;
    if (!input) return;
    draw::Source again(0, 0, fresh.take_tape());
    require(format.generate(again) == input, "a tape replays to the same input");
  } catch (const InputError& error) {
    require(std::string_view(error.what()).starts_with("column "), "a mistake is pointed at");
  }
}

const Target kFormat("format",
                     {"n:1..5 m:1..n; a[n]:-9..9 distinct; g[n][m]:\"a-c\"",
                      "q:1..2e5; repeat q { l:1..min(q,2^3) op:add|del }; p[1..4]:perm",
                      "n:2..9; tree(n) w:a..z; connected_graph(n,n-1)"},
                     use_format);

}  // namespace
}  // namespace grader::fuzz
