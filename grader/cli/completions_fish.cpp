#include "cli/reference.hpp"

namespace grader::cli {
namespace {

constexpr std::string_view kFishFunctions = R"sh(
# Prints the command and its arguments so far, without the options and their values.
function __grader_words
    set -l skip 1
    for word in (commandline -opc)
        if set -q skip[1]
            set skip
        else if __grader_takes_value $word
            set skip 1
        else if not string match -q -- '-*' $word
            printf '%s\n' $word
        end
    end
end

# Whether the command is $argv[1] and, if given, the position is from $argv[2] to $argv[3].
function __grader_at
    set -l words (__grader_words)
    test "$words[1]" = "$argv[1]"; or return
    not set -q argv[2]; or test (count $words) -ge $argv[2]; or return
    not set -q argv[3]; or test (count $words) -le $argv[3]
end

function __grader_names
    set -l words (commandline -opc | string replace -r '^--workspace=' -- '--workspace\n' |
        string replace -r '^~/' -- $HOME/)
    set -l workspace
    if set -l at (contains -i -- --workspace $words)
        set workspace --workspace $words[(math $at + 1)]
    end
    type -q $words[1]; and $words[1] completions --list $argv $workspace 2>/dev/null
end

function __grader_revisions
    command -q git; and git for-each-ref --format='%(refname:short)' 2>/dev/null
end

complete -c grader -f
)sh";

std::string fish_word(std::string_view text) {
  return "'" + replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'") + "'";
}

std::string fish_rule(const std::string& condition, const Parameter& parameter) {
  static const Strings sources{" -f",
                               " -F",
                               " -f -a '(__fish_complete_directories)'",
                               " -f -a ",
                               " -F -a '(__grader_names problems)'",
                               " -f -a '(__grader_names languages)'",
                               " -f -a '(__grader_revisions)'"};
  std::string rule = "complete -c grader";
  if (!condition.empty()) rule += " -n '__grader_at " + condition + "'";
  if (is_option(parameter)) {
    if (parameter.letter != 0) rule += std::string(" -s ") + parameter.letter;
    rule += " -l " + parameter.name.substr(2) + " -d " + fish_word(parameter.help);
    if (parameter.kind == Parameter::Flag) return rule + "\n";
    rule += " -r";
  }
  const auto offer = offer_for(parameter);
  rule += sources.at(offer.kind);
  if (offer.kind == Offer::Words) rule += fish_word(join(offer.words, " "));
  return rule + "\n";
}

}  // namespace

std::string fish_completions(const std::vector<Command>& commands, const Parameters& global) {
  std::string rules;
  Strings with_value;
  const auto add_option = [&](const std::string& condition, const Parameter& option) {
    rules += fish_rule(condition, option);
    if (option.kind == Parameter::Flag || contains(with_value, option.name)) return;
    with_value.push_back(option.name);
    if (option.letter != 0) with_value.push_back({'-', option.letter});
  };
  for (const auto& option : global) add_option("", option);
  for (const auto& command : commands) {
    rules += "complete -c grader -n '__grader_at \"\"' -a " + command.name;
    rules += " -d " + fish_word(command.summary) + "\n";
    int position = 0;
    for (const auto& parameter : command.parameters) {
      if (is_option(parameter)) {
        add_option(command.name, parameter);
        continue;
      }
      const auto bound = " " + std::to_string(++position);
      rules +=
          fish_rule(command.name + bound + (takes_many_words(parameter) ? "" : bound), parameter);
    }
  }
  return "# Written by `grader completions fish`.\n\n"
         "function __grader_takes_value\n    contains -- $argv[1] " +
         join(with_value, " ") + "\nend\n" + std::string(kFishFunctions) + rules;
}

}  // namespace grader::cli
