#include "problem/expectation.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"

namespace grader::problem {
namespace {

Strings alternatives_of(std::string_view glob) {
  constexpr std::size_t kMost = 1000;
  constexpr std::size_t kLongest = 4096;
  if (glob.size() > kLongest) throw InputError("the glob is over 4,096 bytes long; split it");
  Strings open{std::string(glob)};
  Strings plain;
  while (!open.empty()) {
    const auto text = std::move(open.back());
    open.pop_back();
    // The first brace to close is an innermost one.
    const auto end = text.find('}');
    const auto start = text.rfind('{', end);
    if ((end == std::string::npos) != (start == std::string::npos)) {
      throw InputError("the braces of " + quote(glob) + " do not pair up; fix the glob");
    }
    if (end == std::string::npos) plain.push_back(text);
    for (auto from = start; from < end;) {
      const auto to = std::min(text.find(',', from + 1), end);
      open.push_back(text.substr(0, start) + text.substr(from + 1, to - from - 1) +
                     text.substr(end + 1));
      from = to;
    }
    if (open.size() + plain.size() > kMost) {
      throw InputError(quote(glob) + " has over 1,000 alternatives; use * instead");
    }
  }
  return plain;
}

// The verdicts that the text starts with, and whether that is all that it holds.
std::pair<Verdicts, bool> leading_verdicts(std::string text) {
  for (char& c : text) c = is_word_character(c) ? static_cast<char>(std::toupper(c)) : ' ';
  Verdicts verdicts;
  for (const auto& word : split_words(text)) {
    if (word == "OR") continue;
    const auto verdict = verdict_named(word == "RTE" ? "RE" : word);
    if (!verdict || verdict == Verdict::JudgeError) return {verdicts, false};
    verdicts.insert(*verdict);
  }
  return {verdicts, true};
}

}  // namespace

Verdicts parse_verdicts(const std::string& text) {
  auto [verdicts, is_all] = leading_verdicts(text);
  if (is_all && !verdicts.empty()) return std::move(verdicts);
  throw InputError(quote(text) + " is no verdict", "give AC, WA, TLE, MLE, OLE, RE or CE");
}

std::optional<ExpectComment> expect_comment_in(std::string_view source) {
  static const Pattern comment("^(//|#|/?\\*|--|;|$)");
  static const Pattern statement("^[^\"]*(^|[^a-z])expect(ed|s)?[ \t]*:(.*)");
  std::optional<ExpectComment> found;
  std::size_t number = 0;
  bool is_in_block = false;
  for (const auto line : split_lines(cut(source, 2000))) {
    ++number;
    if (!is_in_block && !comment.find(trim(line))) break;
    is_in_block = (is_in_block || trim(line).starts_with("/*")) && !contains(line, "*/");
    const auto match = statement.find(lower(line));
    if (!match) continue;
    auto verdicts = leading_verdicts(match->back()).first;
    if (!verdicts.empty()) return ExpectComment{number, std::move(verdicts)};
    // Further down it is likelier prose than a mistake: "Expected: the sum of both".
    if (number == (source.starts_with("#!") ? 2 : 1)) found = {number};
  }
  return found;
}

Verdicts any_failure() {
  using enum Verdict;
  return {WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError};
}

Expectation ending_in(const Verdicts& verdicts, const std::string& origin) {
  if (!verdicts.contains(Verdict::Accepted))
    return {
        .origin = origin, .first = verdicts, .is_slow = verdicts == Verdicts{Verdict::TimeLimit}};
  return {
      .origin = origin, .permitted = verdicts, .is_fast = !verdicts.contains(Verdict::TimeLimit)};
}

Expectation all_accepted(const std::string& origin) {
  return ending_in({Verdict::Accepted}, origin);
}

bool Expectation::covers(std::string_view test) const {
  return tests.empty() || glob_covers(tests, test);
}

std::optional<Verdicts> package_verdicts(std::string_view code) {
  using enum Verdict;
  const auto word = lower(code);
  if (word == "ac") return Verdicts{Accepted};
  if (word == "wa") return Verdicts{WrongAnswer};
  if (word == "tle") return Verdicts{TimeLimit};
  if (word == "rte") return Verdicts{RuntimeError, MemoryLimit, OutputLimit};
  return std::nullopt;
}

std::string describe(const Verdicts& verdicts) {
  Strings codes;
  codes.reserve(verdicts.size());
  for (const auto verdict : verdicts) codes.emplace_back(code_of(verdict));
  return join(codes, " or ");
}

bool glob_covers(std::string_view glob, std::string_view path) {
  if (contains(glob, "**") || contains(glob, "[")) {
    throw InputError(quote(glob) + ": the format has no ** and no [...]; use * and {a,b}");
  }
  if (glob.ends_with('/')) glob.remove_suffix(1);
  const std::string name(path);
  const auto plain = alternatives_of(glob);
  return std::any_of(plain.begin(), plain.end(), [&](const std::string& each) {
    return ::fnmatch(each.c_str(), name.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
  });
}

}  // namespace grader::problem
