// A strict reader for input validators: every byte must be asked for. On the first that is not as
// expected it prints the line, column and cause on stderr and exits with status 1.
//
//   int main() {
//     validate::Reader in;
//     const auto n = in.integer("N", 1, 100);
//     in.newline();
//     in.line("a value", n, 1, 1000);
//     in.end();
//   }
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace validate {

using Int = std::int64_t;

struct Position {
  long line = 1;
  long column = 1;
};

// Rejects the input, with a message in printf's format.
template <class... Arguments>
[[noreturn]] void fail_at(Position position, const char* format, Arguments... arguments) {
  std::fprintf(stderr, "line %ld, column %ld: ", position.line, position.column);
  if constexpr (sizeof...(arguments) == 0) {
    std::fputs(format, stderr);
  } else {
    std::fprintf(stderr, format, arguments...);
  }
  std::fputc('\n', stderr);
  std::exit(1);
}

// Reads stdin in constant memory. `name` is what the statement calls the value.
class Reader {
 public:
  Reader() : next_(std::getchar()) {}
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  // Decimal, with no plus sign, leading zero or "-0".
  Int integer(const char* name, Int low, Int high) {
    token_ = here_;
    const bool negative = next_ == '-';
    if (negative) advance();
    if (!at_digit()) unexpected(name);
    const bool zero_first = next_ == '0';
    Int value = 0;
    bool overflow = false;
    for (int digits = 0; at_digit(); ++digits, advance()) {
      if (zero_first && digits > 0) fail("%s has a leading zero", name);
      overflow = overflow || __builtin_mul_overflow(value, 10, &value) ||
                 __builtin_add_overflow(value, negative ? '0' - next_ : next_ - '0', &value);
    }
    if (zero_first && negative) fail("%s is written as -0", name);
    if (overflow) fail("%s is far outside %lld..%lld", name, wide(low), wide(high));
    if (value < low || value > high) {
      fail("%s is %lld, outside %lld..%lld", name, wide(value), wide(low), wide(high));
    }
    return value;
  }

  // `count` integers with single spaces between them, and the end of the line.
  std::vector<Int> line(const char* name, Int count, Int low, Int high) {
    std::vector<Int> values;
    for (Int i = 0; i < count; ++i) {
      if (i != 0) space();
      values.push_back(integer(name, low, high));
    }
    newline();
    return values;
  }

  // The longest run of characters from `alphabet`. Not a std::string, whose header would double
  // the time a validator takes to compile.
  std::vector<char> word(const char* name, Int shortest, Int longest,
                         const char* alphabet = "abcdefghijklmnopqrstuvwxyz") {
    token_ = here_;
    bool allowed[256] = {};
    for (; *alphabet != '\0'; ++alphabet) allowed[static_cast<unsigned char>(*alphabet)] = true;
    std::vector<char> letters;
    Int length = 0;
    for (; next_ != EOF && allowed[next_]; advance()) {
      if (++length > longest) fail("%s is longer than %lld characters", name, wide(longest));
      letters.push_back(static_cast<char>(next_));
    }
    if (length == 0 && shortest > 0) unexpected(name);
    if (length < shortest) fail("%s is shorter than %lld characters", name, wide(shortest));
    return letters;
  }

  void space() { expect(' ', "a space"); }
  void newline() { expect('\n', "the end of the line"); }

  void end() const {
    if (next_ != EOF) unexpected("the end of the input");
    if (std::ferror(stdin) != 0) fail_at(here_, "the input cannot be read");
  }

  // Where the last integer or word began.
  Position position() const { return token_; }

  // Rejects the input at that position, with a message in printf's format.
  template <class... Arguments>
  [[noreturn]] void fail(const char* format, Arguments... arguments) const {
    fail_at(token_, format, arguments...);
  }

 private:
  static long long wide(Int value) { return value; }

  bool at_digit() const { return next_ >= '0' && next_ <= '9'; }

  void advance() {
    here_ = next_ == '\n' ? Position{here_.line + 1, 1} : Position{here_.line, here_.column + 1};
    next_ = getchar_unlocked();
  }

  void expect(char wanted, const char* description) {
    if (next_ != wanted) unexpected(description);
    advance();
  }

  [[noreturn]] void unexpected(const char* wanted) const {
    const char* found = nullptr;
    if (next_ == EOF) found = "the end of the input";
    if (next_ == '\n') found = "the end of the line";
    if (next_ == '\r') found = "a carriage return";
    if (next_ == '\t') found = "a tab";
    if (next_ == ' ') found = "a space";
    if (found != nullptr) fail_at(here_, "expected %s, found %s", wanted, found);
    const bool printable = next_ > ' ' && next_ <= '~';
    fail_at(here_, printable ? "expected %s, found '%c'" : "expected %s, found the byte 0x%02x",
            wanted, next_);
  }

  int next_;
  Position here_;
  Position token_;
};

}  // namespace validate
