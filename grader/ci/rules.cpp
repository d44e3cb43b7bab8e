#include "ci/rules.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "problem/formats/test_folder.hpp"
#include "problem/formats/test_names.hpp"
#include "submission/file_names.hpp"

namespace grader::ci {
namespace {

using problem::name_key;

bool is_package_folder(const Tree& tree, const std::string& folder) {
  return (tree.has(folder + "problem.yaml") || tree.has(folder + "domjudge-problem.ini") ||
          tree.has(folder + ".timelimit")) &&
         !(tree.under(folder + "data/secret/").empty() &&
           tree.under(folder + "data/sample/").empty());
}

// Such a folder may hold no stored tests. It still counts as a problem, so that its solutions are
// refused and not skipped.
bool has_unread_rules(Tree& tree, const std::string& place) {
  const auto paths = tree.under(place);
  const auto is_candidate = [&](const std::string& path) {
    const auto name = path.substr(place.size() + 1);
    return !contains(name, "/") && problem::may_hold_rules(name);
  };
  try {
    return std::any_of(paths.begin(), paths.end(), is_candidate) &&
           problem::unread_rules_in(tree.fetch(place)).has_value();
  } catch (const InputError&) {
    return true;  // the error is reported when the problem is loaded
  }
}

// A project's own tests/unit is not a problem's folder, even with an input.txt in it.
bool holds_tests(Tree& tree, const std::string& place, bool inputs_suffice) {
  if (tree.has(place))
    return contains({".zip", ".kpp"}, lower(submission::split_extension(place).extension));
  bool inputs = tree.has(place + "/init.yml");
  bool answers = inputs || inputs_suffice;
  for (const auto& path : tree.under(place)) {
    const auto name = problem::parse_test_name(path.substr(place.size() + 1));
    inputs = inputs || (name && name->is_input);
    answers = answers || (name && !name->is_input);
    if (inputs && answers) return true;
  }
  return is_package_folder(tree, place + "/") || has_unread_rules(tree, place);
}

std::set<std::string> children_of(const Tree& tree, const std::string& folder) {
  std::set<std::string> names;
  for (const auto& path : tree.under(folder)) {
    names.insert(path.substr(folder.size(), path.find('/', folder.size()) - folder.size()));
  }
  std::erase_if(names, [](const std::string& name) { return is_junk(name, true); });
  return names;
}

}  // namespace

Rules::Rules(Tree& tree, const Scope& scope, bool with_config)
    : tree_(tree),
      scope_(scope),
      homes_(folders_up_from(scope.prefix)),
      workspace_(scope.workspace) {
  if (with_config) read_config();
  open_collections();
  read_setup();
  for (const auto& home : homes_) {
    if (!workspace_ && !tree.under(home + "config/problems/").empty()) workspace_ = home;
  }
  if (workspace_) add_workspace_problems();
  for (const auto& problem : scope.installed_problems) {
    RepoProblem& subject = subject_for(problem.name);
    if (!subject.file.empty()) continue;
    subject.names = problem;
    subject.is_installed = true;
    subject.is_bundled = is_within(problem.location, scope.installed->roots().back());
    if (workspace_) subject.places.push_back(*workspace_ + "testdata/" + problem.name);
  }
  for (std::size_t i = 0; i < subjects_.size(); ++i) {
    index(i, subjects_[i].names.aliases);
    index(i, {subjects_[i].names.title});
  }
  for (const auto& home : homes_) add_test_folders(home + "tests/");
  add_settings();
  for (const auto& entry : config_.mappings()) require(entry, entry.text());
  find_closed_folders();
  std::vector<problem::ProblemSummary> names;
  names.reserve(subjects_.size());
  for (const auto& subject : subjects_)
    names.push_back(subject.home.empty() ? subject.names : problem::ProblemSummary());
  names_ = problem::ProblemNames(names);
}

void Rules::read_config() {
  for (const auto& home : homes_) {
    for (const char* name : kConfigNames) {
      if (!tree_.has(home + name)) continue;
      try {
        const auto bytes =
            read_user_file(tree_.fetch(home + name), "configuration", Yaml::kMaxSize);
        config_ = Config(bytes.view(), home + name);
      } catch (const InputError& error) {
        throw InputError(tree_.shown(error.what()));
      }
      return;
    }
  }
}

// One that the repository tracks is taken from this revision. A submodule or a clone within it is
// taken as it lies on the disk.
void Rules::open_collections() {
  collection_folders_ = scope_.collections;
  for (const auto& item : config_.collections())
    collection_folders_.push_back(folder_below(
        item, real_path(tree_.root() / submission::folder_part(config_.file())), "--collection"));
  auto folders = collection_folders_;
  for (auto& folder : folders) {
    if (folder == tree_.root() || !is_within(folder, tree_.root())) continue;
    const auto place = folder.lexically_relative(tree_.root()).native() + "/";
    closed_[place] = kPartOfProblem;
    if (tree_.under(place).empty()) continue;
    tracked_collections_.push_back(place);
    folder = tree_.readable(place);
  }
  collections_ = problem::Collections(folders);
}

// A folder that the repository tracks gives its files as any other does. A submodule is read as it
// lies on the disk.
void Rules::read_setup() {
  setup_ = config_.setup(tree_.root());
  std::erase_if(setup_.include_path, [&](const fs::path& folder) {
    const auto inner = folder.lexically_relative(tree_.root()).native();
    const auto place = inner == "." ? "" : inner + "/";
    if (tree_.under(place).empty()) return false;
    include_roots_.push_back(place);
    return true;
  });
}

void Rules::index_sources(const engine::Languages& languages) {
  Strings sources, free;
  for (const auto& [path, file] : tree_.files()) {
    const bool is_excluded = !exclusion(path).empty();
    if (!is_excluded || is_loose_among_tests(path)) free.push_back(path);
    if (is_excluded || languages.of_file(path) == nullptr) continue;
    sources.push_back(path);
    const auto named = names_.of_path(without_title(path)).problem;
    if (!named) continue;
    const auto filing = filings_.of(path, "");
    sites_[&subjects_[*named]].insert(filing.is_guessed ? "" : filing.site);
  }
  beside_ = problem::TestsBeside(sources, free);
}

void Rules::index(std::size_t subject, const Strings& names) {
  for (const auto& name : names) {
    if (const auto key = name_key(name); !key.empty()) by_name_.emplace(key, subject);
  }
}

RepoProblem& Rules::subject_for(const std::string& name) {
  const auto [place, is_new] = by_name_.emplace(name_key(name), subjects_.size());
  if (is_new) subjects_.push_back({.names = {.name = name}});
  return subjects_[place->second];
}

const RepoProblem* Rules::find(const std::string& name) const {
  const auto found = by_name_.find(name_key(name));
  return found == by_name_.end() ? nullptr : &subjects_[found->second];
}

RepoProblem& Rules::require(const Yaml& node, const std::string& name) {
  if (find(name) != nullptr) return subject_for(name);
  if (const auto* listed = problem::only_match(collections_.called(name), name)) {
    RepoProblem& subject = subject_for(name);
    subject.listed = listed;
    return subject;
  }
  Strings known;
  known.reserve(subjects_.size());
  for (const auto& subject : subjects_) known.push_back(subject.name());
  const auto near = suggestion(name, known);
  node.fail("unknown problem " + quote(name) +
            (near.empty() ? "; add its tests in a folder of that name under tests/" : near));
}

void Rules::add_workspace_problems() {
  const auto& home = *workspace_;
  const auto folder = home + "config/problems/";
  auto shared = children_of(tree_, home + "generators/");
  for (const auto& file : children_of(tree_, folder)) {
    const auto [name, extension] = submission::split_extension(file);
    if (!contains({".yaml", ".yml"}, lower(extension)) || !tree_.has(folder + file)) continue;
    shared.erase(name);
    RepoProblem& subject = subject_for(name);
    subject.file = folder + file;
    subject.places = {subject.file, home + "generators/" + name, home + "testdata/" + name};
    try {
      const auto yaml = Yaml::load(tree_.fetch(subject.file));
      subject.names.title = yaml.text_or("title", name);
      subject.has_driver = yaml.find("include").has_value();
      if (const auto aliases = yaml.find("aliases")) subject.names.aliases = aliases->texts();
      if (const auto reference = yaml.find("reference")) {
        subject.places.push_back(
            (fs::path(home) / "reference" / name / reference->text()).lexically_normal());
      }
    } catch (const InputError&) {  // reported on loading, so that other problems still run
    }
  }
  for (auto& subject : subjects_) {
    for (const auto& name : shared) subject.places.push_back(home + "generators/" + name);
  }
}

void Rules::add_test_folders(const std::string& tests) {
  std::set<std::string> configured;
  for (const auto& settings : config_.problems()) configured.insert(name_key(settings.node.key()));
  for (const auto& child : children_of(tree_, tests)) {
    const auto place = tests + child;
    const auto id =
        decode_file_name(tree_.has(place) ? submission::split_extension(child).stem : child);
    const bool expected = find(id) != nullptr || is_number(id) || configured.contains(name_key(id));
    if (!holds_tests(tree_, place, expected)) continue;
    RepoProblem& subject = subject_for(id);
    subject.has_driver = subject.has_driver || !tree_.under(place + "/include/").empty();
    subject.folders.push_back(place);
    subject.places.push_back(place);
  }
}

void Rules::add_settings() {
  for (const auto& settings : config_.problems()) {
    const auto& name = settings.node.key();
    const auto home = submission::folder_part(config_.file()) + replace_all(name, "\\", "/");
    if (find(name) == nullptr && !name_key(name).empty() && !tree_.under(home).empty() &&
        collections_.called(name).empty())
      subject_for(name).home = home;
    RepoProblem& subject = require(settings.node, name);
    const auto number = &subject - subjects_.data();
    if (subject.settings != nullptr) {
      settings.node.fail(subject.name() + " has settings already; join the two entries");
    }
    subject.settings = &settings;
    auto& aliases = subject.names.aliases;
    aliases.insert(aliases.end(), settings.aliases.begin(), settings.aliases.end());
    index(number, settings.aliases);
    for (const auto& program : {settings.rules.checker, settings.rules.interactor}) {
      if (program) subject.places.push_back(*program);
    }
  }
}

void Rules::find_closed_folders() {
  for (const auto& home : homes_) closed_[home + "tests/"] = kAmongTests;
  if (workspace_) {
    for (const char* part : {"config/", "generators/", "testdata/"}) {
      closed_[*workspace_ + part] = kPartOfProblem;
    }
  }
  for (const auto& settings : config_.problems()) {
    for (const auto& program : {settings.rules.checker, settings.rules.interactor}) {
      if (program) closed_[program->string() + "/"] = kPartOfProblem;
    }
  }
  for (const auto& entry : tree_.files()) {
    const auto folder = submission::folder_part(entry.first);
    const auto name = entry.first.substr(folder.size());
    if (contains({"CMakeCache.txt", "pyvenv.cfg"}, name)) closed_[folder] = "in a build folder";
    if (contains({"problem.yaml", "domjudge-problem.ini", ".timelimit"}, name) &&
        is_package_folder(tree_, folder)) {
      closed_[folder] = "part of a problem package";
    }
  }
}

}  // namespace grader::ci
