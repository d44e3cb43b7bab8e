#include "judge/check/lenient.hpp"

#include <fmt/format.h>
#include <strings.h>

#include <vector>

#include "judge/check/scan.hpp"
#include "judge/check/tolerance.hpp"

namespace grader::judge::checking {
namespace {

// A whole number, a whole name, or any other single byte. So "3.14" is no part of "13.14", and
// "num1" holds no number.
struct Piece {
  std::string_view text;  // empty at the end
  bool is_number = false;
};

class Pieces {
 public:
  explicit Pieces(std::string_view text) : text_(text) {}

  Piece next() {
    at_ = skip_spaces(text_, at_);
    const auto rest = text_.substr(at_);
    if (rest.empty()) return {rest};
    // The dash in "3-5" is no sign.
    const bool is_attached =
        at_ > 0 && is_word_character(text_[at_ - 1]) && !is_digit(rest.front());
    const auto number = is_attached ? std::nullopt : leading_decimal(rest);
    auto size = number ? number->text.size() : skip_while(rest, 0, is_word_character);
    if (number && number->text.ends_with('.')) --size;  // a full stop
    size = std::max<std::size_t>(size, 1);
    at_ += size;
    return {rest.substr(0, size), number.has_value()};
  }

  Piece next_number() {
    auto piece = next();
    while (!piece.is_number && !piece.text.empty()) piece = next();
    return piece;
  }

  std::size_t offset() const { return at_; }

 private:
  std::string_view text_;
  std::size_t at_ = 0;
};

class Likeness {
 public:
  Likeness(const problem::CheckRule& rule, bool is_tolerant) : ignores_case_(rule.ignores_case) {
    if (is_tolerant && (rule.absolute_tolerance || rule.relative_tolerance))
      tolerance_.emplace(rule);
  }

  bool operator()(const Piece& got, const Piece& expected) const {
    if (got.text == expected.text) return true;
    if (!got.is_number || !expected.is_number) {
      return ignores_case_ && got.text.size() == expected.text.size() &&
             ::strncasecmp(got.text.data(), expected.text.data(), got.text.size()) == 0;
    }
    const auto a = parse_decimal(got.text);
    const auto b = parse_decimal(expected.text);
    return a && b && (tolerance_ ? tolerance_->allows(*a, *b) : same_value(*a, *b));
  }

 private:
  bool ignores_case_;
  std::optional<Tolerance> tolerance_;
};

// Reads on to the end of the line's first occurrence. This is Knuth, Morris and Pratt's search, so
// an output that repeats itself costs no more than another.
bool skip_past(Pieces& output, std::string_view line, const problem::CheckRule& rule) {
  std::vector<Piece> wanted;
  Pieces pieces(line);
  for (auto piece = pieces.next(); !piece.text.empty(); piece = pieces.next())
    wanted.push_back(piece);
  std::vector<std::size_t> border(wanted.size() + 1);
  const auto extend = [&](std::size_t matched, const Piece& piece, const Likeness& alike) {
    while (!alike(piece, wanted[matched])) {
      if (matched == 0) return matched;
      matched = border[matched];
    }
    return matched + 1;
  };
  // Nearness does not carry over from one number to the next, so borders go by equality.
  const Likeness equal(rule, false);
  for (std::size_t i = 1; i < wanted.size(); ++i)
    border[i + 1] = extend(border[i], wanted[i], equal);

  const Likeness near(rule, true);
  for (std::size_t matched = 0; matched < wanted.size();) {
    const auto piece = output.next();
    if (piece.text.empty()) return false;
    matched = extend(matched, piece, near);
  }
  return true;
}

std::size_t offset_in(std::string_view whole, std::string_view part) {
  return static_cast<std::size_t>(part.data() - whole.data());
}

}  // namespace

std::optional<Mismatch> compare_numbers(std::string_view output, std::string_view answer,
                                        const problem::CheckRule& rule) {
  const Likeness near(rule, true);
  Pieces printed(output);
  Pieces wanted(answer);
  for (std::size_t count = 1;; ++count) {
    const auto got = printed.next_number();
    const auto expected = wanted.next_number();
    if (!got.is_number && !expected.is_number) {
      // Otherwise silence would pass for "Invalid radius".
      return count == 1 ? find_lines(output, answer, rule) : std::nullopt;
    }
    if (near(got, expected)) continue;
    const auto shown = [](const Piece& piece) {
      return piece.is_number ? std::string(cut(piece.text, 40)) : "no more numbers";
    };
    return Mismatch{.message = fmt::format("number {}: expected {}, got {}", count, shown(expected),
                                           shown(got)),
                    .hint = expected.is_number ? "" : "a number in a prompt counts too",
                    .answer_offset = offset_in(answer, expected.text),
                    .output_offset = offset_in(output, got.text)};
  }
}

std::optional<Mismatch> find_lines(std::string_view output, std::string_view answer,
                                   const problem::CheckRule& rule) {
  Pieces printed(output);
  for (auto at = skip_spaces(answer, 0); at < answer.size(); at = skip_spaces(answer, at)) {
    const auto line = answer.substr(at, answer.find('\n', at) - at);
    const auto from = printed.offset();
    if (!skip_past(printed, line, rule)) {
      return Mismatch{.message = fmt::format("the output lacks {}{}", quote(trim(line)),
                                             from > 0 ? " after the answer's earlier lines" : ""),
                      .hint = {},
                      .answer_offset = at,
                      .output_offset = skip_spaces(output, from)};
    }
    at += line.size();
  }
  return std::nullopt;
}

}  // namespace grader::judge::checking
