#include "judge/check/stray_output.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "judge/check/difference.hpp"
#include "judge/check/scan.hpp"

namespace grader::judge::checking {
namespace {

constexpr std::size_t kLargestText = 256 << 10;
constexpr std::string_view kLabelEnds = ":=?>";

// Any script counts, but not the exponent's "e".
bool has_letters(std::string_view text) {
  return std::any_of(text.begin(), text.end(), [](char c) {
    return static_cast<unsigned char>(c) >= 0x80 ||
           (is_word_character(c) && !is_digit(c) && c != 'e' && c != 'E');
  });
}

// Tells remarks from results. An extra number, a second "NO" or one "Case #3: 0" too many is more
// likely a mistake of logic.
class Remarks {
 public:
  explicit Remarks(std::string_view answer) : answer_has_letters_(has_letters(answer)) {
    for (const auto line : split_lines(answer)) first_words_.insert(word_at(trim(line), 0));
  }

  bool is_remark(std::string_view line) const {
    line = trim(line);
    const auto first = word_at(line, 0);
    if (!has_letters(line) || first_words_.contains(first)) return false;
    if (contains(lower(line), "debug") || first == "dbg" || first == "here") return true;
    if (line.find_first_of(kLabelEnds) != std::string_view::npos) return true;
    return !answer_has_letters_ && first.size() < line.size() && !has_only_results(line);
  }

 private:
  // "3 4 nan" is a row of results, though it has letters.
  static bool has_only_results(std::string_view line) {
    return !has_letters(replace_all(replace_all(lower(line), "nan", ""), "inf", ""));
  }

  bool answer_has_letters_;
  std::set<std::string_view> first_words_;
};

std::size_t whole_line(std::string_view line) { return line.size(); }

// The length of "Enter n: " or "The sum is " at the front, or else of a line with no result in it.
std::size_t label(std::string_view line) {
  constexpr std::string_view kVerb = " is ";
  const auto verb = line.rfind(kVerb);
  const auto end = std::max(line.find_last_of(kLabelEnds) + 1,
                            verb == std::string_view::npos ? 0 : verb + kVerb.size());
  if (end > 0) return skip_spaces(line, end);
  return std::none_of(line.begin(), line.end(), is_digit) ? line.size() : 0;
}

}  // namespace

std::optional<std::string_view> find_stray_output(std::string_view output, std::string_view answer,
                                                  const problem::CheckRule& rule) {
  if (std::max(output.size(), answer.size()) > kLargestText || trim(answer).empty()) {
    return std::nullopt;
  }
  const Remarks remarks(answer);
  // Never a mixture: picking among "x = 1" and "result: 2" would find answers that are not there.
  for (const auto stray_size : {whole_line, label}) {
    std::optional<std::string_view> first;
    std::string cleaned;
    for (const auto line : split_lines(output)) {
      const auto size = remarks.is_remark(line) ? stray_size(line) : 0;
      if (size > 0 && !first) first = trim(line.substr(0, size));
      if (size == 0 || size < line.size()) cleaned.append(line.substr(size)).push_back('\n');
    }
    if (first && !first_difference(cleaned, answer, rule)) return first;
  }
  return std::nullopt;
}

}  // namespace grader::judge::checking
