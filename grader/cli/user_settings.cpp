#include "cli/user_settings.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/host.hpp"
#include "base/pattern.hpp"
#include "base/warning.hpp"
#include "base/yaml.hpp"
#include "ci/config.hpp"
#include "ci/git.hpp"
#include "judge/output/json_fields.hpp"

namespace grader::cli {
namespace {

fs::path settings_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }
fs::path remembered_file() { return settings_folder() / "collections.yaml"; }

std::optional<Yaml> settings_in(const fs::path& file) {
  if (settings_folder().empty() || !is_file(file)) return std::nullopt;
  auto yaml = Yaml::load(file);
  yaml.require_format(1);
  yaml.allow_keys(ci::with_setup_keys({"format", "collections", "template"}));
  return yaml;
}

fs::path own_file() { return settings_folder() / "config.yaml"; }

fs::path path_in_settings(const Yaml& item) {
  const char* home = std::getenv("HOME");
  const auto& text = item.text();
  return real_path(text.starts_with("~/") && home != nullptr ? fs::path(home) / text.substr(2)
                                                             : settings_folder() / text);
}

std::vector<fs::path> collections_in(const fs::path& file) {
  std::vector<fs::path> folders;
  const auto yaml = settings_in(file);
  const auto list = yaml ? yaml->find("collections") : std::nullopt;
  for (const auto& item : list ? list->items() : std::vector<Yaml>())
    folders.push_back(path_in_settings(item));
  return folders;
}

// Empty if there is none. Somebody else's file, as in /tmp, must not choose the programs to run.
fs::path project_file_above(const fs::path& start) {
  for (auto folder = real_path(start);; folder = folder.parent_path()) {
    for (const char* name : ci::kConfigNames) {
      auto file = folder / name;
      struct stat status {};
      if (::stat(file.c_str(), &status) != 0) continue;
      if (status.st_uid == ::geteuid()) return file;
      warn(file.string() + " is not used, since it belongs to another user");
      return {};
    }
    if (!folder.has_relative_path()) return {};
  }
}

std::vector<fs::path> collections_of_project() {
  std::vector<fs::path> folders;
  const auto file = project_file_above(".");
  const auto list = file.empty() ? std::nullopt : Yaml::load(file).find("collections");
  for (const auto& item : list ? list->items() : std::vector<Yaml>())
    folders.push_back(ci::folder_below(item, file.parent_path(), "--collection"));
  return folders;
}

void write_remembered(const std::vector<fs::path>& folders) {
  if (settings_folder().empty())
    throw InputError("there is no home folder to remember it in", "set HOME or XDG_CONFIG_HOME");
  std::string text =
      "# `grader problems --add` and `--remove` rewrite this file.\nformat: 1\ncollections:\n";
  for (const auto& folder : folders)
    text += "  - " + judge::json::json_text(folder.string(), -1) + "\n";
  write_user_file(remembered_file(), text);
}

bool is_git_url(const std::string& place) {
  static const Pattern remote("^([a-z][a-z0-9+]*://|[A-Za-z0-9_.]+@[A-Za-z0-9.-]+:)");
  return remote.find(place) ||
         (is_file(fs::path(place) / "HEAD") && is_folder(fs::path(place) / "objects"));
}

fs::path clone_of(std::string url) {
  if (is_folder(url)) url = real_path(url);
  while (url.ends_with('/')) url.pop_back();
  if (url.ends_with(".git")) url.resize(url.size() - 4);
  std::string name(cut(url.substr(url.find_last_of("/:") + 1), 100));
  std::erase_if(name, [](char c) { return !is_word_character(c) && c != '-'; });
  const auto data = user_folder("XDG_DATA_HOME", ".local/share");
  if (data.empty())
    throw InputError("there is no home folder to clone into", "set HOME or XDG_DATA_HOME");
  return real_path(data / "collections" / (name + "-" + sha256(url).substr(0, 8)));
}

}  // namespace

std::vector<fs::path> configured_collections() {
  std::vector<fs::path> found;
  for (const auto& some :
       {collections_of_project(), collections_in(own_file()), collections_in(remembered_file())}) {
    for (const auto& folder : some) {
      if (!is_folder(folder)) {
        warn(fmt::format("the collection {} is not there", folder.string()),
             "restore it, or take it out with `grader problems --remove`");
      } else if (std::ranges::count(found, folder) == 0) {
        found.push_back(folder);
      }
    }
  }
  return found;
}

submission::OwnSetup configured_setup(const fs::path& source) {
  const auto own = settings_in(own_file());
  auto setup = own ? ci::read_setup(*own, path_in_settings) : submission::OwnSetup();
  auto file = project_file_above(is_folder(source) ? source : source.parent_path());
  if (file.empty()) file = project_file_above(".");
  if (!file.empty()) {
    const ci::Config project(read_user_file(file, "configuration", Yaml::kMaxSize).view(), file);
    setup.override_with(project.setup("/"));
  }
  for (const auto& folder : setup.include_path) {
    if (!is_folder(folder))
      warn(fmt::format("the folder {} of include_path is not there", folder.string()),
           "restore it, or take it out of the settings");
  }
  return setup;
}

fs::path configured_template() {
  const auto own = settings_in(own_file());
  return own && own->find("template") ? path_in_settings(own->at("template")) : fs::path();
}

fs::path fetch_collection(const std::string& place) {
  if (!is_git_url(place)) {
    if (is_folder(place)) return real_path(place);
    throw InputError(
        fmt::format("--add: {} is neither a folder nor a git URL such as https://HOST/NAME{}",
                    quote(place, 200), suggest_path(place)));
  }
  auto folder = clone_of(place);
  ci::Git::download(is_folder(place) ? "file://" + real_path(place).string() : place, folder);
  return folder;
}

void remember_collection(const fs::path& folder) {
  if (folder.native() != printable(folder.native()))
    throw InputError(quote(folder.native(), 200) + " has a name that cannot be stored",
                     "rename the folder");
  auto folders = collections_in(remembered_file());
  if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
  write_remembered(folders);
}

fs::path forget_collection(const std::string& place) {
  auto folders = collections_in(remembered_file());
  auto found = std::ranges::find(folders, is_git_url(place) ? clone_of(place) : real_path(place));
  if (found == folders.end())
    found = std::ranges::find(folders, place,
                              [](const fs::path& each) { return each.filename().native(); });
  if (found == folders.end()) {
    throw InputError(fmt::format("--remove: {} was not added with --add", quote(place, 200)),
                     "`grader problems` lists the collections; one in config.yaml or .grader.yaml "
                     "is removed there");
  }
  auto folder = *found;
  folders.erase(found);
  write_remembered(folders);
  return folder;
}

}  // namespace grader::cli
