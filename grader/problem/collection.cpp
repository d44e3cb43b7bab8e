#include "problem/collection.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/folder_names.hpp"
#include "base/junk.hpp"
#include "base/pattern.hpp"
#include "problem/formats/kattis/statement.hpp"
#include "problem/formats/package.hpp"
#include "problem/formats/package_files.hpp"
#include "problem/formats/problem_file.hpp"
#include "problem/formats/test_names.hpp"
#include "problem/tools.hpp"

namespace grader::problem {
namespace {

constexpr std::array kMarkers = {"problem.yaml", "problem.xml",   "task.yaml",
                                 "info.toml",    "metadata.yaml", "init.yml"};
constexpr const char* kOwnFormat = "config/problems";

// The value of a key at the top of YAML or TOML. Parsing 10,000 whole files would take too long.
std::string top_value(std::string_view text, std::string_view key) {
  const auto lines = split_lines(text);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!lines[i].starts_with(key)) continue;
    auto value = trim(lines[i].substr(key.size()));
    if (!value.starts_with(':') && !value.starts_with('=')) continue;
    value = trim(value.substr(1));
    // A name for each language.
    if (value.empty() && i + 1 < lines.size() && lines[i + 1].starts_with(' '))
      value = trim(lines[i + 1].substr(lines[i + 1].find(':') + 1));
    const bool is_quoted =
        value.size() > 1 && (value[0] == '"' || value[0] == '\'') && value.back() == value[0];
    if (is_quoted && value.find_first_of("\\\"'", 1) == value.size() - 1)
      return std::string(value.substr(1, value.size() - 2));
    if (value.find_first_of("\"'#") == std::string_view::npos) return std::string(value);
    try {
      return Yaml::parse(value, "").text();
    } catch (const InputError&) {  // loading it will say what is wrong
    }
  }
  return {};
}

std::string site_of_url(const ListedProblem& problem) {
  return address_of_url(problem.heading().url).value_or(Address()).site;
}

bool is_on_site(const ListedProblem& problem, const std::string& site) {
  const auto own = problem.site();
  return own == site || site_of_url(problem) == site ||
         (own.empty() && site == "kattis" && problem.marker == "problem.yaml");
}

std::vector<fs::path> files_named_by(const ProblemSpec& problem) {
  auto files = generators_of(problem);
  files.insert(files.end(),
               {problem.statement, problem.reference, problem.checker, problem.interactor});
  files.insert(files.end(), problem.validators.begin(), problem.validators.end());
  for (const auto& test : problem.tests) files.insert(files.end(), {test.input, test.answer});
  for (const auto& included : problem.included) files.push_back(included.origin);
  return files;
}

}  // namespace

ListedProblem::Heading ListedProblem::heading() const {
  const bool is_own = marker == kOwnFormat;
  const Fd file = marker.empty() ? Fd() : open_own_file(is_own ? path : path / marker);
  if (!file) return {};
  const Contents start(file, kibibytes(8));
  const auto text = start.view().substr(start.view().starts_with("\xef\xbb\xbf") ? 3 : 0);
  if (marker == "problem.xml") {
    static const Pattern title("<name [^>]*value=\"([^\"]*)\"");
    static const Pattern url("<problem [^>]*url=\"([^\"]*)\"");
    return {title.find(text).value_or(Strings{""}).back(),
            url.find(text).value_or(Strings{""}).back()};
  }
  Heading heading{top_value(text, marker == "problem.yaml" ? "name" : "title")};
  if (marker == "metadata.yaml") heading.url = top_value(text, "externalLink");
  if (marker == "info.toml")
    heading.url = "https://judge.yosupo.jp/problem/" + path.filename().string();
  if (marker == "problem.yaml" && heading.title.empty())
    heading.title = kattis::title_in_statement(kattis::statement_in(path));
  return heading;
}

std::string ListedProblem::site() const {
  for (auto folder = path.parent_path();
       is_within(folder, collection) && folder.has_relative_path(); folder = folder.parent_path()) {
    if (auto named = site_named(folder.filename().native()); !named.empty()) return named;
  }
  return site_of_url(*this);
}

ProblemSpec ListedProblem::load(const FolderOptions& options) const {
  const bool is_own = marker == kOwnFormat;
  const auto workspace = path.parent_path().parent_path().parent_path();
  auto problem = is_own ? load_problem_file(path, workspace) : load_problem_at(path, options);
  if (is_own) problem.include_path = {workspace / "generators/include"};
  if (problem.root.empty() && !is_own) problem.title = problem.name = fs::path(id).filename();
  if (problem.name.empty()) problem.title = problem.name = path.filename();
  std::erase_if(problem.include_path, [&](const fs::path& folder) {
    return is_within(folder, collection) && !submission::is_in_fence(folder, collection);
  });
  for (const char* folder : {"", "include", "common", "testlib", "third_party/testlib"}) {
    const auto header = collection / folder / "testlib.h";
    if (is_file(header) && submission::is_in_fence(header, collection))
      problem.include_path.push_back(header.parent_path());
  }
  problem.fence = is_packed(path) ? problem.root : collection;
  for (const auto& file : files_named_by(problem)) {
    if (file.empty() || submission::is_in_fence(file, collection) ||
        (problem.storage && is_within(real_path(file), real_path(problem.storage->path()))))
      continue;
    throw InputError(file.string() + ": this lies outside its collection, or is hidden",
                     "put a copy of the file in the problem's folder");
  }
  return problem;
}

Collections::Collections(const std::vector<fs::path>& folders) {
  for (const auto& folder : folders) {
    if (!is_folder(folder))
      throw InputError(
          fmt::format("the collection {} is no folder{}", folder.string(), suggest_path(folder)));
    std::string usual_marker;
    scan(real_path(folder), "", 0, usual_marker);
  }
}

void Collections::add(ListedProblem problem) {
  if (!paths_.insert(problem.path).second) return;  // one collection may hold another
  if (problem.id.empty()) problem.id = problem.collection.filename();
  by_id_.emplace(fold_name(problem.id.substr(problem.id.rfind('/') + 1)), problems_.size());
  problems_.push_back(std::move(problem));
}

// Follows no link. `usual_marker` is that of the last problem beside this folder.
void Collections::scan(const fs::path& collection, const std::string& id, int depth,
                       std::string& usual_marker) {
  if (++folders_ > kMaxFolders)
    throw InputError(
        fmt::format("{}: the collection has over {} folders", collection.string(), kMaxFolders),
        "name only the part that holds the problems");
  const fs::path folder = id.empty() ? collection : collection / id;
  if (!usual_marker.empty() && is_file(folder / usual_marker))
    return add({folder, collection, id, usual_marker});
  const Fd opened = open_folder(AT_FDCWD, folder.c_str());
  if (!opened || depth > kMaxDepth) return;
  const auto* marker =
      std::ranges::find_if(kMarkers, [&](const char* name) { return is_file(folder / name); });
  if (is_file(folder / "init.yml") || is_package(folder)) {
    usual_marker = marker != kMarkers.end() ? *marker : "";
    return add({folder, collection, id, usual_marker});
  }
  const auto inner_id = [&](const std::string& name) {
    return id.empty() ? name : id + "/" + name;
  };
  if (is_folder(folder / kOwnFormat)) {
    for (const auto& file : list_folder(folder / kOwnFormat)) {
      if (contains({".yaml", ".yml"}, file.extension().native()) &&
          submission::is_in_fence(file, collection))
        add({file, collection, inner_id(file.stem()), kOwnFormat});
    }
    return;
  }
  std::string marker_within;
  bool has_inputs = false;
  std::error_code error;
  for (fs::directory_iterator each(folder, error), end; !error && each != end;
       each.increment(error)) {
    const std::string name = each->path().filename();
    std::error_code unknown;
    if (is_system_junk(name) || each->is_symlink(unknown)) continue;
    if (each->is_directory(unknown)) {
      scan(collection, inner_id(name), depth + 1, marker_within);
    } else if (is_packed(each->path()) && !is_folder(folder / each->path().stem())) {
      add({each->path(), collection, inner_id(each->path().stem())});
    } else if (const auto test = has_inputs ? std::nullopt : parse_test_name(name)) {
      has_inputs = test->is_input && !test->may_be_data && std::ranges::any_of(name, is_digit);
    }
  }
  // Loose tests are called after the folder above theirs, if theirs has no name of its own.
  const bool is_plain = contains({"test", "tests", "testdata", "data"}, folder.filename().native());
  if (has_inputs) add({folder, collection, is_plain ? fs::path(id).parent_path().string() : id});
}

Collections::Matches Collections::with_id(const std::string& id) const {
  Matches found;
  for (auto [each, end] = by_id_.equal_range(id); each != end; ++each)
    found.push_back(&problems_[each->second]);
  return found;
}

Collections::Matches Collections::at(const Address& address) const {
  auto found = with_id(address.id);
  if (!address.site.empty())
    std::erase_if(found,
                  [&](const ListedProblem* each) { return !is_on_site(*each, address.site); });
  return found;
}

Collections::Matches Collections::called(const std::string& name) const {
  auto wanted = fold_name(trim(name));
  while (wanted.ends_with('/')) wanted.pop_back();
  const auto address = address_of_url(name);
  const auto slash = wanted.rfind('/');
  auto found = address ? at(*address) : with_id(wanted.substr(slash + 1));
  if (!address && slash != std::string::npos) {
    const auto site = wanted.find('/') == slash ? site_named(wanted.substr(0, slash)) : "";
    std::erase_if(found, [&](const ListedProblem* each) {
      return !fold_name((each->collection / each->id).native()).ends_with("/" + wanted) &&
             (site.empty() || !is_on_site(*each, site));
    });
  }
  if (!found.empty()) return found;
  for (const auto& problem : problems_) {
    const auto [title, url] = problem.heading();
    const auto own =
        address && contains(lower(url), address->id) ? address_of_url(url) : std::nullopt;
    if (address ? own && own->url == address->url : !title.empty() && fold_name(title) == wanted)
      found.push_back(&problem);
  }
  return found;
}

Collections::Matches Collections::search(const std::string& words) const {
  Matches found;
  if (address_of_url(words)) return called(words);
  for (const auto& problem : problems_) {
    if (has_every_word(problem.id + " " + problem.heading().title, words))
      found.push_back(&problem);
  }
  std::ranges::sort(found, [](const ListedProblem* a, const ListedProblem* b) {
    return natural_less(a->id, b->id);
  });
  const auto exact = with_id(fold_name(trim(words)));
  std::stable_partition(found.begin(), found.end(), [&](const ListedProblem* each) {
    return std::ranges::count(exact, each) > 0;
  });
  return found;
}

bool has_every_word(std::string_view text, std::string_view words) {
  const auto folded = fold_name(text);
  return std::ranges::all_of(split_words(fold_name(words)),
                             [&](const std::string& word) { return contains(folded, word); });
}

const ListedProblem* only_match(const Collections::Matches& matches, const std::string& name) {
  if (matches.size() < 2) return matches.empty() ? nullptr : matches.front();
  constexpr std::size_t kMostShown = 6;
  Strings paths;
  for (const auto* each : matches) paths.push_back(each->path);
  std::ranges::sort(paths, natural_less);

  throw InputError(fmt::format("{} is ambiguous: it names {} ({})", quote(name, 200),
                               count_of(matches.size(), "problem"), first_few(paths, kMostShown)),
                   "give more of the path of the one that you mean");
}

}  // namespace grader::problem
