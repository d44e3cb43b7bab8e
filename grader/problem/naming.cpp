#include "problem/naming.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::problem {
namespace {

struct NameWord {
  std::string text;
  std::size_t begin, end;
};

// Korean and Chinese are written without spaces, so each of their letters is a word.
std::vector<NameWord> split_name(std::string_view name) {
  enum class Kind { Gap, Digit, Upper, Lower, Foreign };
  std::vector<NameWord> words;
  Kind previous = Kind::Gap;
  for (std::size_t at = 0, end = 0; at < name.size(); at = end) {
    for (end = at + 1; end < name.size() && (name[end] & 0xC0) == 0x80;) ++end;
    const auto letter = name.substr(at, end - at);
    const auto folded = letter.size() == 1 ? lower(letter) : fold_name(letter);
    const char first = folded.empty() ? ' ' : folded[0];
    Kind kind = (first & 0x80) != 0 ? Kind::Foreign : Kind::Gap;
    if (is_digit(first)) kind = Kind::Digit;
    if (first >= 'a' && first <= 'z') kind = letter[0] == first ? Kind::Lower : Kind::Upper;
    const bool continues = (kind == previous && kind != Kind::Foreign) ||
                           (kind == Kind::Lower && previous == Kind::Upper);
    previous = kind;
    if (kind == Kind::Gap) continue;
    if (!continues) words.push_back({"", at, end});
    words.back().text += folded;
    words.back().end = end;
  }
  for (auto& word : words) {
    word.text.erase(0, std::min(word.text.find_first_not_of('0'), word.text.size() - 1));
  }
  return words;
}

// "taxi cab" is "taxicab", but "22 34" is not "2234".
void append_name_word(std::string& text, const std::string& word) {
  if (!text.empty() && is_digit(text.back()) && is_digit(word[0])) text += ' ';
  text += word;
}

bool is_own_site(const std::string& part) {
  return contains({"boj", "baekjoon", "acmicpc", "백준"}, fold_name(part));
}

// Fewer than site_named knows, since in a class a folder such as "koi" or "toph" may be a
// student's.
bool is_other_site(std::string_view folder) {
  std::string text;
  for (const auto& word : split_name(folder)) text += word.text;
  const auto sites = {"swea",     "swexpert", "programmers", "프로그래머스",
                      "leetcode", "리트코드", "codeforces",  "atcoder",
                      "jungol",   "정올",     "codeup",      "코드업"};
  return std::any_of(sites.begin(), sites.end(),
                     [&](const char* site) { return text.starts_with(site); });
}

bool has_problem_number(std::string_view name) {
  return std::ranges::any_of(split_name(name), is_problem_number, &NameWord::text);
}

}  // namespace

bool is_problem_number(const std::string& word) {
  return is_number(word) && (word.size() == 4 || word.size() == 5);
}

bool is_year(const std::string& word) {
  return is_number(word) && word.size() == 4 && word >= "1990" && word < "2040";
}

std::string name_key(std::string_view name) { return join(words_of_name(name), " "); }

Strings words_of_name(std::string_view name) {
  Strings words;
  std::size_t foreign_end = std::string_view::npos;
  for (const auto& word : split_name(decode_file_name(name))) {
    const bool foreign = (word.text[0] & 0x80) != 0;
    if (!foreign || word.begin != foreign_end) words.emplace_back();
    words.back() += word.text;
    foreign_end = foreign ? word.end : std::string_view::npos;
  }
  return words;
}

ProblemNames::ProblemNames(const std::vector<ProblemSummary>& problems) {
  for (std::size_t i = 0; i < problems.size(); ++i) {
    auto names = problems[i].aliases;
    names.push_back(problems[i].name);
    names.push_back(problems[i].title);
    for (const auto& name : names) {
      std::string text;
      for (const auto& word : split_name(decode_file_name(name))) append_name_word(text, word.text);
      longest_ = std::max(longest_, text.size());
      if (!text.empty()) spellings_.push_back({std::move(text), i});
    }
  }
  std::stable_sort(spellings_.begin(), spellings_.end(),
                   [](const Spelling& a, const Spelling& b) { return a.text < b.text; });
}

std::vector<ProblemNames::Mention> ProblemNames::mentions(std::string_view composed,
                                                          bool numbers) const {
  const auto words = split_name(composed);
  std::vector<Mention> found;
  for (std::size_t first = 0; first < words.size(); ++first) {
    // The longest match hides those within it: "castle 2" is not also "castle".
    std::vector<Mention> longest;
    std::string text;
    for (auto last = first; last < words.size() && text.size() < longest_; ++last) {
      append_name_word(text, words[last].text);
      const bool numeric = std::all_of(text.begin(), text.end(), is_digit);
      if (numeric && !numbers) continue;
      auto it = std::partition_point(spellings_.begin(), spellings_.end(),
                                     [&](const Spelling& one) { return one.text < text; });
      if (it != spellings_.end() && it->text == text) longest.clear();
      for (; it != spellings_.end() && it->text == text; ++it) {
        longest.push_back(
            {it->problem, words[first].begin, words[last].end, text.size() <= (numeric ? 2U : 1U)});
      }
    }
    if (longest.empty() || (!found.empty() && longest[0].end <= found.back().end)) continue;
    found.insert(found.end(), longest.begin(), longest.end());
  }
  const auto slight = [](const Mention& mention) { return mention.slight; };
  if (!std::all_of(found.begin(), found.end(), slight)) std::erase_if(found, slight);
  return found;
}

NamedProblem ProblemNames::of_path(std::string_view path) const {
  auto parts = split_at(path, '/');
  for (auto& part : parts) part = decode_file_name(part);
  parts.back().resize(std::min(parts.back().rfind('.'), parts.back().size()));
  const auto site = std::find_if(parts.rbegin(), parts.rend(), [](const std::string& part) {
    return is_other_site(part) || is_own_site(part);
  });
  const bool other_site = site != parts.rend() && is_other_site(*site);
  bool other_number = false;
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    const auto found = mentions(*part, !other_site && !other_number);
    for (const auto& mention : found) {
      if (mention.problem != found[0].problem) return {};
    }
    if (!found.empty()) return {.problem = found[0].problem};
    other_number = other_number || has_problem_number(*part);
  }
  // A number beside other words could also be a year or a student's id.
  const auto own = words_of_name(parts.back());
  const bool bare_number = own.size() == 1 && has_problem_number(own[0]);
  return {.elsewhere = other_site || bare_number};
}

std::optional<std::size_t> ProblemNames::of_text(std::string_view text, bool prose) const {
  const auto found = mentions(decode_file_name(text));
  if (found.empty() || (prose && found[0].slight)) return std::nullopt;
  for (const auto& mention : found) {
    if (mention.problem != found[0].problem) return std::nullopt;
  }
  return found[0].problem;
}

std::string ProblemNames::without_problem(std::string_view name) const {
  const auto composed = decode_file_name(name);
  const auto found = mentions(composed);
  if (found.empty()) return std::string(name);
  Strings pieces;
  std::size_t at = 0;
  const auto keep_until = [&](std::size_t end) {
    const auto piece = composed.substr(at, std::max(at, end) - at);
    const auto words = split_name(piece);
    if (words.empty()) return;
    pieces.push_back(piece.substr(words[0].begin, words.back().end - words[0].begin));
  };
  for (const auto& mention : found) {
    keep_until(mention.begin);
    at = mention.end;
  }
  keep_until(composed.size());
  return join(pieces, "_");
}

}  // namespace grader::problem
