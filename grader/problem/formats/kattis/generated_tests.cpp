#include "problem/formats/kattis/generated_tests.hpp"

#include <map>

#include <fmt/format.h>
#include "base/error.hpp"
#include "base/warning.hpp"

namespace grader::problem::kattis {
namespace {

// The items of a list are numbered: `big` is stored as 07-big, and a nameless one as 07.
std::string without_number(const std::string& name) {
  const auto end = std::min(name.find('-'), name.size());
  return is_number(name.substr(0, end)) ? name.substr(std::min(end + 1, name.size())) : name;
}

std::optional<Yaml> data_of(const Yaml& group) {
  return group.is_mapping() ? group.find("data") : std::nullopt;
}

// The first test or group in `data` that is not in `folder`.
std::optional<Yaml> first_missing(const Yaml& data, const fs::path& folder) {
  std::multimap<std::string, fs::path> stored;
  for (const auto& entry : entries_of(folder)) {
    if (is_folder(entry) ? entry.extension() == ".files" : entry.extension() != ".in") continue;
    const std::string name = is_folder(entry) ? entry.filename() : entry.stem();
    stored.emplace(data.is_mapping() ? name : without_number(name), entry);
  }
  for (const auto& item : data.items()) {
    for (const auto& listed : item.entries()) {
      const auto name =
          listed.key().ends_with(".in") ? fs::path(listed.key()).stem().string() : listed.key();
      auto match = stored.lower_bound(name);
      // With `count`, the name gets a suffix.
      const bool is_counted = listed.is_mapping() && listed.find("count");
      if (match == stored.end() ||
          !(is_counted ? match->first.starts_with(name) : match->first == name)) {
        return listed;
      }
      const auto inner = data_of(listed);
      if (auto missing = inner ? first_missing(*inner, match->second) : std::nullopt)
        return missing;
      stored.erase(match);
    }
  }
  return std::nullopt;
}

}  // namespace

void require_generated_tests(const PackageFiles& files) {
  std::optional<Yaml> missing;
  try {
    const auto groups = data_of(files.yaml(files.root() / "generators/generators.yaml"));
    const auto secret = groups ? groups->find("secret") : std::nullopt;
    const auto tests = secret ? data_of(*secret) : std::nullopt;
    if (tests) missing = first_missing(*tests, files.root() / "data/secret");
  } catch (const InputError& error) {
    warn(fmt::format("{} (so it is not known whether all its tests are in data/)", error.what()));
  }
  if (!missing) return;
  missing->fail((missing->key().empty() ? "this test" : quote(missing->key())) +
                " is not in data/secret, and tests are not generated from this file; run `bt "
                "generate` (BAPCtools) first, or remove the file to judge by the stored tests");
}

}  // namespace grader::problem::kattis
