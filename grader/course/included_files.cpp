#include "course/included_files.hpp"

#include <algorithm>

#include "engine/language/diagnostics.hpp"
#include "judge/staff_note.hpp"

namespace grader::course {
namespace {

constexpr const char* kTheirAssertion = "an assertion in your teacher's code failed";

// Where the text starts to quote an assertion in an included file: "driver.c:7: main: Assertion".
std::size_t start_of_quote(const engine::Source& source, std::string_view text) {
  std::size_t start = std::string_view::npos;
  for (const auto& name : source.included_names()) {
    const auto at = text.find(name + ":");
    if (at != std::string_view::npos && contains(text.substr(at), "Assertion"))
      start = std::min(start, at);
  }
  return start;
}

void hide_assertion(const engine::Source& source, std::string& message) {
  const auto at = start_of_quote(source, message);
  if (at != std::string::npos)
    message = judge::with_staff_note(message.substr(0, at) + kTheirAssertion, message.substr(at));
}

// As a traceback shows it: trimmed, and perhaps cut.
bool is_included_line(const engine::Source& source, std::string_view shown) {
  if (!shown.starts_with("    ")) return false;
  shown = trim(shown);
  if (shown.ends_with("…")) shown.remove_suffix(std::string_view("…").size());
  const auto holds = [&](const engine::SourceFile& file) {
    return contains(printable(file.text), shown);
  };
  const auto is_theirs = [&](const engine::SourceFile& file) {
    return file.is_included && holds(file);
  };
  return std::any_of(source.files.begin(), source.files.end(), is_theirs);
}

}  // namespace

void hide_included_files(const engine::Source& source, FailingInput& failing) {
  if (start_of_quote(source, failing.message) != std::string::npos)
    failing.explanation = kTheirAssertion;
  hide_assertion(source, failing.message);
  for (auto& line : failing.detail.errors.lines) {
    if (is_included_line(source, line.text)) line.text = "    …";
    if (const auto at = start_of_quote(source, line.text); at != std::string::npos)
      line.text = line.text.substr(0, at) + "…";
  }
}

void hide_included_files(const engine::Source& source, Mark& mark) {
  if (mark.result.verdict == Verdict::CompileError) {
    const auto shown = engine::without_quotes_of(source.included_names(), mark.result.message);
    mark.example = {.verdict = Verdict::CompileError, .message = std::string(trim(shown))};
    return;
  }
  if (mark.example) hide_included_files(source, *mark.example);
  for (auto& test : mark.result.tests) hide_assertion(source, test.message);
}

}  // namespace grader::course
