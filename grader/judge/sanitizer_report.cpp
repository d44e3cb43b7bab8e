#include "judge/sanitizer_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace grader::judge {
namespace {

using Kind = Finding::Kind;

// A pattern, and the sentence for it, in which $1 and so on are its groups.
struct Phrase {
  const char* pattern;
  const char* sentence;
};

std::optional<std::string> phrase_for(std::string_view text,
                                      std::initializer_list<Phrase> phrases) {
  for (const auto& [pattern, sentence] : phrases) {
    const auto groups = Pattern(pattern).find(text);
    if (!groups) continue;
    std::string result = sentence;
    for (std::size_t i = 1; i < groups->size(); ++i) {
      result = replace_all(result, "$" + std::to_string(i), (*groups)[i]);
    }
    return result;
  }
  return std::nullopt;
}

// The array whose subscript ends at or before the place: "room", or "grid[]" for its second one.
std::string array_at(const Place& place) {
  const auto line = place.text();
  auto end = line.rfind(']', place.column == 0 ? line.size() : place.column - 1);
  if (end == std::string_view::npos) end = line.find(']');
  std::string outer;
  for (int depth = 0; end != std::string_view::npos && end > 0; --end) {
    depth += line[end] == ']' ? 1 : line[end] == '[' ? -1 : 0;
    if (depth != 0 || line[end] != '[') continue;
    if (line[end - 1] == ']') {
      outer += "[]";
      continue;
    }
    const auto before = trim(line.substr(0, end));
    const auto size =
        std::find_if_not(before.rbegin(), before.rend(), is_word_character) - before.rbegin();
    return size == 0 ? "" : std::string(before.substr(before.size() - size)) + outer;
  }
  return {};
}

std::string undefined_behaviour(const std::string& message, const std::optional<Place>& place) {
  if (const auto bounds =
          Pattern("^index (.*) out of bounds for type '([^[]*)(\\[[^']*)'").find(message)) {
    return fmt::format("index {} is outside '{} {}{}'", (*bounds)[1], trim((*bounds)[2]),
                       place ? array_at(*place) : "", (*bounds)[3]);
  }
  return phrase_for(
             message,
             {{"^signed integer overflow: (.*) cannot be represented in type '(int|short int)'",
               "signed overflow: $1 does not fit in '$2'; use long long"},
              {"^signed integer overflow: (.*) cannot be represented in type '([^']*)'",
               "signed overflow: $1 does not fit in '$2'"},
              {"^execution reached the end of a value-returning",
               "the function ends without returning its value"},
              {"null pointer of type '([^']*)'", "a null pointer to '$1' is used"},
              {"^load of value (.*), which is not a valid value for type '([^']*)'",
               "a '$2' is read before it is given a value (it holds $1)"}})
      .value_or(message);
}

std::optional<std::string> failed_assertion(std::string_view errors) {
  return phrase_for(
      errors,
      {{"^Error: attempt to dereference a past-the-end",
        "an iterator is read at end(), as after a find or a lower_bound that found nothing"},
       {"^Error: attempt to [a-z]+ a singular",
        "an iterator is used after its element was erased or its container changed"},
       {"^Error: attempt to decrement a dereferenceable", "an iterator is moved before begin()"},
       {"^Error: attempt to increment a past-the-end", "an iterator is moved past end()"},
       {"^Error: elements in iterator range .* are not",
        "a binary search or a merge is given a range that is not sorted"},
       {"^Error: comparison doesn't meet irreflexive",
        "a comparison says that a value is less than itself; use < and not <="},
       {"^Error: (attempt to .*|function requires .*)$", "the standard library is misused: $1"},
       {"std::(__cxx11::basic_)?(vector|deque|array|string)[^ ]*.*operator\\[\\].*Assertion '",
        "an index is outside the $2"},
       {"std::(__cxx11::basic_)?([a-z_]+)<[^(]*::([a-z_]+)\\(\\).*Assertion "
        "'!(this->)?empty\\(\\)'",
        "$3() is called on an empty $2"},
       {"/c\\+\\+/.*Assertion '(.*)' failed",
        "the standard library requires `$1`, which does not hold"}});
}

std::optional<Finding> memory_error(std::string_view report) {
  if (const auto cause = phrase_for(
          report, {{"Sanitizer: stack-overflow",
                    "stack overflow: the recursion is too deep or never ends, or a local array is "
                    "too large"},
                   {"Sanitizer: (allocation-size-too-big|out.of.memory|requested allocation size|"
                    "allocator is out of memory)",
                    "it asks for far too much memory; is the size negative or uninitialised?"}})) {
    return Finding{Kind::Exhaustion, *cause};
  }
  const auto cause = phrase_for(
      report,
      {{"Sanitizer: heap-use-after-free",
        "memory is used after it was freed, as a reference into a vector is once that has grown"},
       {"Sanitizer: stack-use-after-", "a local variable is used after its scope has ended"},
       {"Sanitizer: attempting double-free", "the same memory is freed twice"},
       {"Sanitizer: (attempting free|bad-free)", "memory is freed that was not allocated"},
       {"(to the right of|after) global variable '([^']*)'.* of size ([0-9]+)",
        "an access is past the end of '$2' ($3 bytes)"},
       {"(to the left of|before) global variable '([^']*)'",
        "an access is before the start of '$2'"},
       {"'([^']*)'( \\(line [0-9]+\\))? <== .*overflows", "an access is past the end of '$1'"},
       {"'([^']*)'( \\(line [0-9]+\\))? <== .*underflows", "an access is before the start of '$1'"},
       {"(to the right of|after) ([0-9]+)-byte region",
        "an access is past the end of an allocated block of $2 bytes"},
       {"(to the left of|before) ([0-9]+)-byte region",
        "an access is before the start of an allocated block of $2 bytes"},
       {"Sanitizer: [a-z-]*buffer-(over|under)flow", "an access is outside its array"},
       {"address points to the zero page", "a null pointer is used"},
       {"Sanitizer: (SEGV|BUS)",
        "an invalid memory access: an index far out of range, or a bad pointer"},
       {"Sanitizer: FPE", "division by zero"},
       {"Sanitizer: ([a-z][a-z-]+)", "a memory error ($1)"}});
  return cause ? std::optional(Finding{Kind::UndefinedBehaviour, *cause}) : std::nullopt;
}

std::string cause_of_abort(std::string_view errors) {
  return phrase_for(errors, {{"throwing an instance of '(.*)'\n +what\\(\\): +(.*)",
                              "uncaught exception $1: $2"},
                             {"throwing an instance of '(.*)'", "uncaught exception of type $1"},
                             {"Assertion `(.*)' failed", "the assertion `$1` failed"}})
      .value_or("the program aborts");
}

std::optional<Place> place_on(std::string_view line, const engine::SourceFile& file) {
  // Java's traces give no folder.
  const bool is_java = file.name.ends_with(".java");
  const std::string name = is_java ? "(" + fs::path(file.name).filename().native() : file.name;
  for (auto at = line.find(name); at != std::string_view::npos; at = line.find(name, at + 1)) {
    if (!is_java && at > 0 && !contains("/ \"(", line.substr(at - 1, 1))) continue;
    auto rest = line.substr(at + name.size());
    const std::string_view separator = rest.starts_with(':') ? ":" : "\", line ";
    if (!rest.starts_with(separator)) continue;
    const std::string digits(rest.substr(separator.size(), 24));
    char* end = nullptr;
    const std::size_t number = std::strtoul(digits.c_str(), &end, 10);
    if (number > 0)
      return Place{&file, number, *end == ':' ? std::strtoul(end + 1, nullptr, 10) : 0};
  }
  return std::nullopt;
}

}  // namespace

std::string_view Place::text() const {
  const auto lines = split_lines(file->text);
  return line <= lines.size() ? lines[line - 1] : "";
}

std::optional<Place> place_in(std::string_view trace, const engine::Source& source, Frame which) {
  auto lines = split_lines(trace);
  if (which == Frame::Last) std::reverse(lines.begin(), lines.end());
  for (const auto line : lines) {
    if (contains(line, "/usr/include/") || contains(line, "/lib/python")) continue;
    for (const auto& file : source.files) {
      if (const auto place = place_on(line, file)) return place;
    }
  }
  return std::nullopt;
}

std::optional<Finding> read_sanitizer_report(std::string_view errors,
                                             const engine::Source& source) {
  // A report ends the program, so whatever came before it is the program's own output.
  constexpr std::string_view kUndefined = ": runtime error: ";
  if (const auto at = errors.rfind(kUndefined); at != std::string_view::npos) {
    const auto report = errors.substr(errors.rfind('\n', at) + 1);
    const auto message = errors.substr(at + kUndefined.size());
    const auto place = place_in(report, source, Frame::First);
    const std::string first_line(cut(message.substr(0, message.find('\n')), 400));
    return Finding{Kind::UndefinedBehaviour, undefined_behaviour(first_line, place), place};
  }
  const auto at = errors.rfind("ERROR: AddressSanitizer: ");
  if (at == std::string_view::npos) return std::nullopt;
  const auto report = errors.substr(at);
  constexpr std::size_t kLastWords = 6000;
  const auto before = errors.substr(at - std::min(at, kLastWords), std::min(at, kLastWords));
  std::optional<Finding> finding;
  if (!report.starts_with("ERROR: AddressSanitizer: ABRT")) {
    finding = memory_error(report);
  } else if (const auto cause = failed_assertion(before)) {
    finding = {Kind::UndefinedBehaviour, *cause};
  } else {
    finding = {Kind::Crash, cause_of_abort(before)};
  }
  if (finding) finding->place = place_in(report, source, Frame::First);
  return finding;
}

}  // namespace grader::judge
