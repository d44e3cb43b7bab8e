// The text shrinker, on inputs of any structure.
#include "base/text.hpp"
#include "stress/oracle.hpp"
#include "tests/fuzz/target.hpp"

namespace grader::fuzz {
namespace {

// Answers at random, but always alike for one input.
struct FickleOracle : stress::Oracle {
  static std::size_t hash(const std::string& input) { return std::hash<std::string>()(input); }

  std::optional<stress::Sample> replay(const draw::Tape& /*tape*/) override { return std::nullopt; }
  bool is_valid(const std::string& input) override { return hash(input) % 2 == 0; }
  bool fails(const std::string& input) override { return hash(input) % 6 == 0; }
  void keep(const stress::Sample& sample) override {
    require(fails(sample.input), "what is kept fails");
  }
};

void shrink_anything(std::string_view bytes) {
  const std::string start(bytes.substr(0, 120));
  FickleOracle oracle;
  const auto end = stress::shrink_text(start, oracle);
  require(end == start || oracle.fails(end), "the result still fails");
  require(count_words(end) <= count_words(start), "the result is no longer");
}

const Target kShrink("shrink", {"3 2\n5 -6 7\n1 2\n2 3\n", "2\n3\nabc\n2 9 9\n"}, shrink_anything);

}  // namespace
}  // namespace grader::fuzz
