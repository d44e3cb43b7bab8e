#include "problem/rule_parsing.hpp"

#include <array>

#include <fmt/format.h>
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/warning.hpp"

namespace grader::problem {
namespace {

using namespace std::chrono_literals;

const Strings& check_names() {
  // In CheckKind's order.
  static const Strings names = {"exact",   "tokens",   "bytes", "float",
                                "numbers", "contains", "regex"};
  return names;
}

Bytes parse_size_within(const std::string& text, std::string_view what, Bytes least, Bytes most) {
  const auto size = parse_size(text);
  if (size && *size >= least && *size <= most) return *size;
  throw InputError(fmt::format("{} is no {} limit; give {} to {}, as 128 (MiB), 128MB or 1GiB",
                               quote(text), what, to_string(least), to_string(most)));
}

}  // namespace

Duration parse_time_limit(const std::string& text) {
  const auto time = parse_duration(text);
  if (!time || *time < 1ms || *time > 1h) {
    throw InputError(fmt::format(
        "{} is no time limit; give 1 ms to 3600 s, as 2 (seconds), 1.5s or 1500ms", quote(text)));
  }
  if (*time >= 500s && parse_number(text)) {
    warn(fmt::format("a time limit of {0} means {0} seconds", text),
         fmt::format("for milliseconds write {0}ms", text));
  }
  return *time;
}

Bytes parse_memory_limit(const std::string& text) {
  const Bytes size = parse_size_within(text, "memory", mebibytes(1), gibibytes(64));
  if (size >= mebibytes(16'000) && parse_number(text)) {
    warn(fmt::format("a memory limit of {0} means {0} MiB", text),
         fmt::format("for kilobytes write {0}KB", text));
  }
  return size;
}

Bytes parse_output_limit(const std::string& text) {
  return parse_size_within(text, "output", Bytes{1}, gibibytes(1));
}

CheckKind parse_check_kind(const std::string& text) {
  for (std::size_t i = 0; i < check_names().size(); ++i) {
    if (check_names()[i] == lower(text)) return static_cast<CheckKind>(i);
  }
  throw InputError(fmt::format("unknown check {} (there are {}){}", quote(text),
                               join(check_names(), ", "), suggestion(text, check_names())));
}

std::string parse_tolerance(const std::string& text) {
  const auto value = parse_number(text);
  if (!value) {
    throw InputError(quote(text) + " is no tolerance; give a number such as 1e-6 or 0.001");
  }
  if (*value > 1) {
    const auto exponent = lower(text).find('e');
    const bool slip = exponent != std::string::npos && is_digit(text[exponent + 1]);
    warn(fmt::format("a tolerance of {} accepts numbers that are far off{}", text,
                     slip ? "; did you mean " + replace_all(lower(text), "e", "e-") + "?" : ""));
  }
  return text;
}

bool is_plain_file_name(const std::string& name) {
  return !name.empty() && !name.starts_with('.') &&
         name.find_first_of("/\\") == std::string::npos && name == printable(name) &&
         name.size() <= 200;
}

std::string_view name_of(CheckKind kind) { return check_names()[static_cast<std::size_t>(kind)]; }

std::string describe(const CheckRule& rule) {
  Strings bounds;
  if (rule.absolute_tolerance) bounds.push_back("absolute " + *rule.absolute_tolerance);
  if (rule.relative_tolerance) bounds.push_back("relative " + *rule.relative_tolerance);
  std::string text(name_of(rule.kind));
  if (rule.kind == CheckKind::Float || (finds_numbers(rule.kind) && !bounds.empty()))
    text += ", " + (bounds.empty() ? "absolute or relative 1e-6" : join(bounds, " or "));
  constexpr std::array kLineBreaks = {"", ", line breaks as spaces", ", line by line",
                                      ", line by line without empty ones"};
  text += kLineBreaks.at(static_cast<std::size_t>(rule.line_breaks));
  return text + (rule.ignores_case ? ", any letter case" : "") +
         (rule.exact_spacing ? ", exact spacing" : "");
}

}  // namespace grader::problem
