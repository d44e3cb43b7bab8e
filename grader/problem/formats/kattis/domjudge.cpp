#include "problem/formats/kattis/domjudge.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace grader::problem::kattis {
namespace {

std::string ini_value(std::string_view text) {
  text = trim(text);
  if (text.starts_with('"') || text.starts_with('\'')) {
    return std::string(text.substr(1, text.find(text.front(), 1) - 1));
  }
  return std::string(trim(text.substr(0, text.find(';'))));
}

void offer_time_limit(const PackageFiles& files, const std::string& place, const std::string& text,
                      ProblemSpec& problem) {
  Duration limit;
  try {
    limit = parse_time_limit(text);
  } catch (const InputError& error) {
    files.fail(place, error.what());
  }
  if (std::exchange(problem.time_limit_rule, std::nullopt)) problem.limits.cpu = limit;
  if (limit == problem.limits.cpu) return;
  files.warn(place, fmt::format("this time limit is passed over for the package's other one, {}",
                                to_string(problem.limits.cpu)));
}

// DOMjudge's exports name the server's programs, and hold a copy of those that are not its own.
void read_special(const PackageFiles& files, const std::string& place, const std::string& key,
                  const std::string& value, Metadata& metadata) {
  if (key == "special_compare_args") {
    if (!metadata.validator_flags)
      metadata.validator_flags =
          Yaml::parse("validator_flags: '" + replace_all(value, "'", "''") + "'", place)
              .find("validator_flags");
    return;
  }
  if (key == "special_" + value) return;  // `compare` and `run` are the defaults
  const bool has_copy = !entries_of(files.root() / "output_validators").empty() ||
                        !entries_of(files.root() / "output_validator").empty();
  if (!has_copy || !contains({"special_compare", "special_run"}, key)) {
    files.fail(place, quote(key) +
                          " refers to a program on a DOMjudge server; put the validator in the "
                          "package and its flags in problem.yaml");
  }
  metadata.asks_for_validator = true;
  metadata.is_interactive |= key == "special_run";
  metadata.validator_name = value;
}

void read_ini(const PackageFiles& files, const fs::path& file, Metadata& metadata,
              ProblemSpec& problem) {
  const Strings known = {"timelimit", "name",   "probid",       "externalid", "short-name",
                         "color",     "points", "allow_submit", "allow_judge"};
  const auto text = replace_all(read_text(file), "\u00a0", " ");
  int number = 0;
  for (auto line : split_lines(text)) {
    const auto place = fmt::format("{}:{}", file.string(), ++number);
    line = trim(line);
    if (line.empty() || contains(";#[", line.substr(0, 1))) continue;
    const auto equals = line.find('=');
    if (equals == std::string_view::npos) files.fail(place, "write each line as `key = value`");
    const auto key = lower(trim(line.substr(0, equals)));
    const auto value = ini_value(line.substr(equals + 1));
    if (value.empty()) continue;
    if (key.starts_with("special_")) {
      read_special(files, place, key, value, metadata);
      continue;
    }
    if (!contains(known, key)) {
      const auto near = suggestion(key, known);
      if (contains(near, "timelimit")) files.fail(place, "unknown key " + quote(key) + near);
      files.warn(place, "the unknown key " + quote(key) + " is ignored" + near);
    }
    if (key == "timelimit") offer_time_limit(files, place, value, problem);
    if (key == "name" && problem.title.empty()) problem.title = value;
    if (contains({"probid", "externalid", "short-name"}, key) && value != problem.name &&
        !contains(problem.aliases, value)) {
      problem.aliases.push_back(value);
    }
  }
}

}  // namespace

void read_domjudge_files(const PackageFiles& files, Metadata& metadata, ProblemSpec& problem) {
  if (const auto file = files.root() / "domjudge-problem.ini"; is_file(file)) {
    read_ini(files, file, metadata, problem);
  }
  if (const auto file = files.root() / ".timelimit"; is_file(file)) {
    offer_time_limit(files, file.string() + ":1", std::string(trim(read_text(file))), problem);
  }
}

}  // namespace grader::problem::kattis
