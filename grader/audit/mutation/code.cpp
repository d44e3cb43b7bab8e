#include "audit/mutation/code.hpp"

#include <algorithm>

namespace grader::audit::mutation {

using enum Token::Kind;

Code::Code(std::string_view source)
    : source_(source),
      tokens_(tokenize(source)),
      links_(tokens_.size()),
      types_{"int",  "long", "short", "char",   "bool", "float",    "double", "unsigned", "signed",
             "void", "auto", "const", "string", "FILE", "__int128", "static", "constexpr"} {
  pair_brackets();
  for (std::size_t i = 0; i < size(); ++i) {
    if (is(i, "<") && is(i - 1, Word) && !is_angle(i)) find_angles(i);
    if (!is(i, Word)) continue;
    uses_[tokens_[i].text].push_back(i);
    const bool named = is(i - 1, {"struct", "class", "enum", "typename"}) ||
                       (is(i - 1, "using") && is(i + 1, "=")) ||
                       (is(i + 1, ";") && is(clause(i).begin, "typedef")) ||
                       (is(i - 1, Define) && is_type(i + 1));
    if (named || tokens_[i].text.ends_with("_t")) types_.insert(tokens_[i].text);
  }
}

void Code::pair_brackets() {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < size(); ++i) {
    // A macro's brackets need not balance, and must not pair with any outside it.
    if (is(i, EndDefine)) {
      while (!is(open.back(), Define)) open.pop_back();
    }
    if (!open.empty() &&
        (is(i, EndDefine) || (is(i, {")", "]", "}"}) && !is(open.back(), Define)))) {
      links_[i].partner = open.back();
      links_[open.back()].partner = i;
      open.pop_back();
    }
    if (!open.empty()) links_[i].parent = open.back();
    if (is(i, {"(", "[", "{"}) || is(i, Define)) open.push_back(i);
  }
  for (std::size_t i = 0; i < size(); ++i) {
    if (!is(i, "{") || partner(i) == kNowhere) continue;
    const bool is_empty_block = is(i + 1, "}") && is(i - 1, ")");
    if (is(i - 1, {"=", ",", "(", "return"}) || opens_table(parent(i)) ||
        (!is(partner(i) - 1, {";", "}"}) && !is_empty_block) ||
        (is(i - 1, "]") && is(i + 1, "{"))) {
      tables_.insert(i);
    }
  }
}

void Code::find_angles(std::size_t open) {
  std::vector<std::size_t> found;
  int depth = 0;
  for (std::size_t i = open; i < std::min(size(), open + kReach); ++i) {
    if (is(i, {"<", ">", ">>"})) {
      found.push_back(i);
      depth += is(i, "<") ? 1 : -static_cast<int>(tokens_[i].text.size());
      if (depth == 0) angles_.insert(found.begin(), found.end());
      if (depth <= 0) return;
    } else if (is(i, "(")) {
      i = partner(i);
    } else if (!is(i, Word) && !is(i, Number) && !is(i, {"::", ",", "*", "&", "...", "+"})) {
      return;
    }
  }
}

const Token& Code::operator[](std::size_t i) const {
  static const Token kNothing;
  return i < size() ? tokens_[i] : kNothing;
}

bool Code::has(Span span, Words texts) const {
  for (std::size_t i = span.begin; i < std::min(span.end, size()); ++i) {
    if (is(i, texts)) return true;
  }
  return false;
}

std::string_view Code::text(Span span) const {
  if (span.begin >= span.end || span.end > size()) return {};
  const std::size_t start = tokens_[span.begin].offset;
  return source_.substr(start, tokens_[span.end - 1].end() - start);
}

const std::vector<std::size_t>& Code::uses(std::size_t i) const {
  static const std::vector<std::size_t> kNone;
  const auto found = uses_.find((*this)[i].text);
  return found == uses_.end() ? kNone : found->second;
}

bool Code::ends_clause(std::size_t i) const {
  return (*this)[i].text.empty() || is(i, ";") || (is(i, "{") && !opens_table(i)) ||
         (is(i, "}") && !opens_table(partner(i)));
}

Code::Span Code::clause(std::size_t i) const {
  Span span{i, i};
  while (i - span.begin < kReach && !ends_clause(span.begin - 1)) --span.begin;
  while (span.end - i < kReach && !ends_clause(span.end)) ++span.end;
  return span;
}

std::size_t Code::statement_end(std::size_t i) const {
  for (std::size_t steps = 0; steps < kReach && i < size(); ++steps, ++i) {
    if (is(i, ";") || is(i, EndDefine)) return i + 1;
    if (is(i, "{") && !opens_table(i)) return std::min(partner(i) + 1, size());
    if (is(i, {"(", "[", "{"})) i = partner(i);
  }
  return std::min(i, size());
}

bool Code::ends_operand(std::size_t i) const {
  if (is(i, Word)) return is(i, {"return", "else", "and", "or"});
  return !is(i, Number) && !is(i, Literal) && !is_angle(i) &&
         !is(i, {"+", "-", "*", "/", "%", ".", "->", "::", "++", "--", "!", "~"});
}

Code::Span Code::left_operand(std::size_t i) const {
  std::size_t begin = i;
  for (std::size_t steps = 0; steps < kReach; ++steps) {
    const bool closes = is(begin - 1, {")", "]"}) && partner(begin - 1) != kNowhere;
    if (!closes && ends_operand(begin - 1)) break;
    begin = closes ? partner(begin - 1) : begin - 1;
  }
  return {begin, i};
}

Code::Span Code::right_operand(std::size_t i) const {
  std::size_t end = i + 1;
  for (std::size_t steps = 0; steps < kReach; ++steps) {
    const bool opens = is(end, {"(", "["}) && partner(end) != kNowhere;
    if (!opens && ends_operand(end)) break;
    end = (opens ? partner(end) : end) + 1;
  }
  return {i + 1, end};
}

bool Code::is_type(std::size_t i) const {
  return types_.contains((*this)[i].text) || (is_angle(i) && !is(i, "<"));
}

bool Code::is_name(std::size_t i) const {
  return is(i, Word) && !is_type(i) &&
         !is(i, {"return", "else", "case", "do", "if", "for", "while", "switch", "new", "delete",
                 "sizeof", "operator", "throw", "goto", "and", "or", "not", "using", "typedef"});
}

bool Code::is_binary(std::size_t i) const {
  if (is_angle(i) || is(i - 2, Define)) return false;
  if (is(i - 1, ")")) return !is(partner(i - 1) - 1, {"if", "for", "while"}) && !is_type(i - 2);
  return is_name(i - 1) || is(i - 1, Number) || is(i - 1, Literal) || is(i - 1, "]");
}

bool Code::is_declared(std::size_t i) const {
  if (!is_name(i)) return false;
  std::size_t before = i - 1;
  while (i - before < 3 && is(before, {"*", "&"})) --before;
  if (is_type(before) || is(i - 1, Define) || (is_name(i - 1) && !is(i - 2, Define))) return true;
  if (!is(before, ",")) return false;
  const std::size_t first = in_for_header(i) ? parent(i) + 1 : clause(i).begin;
  return parent(first) == parent(i) &&
         (is_type(first) || is_angle(first + 1) || is(first + 1, "::") || is_name(first + 1));
}

bool Code::opens_table(std::size_t i) const { return tables_.contains(i); }

}  // namespace grader::audit::mutation
