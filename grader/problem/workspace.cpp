#include "problem/workspace.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/host.hpp"
#include "base/warning.hpp"
#include "problem/collection.hpp"
#include "problem/formats/beside.hpp"
#include "problem/formats/package.hpp"
#include "problem/formats/practice_settings.hpp"
#include "problem/formats/problem_file.hpp"
#include "problem/formats/test_folder.hpp"
#include "problem/saved_tests.hpp"

namespace grader::problem {
namespace {

constexpr const char* kProblems = "config/problems";
constexpr const char* kLanguages = "config/languages.yaml";

fs::path installed_root() { return executable_folder().parent_path() / "share/grader"; }

// An installed copy's data. Only in a build folder, where CMake leaves a note of the checkout, may
// it be the checkout that this was built in or from.
fs::path bundled_root() {
  std::vector roots{installed_root()};
  if (const auto note = read_own_file(executable_folder() / "grader-checkout")) {
    roots.push_back(executable_folder().parent_path().parent_path());
    roots.emplace_back(note->view());
  }
  for (const auto& root : roots) {
    if (is_file(root / kLanguages) && is_file(root / "generators/include/draw.hpp")) {
      return real_path(root);
    }
  }
  throw JudgeError(
      fmt::format("the bundled problems and languages are not in {}; install again "
                  "with `cmake --install`, or run the grader from its checkout",
                  installed_root().string()));
}

std::optional<fs::path> nearest_root() {
  for (auto folder = real_path(".");; folder = folder.parent_path()) {
    if (is_folder(folder / kProblems)) return folder;
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

void warn_of_unused_languages(const fs::path& folder, const std::vector<fs::path>& used,
                              bool is_submitted) {
  const auto file = folder / kLanguages;
  if (std::find(used.begin(), used.end(), file) != used.end()) return;
  if (is_file(file)) {
    warn(fmt::format(
             "{} is not used, since it {}", file.string(),
             is_submitted ? "lies among the submissions" : "is not in this command's workspace"),
         fmt::format("if it is your own, give --workspace {}", shell_word(folder.native())));
  } else if (is_taken(file)) {
    warn(fmt::format("{} is not used, since it is no file", file.string()), "check where it leads");
  } else if (const auto misnamed = fs::path(file).replace_extension(".yml"); is_file(misnamed)) {
    warn(fmt::format("{} is not used", misnamed.string()),
         "if it is for the grader, name it languages.yaml");
  }
}

// Whether it is named for the problem, and holds only somebody's solutions.
bool lacks_tests(const fs::path& folder) {
  return !is_package(folder) && !is_file(folder / "init.yml") && !holds_tests(folder);
}

// A folder that `listen` made has its rules in a file, and so does the folder of tests in it.
ProblemSpec load_with_settings(const fs::path& path, const Overrides& given) {
  auto options = FolderOptions::from(given);
  auto settings = PracticeSettings::in(path);
  if (!settings && is_test_folder(real_path(path).filename().native()))
    settings = PracticeSettings::in(path / "..");
  if (settings && (settings->rules.checker || settings->rules.interactor))
    options = FolderOptions::from(settings->rules);
  auto problem = load_problem_at(path, options);
  if (settings && problem.root.empty()) settings->apply(problem, given);
  return problem;
}

// "2234" for boj/2234 or that problem's URL, since a workspace's aliases are that site's numbers.
std::string without_own_site(const std::string& name) {
  if (const auto address = address_of_url(name))
    return address->site == kOwnSite ? address->id : name;
  const auto slash = name.find('/');
  return slash != std::string::npos && !is_taken(name) &&
                 site_named(name.substr(0, slash)) == kOwnSite
             ? name.substr(slash + 1)
             : name;
}

}  // namespace

Workspace::Workspace(const std::optional<fs::path>& chosen) : is_chosen_(chosen.has_value()) {
  if (chosen && !is_folder(*chosen)) {
    throw InputError(fmt::format("--workspace {}: no such folder; name one that holds {}{}",
                                 chosen->string(), kProblems, suggest_path(*chosen)));
  }
  own_ = chosen ? real_path(*chosen) : nearest_root();
  if (own_) roots_.push_back(*own_);
  if (auto bundled = bundled_root(); roots_.empty() || roots_.front() != bundled) {
    roots_.push_back(std::move(bundled));
  }
}

std::vector<fs::path> Workspace::language_files() const {
  std::vector<fs::path> files;
  for (const auto& root : roots_) {
    if (is_file(root / kLanguages)) files.insert(files.begin(), root / kLanguages);
  }
  return files;
}

std::vector<fs::path> Workspace::language_files_for(const Strings& submissions,
                                                    const fs::path& problem) const {
  const auto is_submitted = [&](const fs::path& file) {
    return std::any_of(submissions.begin(), submissions.end(), [&](const std::string& given) {
      return is_within(file, real_path(given)) || is_within(real_path(file), real_path(given));
    });
  };
  auto files = language_files();
  if (!is_chosen_ && files.size() > 1 && is_submitted(files.back())) files.pop_back();

  for (const fs::path& start : {fs::path("."), problem, root_to_write()}) {
    for (auto folder = real_path(start); is_taken(start); folder = folder.parent_path()) {
      warn_of_unused_languages(folder, files, is_submitted(folder / kLanguages));
      if (!folder.has_relative_path()) break;
    }
  }
  return files;
}

std::vector<fs::path> Workspace::include_path() const {
  std::vector<fs::path> folders;
  for (const auto& root : roots_) folders.push_back(root / "generators/include");
  return folders;
}

std::vector<fs::path> Workspace::secrets() const {
  std::vector<fs::path> folders;
  for (const auto& root : roots_) {
    for (const char* part : {"config", "generators", "reference", "testdata", "examples"}) {
      folders.push_back(root / part);
    }
  }
  // Programs may read /usr/share, where another copy than this one may be installed.
  for (const fs::path& copy :
       {installed_root(), fs::path("/usr/share/grader"), fs::path("/usr/local/share/grader")}) {
    if (is_folder(copy)) folders.push_back(copy);
  }
  return folders;
}

std::vector<Workspace::Entry> Workspace::entries() const {
  std::vector<Entry> found;
  std::set<std::string> names;
  for (const auto& root : roots_) {
    if (!is_folder(root / kProblems)) continue;
    for (const auto& file : list_folder(root / kProblems)) {
      if (contains({".yaml", ".yml"}, lower(file.extension().native())) &&
          names.insert(fold_name(file.stem().native())).second) {
        found.push_back({file, root});
      }
    }
  }
  return found;
}

ProblemSpec Workspace::load(const Entry& entry) const {
  auto problem = load_problem_file(entry.file, entry.root);
  if (own_) add_saved_tests(problem, *own_ / "testdata" / problem.name / kSavedFolder);
  return problem;
}

fs::path Workspace::make_place_to_save(const ProblemSpec& problem) const {
  const fs::path root = root_to_write();
  fs::path folder = root / "testdata" / problem.name / kSavedFolder;
  if (problem.location.empty()) folder = "tests";
  if (is_folder(problem.location)) {
    // A list of tests would leave out a file that only lies beside the others.
    folder =
        is_file(problem.location / "init.yml") ? problem.location / kSavedFolder : problem.location;
  }
  if (!problem.root.empty()) folder = saved_tests_of(problem.location);
  if (is_within(real_path(folder), real_path(installed_root()))) {
    throw InputError(folder.string() +
                     " is in the installed copy, which an upgrade replaces; "
                     "work in a folder of your own, or name one with --workspace");
  }
  if (!own_ && problem.root.empty() && is_file(problem.location)) {
    write_user_file(root / kProblems / ".keep", "");
    warn(
        fmt::format("{} is now a workspace; its saved tests are used here and in the folders below",
                    root.string()));
  }
  return folder;
}

std::optional<Workspace::Entry> Workspace::entry_named(const std::vector<Entry>& all,
                                                       const std::string& name, Strings& known) {
  const auto wanted = fold_name(trim(name));
  for (const auto& [file, root] : all) {
    if (fold_name(file.stem().native()) == wanted) return Entry{file, root};
    known.push_back(file.stem());
  }

  for (const auto& [file, root] : all) {
    if (contains(name, "/")) break;
    try {
      for (const auto& alias : aliases_in(file)) known.push_back(fold_name(alias));
    } catch (const InputError& error) {
      warn(error.cause(), error.remedy());
    }
    if (contains(known, wanted)) return Entry{file, root};
  }
  return std::nullopt;
}

std::optional<fs::path> Workspace::file_of(const std::string& name) const {
  Strings known;
  const auto entry = entry_named(entries(), without_own_site(name), known);
  return entry ? std::optional(entry->file) : std::nullopt;
}

ProblemSpec Workspace::find(const std::string& name, const Overrides& given,
                            const std::function<std::vector<fs::path>()>& collections) const {
  Strings known;
  const auto all = entries();
  if (const auto entry = entry_named(all, without_own_site(name), known)) return load(*entry);
  const auto options = FolderOptions::from(given);
  const bool is_path = is_folder(name) || is_package(name);
  const auto folders =
      collections && (!is_path || lacks_tests(name)) ? collections() : std::vector<fs::path>();
  if (!folders.empty()) {
    const Collections listed(folders);
    if (const auto* found = only_match(listed.called(name), name)) return found->load(options);
  }
  if (is_path) return load_with_settings(name, given);
  const auto names = join({known.begin(), known.begin() + std::ssize(all)}, ", ");
  if (is_file(name)) {
    throw InputError(
        fmt::format("{} is a file, not a problem; first name a problem ({}) or a "
                    "folder of tests",
                    name, names));
  }
  if (!folders.empty()) {
    throw InputError(fmt::format("unknown problem {}: it is in no collection, is no folder of "
                                 "tests, and is not one of {}",
                                 quote(name, 200), names),
                     "search with `grader problems WORD`");
  }
  if (address_of_url(name) || is_number(without_own_site(name))) {
    throw InputError(
        fmt::format("unknown problem {}: it is not one of {}", quote(name, 200), names),
        "name a collection that has it with --collection DIR");
  }
  const auto near = suggestion(fold_name(trim(name)), known);
  throw InputError(fmt::format("unknown problem {}: it is no folder of tests, nor one of {}{}",
                               quote(name, 200), names, near.empty() ? suggest_path(name) : near));
}

std::vector<ProblemSpec> Workspace::problems() const {
  std::vector<ProblemSpec> loaded;
  for (const auto& [file, root] : entries()) loaded.push_back(load({file, root}));
  return loaded;
}

}  // namespace grader::problem
