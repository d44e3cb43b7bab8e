#include "audit/mutation/inert.hpp"

#include <algorithm>

namespace grader::audit::mutation {
namespace {

bool is_housekeeping(const Code& code, std::size_t i) {
  return code.is(i, {"sync_with_stdio", "reserve", "shrink_to_fit", "assert", "static_assert",
                     "cerr", "clog", "stderr", "freopen", "setvbuf", "setbuf", "fclose", "fflush",
                     "free", "delete", "exit", "srand", "exceptions", "precision"}) ||
         (code.is(i, {"tie", "flush"}) && code.is(i - 1, {".", "->"}));
}

bool is_unused(const Code& code, std::size_t i) {
  // The library calls these by itself.
  return code.uses(i).size() == 1 && !code.is(i, {"main", "begin", "end"}) && code.is_declared(i);
}

// Whether it opens a call whose first argument is a capacity, such as `vector<int> a(n + 1)`.
bool opens_capacity(const Code& code, std::size_t i) {
  const auto clause = code.clause(i);
  return code.is(i - 1, {"resize", "assign", "malloc", "calloc", "setprecision"}) ||
         (code.has({clause.begin, i}, {"vector"}) && !code.is(code.partner(i) + 1, "{") &&
          (code.is_angle(i - 1) || code.is_declared(i - 1)));
}

// The tokens that the one at `i` shows to be inert; often none.
Code::Span inert_span(const Code& code, std::size_t i, Code::Span main) {
  if (is_housekeeping(code, i)) {
    // The condition that guards it may still be mutated.
    auto clause = code.clause(i);
    if (code.is(clause.begin, "if")) clause.begin = std::min(i, code.partner(clause.begin + 1) + 1);
    return clause;
  }
  if (code.is(i, "return") && code.is(i + 1, Token::Kind::Number) && code.is(i + 2, ";") &&
      i > main.begin && i < main.end &&
      (code.is(i + 1, "0") || code.parent(i) == main.begin ||
       code.has(code.clause(i), {"scanf", "cin"}))) {
    return {i, i + 2};
  }
  if (code.is(i, {"scanf", "fscanf", "fread"}) &&
      code.is(code.partner(i + 1) + 1, {"==", "!=", "<"})) {
    return {code.partner(i + 1) + 1, code.partner(i + 1) + 3};
  }
  if (code.is(i, "operator")) return {i, i + 2};
  if (code.is(i, "template")) return {i, code.right_operand(i).end};
  if (code.is(i, "(") && opens_capacity(code, i)) return code.right_operand(i);
  if (code.is(i, "[") && code.is(i - 2, "new")) return code.right_operand(i);
  if (!is_unused(code, i)) return {i, i};
  if (code.is(i - 1, Token::Kind::Define)) return {i, code.partner(i - 1)};
  if (code.is(i + 1, "(") && code.is(code.partner(i + 1) + 1, {"{", "const"})) {
    return {code.clause(i).begin, code.statement_end(i)};
  }
  return {i, code.is(i + 1, "=") ? code.right_operand(i + 1).end : code.right_operand(i).end};
}

}  // namespace

std::vector<bool> unmutated_tokens(const Code& code) {
  Code::Span main{0, 0};
  std::vector<bool> inert(code.size());
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code.is(i, "main") && code.is(code.partner(i + 1) + 1, "{")) {
      main = {code.partner(i + 1) + 1, code.statement_end(i)};
    }
    if (inert[i]) continue;
    const auto span = inert_span(code, i, main);
    for (std::size_t j = span.begin; j < std::min(span.end, code.size()); ++j) inert[j] = true;
  }
  return inert;
}

bool ignores_ties(const Code& code, std::size_t i) {
  const auto left = code.left_operand(i);
  const auto right = code.right_operand(i);
  const auto is_operand = [&](Code::Span span) {
    return code.text(span) == code.text(left) || code.text(span) == code.text(right);
  };
  // An ordering for a sort, or a choice between the two.
  if (code.is(left.begin - 1, "return") && code.is(right.end, ";")) return true;
  const std::size_t after = right.end + (code.is(right.end, ")") ? 1 : 0);
  if (code.is(after, "?")) {
    const auto chosen = code.right_operand(after);
    return is_operand(chosen) || is_operand(code.right_operand(chosen.end));
  }
  const std::size_t open = code.parent(i);
  if (!code.is(open - 1, "if")) return false;
  const std::size_t body = code.partner(open) + 1;
  const std::size_t end = std::min(code.statement_end(body), body + Code::kReach);
  for (std::size_t j = body; j < end; ++j) {
    if (code.is(j, "swap") || (code.is(j, "return") && is_operand(code.right_operand(j))))
      return true;
    if (!code.is(j, "=")) continue;
    auto target = code.left_operand(j);
    target.begin = std::max(target.begin, body);
    if (is_operand(target)) return true;
  }
  return false;
}

bool is_overwritten(const Code& code, std::size_t i) {
  const auto& uses = code.uses(i);
  const auto first = std::upper_bound(uses.begin(), uses.end(), i);
  bool overwritten = false;
  for (auto use = first; use != uses.end() && use - first < 40 && !code.is_declared(*use); ++use) {
    const std::size_t at = *use;
    if (code.is(at - 1, {"++", "--"}) ||
        code.is(at + 1, {"++", "--", "+=", "-=", "*=", "|=", "^="})) {
      return false;
    }
    const std::size_t value = at + (code.is(at + 2, "(") ? 3 : 2);
    if (code.is(at + 1, "=") && code.is(value, code[i].text)) return false;
    overwritten = overwritten || code.is(at + 1, "=") ||
                  (code.is(at - 1, "&") && !code.is_binary(at - 1)) ||
                  (code.is(at - 1, ">>") && code.has(code.clause(at), {"cin"}));
  }
  return overwritten;
}

}  // namespace grader::audit::mutation
