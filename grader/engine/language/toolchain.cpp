#include "engine/language/toolchain.hpp"

#include <glob.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/folder_names.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "engine/sandbox/sandbox.hpp"

namespace grader::engine {
namespace {

using namespace std::chrono_literals;

std::optional<fs::path> search_path(const std::string& tool) {
  if (contains(tool, "/"))
    return is_executable(tool) ? std::optional(fs::absolute(tool)) : std::nullopt;
  for (auto& found : executables_named(tool)) {
    // These stand in for a compiler, and need a home folder or a network.
    if (!contains({"ccache", "sccache", "distcc"}, real_path(found).filename().native())) {
      return std::move(found);
    }
  }
  return std::nullopt;
}

// A script, or a link to a program of another name, chooses the real tool only when it is run.
bool is_shim(const fs::path& found) {
  const auto real = real_path(found);
  const std::string name = found.filename();
  std::array<char, 2> magic{};
  const Fd file(::open(real.c_str(), O_RDONLY | O_CLOEXEC));
  return (::read(file.get(), magic.data(), 2) == 2 && magic == std::array{'#', '!'}) ||
         !real.filename().native().starts_with(
             name.substr(0, name.find_last_not_of("0123456789.") + 1));
}

// One program under several names, as clang++ is, goes by the name that it is called by. So links
// are followed only until they reach its folder.
fs::path beside_its_program(fs::path tool) {
  auto real = real_path(tool);
  for (std::error_code not_a_link;;) {
    const auto folder = real_path(tool.parent_path());
    const auto target = fs::read_symlink(tool, not_a_link);
    if (folder == real.parent_path() && !target.is_absolute()) return folder / tool.filename();
    if (not_a_link) return real;
    tool = folder / target;
  }
}

// Python takes itself to be in a virtual environment when it is started from a folder beside this
// file. Empty if the tool is in none.
std::optional<fs::path> virtualenv_file(const fs::path& tool) {
  auto file = real_path(tool.parent_path()).parent_path() / "pyvenv.cfg";
  return is_file(file) ? std::optional(std::move(file)) : std::nullopt;
}

class Finder {
 public:
  explicit Finder(const Language& language) : language_(language) {}

  std::string tool_of(const Strings& command) {
    if (command.empty() || contains(command.front(), "{")) return {};
    const auto& name = command.front();
    auto found = search_path(name);
    if (found && language_.locator && is_shim(*found)) found = behind_shim(name, *found);
    if (!found) {
      throw MissingTool(
          fmt::format("{} is needed for {} but is not installed", name, language_.name),
          fmt::format("install {}, or put it on PATH",
                      language_.package.empty() ? "it" : "the package " + language_.package));
    }
    // Following its link would lead out of the environment.
    if (virtualenv_file(*found)) return real_path(found->parent_path()) / found->filename();
    return beside_its_program(*found);
  }

 private:
  // Runs the shim, unconfined: it is the user's own, and reads their settings.
  std::optional<fs::path> behind_shim(const std::string& name, const fs::path& shim) {
    const auto& [arguments, pattern, folder] = *language_.locator;
    const auto asker = arguments.empty() ? std::nullopt : search_path(arguments.front());
    if (!asker) return shim;
    if (!answer_) {
      Strings command = arguments;
      command.front() = *asker;
      answer_ = run_tool(
          {.command = command, .patience = 30s, .folder = folder, .most_output = mebibytes(1)});
    }
    if (!answer_->succeeded) return std::nullopt;  // a shim for a version that is not installed
    const auto match = pattern.find(answer_->text);
    if (!match) return shim;
    const fs::path place = match->back();
    const auto real = is_folder(place) ? place / "bin" / fs::path(name).filename() : place;
    log::debug("{} leads to {}", shim.string(), real.string());
    return is_executable(real) && (is_folder(place) || name == arguments.front()) ? real : shim;
  }

  const Language& language_;
  std::optional<ToolReply> answer_;
};

void add_matches(Strings& paths, const std::string& pattern) {
  glob_t matches{};
  if (::glob(pattern.c_str(), 0, nullptr, &matches) == 0) {
    paths.insert(paths.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  }
  ::globfree(&matches);
}

// The parts of an installation, never the folder around it, which may be somebody's home.
void add_installation(Strings& paths, const fs::path& tool) {
  paths.push_back(tool);
  if (tool.parent_path().filename() != "bin") return;
  const auto prefix = tool.parent_path().parent_path();
  const char* home = std::getenv("HOME");
  const bool personal =
      prefix.filename() == ".local" || (home != nullptr && prefix == real_path(home));
  const bool is_go = is_folder(prefix / "pkg/tool");  // whose library is compiled from src/
  for (const auto& name : names_in(open_folder(AT_FDCWD, prefix.c_str()))) {
    const bool standard = contains({"bin", "lib", "lib64", "libexec", "include"}, name);
    const bool occasional = contains({"share", "conf", "release"}, name) ||
                            (is_go && contains({"pkg", "src", "go.env", "VERSION"}, name)) ||
                            contains(name, "-linux-gnu");  // a cross or conda sysroot
    if (standard || (occasional && !personal)) paths.push_back(prefix / name);
  }
}

// A virtual environment holds only packages. Python itself and its library are in the installation
// that the environment was made from, to which `tool` is a link, or of which it is a copy.
void add_base_installation(Strings& paths, const fs::path& tool, const fs::path& settings) {
  paths.push_back(settings);
  add_installation(paths, real_path(tool));
  for (fs::path link = tool; fs::is_symlink(link);) {
    link = (real_path(link.parent_path()) / fs::read_symlink(link)).lexically_normal();
    paths.push_back(link);
  }
  const auto text = read_own_file(real_path(settings));
  for (const auto line : split_lines(text ? text->view() : "")) {
    const auto equals = line.find('=');
    const fs::path home = trim(line.substr(equals + 1));
    if (trim(line.substr(0, equals)) == "home" && home.is_absolute()) {
      add_installation(paths, home / tool.filename());
    }
  }
}

}  // namespace

std::string stamp_of(const fs::path& file) {
  struct stat status {};
  ::stat(file.c_str(), &status);
  return fmt::format("{} {} {}.{};", file.string(), status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

Toolchain find_toolchain(const Language& language, const std::vector<fs::path>& secrets) {
  Finder finder(language);
  Toolchain toolchain;
  toolchain.compiler = finder.tool_of(language.compile);
  toolchain.interpreter = finder.tool_of(language.run);
  Strings paths = system_paths();
  paths.insert(paths.end(), {"/usr/include", "/usr/local/include", "/usr/share"});
  std::string search;
  for (const auto& tool : {toolchain.compiler, toolchain.interpreter}) {
    if (tool.empty()) continue;
    add_installation(paths, tool);
    search += fs::path(tool).parent_path().string() + ":";
    toolchain.identity += stamp_of(real_path(tool));
    if (const auto settings = virtualenv_file(tool)) {
      add_base_installation(paths, tool, *settings);
      // Installing a package changes this folder's time, so that stored failures are judged again.
      const auto libraries = settings->parent_path() / "lib";
      for (const auto& name : names_in(open_folder(AT_FDCWD, libraries.c_str()))) {
        toolchain.identity += stamp_of(libraries / name / "site-packages");
      }
    }
  }
  for (const auto& pattern : language.readable) add_matches(paths, pattern);
  for (const auto& helper : language.helpers) {
    try {
      const Toolchain theirs = find_toolchain(helper, secrets);
      paths.insert(paths.end(), theirs.readable.begin(), theirs.readable.end());
      toolchain.identity += theirs.identity;
      search += fs::path(theirs.compiler.empty() ? theirs.interpreter : theirs.compiler)
                    .parent_path()
                    .string() +
                ":";
    } catch (const MissingTool&) {  // a script that needs it will say so
    }
  }
  std::sort(paths.begin(), paths.end());
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  toolchain.readable = without_secrets(paths, secrets);
  toolchain.environment = language.environment;
  if (std::none_of(language.environment.begin(), language.environment.end(),
                   [](const std::string& setting) { return setting.starts_with("PATH="); })) {
    toolchain.environment.push_back("PATH=/usr/bin:/bin:" + search.substr(0, search.size() - 1));
  }
  return toolchain;
}

Strings without_secrets(const Strings& paths, const std::vector<fs::path>& secrets) {
  Strings result;
  for (const auto& path : paths) {
    const auto real = real_path(path);
    if (std::find(secrets.begin(), secrets.end(), real) != secrets.end()) continue;
    const auto inside = [&](const fs::path& secret) { return is_within(secret, real); };
    if (std::none_of(secrets.begin(), secrets.end(), inside)) {
      result.push_back(path);
      continue;
    }
    Strings parts;
    for (const auto& name : names_in(open_folder(AT_FDCWD, real.c_str()))) {
      // A link might lead back up, and what it leads to was not asked for.
      if (!fs::is_symlink(real / name)) parts.push_back(fs::path(path) / name);
    }
    std::sort(parts.begin(), parts.end());
    for (auto& part : without_secrets(parts, secrets)) result.push_back(std::move(part));
  }
  return result;
}

}  // namespace grader::engine
