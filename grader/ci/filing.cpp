#include "ci/filing.hpp"

#include <algorithm>
#include <span>

#include "base/encoding.hpp"
#include "base/pattern.hpp"
#include "problem/naming.hpp"
#include "submission/file_names.hpp"

namespace grader::ci {
namespace {

using problem::words_of_name;

// A link to a blog or to somebody's library says nothing of the problem.
std::optional<problem::Address> mentioned_address(std::string_view heading) {
  static const Pattern of_a_problem("problem|task|challenge|lesson|cpid=|description|/p/|/no/");
  static const Pattern not_a_judge("github|gitlab|stackoverflow|wikipedia|blog|tistory|velog");
  std::optional<problem::Address> found;
  for (const auto& word : split_words(heading)) {
    const auto start = word.find("http");
    auto text = word.substr(start == std::string::npos ? 0 : start);
    text.resize(std::min(text.size(), text.find_first_of("\"')>*,")));
    const auto address = problem::address_of_url(text);
    if (!address || !of_a_problem.find(lower(text)) || not_a_judge.find(address->url)) continue;
    if (found && found->url != address->url) return problem::Address{.site = found->site};
    found = address;
  }
  return found;
}

// Folders that lie beside a site's without being one.
bool is_common_folder(const std::string& name) {
  return std::ranges::any_of(name, is_digit) ||
         contains({"src",     "solution",  "solutions",  "problem", "problems", "misc",
                   "etc",     "reference", "code",       "c",       "cpp",      "java",
                   "python",  "py",        "bronze",     "silver",  "gold",     "platinum",
                   "diamond", "algorithm", "algorithms", "study",   "practice", "graph",
                   "graphs",  "bfs",       "dfs",        "dp"},
                  lower(name));
}

// The one number in a name that may be a problem's. Without a site, 1900a is a contest's problem,
// and icpc2019 a year.
std::string number_in(const std::string& name, bool has_site) {
  const auto words = words_of_name(name);
  const auto found = std::ranges::find_if(words, problem::is_problem_number);
  if (found == words.end()) return {};
  if (found == words.begin() && (has_site || words.size() == 1)) return *found;
  if (std::any_of(found + 1, words.end(), problem::is_problem_number)) return {};
  if (has_site) return *found;
  const bool has_letter = found + 1 != words.end() && (found + 1)->size() == 1 &&
                          (found + 1)->front() >= 'a' && (found + 1)->front() <= 'h';
  return has_letter || (found != words.begin() && problem::is_year(*found)) ? "" : *found;
}

void read_ids(const Strings& parts, Filing& filing) {
  const bool has_site = !filing.site.empty();
  const auto& stem = parts.back();
  const auto folder = parts.size() > 1 ? parts[parts.size() - 2] : "";
  const bool is_main =
      submission::is_called_main(stem + ".") || contains({"solution", "sol", "solve"}, lower(stem));
  filing.number = number_in(stem, has_site);
  filing.is_in_name = !filing.number.empty();
  // 2023/day1.py is not problem 2023, nor is 1900/a.py problem 1900.
  if (const auto outer = number_in(folder, has_site);
      filing.number.empty() && (has_site || stem.size() > 1) &&
      (!problem::is_year(outer) || (has_site && (is_main || folder != outer))))
    filing.number = outer;
  for (const auto& id : {filing.number, is_main ? folder : stem}) {
    if (!id.empty() && (id == filing.number || has_site || !is_number(id)))
      filing.ids.push_back(fold_name(decode_file_name(id)));
  }
}

}  // namespace

std::string attribute_in(std::string_view heading, const std::string& key) {
  for (const auto line : split_lines(heading)) {
    const auto words = split_words(replace_all(line, "\"", " "));
    const auto found = std::ranges::find(words, key);
    if (found == words.begin() || found == words.end() || found + 1 == words.end()) continue;
    if (const auto& before = *(found - 1);
        before.ends_with("define") || before.ends_with("verifier:") || before.ends_with("helper:"))
      return *(found + 1);
  }
  return {};
}

std::optional<problem::Address> declared_address(std::string_view heading) {
  static const Pattern comment("^[^[:alnum:]]*[Pp](roblem|ROBLEM) *[:=] *([^ ]+)");
  auto url = attribute_in(heading, "PROBLEM");
  if (url.empty()) url = comment.find(heading).value_or(Strings{""}).back();
  return problem::address_of_url(url);
}

std::string Filing::problem_name() const {
  if (!url.empty() && site != problem::kOwnSite) return url;
  if (number.empty()) return {};
  return is_elsewhere() ? site + "/" + number : number;
}

Filings::Filings(const Tree& tree)
    : root_site_(problem::site_named(tree.root().filename().native())) {
  std::set<std::string> folders;
  for (const auto& [path, file] : tree.files()) {
    for (auto folder = fs::path(path).parent_path();
         !folder.empty() && folders.insert(folder).second; folder = folder.parent_path()) {
      if (!problem::site_named(folder.filename().native()).empty())
        parents_of_sites_.insert(submission::folder_part(folder));
    }
  }
}

// The nearest folder decides.
void Filings::read_site(const Strings& parts, Filing& filing) const {
  filing.site = root_site_;
  std::string parent;
  for (const auto& folder : std::span(parts).first(parts.size() - 1)) {
    if (auto site = problem::site_named(folder); !site.empty()) {
      filing = {.site = std::move(site)};
    } else if (problem::looks_like_site(folder)) {
      filing = {.site = fold_name(folder)};
    } else if (filing.site.empty() && parents_of_sites_.contains(parent) &&
               !is_common_folder(folder)) {
      filing = {.site = fold_name(folder), .is_guessed = true};
    }
    parent += folder + "/";
  }
  // As in cses_1068.py.
  const auto site = problem::site_named(parts.back());
  if (!site.empty() && words_of_name(parts.back()).size() > 1 &&
      (filing.site.empty() || !number_in(parts.back(), true).empty()))
    filing = {.site = site};
}

Filing Filings::of(const std::string& path, std::string_view heading) const {
  const auto parts = split_at(submission::split_extension(without_title(path)).stem, '/');
  Filing filing;
  read_site(parts, filing);
  read_ids(parts, filing);
  auto address = declared_address(heading);
  const bool is_declared = address.has_value();
  if (!address) address = mentioned_address(heading);
  if (!address) return filing;
  // A template may tell where its parts were tested, so a folder outweighs a mere link.
  if (!is_declared && !filing.is_guessed && !filing.site.empty() && filing.site != address->site)
    return filing;
  if (!is_declared &&
      (address->url.empty() || (!filing.number.empty() && filing.number != address->id))) {
    filing.site = address->site;
    filing.is_guessed = false;
    return filing;
  }
  return {.site = address->site,
          .url = address->url,
          .is_declared = is_declared,
          .ids = {address->id},
          .number = is_number(address->id) ? address->id : "",
          .is_in_name = filing.is_in_name};
}

std::string without_title(const std::string& path) {
  const fs::path file = path;
  const auto folder = words_of_name(file.parent_path().filename().native());
  if (folder.size() < 2 || !problem::is_problem_number(folder.front()) ||
      Strings(folder.begin() + 1, folder.end()) != words_of_name(file.stem().native()))
    return path;
  return file.parent_path().parent_path() / (folder.front() + file.extension().native());
}

const problem::ListedProblem* listed_for(const Filing& filing,
                                         const problem::Collections& collections) {
  constexpr std::size_t kLongestLabel = 2;
  for (const auto& id : filing.ids) {
    auto found = collections.at({.site = filing.site, .id = id});
    if (found.empty() && filing.site == problem::kOwnSite) found = collections.at({.id = id});
    std::erase_if(found, [&](const problem::ListedProblem* each) {
      // Every contest has a problem A.
      if (id.size() <= kLongestLabel)
        return filing.url.empty() ||
               problem::address_of_url(each->heading().url).value_or(problem::Address()).url !=
                   filing.url;
      return !filing.is_elsewhere() && !contains({"", problem::kOwnSite}, each->site());
    });
    if (!found.empty()) return found.size() == 1 ? found.front() : nullptr;
  }
  return nullptr;
}

}  // namespace grader::ci
