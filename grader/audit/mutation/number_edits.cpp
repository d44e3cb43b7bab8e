#include "audit/mutation/number_edits.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "audit/mutation/inert.hpp"

namespace grader::audit::mutation {
namespace {

// A larger number is a limit or an infinity, and changing it by one makes no difference.
constexpr std::uint64_t kLargeNumber = 10'000;

class NumberEditor {
 public:
  NumberEditor(const Code& code, std::size_t i)
      : code_(code), i_(i), digits_(lower(replace_all(code[i].text, "'", ""))) {
    is_real_ = digits_.find_first_of(digits_.starts_with("0x") ? ".p" : ".e") != std::string::npos;
    const bool binary = digits_.starts_with("0b");
    char* end = nullptr;
    value_ = std::strtoull(digits_.c_str() + (binary ? 2 : 0), &end, binary ? 2 : 0);
    if (!is_real_)
      suffix_ = code[i].text.substr(code[i].text.size() - std::string_view(end).size());
  }

  std::vector<Edit> as_size() {
    if (is_real_) value_ = static_cast<std::uint64_t>(std::min(std::atof(digits_.c_str()), 1e18));
    const bool is_slack = value_ <= 100 && code_.is(i_ - 1, "+");
    if (is_slack || value_ < 2) return {};
    add(Kind::ArraySize, value_ / 2, kUsual);
    // Assume that the size is a round number plus some slack, and make it just too small.
    std::uint64_t unit = 1;
    while (value_ / unit >= (value_ % 100 == 0 ? 100 : 10) && value_ > 40) unit *= 10;
    // Past the end of a row lies the next row, but past a whole array often only padding.
    add(Kind::ArraySize, value_ / unit * unit - 1, code_.is(i_ - 2, "]") ? kDoubtful : kRare);
    return std::move(edits_);
  }

  std::vector<Edit> as_value() {
    const std::size_t name = i_ - (code_.is(i_ - 1, "-") ? 3 : 2);
    const bool initialises = code_.is(name + 1, "=") && code_.is_declared(name);
    if (initialises && !code_.in_for_header(i_) && is_overwritten(code_, name)) return {};
    if (defines_sentinel() || code_.is_angle(i_ + 1)) return {};
    if (is_real_) {
      edit_real();
    } else {
      edit_integer();
    }
    return std::move(edits_);
  }

 private:
  void add(Kind kind, std::string text, double weight) {
    edits_.push_back({kind, code_[i_].offset, code_[i_].text.size(), std::move(text), weight});
  }
  void add(Kind kind, std::uint64_t value, double weight) {
    add(kind, std::to_string(value) + suffix_, weight);
  }

  bool defines_sentinel() const {
    for (std::size_t j = code_.clause(i_).begin; j < i_; ++j) {
      const auto name = lower(code_[j].text);
      if ((name.starts_with("inf") || name.ends_with("inf") || name.starts_with("eps")) &&
          code_.is_declared(j)) {
        return true;
      }
    }
    return false;
  }

  void edit_real() {
    if (digits_.find_first_of("epx") != std::string::npos) return;  // a tolerance or an infinity
    add(Kind::Constant, std::to_string(value_ + 1) + digits_.substr(digits_.find('.')), kUsual);
    const std::size_t point = digits_.find('.');
    for (const std::size_t decimals : {2, 6, 8}) {
      if (digits_.find_first_of("123456789", point + 1 + decimals) == std::string::npos) break;
      add(Kind::Constant, digits_.substr(0, point + 1 + decimals), kUsual);
    }
  }

  void edit_integer() {
    if (contains(lower(suffix_), "l") && (code_.is(i_ + 1, {"*", "<<"}) || code_.is(i_ - 1, "*"))) {
      add(Kind::Type, std::to_string(value_), kUsual);
    }
    const bool is_modulus = value_ == 998'244'353 || value_ % 1000 == 7 || value_ % 1000 == 9;
    if (value_ >= kLargeNumber && !is_modulus && !code_.is(i_ - 1, {"%", "%="})) return;
    if (code_.opens_table(code_.parent(i_))) {
      const bool only_clears = value_ == 0 && code_.is(i_ - 1, "{") &&
                               code_.is(i_ + (code_.is(i_ + 1, ",") ? 2 : 1), "}");
      if (!only_clears) add(Kind::Table, value_ + 1, kUsual);
      if (value_ > 0) add(Kind::Table, value_ - 1, kUsual);
      return;
    }
    const bool is_step = value_ == 1 && code_.is(i_ - 1, {"+", "-"}) && code_.is_binary(i_ - 1);
    const bool in_header = code_.in_for_header(i_);
    const Kind kind = is_step || in_header ? Kind::Bound : Kind::Constant;
    // A flag or a sentinel works as well with another value, and a loop with one more round.
    const bool is_flag = value_ == 1 && !is_step && !in_header &&
                         (code_.is(i_ - 1, {"=", "return", "-", ","}) || code_.is(i_ + 1, ")"));
    const bool starts_loop = in_header && code_.is(i_ - 1, "=");
    const bool ends_loop = in_header && code_.is(i_ - 1, {"<", "<="});
    if (!is_flag) add(kind, value_ + 1, ends_loop ? kDoubtful : kUsual);
    if (value_ > 0) add(kind, value_ - 1, starts_loop ? kDoubtful : kUsual);
  }

  const Code& code_;
  std::size_t i_;
  std::string digits_, suffix_;
  bool is_real_ = false;
  std::uint64_t value_ = 0;
  std::vector<Edit> edits_;
};

}  // namespace

std::vector<bool> size_tokens(const Code& code) {
  std::vector<bool> sizes(code.size());
  std::vector<Code::Span> spans;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (!code.is(i + 1, "[") || !code.is_declared(i)) continue;
    for (std::size_t open = i + 1; code.is(open, "["); open = code.partner(open) + 1) {
      spans.push_back(code.right_operand(open));
      if (code.is(spans.back().end, "<<")) spans.push_back(code.right_operand(spans.back().end));
    }
  }
  std::set<std::string_view> followed;
  while (!spans.empty()) {
    const auto span = spans.back();
    spans.pop_back();
    for (std::size_t i = span.begin; i < span.end; ++i) {
      sizes[i] = true;
      if (!code.is_name(i) || !followed.insert(code[i].text).second) continue;
      const std::size_t first = code.uses(i).front();
      if (code.is(first - 1, Token::Kind::Define)) spans.push_back(code.right_operand(first));
      if (code.is(first + 1, "=")) spans.push_back(code.right_operand(first + 1));
    }
  }
  return sizes;
}

std::vector<Edit> number_edits(const Code& code, std::size_t i, bool is_size) {
  NumberEditor editor(code, i);
  return is_size ? editor.as_size() : editor.as_value();
}

}  // namespace grader::audit::mutation
