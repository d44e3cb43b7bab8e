#include "problem/formats/kattis/submission_rules.hpp"

#include <algorithm>

#include <fmt/format.h>
#include "base/error.hpp"
#include "base/warning.hpp"
#include "base/yaml.hpp"

namespace grader::problem {
namespace {

const Strings& expectation_keys() {
  static const Strings keys{"permitted", "required", "score", "message", "use_for_time_limit"};
  return keys;
}

Verdicts verdicts_called(std::string_view codes) {
  Verdicts all;
  for (const auto& code : split_words(codes)) all.merge(*package_verdicts(code));
  return all;
}

Verdicts read_verdicts(const Yaml& list) {
  Verdicts all;
  for (const auto& item : list.items()) {
    auto verdicts = package_verdicts(item.text());
    if (!verdicts) item.fail(quote(item.text()) + " is no verdict; use AC, WA, TLE or RTE");
    all.merge(*verdicts);
  }
  if (all.empty()) list.fail("no run can meet an empty list; name a verdict or drop the key");
  return all;
}

void derive_time_bounds(Expectation& expectation) {
  expectation.is_fast = !expectation.permits(Verdict::TimeLimit);
  expectation.is_slow = expectation.required == Verdicts{Verdict::TimeLimit};
}

// Overrides what `expectation` already holds.
void read_expectation(const Yaml& node, Expectation& expectation) {
  expectation.origin = node.place();
  if (const auto list = node.find("permitted")) expectation.permitted = read_verdicts(*list);
  if (const auto list = node.find("required")) expectation.required = read_verdicts(*list);
  expectation.message = node.text_or("message", "");
  if (const auto score = node.find("score")) {
    const auto ends = score->items();
    if (ends.empty() || ends.size() > 2 || ends.front().number() > ends.back().number()) {
      score->fail("give one score, or a range as [20, 40]");
    }
    expectation.score = {ends.front().number(), ends.back().number()};
  }
  derive_time_bounds(expectation);
  const auto use = node.find("use_for_time_limit");
  if (!use) return;
  if (lower(use->text()) == "lower") {
    if (expectation.permitted.empty()) expectation.permitted = verdicts_called("AC WA RTE");
    expectation.is_fast = true;
  } else if (lower(use->text()) == "upper") {
    if (expectation.required.empty()) expectation.required = {Verdict::TimeLimit};
    expectation.is_slow = true;
  } else if (!use->flag()) {
    expectation.is_fast = expectation.is_slow = false;
  }
}

void require_glob(const Yaml& node) {
  try {
    glob_covers(node.key(), "");
  } catch (const InputError& error) {
    node.fail(error.what());
  }
}

void read_test_globs(const Yaml& rule, const ProblemSpec& problem, std::vector<Expectation>& into) {
  Strings known = expectation_keys();
  known.insert(known.end(), {"language", "entrypoint", "authors", "model_solution"});
  for (const auto& node : rule.entries()) {
    if (contains(known, node.key())) continue;
    if (!node.is_mapping()) {
      warn(fmt::format("{}: the key {} is not supported, and is ignored{}", node.place(),
                       quote(node.key()), suggestion(node.key(), known)));
      continue;
    }
    require_glob(node);
    node.allow_keys(expectation_keys());
    Expectation expectation{.tests = node.key()};
    read_expectation(node, expectation);
    const auto covered = [&](const Test& test) { return expectation.covers(test.name); };
    if (std::any_of(problem.tests.begin(), problem.tests.end(), covered)) {
      into.push_back(std::move(expectation));
    } else {
      warn(fmt::format("{}: {} matches no test, and is ignored", node.place(), quote(node.key())),
           "name a path below data/, as secret/big*");
    }
  }
}

}  // namespace

SubmissionRules::SubmissionRules(const ProblemSpec& problem) {
  const Package& package = *problem.package;
  add_defaults(package);
  const auto file = problem.root / "submissions" / "submissions.yaml";
  if (!is_file(file)) return;
  if (package.is_legacy) {
    warn(fmt::format("{}: a legacy package has no such file, so it is ignored", file.string()),
         "set problem_format_version");
  } else {
    read(file, problem);
  }
}

void SubmissionRules::add_defaults(const Package& package) {
  const auto add = [&](const std::string& folder, const char* permitted,
                       const char* required) -> Expectation& {
    Expectation expectation{.origin = "submissions/" + folder,
                            .permitted = verdicts_called(permitted),
                            .required = verdicts_called(required)};
    derive_time_bounds(expectation);
    if (package.is_legacy) expectation.is_fast = folder == "accepted";
    rules_.push_back({folder, {{std::move(expectation)}}, true});
    return rules_.back().demands.expectations.front();
  };
  add("accepted", "AC", "");
  // Juries of scored problems go by the verdict, and later groups may fail in any way.
  const bool goes_by_verdict = package.is_legacy && package.is_scored;
  auto& wrong = add("wrong_answer", goes_by_verdict ? "" : "AC WA", "WA");
  if (goes_by_verdict) wrong.first = {Verdict::WrongAnswer};
  // A loop that never ends may fill the output before its time is up.
  auto& slow = add("time_limit_exceeded", package.is_legacy ? "AC WA TLE" : "AC TLE", "TLE");
  for (auto* verdicts : {&slow.permitted, &slow.required}) verdicts->insert(Verdict::OutputLimit);
  add("run_time_error", package.is_legacy ? "" : "AC RTE", "RTE");
  if (package.is_legacy) {
    add("partially_accepted", "", "").is_partial = true;
  } else {
    add("rejected", "", "WA TLE RTE");
    add("brute_force", "AC TLE RTE", "TLE RTE");
  }
}

void SubmissionRules::read(const fs::path& file, const ProblemSpec& problem) {
  for (const auto& node : Yaml::load(file, Yaml::RepeatedKeys::LastCounts).entries()) {
    require_glob(node);
    auto rule = std::find_if(rules_.begin(), rules_.end(), [&](const Rule& each) {
      return each.is_default && each.glob == node.key();
    });
    if (rule == rules_.end()) rule = rules_.insert(rule, {node.key(), {{Expectation()}}});
    auto& demands = rule->demands;
    read_expectation(node, demands.expectations.front());
    read_test_globs(node, problem, demands.expectations);
    demands.language = node.text_or("language", "");
    demands.entrypoint = node.text_or("entrypoint", "");
  }
}

SubmissionRules::Demands SubmissionRules::of(const std::string& name,
                                             const std::vector<fs::path>& files) {
  Demands all;
  for (auto& rule : rules_) {
    const auto covered = [&](const fs::path& file) {
      return glob_covers(rule.glob, (name / file).native());
    };
    if (!glob_covers(rule.glob, name) && std::none_of(files.begin(), files.end(), covered))
      continue;
    rule.is_used = true;
    const auto& own = rule.demands;
    all.expectations.insert(all.expectations.end(), own.expectations.begin(),
                            own.expectations.end());
    if (!own.language.empty()) all.language = own.language;
    if (!own.entrypoint.empty()) all.entrypoint = own.entrypoint;
  }
  return all;
}

Strings SubmissionRules::unmatched_globs() const {
  Strings idle;
  for (const auto& rule : rules_) {
    if (!rule.is_default && !rule.is_used) idle.push_back(rule.glob);
  }
  return idle;
}

}  // namespace grader::problem
