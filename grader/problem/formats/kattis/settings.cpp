#include "problem/formats/kattis/settings.hpp"

#include <fmt/format.h>

namespace grader::problem::kattis {
namespace {

// The default validator's arguments, which may come from two files.
CheckRule default_rule(const std::vector<Yaml>& sources, bool is_legacy) {
  CheckRule rule{.kind = CheckKind::Tokens, .ignores_case = true};
  const Strings known = {"case_sensitive", "space_change_sensitive", "float_tolerance",
                         "float_absolute_tolerance", "float_relative_tolerance"};
  for (const auto& source : sources) {
    const auto words = split_words(join(words_of(source), " "));
    for (std::size_t i = 0; i < words.size(); ++i) {
      const auto flag = one_of(source, words[i], known);
      if (flag == "case_sensitive") rule.ignores_case = false;
      if (flag == "space_change_sensitive") rule.exact_spacing = true;
      if (!flag.starts_with("float")) continue;
      const auto number =
          ++i < words.size() ? words[i].substr(words[i].starts_with('+') ? 1 : 0) : "";
      if (!parse_number(number)) {
        source.fail(
            fmt::format("{} needs a number after it, such as 1e-6, not {}", flag, quote(number)));
      }
      rule.kind = CheckKind::Float;
      for (auto* bound : {&rule.absolute_tolerance, &rule.relative_tolerance}) {
        if (contains(flag, bound == &rule.absolute_tolerance ? "relative" : "absolute")) continue;
        if (*bound && !is_legacy)
          source.fail(flag + " sets a tolerance a second time; give each once");
        *bound = number;
      }
    }
  }
  return rule;
}

std::map<std::string, Strings> input_validator_arguments(const Yaml& value) {
  if (!value.is_mapping()) return {{"", words_of(value)}};
  if (value.find("name") && value.find("flags")) {
    return {{fs::path(value.at("name").text()).stem(), words_of(value.at("flags"))}};
  }
  std::map<std::string, Strings> arguments;
  for (const auto& entry : value.entries())
    arguments[fs::path(entry.key()).stem()] = words_of(entry);
  return arguments;
}

double signed_number(const Yaml& value, const std::string& word) {
  if (value.key() == "range" && contains({"inf", "+inf", "-inf"}, lower(word)))
    return word.starts_with('-') ? -kUnbounded : kUnbounded;
  const auto number = parse_signed_number(word);
  if (!number) value.fail(fmt::format("{} needs a number, not {}", value.key(), quote(word)));
  return *number;
}

void read_grader_flags(const Yaml& flags, ScoreNode& node) {
  using Sum = ScoreNode::Sum;
  using Blame = ScoreNode::Blame;
  static const std::map<std::string, Sum> sums = {
      {"sum", Sum::Total}, {"avg", Sum::Average}, {"min", Sum::Least}, {"max", Sum::Most}};
  static const std::map<std::string, Blame> blames = {{"worst_error", Blame::WorstError},
                                                      {"no_errors", Blame::WorstError},
                                                      {"first_error", Blame::FirstError},
                                                      {"always_accept", Blame::AlwaysAccept}};
  for (const auto& word : words_of(flags)) {
    const auto flag = one_of(flags, word,
                             {"sum", "avg", "min", "max", "worst_error", "no_errors", "first_error",
                              "always_accept", "ignore_sample", "accept_if_any_accepted"});
    if (sums.contains(flag)) node.sum = sums.at(flag);
    if (blames.contains(flag)) node.blame = blames.at(flag);
    node.ignores_sample |= flag == "ignore_sample" && node.name.empty();
    node.accepts_if_any |= flag == "accept_if_any_accepted";
  }
}

}  // namespace

Settings::Settings(const Metadata& metadata, const ProblemSpec& problem)
    : is_legacy_(problem.package->scores_as_legacy),
      uses_default_validator_(problem.checker.empty() && problem.interactor.empty()),
      problem_flags_(metadata.validator_flags) {
  if (metadata.grading && is_legacy_) take(*metadata.grading);
}

void Settings::take(const Yaml& file) {
  static const std::map<std::string, std::string> renamed = {
      {"output_validator_flags", "output_validator_args"},
      {"input_validator_flags", "input_validator_args"},
      {"score", "max_score"},
      {"aggregation", "score_aggregation"},
      {"require-pass", "require_pass"}};
  for (const auto& entry : file.entries()) {
    const auto& key = renamed.contains(entry.key()) ? renamed.at(entry.key()) : entry.key();
    values_.erase(key);
    if (file.find(entry.key())) values_.emplace(key, entry);
  }
}

Settings Settings::for_group(const Yaml& file) const {
  for (const auto& entry : file.entries()) {
    if (entry.key().starts_with("static_valid")) {
      entry.fail("static validators are not supported; remove " + entry.key() +
                 " to judge by the tests alone");
    }
  }
  Strings known = {"input_validator_flags", "output_validator_flags", "input_validator_args",
                   "output_validator_args"};
  const Strings own =
      is_legacy_
          ? Strings{"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"}
          : Strings{
                "max_score", "score_aggregation",     "require_pass",           "scoring",
                "args",      "input_visualizer_args", "output_visualizer_args", "full_feedback"};
  known.insert(known.begin(), own.begin(), own.end());
  file.allow_keys(known);

  Settings result = *this;
  for (const char* key : {"max_score", "score_aggregation", "require_pass"})
    result.values_.erase(key);
  result.take(file);
  if (const auto draft = file.find("scoring")) {
    draft->allow_keys({"score", "aggregation", "require_pass", "require-pass"});
    result.take(*draft);
  }

  return result;
}

Settings Settings::for_test(const Yaml& file) const {
  file.allow_keys({"args", "input_validator_args", "output_validator_args", "input_validator_flags",
                   "output_validator_flags", "input_visualizer_args", "output_visualizer_args",
                   "full_feedback", "hint", "description"});
  Settings result = *this;
  result.take(file);
  return result;
}

std::optional<Yaml> Settings::find(const std::string& key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

TestSetup Settings::setup() const {
  TestSetup setup;
  std::vector<Yaml> sources;
  if (problem_flags_) sources.push_back(*problem_flags_);
  if (const auto own = find("output_validator_args")) {
    // The map names a validator too, but a package has only one.
    if (own->is_mapping()) own->allow_keys({"name", "flags"});
    if (const auto flags = own->is_mapping() ? own->find("flags") : own) sources.push_back(*flags);
  }
  if (uses_default_validator_) {
    setup.check = default_rule(sources, is_legacy_);
    sources.clear();
  }
  for (const auto& source : sources) {
    for (auto& word : words_of(source)) setup.checker_arguments.push_back(std::move(word));
  }
  if (const auto arguments = find("args")) setup.arguments = words_of(*arguments);
  if (const auto arguments = find("input_validator_args")) {
    setup.validator_arguments = input_validator_arguments(*arguments);
    std::erase_if(setup.validator_arguments, [](const auto& each) { return each.second.empty(); });
  }
  return setup;
}

void Settings::describe_legacy(ScoreNode& node) const {
  if (const auto value = find("on_reject")) {
    // The last two are the oldest packages' names for the first two.
    node.stops_at_rejection =
        contains({"break", "first_error"},
                 one_of(*value, value->text(), {"break", "continue", "first_error", "grade"}));
  }
  const auto flags = find("grader_flags");
  if (const auto grading = find("grading");
      grading && one_of(*grading, grading->text(), {"default", "custom"}) == "custom") {
    node.grader_arguments = flags ? words_of(*flags) : Strings();
  } else if (flags) {
    read_grader_flags(*flags, node);
  }
  if (const auto value = find("accept_score"))
    node.accept_score = signed_number(*value, value->text());
  if (const auto value = find("reject_score"))
    node.reject_score = signed_number(*value, value->text());
  if (const auto range = find("range")) {
    const auto words = words_of(*range);
    if (words.size() == 2) {
      node.lowest = signed_number(*range, words[0]);
      node.highest = signed_number(*range, words[1]);
    }
    if (words.size() != 2 || node.lowest > node.highest) {
      range->fail("range must be the lowest score and the highest, as in `range: 0 100`");
    }
  }
}

}  // namespace grader::problem::kattis
