#include "cli/reference.hpp"

namespace grader::cli {
namespace {

constexpr std::string_view kManualOpening = R"roff(.nh
.ad l
.SH NAME
grader \- an online judge in one command
.SH SYNOPSIS
.B grader
.I COMMAND
.RI [ ARGUMENT ...]
.RI [ OPTION ...]
.SH DESCRIPTION
.B grader
compiles a program in C++, C, Java or Python, runs it confined under time and memory limits, and
checks its output.
Results go to stdout; progress and logs go to stderr.
.SH OPTIONS
Every command takes these, before or after its name.
)roff";

constexpr std::string_view kManualClosing = R"roff(.SH EXIT STATUS
.TP
.B 0
All was accepted, or the command did its work.
.TP
.B 1
A submission was rejected, or a search found something.
.TP
.B 2
Wrong usage, configuration or input.
.TP
.B 3
The grader, the host or the problem is at fault.
.SH ENVIRONMENT
.TP
.B XDG_CACHE_HOME
Holds the cache, in place of
.IR \(ti/.cache .
.TP
.B TMPDIR
Holds temporary files.
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
.TP
.I PREFIX/share/grader
The bundled problems, the languages and the examples.
.TP
.I PREFIX/share/doc/grader
The full documentation, starting at
.IR README.md .
)roff";

// Text that prints as it is, and can be copied into a shell.
std::string roff(std::string_view text) {
  const std::map<char, std::string_view> escapes{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
                                                 {'`', "\\(ga"}, {'~', "\\(ti"}, {'^', "\\(ha"},
                                                 {'"', "\\(dq"}, {'\n', "\n\\&"}};
  std::string result = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    const auto escape = escapes.find(c);
    result += escape == escapes.end() ? std::string_view(&c, 1) : escape->second;
  }
  return result;
}

std::string roff_italic(std::string_view text) { return "\\fI" + roff(text) + "\\fR"; }

std::string roff_entries(const Parameters& parameters) {
  std::string text;
  for (const auto& parameter : parameters) {
    text += ".TP\n";
    if (parameter.letter != 0) text += "\\fB\\-" + std::string(1, parameter.letter) + "\\fR, ";
    text +=
        is_option(parameter) ? "\\fB" + roff(parameter.name) + "\\fR" : roff_italic(parameter.name);
    if (!parameter.value.empty()) text += " " + roff_italic(parameter.value);
    text += "\n" + roff(parameter.help) + "\n";
  }
  return text;
}

std::string roff_synopsis(const Command& command) {
  std::string text = "\\fBgrader " + roff(command.name) + "\\fR";
  for (const auto& parameter : command.parameters) {
    if (is_option(parameter)) continue;
    const auto word = roff_italic(parameter.name) + (takes_many_words(parameter) ? "..." : "");
    const bool required =
        parameter.kind == Parameter::Positional || parameter.kind == Parameter::Positionals;
    text += required ? " " + word : " [" + word + "]";
  }
  return text + " [\\fIOPTION\\fR...]\n";
}

}  // namespace

std::string manual_page(const std::vector<Command>& commands, const Parameters& global,
                        std::string_view version) {
  std::string page = ".TH GRADER 1 \"\" \"" + roff(version) + "\" \"User Commands\"\n";
  page += kManualOpening;
  page += roff_entries(global) + ".SH COMMANDS\n";
  for (const auto& command : commands) {
    page += ".SS " + roff(command.name) + "\n" + roff_synopsis(command);
    page += ".PP\n" + roff(command.summary) + ".\n" + roff_entries(command.parameters);
    page += ".PP\nExample: " + roff(command.example) + "\n";
  }
  page += kManualClosing;
  return page;
}

}  // namespace grader::cli
