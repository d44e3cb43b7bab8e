#include "base/pattern.hpp"
#include "cli/parser.hpp"
#include "cli/reference.hpp"
#include "cli/session.hpp"

namespace grader::cli {
namespace {

Parameters options_of_every_command() {
  auto options = global_parameters();
  options.push_back({Parameter::Flag, "--help", "", "List the commands, or one's options"});
  options.push_back({Parameter::Flag, "--version", "", "Print the version"});
  return options;
}

void refuse_json(const Session& session) {
  if (session.json) throw InputError("this command prints no JSON; leave out --json");
}

std::string names_to_complete(Session& session, const std::string& kind) {
  std::string lines;
  if (kind == "problems") {
    for (const auto& problem : session.workspace().problems()) {
      lines += printable(problem.name) + "\n";
    }
  } else if (kind == "languages") {
    for (const auto& language : session.languages().all()) lines += printable(language.name) + "\n";
  } else {
    throw InputError("--list: give problems or languages, not " + quote(kind));
  }
  return lines;
}

ExitCode run_completions(Session& session) {
  refuse_json(session);
  const auto& arguments = session.arguments;
  if (arguments.has("--list")) {
    session.print(names_to_complete(session, arguments.at("--list")));
    return kSuccess;
  }
  const std::map<std::string, decltype(&bash_completions)> writers{
      {"bash", bash_completions}, {"zsh", zsh_completions}, {"fish", fish_completions}};
  const auto writer = writers.find(arguments.has("SHELL") ? arguments.at("SHELL") : "");
  if (writer == writers.end()) {
    throw InputError("name bash, zsh or fish; for example: grader completions bash");
  }
  session.print(writer->second(all_commands(), options_of_every_command()));
  return kSuccess;
}

ExitCode run_manual(Session& session) {
  refuse_json(session);
  const auto version = parse({"--version"}, {}, {}).text;
  session.print(manual_page(all_commands(), options_of_every_command(), trim(version)));
  return kSuccess;
}

}  // namespace

Offer offer_for(const Parameter& parameter) {
  if (parameter.kind == Parameter::Flag) return {Offer::Nothing};
  if (parameter.name == "--language") return {Offer::Languages};
  const auto& value = is_option(parameter) ? parameter.value : parameter.name;
  if (value.starts_with("PROBLEM")) return {Offer::Problems};
  if (value == "REV") return {Offer::Revisions};
  if (value == "DIR") return {Offer::Folders};
  if (value == "FILE" || value == "PATH") return {Offer::Files};
  const auto help = replace_all(parameter.help, " (default)", "");
  if (Pattern("^[a-z]+(, [a-z]+)* or [a-z]+$").find(help)) {
    return {Offer::Words, split_words(replace_all(replace_all(help, " or ", " "), ",", ""))};
  }
  return {is_option(parameter) || value == "NAME" ? Offer::Nothing : Offer::Files};
}

Command completions_command() {
  return {"completions",
          "Print the script by which a shell completes these commands",
          "grader completions bash",
          {{Parameter::OptionalPositional, "SHELL", "", "bash, zsh or fish"},
           {Parameter::Option, "--list", "NAMES", "problems or languages"}},
          run_completions};
}

Command manual_command() {
  return {"manual", "Print the man page", "grader manual | man -l -", {}, run_manual};
}

}  // namespace grader::cli
