#include "problem/formats/kattis/expected_results.hpp"

#include <map>

#include <fmt/format.h>

#include "base/error.hpp"
#include "engine/language/source.hpp"
#include "problem/formats/package_files.hpp"

namespace grader::problem::kattis {
namespace {

Verdicts verdicts_in_tag(std::string_view list, const std::string& place) {
  using enum Verdict;
  static const std::map<std::string, Verdicts> known = {
      {"correct", {Accepted}},
      {"accepted", {Accepted}},
      {"wrong_answer", {WrongAnswer}},
      {"no_output", {WrongAnswer}},
      {"timelimit", {TimeLimit}},
      {"time_limit_exceeded", {TimeLimit}},
      {"output_limit", {OutputLimit}},
      {"run_error", {RuntimeError, MemoryLimit}},
      {"run_time_error", {RuntimeError, MemoryLimit}},
      {"memory_limit", {MemoryLimit}},
      {"compiler_error", {CompileError}}};
  Verdicts all;
  for (const auto& word : split_words(replace_all(replace_all(list, ",", " "), "-", "_"))) {
    if (word == "check_manually" || is_digit(word.front())) return {};   // a score
    if (!is_word_character(word.front()) || word.front() == '_') break;  // the end of a comment
    const auto found = known.find(word);
    if (found == known.end())
      throw InputError(
          fmt::format("{}: {} is no result", place, quote(word)),
          "give CORRECT, WRONG-ANSWER, TIMELIMIT, RUN-ERROR, OUTPUT-LIMIT or COMPILER-ERROR");
    all.insert(found->second.begin(), found->second.end());
  }
  return all;
}

}  // namespace

std::optional<Expectation> tagged_expectation(const fs::path& program) {
  for (const auto& file : files_within(program)) {
    if (fs::file_size(file) > engine::Source::kMaxFileSize.count) continue;
    const auto text =
        lower(read_user_file(file, "source file", engine::Source::kMaxFileSize).view());
    const auto at = std::min(text.find("@expected_results@:"), text.find("@expected_score@:"));
    if (at == std::string::npos) continue;
    const auto rest = std::string_view(text).substr(text.find(':', at) + 1);
    const auto place = fmt::format("{}:{}", file.string(), 1 + count_newlines(cut(text, at)));
    return ending_in(verdicts_in_tag(rest.substr(0, rest.find('\n')), place), place);
  }
  return std::nullopt;
}

}  // namespace grader::problem::kattis
