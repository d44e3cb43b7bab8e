#include "course/cluster/shard_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "course/entry.hpp"
#include "judge/fingerprint.hpp"
#include "judge/quality/quality.hpp"
#include "problem/score_tree.hpp"
#include "problem/test_builder.hpp"
#include "problem/tools.hpp"

namespace grader::course {
namespace {

std::string with_digest(const std::string& text, const Key& key) {
  return fmt::format("{} [{}]", text, key.digest().substr(0, 12));
}

std::string tests_setting(engine::Job& job, const problem::ProblemSpec& problem) {
  Strings digests;
  for (const auto& test :
       judge::fingerprint_of(job, problem::with_built_tests(job, problem)).tests) {
    digests.push_back(Key(problem.tests[digests.size()].name)
                          .add(test.input)
                          .add(test.answer + test.uncleaned)
                          .add(test.setup)
                          .digest());
  }
  return with_digest(count_of(digests.size(), "test"), Key("tests").add_each(digests));
}

std::string checker_setting(const engine::Job& job, const problem::ProblemSpec& problem) {
  Key key(judge::setup_key(problem, problem.setup));
  key.add(
      fmt::format("{} {}", static_cast<int>(problem.protocol), problem.checker_points.value_or(0)));
  for (const auto* file : {&problem.checker, &problem.interactor}) {
    key.add(file->empty() ? "" : portable_key(problem::load_tool(job, problem, *file)));
  }
  return with_digest(problem.has_judging_program() ? "a program" : problem::describe(problem.check),
                     key);
}

void add_score_node(Key& key, const problem::ScoreNode& node) {
  key.add(node.name).add_each(node.required);
  key.add(fmt::format("{} {} {} {} {} {} {} {} {} {} {}", node.children.size(),
                      static_cast<int>(node.sum), node.best, static_cast<int>(node.blame),
                      node.stops_at_rejection, node.accepts_if_any, node.ignores_sample,
                      node.accept_score, node.reject_score, node.lowest, node.highest));
  if (node.grader_arguments) key.add_each(*node.grader_arguments);
  for (const auto& child : node.children) add_score_node(key, child);
}

std::string groups_setting(const engine::Job& job, const problem::ProblemSpec& problem) {
  Key key("groups");
  for (const auto& group : problem.groups) {
    key.add(group.name).add(fmt::format("{} {} {}", group.points, group.is_public, group.per_test));
    for (const auto other : group.dependencies) key.add(std::to_string(other));
  }
  // A single group holds every test, so a new test does not count as a change of groups.
  for (const auto& test : problem.tests) {
    if (problem.groups.size() > 1) key.add(std::to_string(test.group));
    if (test.weight != 1) key.add(fmt::to_string(test.weight));
  }
  if (problem.scoring) {
    key.add(problem.scoring->minimises ? "least" : "most");
    add_score_node(key, problem.scoring->root);
    if (const auto& grader = problem.scoring->grader; !grader.empty())
      key.add(portable_key(problem::load_tool(job, problem, grader)));
  }
  return with_digest(count_of(problem.groups.size(), "group"), key);
}

std::string other_rules_setting(const problem::ProblemSpec& problem) {
  problem::ProblemSpec rest = problem;  // but for what has a term of its own
  rest.limits = {};
  rest.check = {};
  Key key(judge::limits_key(rest));
  if (!problem.coursework.quality.empty()) key.add(judge::quality_key(problem));
  if (const auto& tree = problem.scoring) {
    key.add(fmt::format("{} {} {} {} {}", tree->is_legacy, tree->is_scored,
                        problem.output_counts_errors, problem.code_limit.value_or(Bytes{}).count,
                        problem.validation_time.value_or(Duration(0)).count()));
  }
  return with_digest(count_of(problem.included.size(), "file"), key);
}

std::string exact_size(Bytes size) {
  const auto mebibyte = mebibytes(1).count;
  return size.count % mebibyte == 0 ? fmt::format("{} MiB", size.count / mebibyte)
                                    : fmt::format("{} B", size.count);
}

std::string scoring_setting(const GradingOptions& options) {
  Strings flags;
  if (options.all_or_nothing) flags.emplace_back("--all-or-nothing");
  if (options.give_up_after)
    flags.push_back(fmt::format("--give-up-after {}", *options.give_up_after));
  return flags.empty() ? "the defaults" : join(flags, " ");
}

std::string feedback_setting(const GradingRequest& request) {
  const GradingOptions& options = request.options;
  Key key(fmt::format("{} {} {} {}", options.feedback_time.count(),
                      options.challenge.value_or(Duration(0)).count(),
                      options.explaining == Explaining::All, options.search.seed));
  key.add(options.search.format ? options.search.format->text() : "");
  for (const auto& problem : request.problems)
    judge::add_stress_tools(key, request.job, problem, portable_key);
  return key.digest();
}

void add_language_settings(ShardSettings& settings, const Intake& intake) {
  std::map<std::string, const engine::Language*> used;
  for (const auto& submission : intake.submissions) {
    if (submission.language != nullptr) used[submission.language->name] = submission.language;
  }
  for (const auto& [name, language] : used) {
    const engine::Allowance& extra = language->allowance;
    settings.push_back({"allowances for " + name,
                        fmt::format("time x{} + {} s, memory x{} + {}", extra.time_factor,
                                    in_seconds(extra.extra_time), extra.memory_factor,
                                    exact_size(extra.extra_memory))});
    // A command's first word is the tool, which hosts may name differently.
    Key key("flags");
    for (const auto* command : {&language->compile, &language->run}) {
      if (!command->empty()) key.add_each(Strings(command->begin() + 1, command->end()));
    }
    settings.push_back({"compiler flags for " + name, with_digest("flags", key)});
  }
}

}  // namespace

ShardSettings shard_settings_of(const GradingRequest& request, const ShardPlan& plan) {
  Strings names;
  names.reserve(request.problems.size());
  for (const auto& problem : request.problems) names.push_back(problem.name);
  ShardSettings settings{
      {"problems", join(names, ",")},
      {"submissions",
       with_digest(count_of(request.intake.students.size(), "student"), Key(plan.digest()))},
      {"scoring options", scoring_setting(request.options)},
      {"feedback options", feedback_setting(request), false}};
  for (const auto& problem : request.problems) {
    const auto add = [&](const char* what, const std::string& value) {
      settings.push_back({fmt::format("{} for {}", what, problem.name), value});
    };
    const engine::Limits& limits = problem.limits;
    add("tests", tests_setting(request.job, problem));
    add("time limits", fmt::format("{} s", in_seconds(limits.cpu)));
    add("memory limits", exact_size(limits.memory));
    add("output limits",
        fmt::format("{}, with {} of files", exact_size(limits.output), exact_size(limits.scratch)));
    add("checkers", checker_setting(request.job, problem));
    add("groups", groups_setting(request.job, problem));
    add("included files or package settings", other_rules_setting(problem));
  }
  add_language_settings(settings, request.intake);
  return settings;
}

Strings differences_in(const std::vector<SettingsOfShard>& holders) {
  // If a shard lacks a term, it has other problems or submissions, and those terms report it.
  std::map<std::string, std::map<std::string, Strings>> values;
  for (const auto& [holder, settings] : holders) {
    for (const auto& setting : *settings) {
      if (setting.affects_marks) values[setting.name][setting.value].push_back(holder);
    }
  }
  Strings lines;
  for (const auto& [name, holders_by_value] : values) {
    if (holders_by_value.size() < 2) continue;
    Strings sides;
    sides.reserve(holders_by_value.size());
    for (const auto& [value, who] : holders_by_value)
      sides.push_back(value + " in " + first_few(who, kMostShardsNamed));
    lines.push_back(fmt::format("different {}: {}", name, join(sides, "; ")));
  }
  return lines;
}

}  // namespace grader::course
