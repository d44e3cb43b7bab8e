#include "cli/parser.hpp"
#include "base/style.hpp"

#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

namespace grader::cli {
namespace {

// Put before a word that CLI11 must take as it stands: a file called -x.cpp, or [a,b].
constexpr char kLiteral = '\x01';

void declare(CLI::App& app, const Parameters& parameters) {
  for (const auto& parameter : parameters) {
    const auto names =
        (parameter.letter != 0 ? std::string{'-', parameter.letter, ','} : "") + parameter.name;
    if (parameter.kind == Parameter::Flag) {
      const std::string& help = parameter.help;  // a non-const string would be the flag's target
      app.add_flag(names, help);
      continue;
    }
    auto* option = app.add_option(names)->description(parameter.help);
    option->type_name(parameter.value);
    if (parameter.kind == Parameter::Option) option->take_last();
    if (parameter.kind == Parameter::Options) option->take_all();
    if (parameter.kind == Parameter::Positionals ||
        parameter.kind == Parameter::OptionalPositionals)
      option->expected(1, -1)->allow_extra_args();
  }
}

void collect(const CLI::App& app, const Parameters& parameters, Arguments& arguments) {
  for (const auto& parameter : parameters) {
    for (const auto& value : app.get_option(parameter.name)->results()) {
      arguments.values[parameter.name].push_back(value.substr(value.starts_with(kLiteral) ? 1 : 0));
    }
  }
}

Strings protect_literals(const Strings& words) {
  Strings result;
  bool options_ended = false;
  for (const auto& word : words) {
    if (word == "--" && !options_ended) {
      options_ended = true;
      continue;
    }
    const bool is_dashed_file =
        word.starts_with('-') && word.size() > 2 && ::access(word.c_str(), F_OK) == 0 &&
        (!word.starts_with("--") || (contains(word, ".") && !contains(word, "=")));
    const bool literal = options_ended || is_dashed_file || word.starts_with('[');
    const bool is_as_for_gcc = word.starts_with("-std=");
    result.push_back(literal ? kLiteral + word : is_as_for_gcc ? "-" + word : word);
  }
  std::reverse(result.begin(), result.end());  // as CLI11 wants them
  return result;
}

[[noreturn]] void refuse_extra(const std::string& word, const Command* command,
                               const std::vector<Command>& commands, const Parameters& global) {
  Strings known;
  if (word.starts_with('-')) {
    known = {"--help", "--version"};
    for (const auto& parameter : global) known.push_back(parameter.name);
    for (const auto& parameter : command != nullptr ? command->parameters : Parameters()) {
      known.push_back(parameter.name);
    }
  } else if (command == nullptr) {
    for (const auto& each : commands) known.push_back(each.name);
  }
  const auto* what = word.starts_with('-') ? "unknown option"
                     : command == nullptr  ? "unknown command"
                                           : "unexpected argument";
  const auto near = suggestion(word.substr(0, word.find('=')), known);
  const auto help = command != nullptr ? command->name + " --help" : "--help";
  throw InputError(what + (" " + quote(word)) +
                   (near.empty() ? "; see `grader " + help + "`" : near));
}

}  // namespace

Invocation parse(const Strings& words, const std::vector<Command>& commands,
                 const Parameters& global) {
  CLI::App app("An online judge in one command.", "grader");
  app.set_version_flag("--version", "grader " GRADER_VERSION);
  app.allow_extras()->fallthrough()->require_subcommand(0, 1);
  app.get_formatter()->column_width(32);
  declare(app, global);
  // Declaring every command takes milliseconds, and one that stands first leaves the others no
  // part.
  const auto is_first = [&](const Command& each) {
    return !words.empty() && each.name == words[0];
  };
  const bool is_settled = std::any_of(commands.begin(), commands.end(), is_first);
  for (const auto& command : commands) {
    if (is_settled && !is_first(command)) continue;
    auto* sub = app.add_subcommand(command.name, command.summary);
    sub->footer("Example: " + command.example +
                "\n`grader --help` lists the options of every command.");
    declare(*sub, command.parameters);
  }
  try {
    app.parse(protect_literals(words));
  } catch (const CLI::CallForHelp&) {
    return {.text = app.help()};
  } catch (const CLI::CallForVersion& version) {
    return {.text = version.what() + std::string("\n")};
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what() + std::string("; see `grader --help`"));
  }

  Invocation invocation;
  invocation.arguments.words = words;
  for (const auto& command : commands) {
    if (is_settled ? is_first(command) : app.got_subcommand(command.name))
      invocation.command = &command;
  }
  const Command* command = invocation.command;
  if (const auto extras = app.remaining(true); !extras.empty()) {
    refuse_extra(extras.front(), command, commands, global);
  }
  if (command == nullptr)
    throw InputError("name a command\n\n" + wrapped(app.help(), terminal_width(STDERR_FILENO)));
  collect(app, global, invocation.arguments);
  collect(*app.get_subcommand(command->name), command->parameters, invocation.arguments);
  for (const auto& parameter : command->parameters) {
    if (!is_option(parameter) && parameter.kind != Parameter::OptionalPositional &&
        parameter.kind != Parameter::OptionalPositionals &&
        !invocation.arguments.has(parameter.name)) {
      throw InputError(parameter.name + " is missing; for example: " + command->example);
    }
  }
  return invocation;
}

}  // namespace grader::cli
