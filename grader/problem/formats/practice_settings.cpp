#include "problem/formats/practice_settings.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "problem/sites.hpp"

namespace grader::problem {

Strings with_override_keys(Strings more) {
  more.insert(more.end(),
              {"time_limit", "memory_limit", "output_limit", "check", "tolerance",
               "relative_tolerance", "checker", "interactor", "encoding", "ignore_case"});
  return more;
}

Overrides read_overrides(const Yaml& node, const fs::path& folder) {
  const auto value = [&](std::string_view key, auto parse) {
    const auto found = node.find(key);
    return found ? std::optional(found->as(parse)) : std::nullopt;
  };
  const auto program = [&](const std::string& name) {
    return (folder / replace_all(name, "\\", "/")).lexically_normal();
  };
  return {.time = value("time_limit", parse_time_limit),
          .memory = value("memory_limit", parse_memory_limit),
          .output = value("output_limit", parse_output_limit),
          .check = value("check", parse_check_kind),
          .absolute_tolerance = value("tolerance", parse_tolerance),
          .relative_tolerance = value("relative_tolerance", parse_tolerance),
          .checker = value("checker", program),
          .interactor = value("interactor", program),
          .encoding = value("encoding", parse_encoding),
          .ignores_case = node.find("ignore_case") ? std::optional(node.at("ignore_case").flag())
                                                   : std::nullopt};
}

std::optional<PracticeSettings> PracticeSettings::in(const fs::path& folder) {
  const auto file = (folder / kFileName).lexically_normal();
  if (!is_file(file)) return std::nullopt;
  const auto yaml = Yaml::load(file);
  yaml.require_format(1);
  yaml.allow_keys(
      with_override_keys({"format", "title", "url", "interactive", "input_file", "output_file"}));
  const auto file_name = [&](const char* key) {
    auto name = yaml.text_or(key, "");
    if (!name.empty() && !is_plain_file_name(name))
      yaml.at(key).fail("give a file's name without a folder, such as input.txt");
    return name;
  };
  return PracticeSettings{file,
                          yaml.text_or("title", ""),
                          yaml.text_or("url", ""),
                          read_overrides(yaml, folder),
                          yaml.find("interactive") && yaml.at("interactive").flag(),
                          file_name("input_file"),
                          file_name("output_file")};
}

void PracticeSettings::apply(ProblemSpec& problem, const Overrides& given) const {
  if (is_interactive && !rules.interactor && !given.interactor) {
    throw InputError(
        file.string() + ": this problem is interactive, so its samples cannot judge a program",
        "write an interactor, and give it as --interactor FILE");
  }
  if (!title.empty()) problem.name = problem.title = title;
  problem.input_file = input_file;
  problem.output_file = output_file;
  // Most judges compare words, and give no language extra time.
  problem.check = {CheckKind::Tokens};
  if (const auto address = address_of_url(url)) problem.has_allowances = address->site == kOwnSite;
  try {
    rules.apply(problem);
  } catch (const InputError& error) {
    throw InputError(file.string() + ": " + error.what());
  }
}

std::string PracticeSettings::as_yaml() const {
  std::string text = "format: 1\n";
  const auto add = [&](const char* key, const std::string& value) {
    if (!value.empty())
      text += fmt::format("{}: '{}'\n", key, replace_all(printable(value), "'", "''"));
  };
  add("title", title);
  add("url", url);
  if (rules.time) text += fmt::format("time_limit: {:.0f}ms\n", in_milliseconds(*rules.time));
  if (rules.memory) text += fmt::format("memory_limit: {}MiB\n", rules.memory->count >> 20);
  add("input_file", input_file);
  add("output_file", output_file);
  if (is_interactive) text += "interactive: true\n";
  return text + "# If the statement asks for one:\n# tolerance: 1e-6\n# checker: check.cpp\n";
}

}  // namespace grader::problem
