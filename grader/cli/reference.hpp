// The man page and the shells' completions, written from the commands' own declarations.
#pragma once

#include "cli/command.hpp"

namespace grader::cli {

Command completions_command();
Command manual_command();

// In the order of `grader --help`.
std::vector<Command> all_commands();

inline bool takes_many_words(const Parameter& parameter) {
  return !is_option(parameter) && parameter.kind != Parameter::Positional &&
         parameter.kind != Parameter::OptionalPositional;
}

// What a shell offers as a parameter's value. A problem may also be any path.
struct Offer {
  enum Kind { Nothing, Files, Folders, Words, Problems, Languages, Revisions };
  Kind kind;
  Strings words{};
};
// By what the value is called (FILE, DIR, PROBLEM, REV), or by a help text that only lists words,
// as in "auto (default), always or never".
Offer offer_for(const Parameter& parameter);

// `global` are the options that every command takes.
std::string bash_completions(const std::vector<Command>& commands, const Parameters& global);
std::string zsh_completions(const std::vector<Command>& commands, const Parameters& global);
std::string fish_completions(const std::vector<Command>& commands, const Parameters& global);
std::string manual_page(const std::vector<Command>& commands, const Parameters& global,
                        std::string_view version);

}  // namespace grader::cli
