#include "cluster/terms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.hpp"
#include "classroom/entry.hpp"
#include "judge/referee.hpp"
#include "problem/package/score_tree.hpp"
#include "problem/test_builder.hpp"

namespace grader {
namespace {

std::string with_digest(const std::string& text, const Key& key) {
  return fmt::format("{} [{}]", text, key.digest().substr(0, 12));
}

std::string tests_term(Pipeline& pipeline, Problem& problem) {
  build_tests(pipeline, problem);
  Strings digests(problem.tests.size());
  pipeline.for_each("reading tests", digests.size(), {}, [&](std::size_t i, Sandbox& /*unused*/) {
    const Test& test = problem.tests[i];
    const TestData data(test, problem);
    digests[i] = Key(test.name)
                     .add(sha256(data.as_case().input))
                     .add(sha256(*data.as_case().answer))
                     .add(test.setup ? Referee::key_of(problem, *test.setup) : "")
                     .digest();
  });
  return with_digest(count_of(digests.size(), "test"), Key("tests").add_each(digests));
}

std::string checker_term(const Pipeline& pipeline, const Problem& problem) {
  Key key(Referee::key_of(problem, problem.setup));
  key.add(
      fmt::format("{} {}", static_cast<int>(problem.protocol), problem.checker_points.value_or(0)));
  for (const auto* file : {&problem.checker, &problem.interactor}) {
    key.add(file->empty() ? "" : portable_key(pipeline.load_tool(*file)));
  }
  return with_digest(problem.has_judging_program() ? "a program" : describe(problem.check), key);
}

void add_score_node(Key& key, const ScoreNode& node) {
  key.add(node.name).add_each(node.required);
  key.add(fmt::format("{} {} {} {} {} {} {} {} {} {} {}", node.children.size(),
                      static_cast<int>(node.sum), node.best, static_cast<int>(node.blame),
                      node.stops_at_rejection, node.accepts_if_any, node.ignores_sample,
                      node.accept_score, node.reject_score, node.lowest, node.highest));
  for (const auto& child : node.children) add_score_node(key, child);
}

std::string groups_term(const Problem& problem) {
  Key key("groups");
  for (const auto& group : problem.groups) {
    key.add(group.name).add(fmt::format("{} {} {}", group.points, group.is_public, group.per_test));
    for (const auto other : group.dependencies) key.add(std::to_string(other));
  }
  // A single group holds every test, so a new test does not count as a change of groups.
  for (const auto& test : problem.tests) {
    if (problem.groups.size() > 1) key.add(std::to_string(test.group));
  }
  if (problem.package && problem.package->scoring) {
    key.add(problem.package->scoring->minimises ? "least" : "most");
    add_score_node(key, problem.package->scoring->root);
  }
  return with_digest(count_of(problem.groups.size(), "group"), key);
}

std::string other_rules_term(const Problem& problem) {
  Problem rest{.included = problem.included,
               .submission_name = problem.submission_name,
               .package = problem.package};
  Key key(rest.rules_key());
  if (const auto& package = problem.package) {
    key.add(fmt::format("{} {} {} {} {}", package->is_legacy, package->is_scored,
                        package->output_counts_errors, package->code_limit.value_or(Bytes{}).count,
                        package->validation_time.value_or(Duration(0)).count()));
  }
  return with_digest(count_of(problem.included.size(), "file"), key);
}

std::string exact_size(Bytes size) {
  const auto mebibyte = mebibytes(1).count;
  return size.count % mebibyte == 0 ? fmt::format("{} MiB", size.count / mebibyte)
                                    : fmt::format("{} B", size.count);
}

std::string scoring_term(const GradingOptions& options) {
  Strings flags;
  if (options.all_or_nothing) flags.emplace_back("--all-or-nothing");
  if (options.give_up_after)
    flags.push_back(fmt::format("--give-up-after {}", *options.give_up_after));
  return flags.empty() ? "the defaults" : join(flags, " ");
}

std::string feedback_term(const GradingJob& job) {
  const GradingOptions& options = job.options;
  Key key(fmt::format("{} {} {} {}", options.feedback_time.count(),
                      options.challenge.value_or(Duration(0)).count(), options.explain_all,
                      options.search.seed));
  key.add(options.search.format ? options.search.format->text() : "");
  const auto add = [&](const fs::path& tool) {
    key.add(tool.empty() ? "" : portable_key(job.pipeline.load_tool(tool)));
  };
  for (const auto& problem : job.problems) {
    add(problem.reference);
    add(problem.validator);
    for (const auto& [program, arguments] : problem.stress) {
      add(program);
      key.add_each(arguments);
    }
  }
  return key.digest();
}

void add_language_terms(Terms& terms, const Intake& intake) {
  std::map<std::string, const Language*> used;
  for (const auto& handin : intake.handins) {
    if (handin.language != nullptr) used[handin.language->name] = handin.language;
  }
  for (const auto& [name, language] : used) {
    const Allowance& extra = language->allowance;
    terms.push_back({"allowances for " + name,
                     fmt::format("time x{} + {} s, memory x{} + {}", extra.time_factor,
                                 in_seconds(extra.extra_time), extra.memory_factor,
                                 exact_size(extra.extra_memory))});
    // A command's first word is the tool, which hosts may name differently.
    Key key("flags");
    for (const auto* command : {&language->compile, &language->run}) {
      if (!command->empty()) key.add_each(Strings(command->begin() + 1, command->end()));
    }
    terms.push_back({"compiler flags for " + name, with_digest("flags", key)});
  }
}

}  // namespace

Terms terms_of(const GradingJob& job, const ShardPlan& plan) {
  Strings names;
  names.reserve(job.problems.size());
  for (const auto& problem : job.problems) names.push_back(problem.name);
  Terms terms{{"problems", join(names, ",")},
              {"submissions",
               with_digest(count_of(job.intake.students.size(), "student"), Key(plan.digest()))},
              {"scoring options", scoring_term(job.options)},
              {"feedback options", feedback_term(job), false}};
  for (auto& problem : job.problems) {
    const auto add = [&](const char* what, const std::string& value) {
      terms.push_back({fmt::format("{} for {}", what, problem.name), value});
    };
    const Limits& limits = problem.limits;
    add("tests", tests_term(job.pipeline, problem));
    add("time limits", fmt::format("{} s", in_seconds(limits.cpu)));
    add("memory limits", exact_size(limits.memory));
    add("output limits",
        fmt::format("{}, with {} of files", exact_size(limits.output), exact_size(limits.scratch)));
    add("checkers", checker_term(job.pipeline, problem));
    add("groups", groups_term(problem));
    add("included files or package settings", other_rules_term(problem));
  }
  add_language_terms(terms, job.intake);
  return terms;
}

std::string some_of(Strings names) {
  constexpr std::size_t kMostNamed = 20;
  if (const auto all = names.size(); all > kMostNamed) {
    names.resize(kMostNamed);
    names.push_back(fmt::format("and {} more", all - kMostNamed));
  }
  return join(names, ", ");
}

Strings differences_in(const std::vector<TermsHolder>& holders) {
  // If a shard lacks a term, it has other problems or submissions, and those terms report it.
  std::map<std::string, std::map<std::string, Strings>> values;
  for (const auto& [holder, terms] : holders) {
    for (const auto& term : *terms) {
      if (term.bears_on_marks) values[term.name][term.value].push_back(holder);
    }
  }
  Strings lines;
  for (const auto& [name, holders_by_value] : values) {
    if (holders_by_value.size() < 2) continue;
    Strings sides;
    sides.reserve(holders_by_value.size());
    for (const auto& [value, who] : holders_by_value)
      sides.push_back(value + " in " + some_of(who));
    lines.push_back(fmt::format("different {}: {}", name, join(sides, "; ")));
  }
  return lines;
}

}  // namespace grader
