#include "engine/language/outside_files.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/junk.hpp"
#include "engine/language/toolchain.hpp"

namespace grader::engine {
namespace {

// The absolute paths in words such as "-I/opt/lib" and "/opt/a.jar:/opt/b.jar".
std::set<std::string> paths_named_by(const Language& language) {
  std::set<std::string> paths;
  if (language.layout == Layout::C) {
    paths.insert(language.readable.begin(), language.readable.end());
    paths.insert("/usr/local/include");
  }
  for (std::size_t i = 1; i < language.compile.size(); ++i) {
    const auto& word = language.compile[i];
    const std::size_t flag = word.starts_with("-I") || word.starts_with("-L") ? 2 : 0;
    for (const auto& part : split_at(word.substr(flag), ':')) {
      if (part.starts_with('/')) paths.emplace(part);
    }
  }
  return paths;
}

}  // namespace

std::set<std::string> outside_files_in(std::string_view make_rules) {
  std::set<std::string> paths;
  for (const auto& word : split_words(replace_all(make_rules, "\\ ", "\1"))) {
    if (word.starts_with('/') && !word.ends_with(':')) paths.insert(replace_all(word, "\1", " "));
  }
  return paths;
}

std::string record_of(const std::set<std::string>& paths) {
  Key key("files");
  std::string lines;
  for (const auto& path : paths) {
    key.add(stamp_of(path));
    lines += path + "\n";
  }
  return key.digest() + "\n" + lines;
}

std::string make_rule_of(std::string_view record) { return replace_all(record, " ", "\\ "); }

bool is_current(std::string_view record) {
  const auto lines = split_lines(record);
  return !lines.empty() &&
         record == record_of(std::set<std::string>(lines.begin() + 1, lines.end()));
}

std::string state_of_libraries(const Language& language, const std::vector<fs::path>& secrets) {
  constexpr std::size_t kMostEntries = 50'000;
  std::set<std::string> files;
  for (const auto& path : paths_named_by(language)) {
    if (is_file(path)) files.insert(path);
    std::error_code error;
    std::size_t entries = 0;
    for (fs::recursive_directory_iterator
             each(real_path(path), fs::directory_options::skip_permission_denied, error),
         end;
         !error && each != end && ++entries < kMostEntries; each.increment(error)) {
      const auto& file = each->path();
      // The folder may also hold marks or notes, which change from run to run.
      if (is_system_junk(file.filename()) ||
          std::find(secrets.begin(), secrets.end(), file) != secrets.end()) {
        each.disable_recursion_pending();
      } else if (language.is_header(file) || language.is_source(file) ||
                 is_build_product(file.filename()) ||
                 (contains({"", ".tcc", ".def"}, file.extension().native()) && is_file(file))) {
        files.insert(file);
      }
    }
  }
  return files.empty() ? "" : sha256(record_of(files));
}

}  // namespace grader::engine
