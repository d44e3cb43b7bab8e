#include "cli/tool_flags.hpp"

#include <algorithm>

namespace grader::cli {

Parameters with_tool_parameters(Parameters own) {
  using enum Parameter::Kind;
  own.insert(
      own.end(),
      {{Option, "--reference", "FILE", "A program that is right, however slow"},
       {Option, "--generator", "FILE", "A program that takes a seed and prints an input"},
       {Option, "--input-format", "SPEC", "Instead of a generator: 'n:1..50; a[n]:1..1000'"},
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

  const auto tool = [&](const char* flag) {
    fs::path path = arguments.at(flag);
    session.tool(path);  // to refuse a bad one early
    return path;
  };
  if (arguments.has("--generator") && arguments.has("--input-format")) {
    throw InputError("--generator and --input-format both make inputs; drop one");
  }
  if (arguments.has("--generator")) problem.stress = {{tool("--generator"), {}}};
  if (arguments.has("--reference")) problem.reference = tool("--reference");
  if (arguments.has("--validator")) {
    problem.validators = {tool("--validator")};
    problem.validators_exit_42 = false;
  }
}

std::optional<stress::InputFormat> input_format_in(const Arguments& arguments) {
  return arguments.parsed("--input-format",
                          [](const std::string& spec) { return stress::InputFormat(spec); });
}

}  // namespace grader::cli
