#include "cli/tool_flags.hpp"

#include <algorithm>

#include "problem/formats/test_setup.hpp"

namespace grader::cli {
namespace {

// A file whose name has a space in it needs no quotes, unless arguments follow.
Strings split_command(const std::string& text) {
  if (is_taken(text) || trim(text).empty()) return {text};
  const auto words = problem::parse_arguments(text);
  return words.empty() ? Strings{text} : words;
}

}  // namespace

Parameters with_tool_parameters(Parameters own) {
  using enum Parameter::Kind;
  own.insert(
      own.end(),
      {{Option, "--reference", "FILE", "A program that is right, however slow", 'r'},
       {Option, "--generator", "FILE",
        "A program that takes a seed and prints an input; or 'FILE ARGS'", 'g'},
       {Option, "--input-format", "SPEC", "Instead of a generator: 'n:1..50; a[n]:1..1000'", 'f'},
       {Option, "--validator", "FILE", "Exits 0 or 42 on a valid input; lets text be shrunk"}});
  return own;
}

bool has_tool_flags(const Arguments& arguments) {
  const auto flags = with_tool_parameters({});
  return std::any_of(flags.begin(), flags.end(),
                     [&](const Parameter& flag) { return arguments.has(flag.name); });
}

void use_tool_flags(Session& session, problem::ProblemSpec& problem) {
  const auto& arguments = session.arguments;

  const auto tool = [&](const fs::path& path) {
    session.tool(path);  // for its warnings
    session.add_given_program(problem, path);
    return path;
  };
  if (arguments.has("--generator") && arguments.has("--input-format")) {
    throw InputError("--generator and --input-format both make inputs; drop one");
  }
  if (const auto words = arguments.parsed("--generator", split_command))
    problem.stress = {{tool(words->front()), {words->begin() + 1, words->end()}}};
  if (arguments.has("--reference")) problem.reference = tool(arguments.at("--reference"));
  if (arguments.has("--validator")) {
    problem.validators = {tool(arguments.at("--validator"))};
    problem.validators_exit_42 = false;
  }
}

std::optional<stress::InputFormat> input_format_in(const Arguments& arguments) {
  return arguments.parsed("--input-format",
                          [](const std::string& spec) { return stress::InputFormat(spec); });
}

}  // namespace grader::cli
