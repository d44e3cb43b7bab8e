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

std::vector<fs::path> collections_in(const fs::path& file) {
  std::vector<fs::path> folders;
  if (settings_folder().empty() || !is_file(file)) return folders;
  const auto yaml = Yaml::load(file);
  yaml.require_format(1);
  yaml.allow_keys({"format", "collections"});
  const auto list = yaml.find("collections");
  const char* home = std::getenv("HOME");
  for (const auto& text : list ? list->texts() : Strings()) {
    folders.push_back(real_path(text.starts_with("~/") && home != nullptr
                                    ? fs::path(home) / text.substr(2)
                                    : file.parent_path() / text));
  }
  return folders;
}

// Somebody else's file above the working folder, as in /tmp, must not choose the programs to run.
std::vector<fs::path> collections_of_project() {
  for (auto folder = real_path(".");; folder = folder.parent_path()) {
    for (const char* name : ci::kConfigNames) {
      const auto file = folder / name;
      struct stat status {};
      if (::stat(file.c_str(), &status) != 0) continue;
      if (status.st_uid != ::geteuid()) {
        warn(file.string() + " is not used, since it belongs to another user");
        return {};
      }
      std::vector<fs::path> folders;
      const auto list = Yaml::load(file).find("collections");
      for (const auto& item : list ? list->items() : std::vector<Yaml>())
        folders.push_back(ci::collection_at(item, folder));
      return folders;
    }
    if (!folder.has_relative_path()) return {};
  }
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
       {collections_of_project(), collections_in(settings_folder() / "config.yaml"),
        collections_in(remembered_file())}) {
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
