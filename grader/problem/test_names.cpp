#include "problem/test_names.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace grader {
namespace {

constexpr std::string_view kSeparators = "._- ";
// Longer words before their prefixes. Last are those that a program's own output may be saved as.
constexpr std::array<std::string_view, 13> kWords = {
    "inputs", "input", "in", "answers", "answer", "ans", "expected",
    "sol",    "ok",    "a",  "outputs", "output", "out"};
constexpr int kInputWords = 3;

std::optional<int> rank_of(std::string_view word) {
  const auto* found = std::find(kWords.begin(), kWords.end(), lower(word));
  return found == kWords.end() ? std::nullopt : std::optional<int>(found - kWords.begin());
}

// "a" and "ok" mark an answer only as an extension, and "sol" is as often a solution's name.
bool is_extension_only(std::string_view word) { return contains({"a", "ok", "sol"}, lower(word)); }

bool is_number(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

bool is_separator(char c) { return kSeparators.find(c) != std::string_view::npos; }

TestFileName named(int rank, std::string test) {
  return {rank < kInputWords, std::move(test), rank};
}

// 1.in, sum.2.1.out, 01.a, sum.in.1, I.1
std::optional<TestFileName> by_extension(const fs::path& name) {
  if (!name.has_extension()) return std::nullopt;
  const auto last = name.extension().native().substr(1);
  if (const auto rank = rank_of(last)) return named(*rank, name.stem());
  if (!is_digit(last.c_str()[0])) return std::nullopt;
  const auto stem = lower(name.stem().native());
  if (stem == "i" || stem == "o") return named(*rank_of(stem == "i" ? "in" : "out"), last);
  const auto inner = name.stem().extension().native();
  if (inner.empty() || is_extension_only(inner.substr(1))) return std::nullopt;
  const auto rank = rank_of(inner.substr(1));
  if (!rank) return std::nullopt;
  return named(*rank, name.stem().stem().native() + "." + last);
}

// in1, input_002, output, 1_in, sample_input_1
std::optional<TestFileName> by_word(const std::string& name) {
  const auto folded = lower(name);
  for (int rank = 0; rank < static_cast<int>(kWords.size()); ++rank) {
    const auto word = kWords.at(rank);
    if (is_extension_only(word)) continue;
    for (auto at = folded.find(word); at != std::string::npos; at = folded.find(word, at + 1)) {
      auto before = name.substr(0, at);
      auto after = name.substr(at + word.size());
      const auto is_edge = [](char c) { return is_digit(c) || is_separator(c); };
      if ((!before.empty() && !is_edge(before.back())) || (!after.empty() && !is_edge(after[0]))) {
        continue;
      }
      if (before.empty() && !after.empty() && is_separator(after[0])) after.erase(0, 1);
      if (!before.empty() && is_separator(before.back())) before.pop_back();
      return named(rank, before + after);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<TestFileName> parse_test_name(const fs::path& path) {
  // Folders called input and output tell the role, and are no part of the name.
  fs::path folder;
  std::optional<int> folder_rank;
  for (const auto& part : path.parent_path()) {
    const auto rank = is_extension_only(part.native()) ? std::nullopt : rank_of(part.native());
    if (rank) folder_rank = rank;
    if (!rank) folder /= part;
  }
  const bool is_txt = lower(path.extension().native()) == ".txt";
  const fs::path name = is_txt ? path.stem() : path.filename();
  const bool is_plain = is_txt || !name.has_extension();

  auto result = by_extension(name);
  if (!result && is_plain) result = by_word(name);
  if (!result && is_plain && folder_rank) result = named(*folder_rank, name);
  if (!result && !is_txt && is_number(name.native())) result = named(0, name);  // Polygon
  if (result) result->test = (folder / (result->test.empty() ? "test" : result->test)).native();
  return result;
}

}  // namespace grader
