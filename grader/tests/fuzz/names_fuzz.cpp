// The names of test files, and their order.

#include "problem/formats/test_names.hpp"
#include "tests/fuzz/target.hpp"

namespace grader::fuzz {
namespace {

// Whether listing a folder could give this relative path.
bool is_listed(const std::string& path) {
  const auto parts = "/" + path + "/";
  return !contains(parts, "//") && !contains(parts, "/.") && path.find('\0') == path.npos;
}

void parse_names(std::string_view bytes) {
  const std::string a(take_field(bytes));
  const auto b = take_field(bytes);
  require((a == b) + natural_less(a, b) + natural_less(b, a) == 1, "of two names, one is first");
  require(!natural_less(a, b) || !natural_less(b, bytes) || natural_less(a, bytes),
          "natural order is transitive");
  if (!is_listed(a)) return;

  if (const auto name = problem::parse_test_name(a)) {
    const auto parts = "/" + name->test + "/";
    require(!contains(parts, "//") && !contains(parts, "/../"),
            "a test's name stays in its folder");
    require(name->is_input == (name->rank == 0), "only answers are ranked");
  }
  const auto input = problem::parse_test_name(a + ".in").value();
  const auto answer = problem::parse_test_name(a + ".out").value();
  require(input.is_input && !answer.is_input && input.test == answer.test,
          "any NAME.in pairs with NAME.out");
}

const Target kNames("names",
                    {"t/sum.1.in|a02|a10", "input/input_01.txt", "expected_output/1", "O.1", "01.a",
                     "a.out.2"},
                    parse_names);

}  // namespace
}  // namespace grader::fuzz
