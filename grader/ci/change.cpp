#include "ci/change.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "problem/spec.hpp"
#include "submission/file_names.hpp"

namespace grader::ci {
namespace {

Strings general_files(const Rules& rules) {
  Strings files;
  if (!rules.config().file().empty()) files.push_back(rules.config().file());
  if (rules.workspace()) files.push_back(*rules.workspace() + "config/languages.yaml");
  return files;
}

std::set<std::string> files_of(const RepoProblem& subject, const Tree& tree) {
  std::set<std::string> files;
  for (const auto& place : subject.places) {
    for (auto& path : tree.under(place)) files.insert(std::move(path));
  }
  return files;
}

std::set<std::string> rule_files(const Rules& rules) {
  std::set<std::string> files;
  for (const auto& subject : rules.subjects()) files.merge(files_of(subject, rules.tree()));
  for (auto& file : general_files(rules)) files.insert(std::move(file));
  files.insert(rules.beside().files().begin(), rules.beside().files().end());
  for (const auto& place : rules.tracked_collections()) {
    for (auto& path : rules.tree().under(place)) files.insert(std::move(path));
  }
  return files;
}

// The changed files, in either revision, of a problem that the base revision has.
Strings changed_files_of(const RepoProblem& subject, const Change& change, const Rules& base,
                         const Rules& head) {
  auto files = files_of(subject, base.tree());
  for (const RepoProblem* next : successors_of(subject, base, head)) {
    files.merge(files_of(*next, head.tree()));
  }
  std::erase_if(files, [&](const std::string& file) { return !change.paths.contains(file); });
  return {files.begin(), files.end()};
}

std::string settings_of(const RepoProblem* subject) {
  return subject != nullptr && subject->settings != nullptr ? subject->settings->digest : "";
}

// `git diff` would run the repository's filters on the working files. So we hash them as they are,
// and then look more closely at those that differ.
void compare_files(const Git& git, const std::set<std::string>& paths, const Tree& base,
                   const Tree& head, Change& change) {
  Strings present;
  Strings origins;
  std::map<std::string, std::string> deleted;  // by their blobs
  for (const auto& path : paths) {
    if (!head.has(path)) {
      if (!base.has(path)) continue;
      change.paths.insert(path);
      deleted[base.files().at(path).blob.id] = path;
    } else if (const auto& origin = head.files().at(path).origin;
               !origin.empty() && ::access((head.root() / origin).c_str(), R_OK) == 0) {
      present.push_back(path);
      origins.push_back(origin);
    } else if (!base.has(path) || !base.files().at(path).origin.empty()) {
      change.paths.insert(path);
    }
  }
  const auto ids = git.ids_of(origins);
  std::vector<std::size_t> doubtful;
  std::vector<GitBlob> blobs;
  for (std::size_t i = 0; i < present.size(); ++i) {
    const auto old = base.files().find(present[i]);
    if (old != base.files().end() && old->second.blob.id == ids.at(i)) continue;
    change.paths.insert(present[i]);
    if (old == base.files().end()) {
      if (deleted.contains(ids.at(i))) change.renames[present[i]] = deleted[ids[i]];
    } else if (!old->second.origin.empty() && old->second.blob.size <= mebibytes(64).count) {
      doubtful.push_back(i);
      blobs.push_back(old->second.blob);
    }
  }
  git.read(blobs, [&](std::size_t n, std::string_view stored) {
    const auto i = doubtful[n];
    if (is_checkout_of(stored, head.root() / origins[i])) change.paths.erase(present[i]);
  });
}

}  // namespace

std::vector<const RepoProblem*> successors_of(const RepoProblem& subject, const Rules& base,
                                              const Rules& head) {
  auto names = subject.names.aliases;
  names.push_back(subject.name());
  std::vector<const RepoProblem*> found;
  for (const auto& name : names) {
    const RepoProblem* next = base.find(name) == &subject ? head.find(name) : nullptr;
    if (next != nullptr && std::find(found.begin(), found.end(), next) == found.end()) {
      found.push_back(next);
    }
  }
  return found;
}

bool is_in_unknown_language(const std::string& path) {
  return contains(
      {".cs",  ".d",   ".dart", ".go", ".hs", ".jl", ".js",    ".kt",    ".lua", ".ml",
       ".nim", ".pas", ".php",  ".pl", ".rb", ".rs", ".scala", ".swift", ".ts",  ".zig"},
      lower(fs::path(path).extension().native()));
}

Change find_change(const Git& git, const std::string& commit, const Rules& base, const Rules& head,
                   const engine::Languages& languages) {
  std::set<std::string> paths;
  for (const Rules* rules : {&base, &head}) {
    paths.merge(rule_files(*rules));
    for (const auto& [path, file] : rules->tree().files()) {
      if (languages.of_file(path) != nullptr || submission::is_header_name(path, languages) ||
          is_in_unknown_language(path) ||
          (submission::is_program_data(path) &&
           file.blob.size <= engine::Source::kMaxFileSize.count &&
           rules->exclusion(path).empty())) {
        paths.insert(path);
      }
    }
  }
  Change change{.renames = git.renames_since(commit)};
  compare_files(git, paths, base.tree(), head.tree(), change);
  for (const auto& subject : base.subjects()) {
    if (settings_of(&subject) != settings_of(head.find(subject.name())) ||
        !changed_files_of(subject, change, base, head).empty()) {
      change.subjects.insert(&subject);
    }
  }
  for (const auto& subject : head.subjects()) {
    if (base.find(subject.name()) == nullptr) change.subjects.insert(&subject);
  }
  return change;
}

std::vector<RepoNotice> notices_of(const Change& change, const Rules& base, const Rules& head) {
  using enum RepoNotice::Level;
  std::vector<RepoNotice> notices;
  std::set<std::string> told;
  for (const Rules* rules : {&base, &head}) {
    for (const auto& file : general_files(*rules)) {
      if (!change.paths.contains(file) || !told.insert(file).second) continue;
      notices.push_back({Warning, file, "configuration changed",
                         "the base revision's configuration judges this change; the new one holds "
                         "once it is merged"});
    }
  }
  for (const auto& subject : base.subjects()) {
    if (!change.subjects.contains(&subject)) continue;
    const auto name = printable(subject.name());
    Strings added;
    for (const auto& file : changed_files_of(subject, change, base, head)) {
      if (!told.insert(file).second) continue;
      if (!base.tree().has(file)) {
        added.push_back(file);
        continue;
      }
      notices.push_back({Warning, file, "tests changed",
                         fmt::format("this part of {} is {}; the base revision's still judges",
                                     name, head.tree().has(file) ? "modified" : "deleted")});
    }
    if (added.empty()) continue;
    notices.push_back({Notice, added.front(), "tests added",
                       fmt::format("{} added to {}; new inputs are judged too, by the base "
                                   "revision's limits and check",
                                   count_of(added.size(), "file"), name)});
  }
  std::set<std::string> moved;
  for (const auto& [path, former] : change.renames) moved.insert(former);
  for (const auto& file : change.paths) {
    const auto holds_it = [&](const std::string& place) { return is_under(file, place); };
    if (!base.tree().has(file) || told.contains(file) ||
        !(base.beside().files().contains(file) ||
          std::ranges::any_of(base.tracked_collections(), holds_it)))
      continue;
    // A folder that is moved takes its tests along.
    if (!head.tree().has(file) && moved.contains(file)) continue;
    notices.push_back({Warning, file, "tests changed",
                       fmt::format("it is {}; the base revision's still judges",
                                   head.tree().has(file) ? "modified" : "deleted")});
  }
  for (const auto& subject : head.subjects()) {
    if (!change.subjects.contains(&subject) || subject.places.empty()) continue;
    const auto files = files_of(subject, head.tree());
    notices.push_back({Warning, files.empty() ? "" : *files.begin(), "new problem",
                       printable(subject.name()) +
                           (base.listed_for("", "", &subject) != nullptr
                                ? " gets tests of its own, which are added to the collection's"
                                : " is new in this change, so its tests are used as given")});
  }
  return notices;
}

bool has_same_rules(const Git& git, const std::string& tip, const Rules& base) {
  Strings places = general_files(base);
  places.insert(places.end(), base.beside().files().begin(), base.beside().files().end());
  for (const auto& home : base.homes()) {
    for (const char* part :
         {"tests", ".grader.yaml", "config/problems", "generators", "testdata"}) {
      places.push_back(home + part);
    }
  }
  const Tree latest(git, tip);
  const auto contents = [&](const Tree& tree) {
    std::map<std::string, std::string> ids;
    for (const auto& place : places) {
      for (const auto& path : tree.under(place)) ids[path] = tree.files().at(path).blob.id;
    }
    return ids;
  };
  return contents(latest) == contents(base.tree());
}

}  // namespace grader::ci
