#include "problem/formats/kattis/metadata.hpp"

#include <algorithm>

#include <fmt/format.h>
#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/warning.hpp"
#include "problem/formats/kattis/domjudge.hpp"
#include "problem/formats/kattis/statement.hpp"

namespace grader::problem::kattis {
namespace {

bool is_legacy_version(const Yaml& file) {
  const auto version = file.find("problem_format_version");
  if (!version || contains({"legacy", "legacy-icpc"}, version->text())) return true;
  if (!contains({"2025-09", "2025-09-draft", "2023-07", "2023-07-draft"}, version->text())) {
    version->fail(fmt::format(
        "problem_format_version {} is not supported; this grader reads legacy and 2025-09",
        quote(version->text())));
  }
  return false;
}

// Packages that were written for a draft of the new format often kept their testdata.yaml.
bool has_legacy_groups(const PackageFiles& files) {
  return std::ranges::any_of(files_within(files.root() / "data"), [&](const fs::path& file) {
    if (file.filename() != "testdata.yaml" || is_file(file.parent_path() / "test_group.yaml"))
      return false;
    static const Pattern key(
        "^(on_reject|grading|grader_flags|accept_score|reject_score|range) *:");
    return key.find(read_text(file)).has_value();
  });
}

void read_kind(const Yaml& value, const Strings& known, Package& package, Metadata& metadata) {
  Strings words;
  if (value.is_mapping()) {  // a draft's `validation`
    for (const auto& entry : value.entries()) {
      if (entry.flag())
        words.push_back(entry.key() == "scoring"     ? "score"
                        : entry.key() == "multipass" ? "multi-pass"
                                                     : entry.key());
    }
  } else {
    for (const auto& item : value.items()) {
      for (const auto& word : split_words(item.text()))
        words.push_back(lower(word) == "multipass" ? "multi-pass" : lower(word));
    }
  }
  for (const auto& word : words) {
    if (word == "submit-answer") {
      value.fail(word + " problems are not supported, so this package cannot be judged");
    }
    one_of(value, word, known);
  }
  for (const auto& [one, other] : {std::pair("pass-fail", "scoring"), {"default", "custom"}}) {
    if (contains(words, one) && contains(words, other)) {
      value.fail(fmt::format("{} and {} exclude each other; keep one", one, other));
    }
  }
  package.is_scored |= contains(words, "scoring");
  metadata.is_interactive |= contains(words, "interactive");
  metadata.validator_scores |= contains(words, "score");
  metadata.is_multi_pass |= contains(words, "multi-pass");
  metadata.asks_for_validator |= contains(words, "custom") || metadata.is_interactive ||
                                 metadata.is_multi_pass || metadata.validator_scores;
}

double factor_in(const std::optional<Yaml>& map, const char* key, double fallback) {
  const auto value = map ? map->find(key) : std::nullopt;
  if (value && value->number() < 1) value->fail(fmt::format("{} must be at least 1", key));
  return value ? value->number() : fallback;
}

void read_limits(const std::optional<Yaml>& limits, ProblemSpec& problem) {
  const Package& package = *problem.package;
  const auto find = [&](const char* key) { return limits ? limits->find(key) : std::nullopt; };
  if (limits) {
    limits->allow_keys({"time_limit", "time_resolution", "time_multipliers", "time_multiplier",
                        "time_safety_margin", "memory", "output", "code", "compilation_time",
                        "compilation_memory", "validation_time", "validation_memory",
                        "validation_output", "validation_passes"});
  }
  const auto multipliers = find("time_multipliers");
  if (multipliers) multipliers->allow_keys({"ac_to_time_limit", "time_limit_to_tle"});
  TimeLimitRule rule;
  rule.multiplier = factor_in(multipliers, "ac_to_time_limit",
                              factor_in(limits, "time_multiplier", package.is_legacy ? 5 : 2));
  // A legacy multiplier only says how to infer a limit, and binds none that is given.
  problem.margins.fast = package.is_legacy ? std::min(rule.multiplier, 2.0) : rule.multiplier;
  problem.margins.slow =
      factor_in(multipliers, "time_limit_to_tle",
                factor_in(limits, "time_safety_margin", package.is_legacy ? 2 : 1.5));
  problem.output_counts_errors = !package.is_legacy;

  // The format leaves the default to the judge, and DOMjudge's is larger than Kattis's.
  const bool is_for_domjudge =
      is_file(problem.root / "domjudge-problem.ini") || is_file(problem.root / "submissions.json");
  problem.code_limit = kibibytes(is_for_domjudge ? 256 : 128);
  problem.validation_time = std::chrono::seconds(60);
  problem.limits.memory = mebibytes(2048);
  problem.limits.output = mebibytes(8);

  if (const auto value = find("time_limit")) problem.limits.cpu = value->as(parse_time_limit);
  if (const auto value = find("time_resolution")) rule.resolution = value->as(parse_time_limit);
  if (!find("time_limit")) problem.time_limit_rule = rule;
  if (const auto value = find("validation_time")) {
    value->number();
    problem.validation_time =
        value->as([](const auto& text) { return parse_time_limit(text + "s"); });
  }
  if (const auto value = find("memory")) problem.limits.memory = value->as(parse_memory_limit);
  if (const auto value = find("output")) problem.limits.output = value->as(parse_output_limit);
  if (const auto value = find("code")) {
    if (value->number() < 1) value->fail("code must be at least 1 (KiB)");
    problem.code_limit = kibibytes(static_cast<std::uint64_t>(value->number()));
  }
  if (const auto value = find("validation_passes"); value && problem.most_passes > 1) {
    if (value->number() < 2 || value->number() > 10'000)
      value->fail("validation_passes must be from 2 to 10000");
    problem.most_passes = static_cast<std::size_t>(value->number());
  }
  for (const char* key :
       {"compilation_time", "compilation_memory", "validation_memory", "validation_output"}) {
    if (const auto value = find(key)) {
      warn(fmt::format("{}: {} is not supported; the grader's own limit applies", value->place(),
                       key));
    }
  }
}

void read_constants(const Yaml& map, Constants& constants) {
  for (const auto& constant : map.entries()) {
    const std::string& name = constant.key();
    constants[name] = (constant.is_mapping() ? constant.at("value") : constant).text();
    constants[name + ".value"] = constants[name];
    if (!constant.is_mapping()) continue;
    for (const auto& variant : constant.entries())
      constants[name + "." + variant.key()] = variant.text();
  }
}

std::string title_in(const Yaml& file) {
  const auto name = file.find("name");
  if (!name || !name->is_mapping()) return file.text_or("name", "");
  return name->text_or("en", name->entries().empty() ? "" : name->entries().front().text());
}

}  // namespace

Strings words_of(const Yaml& value) {
  // A list with one item is still a list, and that item may hold spaces.
  try {
    return split_words(value.text());
  } catch (const InputError&) {
    return value.texts();
  }
}

std::string one_of(const Yaml& value, const std::string& word, const Strings& known) {
  if (!contains(known, lower(word))) {
    value.fail(fmt::format("{} cannot be {} (it takes {}){}", value.key(), quote(word),
                           join(known, ", "), suggestion(word, known)));
  }
  return lower(word);
}

Metadata read_metadata(const PackageFiles& files, ProblemSpec& problem) {
  Package& package = *problem.package;
  const Yaml file = files.yaml(files.root() / "problem.yaml");
  const bool has_file = is_file(files.root() / "problem.yaml");
  if (!has_file && !is_file(files.root() / "domjudge-problem.ini") &&
      !is_file(files.root() / ".timelimit"))
    files.warn(files.root(), "there is no problem.yaml, so the format's defaults apply");
  package.is_legacy = is_legacy_version(file);
  package.scores_as_legacy = package.is_legacy || has_legacy_groups(files);
  // Accept the keys of both versions. Real packages mix them, and no key has two meanings.
  file.allow_keys({"problem_format_version",
                   "type",
                   "name",
                   "uuid",
                   "version",
                   "author",
                   "credits",
                   "source",
                   "source_url",
                   "license",
                   "rights_owner",
                   "embargo_until",
                   "embargo-until",
                   "keywords",
                   "limits",
                   "validation",
                   "validator_flags",
                   "grading",
                   "scoring",
                   "languages",
                   "allow_file_writing",
                   "constants"});

  Metadata metadata{.validator_flags = file.find("validator_flags"),
                    .grading = file.find(file.find("grading") ? "grading" : "scoring")};
  if (const auto type = file.find("type")) {
    read_kind(*type, {"pass-fail", "scoring", "interactive", "multi-pass"}, package, metadata);
  }
  if (const auto validation = file.find("validation")) {
    read_kind(*validation, {"default", "custom", "interactive", "multi-pass", "score"}, package,
              metadata);
    if (metadata.validator_scores && !package.is_scored) {
      validation->fail("a validator gives scores only in a scoring problem; add `type: scoring`");
    }
  }
  if (metadata.grading) {
    metadata.grading->allow_keys({"objective", "show_test_data_groups", "accept_score",
                                  "reject_score", "range", "on_reject"});
    if (const auto objective = metadata.grading->find("objective")) {
      metadata.minimises = one_of(*objective, objective->text(), {"min", "max"}) == "min";
      if (metadata.minimises && !package.scores_as_legacy)
        objective->fail("only a legacy package can minimise its score");
    }
  }
  if (const auto languages = file.find("languages");
      languages && words_of(*languages) != Strings{"all"}) {
    warn(fmt::format(
        "{}: languages is not enforced: programs in other languages than {} are judged too",
        languages->place(), join(words_of(*languages), ", ")));
  }
  if (const auto writing = file.find("allow_file_writing"); writing && !writing->flag()) {
    warn(fmt::format(
        "{}: allow_file_writing is not enforced: a program may write in its working folder",
        writing->place()));
  }
  if (const auto constants = file.find("constants")) read_constants(*constants, problem.constants);
  if (metadata.is_multi_pass) problem.most_passes = 2;
  read_limits(file.find("limits"), problem);
  if (package.is_scored)
    problem.score_files = package.scores_as_legacy ? ScoreFiles::Legacy : ScoreFiles::Current;

  problem.statement = statement_in(files.root());
  problem.title = title_in(file);
  read_domjudge_files(files, metadata, problem);
  if (!has_file && problem.time_limit_rule && !is_folder(files.root() / "submissions/accepted")) {
    problem.time_limit_rule.reset();
    problem.defaults = {"--time-limit"};
  }
  if (problem.title.empty()) problem.title = title_in_statement(problem.statement);
  if (problem.title.empty()) problem.title = problem.name;
  return metadata;
}

}  // namespace grader::problem::kattis
