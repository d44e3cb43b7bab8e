#include "problem/formats/test_names.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace grader::problem {
namespace {

constexpr std::string_view kSeparators = "._- ";

// The values of TestFileName::rank. Names that may also hold a program's own output come last.
enum Rank { kInput, kAnswer, kExpected, kShort, kOutput };

struct Word {
  std::string_view text;
  Rank rank;
};

// In the order they are sought in a name: "in" and "answer" are everyday words too, as in
// "output-in-order" and "no-answer-input".
constexpr auto kWords = std::to_array<Word>({{"expected_output", kExpected},
                                             {"expected-output", kExpected},
                                             {"expectedoutput", kExpected},
                                             {"inputs", kInput},
                                             {"input", kInput},
                                             {"outputs", kOutput},
                                             {"output", kOutput},
                                             {"expected", kExpected},
                                             {"answers", kAnswer},
                                             {"answer", kAnswer},
                                             {"ans", kAnswer},
                                             {"in", kInput},
                                             {"out", kOutput}});

std::optional<Rank> rank_of(std::string_view word) {
  const auto folded = lower(word);
  for (const auto& [text, rank] : kWords) {
    if (text == folded) return rank;
  }
  return std::nullopt;
}

// These tell the role only as an extension: "sol" is as often a solution's name.
std::optional<Rank> rank_of_extension(std::string_view word) {
  if (lower(word) == "inp") return kInput;
  if (contains({"a", "ok", "sol", "cor", "exp"}, lower(word))) return kShort;
  return rank_of(word);
}

bool is_separator(char c) { return kSeparators.find(c) != std::string_view::npos; }

TestFileName named(Rank rank, std::string test) { return {rank == kInput, std::move(test), rank}; }

bool has_numeric_extension(const fs::path& name) {
  const std::string extension = name.extension();
  return extension.size() > 1 && is_digit(extension[1]);
}

// 1.in, sum.2.1.out, 01.a, sum.in.1, I.1
std::optional<TestFileName> by_extension(const fs::path& name) {
  if (!name.has_extension()) return std::nullopt;
  const auto last = name.extension().native().substr(1);
  if (const auto rank = rank_of_extension(last)) return named(*rank, name.stem());
  if (lower(last) == "dat")
    return TestFileName{.is_input = true, .test = name.stem(), .may_be_data = true};
  if (!has_numeric_extension(name)) return std::nullopt;
  const auto stem = lower(name.stem().native());
  if (stem == "i" || stem == "o") return named(stem == "i" ? kInput : kOutput, last);
  const auto inner = name.stem().extension().native();
  const auto rank = inner.empty() ? std::nullopt : rank_of(inner.substr(1));
  if (!rank) return std::nullopt;
  return named(*rank, name.stem().stem().native() + "." + last);
}

// in1, input_002, output, 1_in, sample_input_1, input.1
std::optional<TestFileName> by_word(const std::string& name) {
  const auto folded = lower(name);
  const auto is_edge = [](char c) { return is_digit(c) || is_separator(c); };
  for (const auto& [word, rank] : kWords) {
    for (auto at = folded.find(word); at != std::string::npos; at = folded.find(word, at + 1)) {
      const auto end = at + word.size();
      if ((at > 0 && !is_edge(name[at - 1])) || (end < name.size() && !is_edge(name[end])))
        continue;
      auto before = name.substr(0, at);
      auto after = name.substr(end);
      if (before.empty() && !after.empty() && is_separator(after[0])) after.erase(0, 1);
      // "1_in2" and "12_in" are different tests.
      const bool parts_numbers = !after.empty() && is_digit(after[0]);
      if (!before.empty() && is_separator(before.back()) && !parts_numbers) before.pop_back();
      return named(rank, before + after);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<TestFileName> parse_test_name(const fs::path& path) {
  // Folders called input and output tell the role, and are no part of the name.
  fs::path folder;
  std::optional<Rank> folder_rank;
  for (const auto& part : path.parent_path()) {
    const auto rank = rank_of(part.native());
    if (rank) folder_rank = rank;
    if (!rank) folder /= part;
  }
  const bool is_txt = lower(path.extension().native()) == ".txt";
  const fs::path name = is_txt ? path.stem() : path.filename();
  if (lower(name.native()) == "readme") return std::nullopt;

  auto result = by_extension(name);
  if (result && result->may_be_data) {  // input1.dat, output/1.dat
    const auto worded = by_word(result->test);
    if (worded || folder_rank)
      result = named(folder_rank.value_or(static_cast<Rank>(worded.value_or(*result).rank)),
                     worded.value_or(*result).test);
    result->may_be_data = !folder_rank && result->is_input;
  }
  if (result && folder_rank && *folder_rank != kInput && !result->is_input) {
    result->rank = std::min<int>(result->rank, *folder_rank);  // expected/1.out before out/1.out
  }
  if (!result && (is_txt || !name.has_extension() || has_numeric_extension(name))) {
    result = by_word(name);
    // The folder outweighs a word: input/answer-is-zero.txt, output/input1.txt.
    if (folder_rank) result = named(*folder_rank, result ? result->test : name.native());
    if (!result && !is_txt && is_number(name.native())) result = named(kInput, name);  // Polygon
  }
  if (!result) return std::nullopt;
  // A name made only of dots, like "..", would lead out of a folder that tests are written to.
  if (result->test.find_first_not_of('.') != std::string::npos) folder /= result->test;
  result->test = folder.empty() ? "test" : folder.native();
  return result;
}

}  // namespace grader::problem
