#include "stress/format_scanner.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/error.hpp"

namespace grader::stress {

std::string InputFormat::Tree::pointing_at(std::size_t offset, const std::string& message) const {
  constexpr std::size_t kContext = 70;
  const std::string flat = replace_all(replace_all(spec, "\n", ";"), "\t", " ");
  const std::size_t start = offset > kContext ? cut(flat, offset - kContext).size() : 0;
  const auto shown = std::string_view(flat).substr(start);
  return fmt::format("column {}: {}\n  {}\n  {}^", display_width(flat.substr(0, offset)) + 1,
                     message, printable(cut(shown, 2 * kContext)),
                     std::string(display_width(printable(shown.substr(0, offset - start))), ' '));
}

namespace format {

using Operation = Expression::Operation;

void Scanner::fail_at(std::size_t offset, const std::string& message) const {
  throw InputError(tree_.pointing_at(offset, message));
}

std::size_t Scanner::offset() {
  while (at_ < text_.size() && is_space(text_[at_]) && text_[at_] != '\n') ++at_;
  return at_;
}

char Scanner::peek() { return offset() < text_.size() ? text_[at_] : '\0'; }

bool Scanner::take(std::string_view token) {
  if (!text_.substr(offset()).starts_with(token)) return false;
  at_ += token.size();
  return true;
}

void Scanner::expect(std::string_view token, std::string_view purpose) {
  if (!take(token)) fail(fmt::format("expected `{}` {}", token, purpose));
}

std::string Scanner::word() {
  const auto start = offset();
  while (at_ < text_.size() && is_word_character(text_[at_])) ++at_;
  return std::string(text_.substr(start, at_ - start));
}

std::string Scanner::enclosed(char closing) {
  const auto start = offset();
  const auto end = text_.find(closing, start + 1);
  if (end == std::string_view::npos) fail(fmt::format("this has no closing {}", closing));
  if (end == start + 1) fail("this is empty; list the characters, as \"a-z\"");
  at_ = end + 1;
  return std::string(text_.substr(start + 1, end - start - 1));
}

const Scanner::Name* Scanner::find(const std::string& name) const {
  for (auto it = names.rbegin(); it != names.rend(); ++it) {
    if (it->text == name) return &*it;
  }
  return nullptr;
}

Expression Scanner::expression() {
  Expression result{.offset = offset()};
  sum(result, 0);
  return result;
}

void Scanner::sum(Expression& out, int depth) {
  product(out, depth);
  for (char sign = 0; (sign = peek()) == '+' || sign == '-';) {
    ++at_;
    product(out, depth);
    out.steps.push_back({sign == '+' ? Operation::Add : Operation::Subtract});
  }
}

void Scanner::product(Expression& out, int depth) {
  signed_power(out, depth);
  for (char sign = 0; (sign = peek()) == '*' || sign == '/';) {
    ++at_;
    signed_power(out, depth);
    out.steps.push_back({sign == '*' ? Operation::Multiply : Operation::Divide});
  }
}

void Scanner::signed_power(Expression& out, int depth) {
  if (depth > InputFormat::kMaxNesting) {
    fail(fmt::format("nested over {} levels deep; simplify it", InputFormat::kMaxNesting));
  }
  if (take("-")) {
    out.steps.push_back({Operation::Number, 0});
    signed_power(out, depth + 1);
    out.steps.push_back({Operation::Subtract});
    return;
  }
  atom(out, depth);
  if (!take("^") && !take("**")) return;
  signed_power(out, depth + 1);
  out.steps.push_back({Operation::Power});
}

void Scanner::atom(Expression& out, int depth) {
  if (is_digit(peek())) return out.steps.push_back({Operation::Number, number()});
  if (take("(")) {
    sum(out, depth + 1);
    return expect(")", "to close the bracket");
  }
  const auto start = offset();
  const auto name = word();
  if (name.empty())
    fail("expected a number or an earlier value's name; characters go in quotes, as \"+-\"");
  if (function(name, out, depth)) return;
  const Name& known = known_name(name, start);
  const auto variable = static_cast<draw::Int>(known.variable);
  if (known.kind == Name::Kind::Row && take("[")) {
    sum(out, depth + 1);
    expect("]", "after the index");
    tree_.variables[known.variable].is_used = true;
    return out.steps.push_back({Operation::Element, variable});
  }
  if (known.kind == Name::Kind::Real)
    fail_at(start, quote(name) + " is not a whole number, so it can only stand alone as a bound");
  if (known.kind != Name::Kind::Whole)
    fail_at(start,
            quote(name) +
                " is not a single number; name one that is, or take its len, sum, min or max");
  out.steps.push_back({Operation::Variable, variable});
}

const Scanner::Name& Scanner::known_name(const std::string& name, std::size_t start) const {
  if (const Name* known = find(name)) return *known;
  Strings candidates = {"perm", "tree", "graph"};
  for (const auto& each : names) candidates.push_back(each.text);
  const auto near = name.size() > 1 ? suggestion(name, candidates) : "";
  fail_at(start,
          fmt::format("unknown name {}{}", quote(name),
                      near.empty() ? "; a bound or count may name only an earlier value" : near));
}

bool Scanner::function(const std::string& name, Expression& out, int depth) {
  if (!contains({"min", "max", "sum", "len"}, name) || !take("(")) return false;
  const auto start = offset();
  const auto argument = word();
  if ((name == "min" || name == "max") && peek() != ')') {
    rewind(start);
    sum(out, depth + 1);
    expect(",", "between the two values");
    sum(out, depth + 1);
    expect(")", "after the two values");
    out.steps.push_back({name == "min" ? Operation::Min : Operation::Max});
    return true;
  }
  const Name& known = known_name(argument, start);
  expect(")", "after the name");
  if (name == "len") {
    if (!known.length) fail_at(start, quote(argument) + " has no length; name a row or a string");
    out.steps.insert(out.steps.end(), known.length->steps.begin(), known.length->steps.end());
    if (out.steps.size() > InputFormat::kMaxLength)
      fail_at(start, "this is too long once len is written out; simplify it");
    return true;
  }
  if (known.kind != Name::Kind::Row)
    fail_at(start, quote(argument) + " is not a row of whole numbers; name one that is");
  tree_.variables[known.variable].is_used = true;
  out.steps.push_back({name == "sum"   ? Operation::Sum
                       : name == "min" ? Operation::Least
                                       : Operation::Greatest,
                       static_cast<draw::Int>(known.variable)});
  return true;
}

std::optional<Expression> Scanner::real(int& decimals) {
  constexpr std::size_t kMostDigits = 18;
  const auto start = offset();
  const bool is_negative = take("-");
  const auto whole = word();
  Expression result{{{Operation::Number, 0}}, start};
  if (const Name* known = find(whole); known != nullptr && known->kind == Name::Kind::Real) {
    decimals = known->decimals;
    result.steps.push_back({Operation::Variable, static_cast<draw::Int>(known->variable)});
  } else if (is_number(whole) && text_.substr(at_).starts_with('.') &&
             is_digit(tree_.spec.c_str()[at_ + 1])) {
    ++at_;
    const auto fraction = word();
    if (!is_number(fraction) || whole.size() + fraction.size() > kMostDigits)
      fail_at(start, fmt::format("write a real number with a point and at most {} digits, as 0.25",
                                 kMostDigits));
    decimals = static_cast<int>(fraction.size());
    result.steps.push_back({Operation::Number, std::stoll(whole + fraction)});
  } else {
    rewind(start);
    return std::nullopt;
  }
  result.steps.push_back({is_negative ? Operation::Subtract : Operation::Add});
  return result;
}

// 200000, 200_000 or 2e5.
draw::Int Scanner::number() {
  const auto start = offset();
  const auto digits = lower(replace_all(word(), "_", ""));
  if (text_.substr(at_).starts_with('.') && is_digit(tree_.spec.c_str()[at_ + 1])) {
    fail_at(at_,
            "only whole numbers can be counted with; a real one stands alone as a bound, as in "
            "0.0..1.5");
  }
  draw::Int value = 0;
  int exponent = 0;
  const char* end = digits.data() + digits.size();
  auto read = std::from_chars(digits.data(), end, value);
  bool fits = read.ec == std::errc();
  if (fits && *read.ptr == 'e') read = std::from_chars(read.ptr + 1, end, exponent);
  if (fits && (read.ec != std::errc() || read.ptr != end)) {
    fail_at(start, "this is not a number; write 200000, 2e5 or 2*n");
  }
  for (; fits && exponent > 0 && value != 0; --exponent)
    fits = !__builtin_mul_overflow(value, 10, &value);
  if (!fits) fail_at(start, "this number does not fit in 64 bits; lower it");
  return value;
}

}  // namespace format
}  // namespace grader::stress
