#include "cli/reference.hpp"

namespace grader::cli {
namespace {

// Names from a workspace are only ever compared: `compgen -W` would expand them.
constexpr std::string_view kBashDriver = R"sh(
_grader_add() {
  local name
  while IFS= read -r name; do
    [[ $name == "$current"* ]] || continue
    [[ $offer == problems ]] || printf -v name %q "$name"
    COMPREPLY+=("$name")
  done
}

_grader() {
  local current=${2-${COMP_WORDS[COMP_CWORD]}} program=${COMP_WORDS[0]/#\~\//$HOME/}
  local command='' option='' position=1 workspace=() offer words word i
  COMPREPLY=()
  for ((i = 1; i < COMP_CWORD; i++)); do
    word=${COMP_WORDS[i]}
    # Bash breaks words at these, as in --jobs=2.
    if [[ $word == [=:] ]]; then
      [[ $option ]] || ((i++))
    elif [[ $option ]]; then
      [[ $option != --workspace ]] || workspace=(--workspace "${word/#\~\//$HOME/}")
      option=''
    elif [[ $word == -* ]]; then
      _grader_offer "$command $word"
      [[ -z $offer ]] || option=$word
    elif [[ $command ]]; then
      ((position++))
    else
      command=$word
    fi
  done
  [[ $option || $current != -* ]] || option=options
  _grader_offer "$command ${option:-$position}"
  case $offer in
    words) _grader_add < <(printf '%s\n' "${words[@]}") ;;
    problems | languages)
      _grader_add < <("$program" completions --list "$offer" "${workspace[@]}" 2>/dev/null)
      ;;
    revisions) _grader_add < <(git for-each-ref --format='%(refname:short)' 2>/dev/null) ;;
  esac
  case $offer in
    files) compopt -o default 2>/dev/null ;;
    folders) compopt -o dirnames 2>/dev/null ;;
    problems) compopt -o filenames -o plusdirs -o default 2>/dev/null ;;
  esac
  return 0
}

complete -F _grader grader
)sh";

std::string bash_case(const std::string& pattern, const Offer& offer) {
  static const Strings names{"nothing",  "files",     "folders",  "words",
                             "problems", "languages", "revisions"};
  const auto words = offer.words.empty() ? "" : " words=(" + join(offer.words, " ") + ")";
  return "    " + pattern + ") offer=" + names.at(offer.kind) + words + " ;;\n";
}

}  // namespace

std::string bash_completions(const std::vector<Command>& commands, const Parameters& global) {
  std::string cases;
  Strings names;
  Strings shared;
  for (const auto& option : global) {
    shared.push_back(option.name);
    if (option.kind == Parameter::Flag) continue;
    cases += bash_case("*' " + option.name + "'", offer_for(option));
  }
  for (const auto& command : commands) {
    names.push_back(command.name);
    Strings options = shared;
    int position = 0;
    for (const auto& parameter : command.parameters) {
      if (is_option(parameter)) options.push_back(parameter.name);
      if (parameter.kind == Parameter::Flag) continue;
      const auto key = is_option(parameter)          ? parameter.name + "'"
                       : takes_many_words(parameter) ? "'[0-9]*"
                                                     : std::to_string(++position) + "'";
      cases += bash_case("'" + command.name + " " + key, offer_for(parameter));
      if (parameter.letter != 0)
        cases +=
            bash_case("'" + command.name + " -" + parameter.letter + "'", offer_for(parameter));
    }
    cases += bash_case("'" + command.name + " options'", {Offer::Words, options});
  }
  cases += bash_case("' 1'", {Offer::Words, names});
  cases += bash_case("' options'", {Offer::Words, shared});
  return "# Written by `grader completions bash`.\n\n"
         "# Takes a command and then an option, a position or `options`.\n"
         "_grader_offer() {\n  offer=''\n  case $1 in\n" +
         cases + "  esac\n}\n" + std::string(kBashDriver);
}

}  // namespace grader::cli
