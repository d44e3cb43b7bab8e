#include "cli/reference.hpp"

namespace grader::cli {
namespace {

constexpr std::string_view kZshOpening = R"sh(#compdef grader
# Written by `grader completions zsh`.

_grader_names() {
  local kind=$argv[-1] folder=${(Q)${opt_args[--workspace]:-$workspace}} expl
  local -a names options
  [[ -z $folder ]] || options=(--workspace "${folder/#\~\//$HOME/}")
  if [[ $kind == revisions ]]; then
    names=(${(f)"$(git for-each-ref --format='%(refname:short)' 2>/dev/null)"})
  else
    names=(${(f)"$($program completions --list $kind $options 2>/dev/null)"})
  fi
  _wanted $kind expl $kind compadd -a names
}

_grader_problems() {
  _alternative 'problems:problem:{_grader_names problems}' 'files:path:_files'
}

_grader() {
  local program=${${(Q)words[1]}/#\~\//$HOME/} curcontext=$curcontext workspace state state_descr line
  local -A opt_args
  local -a shared
)sh";

constexpr std::string_view kZshClosing = R"sh(  esac
}

if [[ $funcstack[1] == _grader ]]; then _grader "$@"; else compdef _grader grader; fi
)sh";

std::string zsh_text(std::string text) {
  for (const std::string special : {"\\", "[", "]", ":", "$", "`", "\""}) {
    text = replace_all(text, special, "\\" + special);
  }
  return text;
}

std::string zsh_specifications(const Parameters& parameters) {
  static const Strings actions{" ",
                               "_files",
                               "_files -/",
                               "",
                               "_grader_problems",
                               "{_grader_names languages}",
                               "{_grader_names revisions}"};
  std::string lines;
  for (const auto& parameter : parameters) {
    const auto offer = offer_for(parameter);
    const auto action =
        offer.kind == Offer::Words ? "(" + join(offer.words, " ") + ")" : actions.at(offer.kind);
    const auto help = "[" + zsh_text(parameter.help) + "]";
    std::string word =
        takes_many_words(parameter) || parameter.kind == Parameter::Options ? "*" : "";
    if (!is_option(parameter)) {
      word += ":" + parameter.name + ":" + action;
    } else if (parameter.kind == Parameter::Flag) {
      word += parameter.name + help;
    } else {
      word += parameter.name + "=" + help;
      word += ":" + zsh_text(parameter.value) + ":" + action;
    }
    lines += " \\\n      " + shell_word(word);
  }
  return lines;
}

}  // namespace

std::string zsh_completions(const std::vector<Command>& commands, const Parameters& global) {
  std::string summaries;
  std::string cases;
  for (const auto& command : commands) {
    summaries += "\n      " + shell_word(command.name + ":" + command.summary);
    cases += "    " + command.name + ") _arguments -S $shared";
    cases += zsh_specifications(command.parameters) + " ;;\n";
  }
  return std::string(kZshOpening) + "  shared=(" + zsh_specifications(global) + ")\n" +
         "  _arguments -C -A '-*' $shared ':command:->command' '*::argument:->argument' && return\n"
         "  if [[ $state == command ]]; then\n    local -a summaries=(" +
         summaries +
         ")\n    _describe command summaries\n    return\n  fi\n"
         "  workspace=$opt_args[--workspace]\n  case $words[1] in\n" +
         cases + std::string(kZshClosing);
}

}  // namespace grader::cli
