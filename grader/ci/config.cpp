#include "ci/config.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "problem/formats/practice_settings.hpp"
#include "submission/file_names.hpp"

namespace grader::ci {
namespace {

std::string checked_glob(const Yaml& node, const std::string& glob) {
  if (trim(glob).empty() || glob.starts_with('!') || glob.starts_with("../")) {
    node.fail(quote(glob) + " is no pattern here; give a path below this file, as drafts/*.cpp");
  }
  return glob;
}

ProblemSettings read_settings(const Yaml& node, const std::string& folder) {
  node.allow_keys(problem::with_override_keys({"aliases"}));
  ProblemSettings settings{node, problem::read_overrides(node, folder)};
  if (const auto aliases = node.find("aliases")) settings.aliases = aliases->texts();
  for (const auto& entry : node.entries()) {
    if (node.find(entry.key()))
      settings.digest += entry.key() + ":" + join(entry.texts(), ",") + "\n";
  }
  return settings;
}

}  // namespace

bool glob_matches(std::string_view glob, std::string_view path) {
  auto text = replace_all(fold_name(decode_file_name(glob)), "\\", "/");
  if (text.ends_with('/')) text.pop_back();
  auto wanted = split_at(contains(text, "/") ? text : "**/" + text, '/');
  std::erase_if(wanted, [](const std::string& part) { return part.empty() || part == "."; });
  const auto parts = split_at(fold_name(decode_file_name(path)), '/');
  // Whether the pattern so far matches the first i parts.
  std::vector<bool> reached(parts.size() + 1);
  reached[0] = true;
  for (const auto& want : wanted) {
    std::vector<bool> next(reached.size());
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (want == "**") {
        next[i] = reached[i] || (i > 0 && next[i - 1]);
      } else if (i > 0 && reached[i - 1]) {
        // "[BOJ] 1000" is more likely a plain name than a pattern, so it also matches literally.
        next[i] = want == parts[i - 1] || ::fnmatch(want.c_str(), parts[i - 1].c_str(), 0) == 0;
      }
    }
    reached = std::move(next);
  }
  return std::find(reached.begin(), reached.end(), true) != reached.end();
}

Strings with_setup_keys(Strings more) {
  more.insert(more.end(), {"include_path", "defines", "std", "local"});
  return more;
}

submission::OwnSetup read_setup(const Yaml& yaml,
                                const std::function<fs::path(const Yaml&)>& folder_at) {
  const auto items = [&](const char* key) {
    return yaml.find(key) ? yaml.at(key).items() : std::vector<Yaml>();
  };
  submission::OwnSetup setup;
  for (const auto& item : items("include_path")) setup.include_path.push_back(folder_at(item));
  for (const auto& item : items("defines"))
    setup.defines.push_back(item.as(submission::parse_define));
  if (const auto value = yaml.find("std")) setup.standard = value->as(submission::parse_standard);
  if (const auto value = yaml.find("local")) setup.is_local = value->flag();
  return setup;
}

fs::path folder_below(const Yaml& item, const fs::path& folder, const char* flag) {
  auto place = real_path(folder / replace_all(item.text(), "\\", "/"));
  if (!is_within(place, folder))
    item.fail(quote(item.text(), 200) +
              " does not lie below this file; move it there, or give it as " + flag);
  return place;
}

Config::Config(std::string_view bytes, std::string file) : file_(std::move(file)) {
  const auto yaml = Yaml::parse(bytes, file_);
  yaml.require_format(1);
  yaml.allow_keys(
      with_setup_keys({"format", "ignore", "map", "expect", "problems", "collections"}));
  yaml_ = yaml;
  if (const auto list = yaml.find("collections")) collections_ = list->items();
  const auto entries = [&](std::string_view key) {
    const auto node = yaml.find(key);
    return node ? node->entries() : std::vector<Yaml>();
  };
  if (const auto list = yaml.find("ignore")) {
    for (const auto& item : list->items()) ignored_.push_back(checked_glob(item, item.text()));
  }
  mappings_ = entries("map");
  for (const auto& entry : mappings_) checked_glob(entry, entry.key());
  for (const auto& entry : entries("expect")) {
    problem::Verdicts verdicts;
    for (const auto& item : entry.items()) verdicts.merge(item.as(problem::parse_verdicts));
    expectations_.emplace_back(checked_glob(entry, entry.key()), std::move(verdicts));
  }
  for (const auto& entry : entries("problems")) {
    problems_.push_back(read_settings(entry, submission::folder_part(file_)));
  }
}

submission::OwnSetup Config::setup(const fs::path& root) const {
  if (!yaml_) return {};
  const auto folder = real_path(root / submission::folder_part(file_));
  return read_setup(*yaml_, [&](const Yaml& item) { return folder_below(item, folder, "-I"); });
}

bool Config::matches(const std::string& glob, const std::string& path) const {
  const auto folder = submission::folder_part(file_);
  return path.starts_with(folder) && glob_matches(glob, path.substr(folder.size()));
}

bool Config::ignores(const std::string& path) const {
  return std::any_of(ignored_.begin(), ignored_.end(),
                     [&](const std::string& glob) { return matches(glob, path); });
}

std::string Config::problem_of(const std::string& path) const {
  const auto found = std::find_if(mappings_.rbegin(), mappings_.rend(),
                                  [&](const Yaml& entry) { return matches(entry.key(), path); });
  return found == mappings_.rend() ? "" : found->text();
}

problem::Verdicts Config::expectation_of(const std::string& path) const {
  const auto found = std::find_if(expectations_.rbegin(), expectations_.rend(),
                                  [&](const auto& entry) { return matches(entry.first, path); });
  return found == expectations_.rend() ? problem::Verdicts() : found->second;
}

}  // namespace grader::ci
