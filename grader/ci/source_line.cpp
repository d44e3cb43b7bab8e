#include "ci/source_line.hpp"

#include "base/pattern.hpp"
#include "base/units.hpp"

namespace grader::ci {
namespace {

// `name` is as the compiler saw it: relative to the source's folder.
std::optional<SourceLine> own_line(const fs::path& program, const std::string& name,
                                   const std::string& digits) {
  const auto line = parse_integer<std::size_t>(digits).value_or(0);
  if (line == 0) return std::nullopt;
  if (name == printable(program.filename().native())) return SourceLine{program, line};
  const bool is_within = !name.starts_with('/') && !name.starts_with('.') && !contains(name, "../");
  if (!program.has_extension() && is_within) return SourceLine{program / name, line};
  return std::nullopt;
}

std::optional<SourceLine> line_of_compile_error(const judge::SubmissionResult& result) {
  static const std::array kErrors = {
      Pattern("^([^ ].*):([0-9]+):[0-9]+: (fatal )?error: "),  // GCC and Clang
      Pattern("^([^ ].*):([0-9]+): (fatal )?error: "),         // javac, and GCC without a column
      Pattern("^ *File \"(.*)\", line ([0-9]+)"),              // Python
      Pattern("^Sorry: [^(]*\\((.*), line ([0-9]+)\\)$")};     // Python, of indentation
  static const std::array kLeads = {Pattern("^(In file included| +) from (.*):([0-9]+)[:,]$"),
                                    Pattern("^()([^ ].*):([0-9]+):[0-9]+: +required from here")};
  std::optional<SourceLine> lead;
  for (const auto line : split_lines(result.message)) {
    for (const auto& pattern : kErrors) {
      const auto found = pattern.find(line);
      if (!found) continue;
      const auto own = own_line(result.file, (*found)[1], (*found)[2]);
      return own ? own : lead;
    }
    for (const auto& pattern : kLeads) {
      const auto found = pattern.find(line);
      if (!found) continue;
      if (auto own = own_line(result.file, (*found)[2], (*found)[3])) lead = std::move(own);
    }
  }
  return std::nullopt;
}

std::optional<SourceLine> line_of_crash(const judge::SubmissionResult& result) {
  // The place comes first, and what follows it may quote the program.
  static const Pattern kNumber(":([0-9]+): ");
  for (const auto line : split_lines(result.explanation)) {
    const auto found = kNumber.find(line);
    if (!found) continue;
    return own_line(result.file, std::string(line.substr(0, line.find((*found)[0]))), (*found)[1]);
  }
  return std::nullopt;
}

}  // namespace

SourceLine faulty_line(const judge::SubmissionResult& result) {
  const auto found = result.verdict == Verdict::CompileError ? line_of_compile_error(result)
                                                             : line_of_crash(result);
  return found.value_or(SourceLine{result.file});
}

}  // namespace grader::ci
