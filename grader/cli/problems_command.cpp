#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "cli/command_json.hpp"
#include "cli/session.hpp"
#include "cli/user_settings.hpp"
#include "judge/output/judge_text.hpp"
#include "problem/collection.hpp"

namespace grader::cli {
namespace {

ExitCode add_collection(Session& session) {
  const auto folder = fetch_collection(session.arguments.at("--add"));
  const auto count = problem::Collections({folder}).all().size();
  if (count == 0)
    throw InputError(folder.string() + " holds no problem in a format that the grader reads",
                     "name a folder of packages or of folders of tests");
  remember_collection(folder);
  session.print(session.json ? collection_json("added", {folder, count})
                             : fmt::format("Added {} in {}\n", count_of(count, "problem"),
                                           printable(folder.native())));
  return kSuccess;
}

ExitCode remove_collection(Session& session) {
  const auto folder = forget_collection(session.arguments.at("--remove"));
  session.print(session.json ? collection_json("removed", {folder, 0})
                             : fmt::format("Forgot {}; its files are still there\n",
                                           printable(folder.native())));
  return kSuccess;
}

std::string matches_text(const problem::Collections::Matches& matches) {
  constexpr std::size_t kMostRows = 40;
  std::vector<Strings> rows;
  for (std::size_t i = 0; i < std::min(matches.size(), kMostRows); ++i) {
    const auto [title, url] = matches[i]->heading();
    rows.push_back({printable(matches[i]->id), printable(title), printable(url)});
  }
  return table(rows) +
         (matches.size() > kMostRows
              ? fmt::format("and {} more, which --json lists\n", matches.size() - kMostRows)
              : "");
}

ExitCode search_problems(Session& session, std::vector<problem::ProblemSummary> own) {
  const auto words = join(session.arguments.all("WORD"), " ");
  const auto named = session.workspace().file_of(words);
  std::erase_if(own, [&](const problem::ProblemSummary& each) {
    return named != each.location &&
           !problem::has_every_word(each.name + " " + each.title + " " + join(each.aliases, " "),
                                    words);
  });
  const problem::Collections collections(session.collections());
  const auto matches = collections.search(words);
  auto text = (own.empty() ? "" : judge::problems_text(own, session.style)) + matches_text(matches);
  if (text.empty())
    text = fmt::format("No problem matches {}{}\n", quote(words),
                       collections.all().empty() ? "; add a collection with --add" : "");
  session.print(session.json ? problems_json(own, matches, {}) : text);
  return kSuccess;
}

ExitCode run_problems(Session& session) {
  const auto& arguments = session.arguments;
  if (std::ranges::count_if(Strings{"--add", "--remove", "WORD"},
                            [&](const std::string& name) { return arguments.has(name); }) > 1)
    throw InputError("give only one of WORD, --add and --remove");
  if (arguments.has("--add")) return add_collection(session);
  if (arguments.has("--remove")) return remove_collection(session);
  std::vector<problem::ProblemSummary> own;
  for (const auto& problem : session.workspace().problems()) own.push_back(problem.summary());
  if (arguments.has("WORD")) return search_problems(session, std::move(own));
  auto text = judge::problems_text(own, session.style);
  std::vector<CollectionSize> sizes;
  for (const auto& folder : session.collections()) {
    sizes.push_back({real_path(folder), problem::Collections({folder}).all().size()});
    text += fmt::format("and {} in {}\n", count_of(sizes.back().problems, "problem"),
                        printable(folder.native()));
  }
  session.print(session.json ? problems_json(own, {}, sizes) : text);
  return kSuccess;
}

}  // namespace

Command problems_command() {
  using enum Parameter::Kind;
  return {"problems",
          "List the problems, search them, or add a collection of them",
          "grader problems",
          {{OptionalPositionals, "WORD", "", "Search by number or title, in the collections too"},
           {Option, "--add", "PLACE", "Remember a collection: a folder, or a git URL to clone"},
           {Option, "--remove", "PLACE", "Forget one"},
           collection_parameter()},
          run_problems};
}

}  // namespace grader::cli
