// How a command declares itself, and what it gets. Only parser.cpp knows the parsing library.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::cli {

enum ExitCode { kSuccess = 0, kRejected = 1, kBadInput = 2, kJudgeError = 3 };

struct Parameter {
  enum Kind {
    Flag,
    Option,
    Options,
    Positional,
    OptionalPositional,
    Positionals,
    OptionalPositionals
  };
  Kind kind;
  std::string name;   // "--jobs", "SOURCE"
  std::string value;  // what an option's value is called in help
  std::string help;
  char letter = 0;  // of its short form, if it has one
};
using Parameters = std::vector<Parameter>;
inline bool is_option(const Parameter& parameter) { return parameter.name.starts_with('-'); }

// What the user gave, by the parameter's name.
struct Arguments {
  std::map<std::string, Strings> values;
  Strings words;  // the whole command line

  bool has(const std::string& name) const { return values.contains(name); }
  Strings all(const std::string& name) const { return has(name) ? values.at(name) : Strings(); }
  const std::string& at(const std::string& name) const { return values.at(name).back(); }

  // Adds the option's name to an InputError that `parse` throws.
  template <typename Parse>
  auto parsed(const std::string& name, Parse parse) const
      -> std::optional<decltype(parse(std::string()))> {
    try {
      return has(name) ? std::optional(parse(at(name))) : std::nullopt;
    } catch (const InputError& error) {
      throw InputError(name + ": " + error.what());
    }
  }
};

// The points that full marks give, as an option's value.
inline double parse_full_points(const std::string& text) {
  const auto points = parse_number(text);
  if (points && *points > 0) return *points;
  throw InputError("give the points for full marks, such as 100, not " + quote(text));
}

class Session;

struct Command {
  std::string name, summary, example;
  Parameters parameters;
  ExitCode (*run)(Session& session);
};

Command add_command();
Command audit_command();
Command cache_command();
Command ci_command();
Command doctor_command();
Command grade_command();
Command judge_command();
Command listen_command();
Command merge_command();
Command publish_command();
Command serve_command();
Command similar_command();
Command new_command();
Command problems_command();
Command run_command();
Command stress_command();
Command tests_command();
Command watch_command();

}  // namespace grader::cli
