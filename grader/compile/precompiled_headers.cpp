#include "compile/precompiled_headers.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/log.hpp"
#include "compile/cache_notes.hpp"
#include "compile/header_plan.hpp"
#include "compile/include_prefix.hpp"
#include "compile/outside_files.hpp"

namespace grader {
namespace {

// GCC takes the second in place of the first, unless it finds it unfit.
constexpr const char* kHeaderText = "prefix.h";
constexpr const char* kHeaderImage = "prefix.h.gch";
// A key of the sizes and times of the files that it was made from, then their paths.
constexpr const char* kHeaderSources = "sources";

std::string header_key(std::string_view kind, const std::string& recipe, const Strings& headers) {
  return Key(kind).add(recipe).add_each(headers).digest();
}

// With the places where a new file would take a header's name over.
std::string sources_in(std::string_view make_rule, const Strings& headers) {
  auto paths = outside_files_in(make_rule);
  for (const auto& header : headers) paths.insert("/usr/local/include/" + header);
  return record_of(paths);
}

// A file on the search path could stand in for a standard header, GCC's own pragmas reach back into
// what was precompiled, and a source can embed its own text.
bool could_tell(const SourceFile& file) {
  return file.name.starts_with(Source::kIncludeFolder) || contains(file.text, "_Pragma") ||
         (contains(file.text, "pragma") && contains(file.text, "GCC")) ||
         contains(file.text, ".incbin") || contains(file.text, "#embed");
}

bool has_room(const fs::path& folder) {
  std::error_code error;
  const auto space = fs::space(folder, error);
  return error || space.available > gibibytes(1).count;
}

}  // namespace

std::optional<HeaderWish> header_wish(const Compilation& compilation, const Toolchain& tools) {
  const auto& files = compilation.source.files;
  const auto& extras = compilation.source.extras;
  const auto familiar = as_familiar(compilation);
  if (!familiar || !familiar->is_gcc || !familiar->is_cpp || !files.front().compiled ||
      std::any_of(files.begin(), files.end(), could_tell) ||
      std::any_of(extras.begin(), extras.end(), could_tell)) {
    return std::nullopt;
  }
  auto headers = IncludePrefix(files.front().text).headers();
  if (cost_of(headers) == 0) return std::nullopt;
  Command command = compilation.command;
  auto& words = command.arguments;
  words = {command.executable, "-x", "c++-header", kHeaderText, "-MD", "-MF", kHeaderSources};
  words.insert(words.end(), familiar->flags.begin(), familiar->flags.end());
  auto recipe = Key(tools.identity).add_each(words).add_each(tools.readable).digest();
  return HeaderWish{std::move(recipe), std::move(command), std::move(headers)};
}

std::vector<std::size_t> compiling_order(const HeaderWishes& wishes,
                                         const std::vector<HeaderWish>& building) {
  std::multimap<int, std::size_t> by_turn;
  for (std::size_t i = 0; i < wishes.size(); ++i) {
    const auto& wish = wishes[i];
    const auto serves = [&](const HeaderWish& header) {
      return wish && header.recipe == wish->recipe &&
             header.headers.size() <= wish->headers.size() &&
             std::equal(header.headers.begin(), header.headers.end(), wish->headers.begin());
    };
    const int cost = wish ? cost_of(wish->headers) : 0;
    by_turn.emplace(std::any_of(building.begin(), building.end(), serves) ? cost : -cost, i);
  }
  std::vector<std::size_t> order;
  order.reserve(wishes.size());
  for (const auto& [turn, index] : by_turn) order.push_back(index);
  return order;
}

std::vector<HeaderWish> PrecompiledHeaders::plan(const HeaderWishes& wishes, std::size_t workers) {
  // No #include could name the file.
  if (cache_.folder().native().find_first_of("\"\r\n") != std::string::npos) return {};
  std::map<std::string, std::vector<const HeaderWish*>> by_recipe;
  for (const auto& wish : wishes) {
    if (!wish) continue;
    ++sources_[wish->recipe][wish->headers];
    by_recipe[wish->recipe].push_back(&*wish);
  }
  std::vector<HeaderWish> chosen;
  for (const auto& group : by_recipe) {
    const std::string& recipe = group.first;
    HeaderFacts facts{.workers = workers};
    for (const HeaderWish* wish : group.second) {
      facts.sources[wish->headers] = sources_[recipe][wish->headers];
    }
    facts.is_built = [&](const Strings& start) {
      return find(header_key("header", recipe, start)).has_value();
    };
    facts.was_wanted = [&](const Strings& start) {
      const auto key = header_key("wish", recipe, start);
      const auto note = remembered_.contains(key) ? std::nullopt : cache_.find(key);
      // Where nothing can be kept, later commands gain nothing.
      return note && ::access(note->parent_path().c_str(), W_OK) == 0;
    };
    auto plan = plan_headers(facts);
    for (const auto& start : plan.to_remember) {
      auto key = header_key("wish", recipe, start);
      if (!cache_.find(key) && try_to_note(cache_, key)) remembered_.insert(std::move(key));
    }
    for (auto& start : plan.to_build) {
      if (cache_.find(setback_key(header_key("header", recipe, start)))) continue;
      chosen.push_back({recipe, group.second.front()->command, std::move(start)});
    }
  }
  std::stable_sort(chosen.begin(), chosen.end(), [](const HeaderWish& a, const HeaderWish& b) {
    return cost_of(a.headers) > cost_of(b.headers);
  });
  return chosen;
}

void PrecompiledHeaders::build(const HeaderWish& wish, Sandbox& sandbox) {
  // It must not take the space that a submission needs.
  if (!has_room(sandbox.scratch()) || !has_room(cache_.folder())) return;
  log::debug("precompiling <{}>", join(wish.headers, "> <"));
  try {
    make(wish, sandbox);
  } catch (const JudgeError& error) {
    log::debug("doing without that header: {}", error.what());
    try_to_note(cache_, setback_key(header_key("header", wish.recipe, wish.headers)));
  }
}

void PrecompiledHeaders::make(const HeaderWish& wish, Sandbox& sandbox) {
  const auto text = "#include <" + join(wish.headers, ">\n#include <") + ">\n";
  const auto lay_out = [&](const fs::path& scratch) { write_file(scratch / kHeaderText, text); };
  const auto evidence = sandbox.run(wish.command, "", {.prepare = lay_out}).evidence;
  const auto rule = read_own_file(sandbox.scratch() / kHeaderSources);
  if (!evidence.succeeded() || !rule) throw JudgeError(printable(cut(evidence.errors, 200)));
  cache_.store(
      header_key("header", wish.recipe, wish.headers),
      {{kHeaderText, text},
       {kHeaderSources, sources_in(rule->view(), wish.headers)},
       {.name = kHeaderImage, .bytes = {}, .moved_from = sandbox.scratch() / kHeaderImage}});
}

std::optional<fs::path> PrecompiledHeaders::find(const std::string& key) {
  auto entry = cache_.find(key);
  if (!entry) return std::nullopt;
  const std::lock_guard lock(mutex_);
  if (current_.contains(key)) return entry;
  const auto sources = read_own_file(*entry / kHeaderSources);
  if (!sources || !is_current(sources->view())) {
    cache_.forget(key);
    return std::nullopt;
  }
  current_.insert(key);
  return entry;
}

bool PrecompiledHeaders::apply(const HeaderWish& wish, Compilation& compilation) {
  const auto starts = useful_starts(wish.headers);
  for (auto start = starts.rbegin(); start != starts.rend(); ++start) {
    const auto entry = find(header_key("header", wish.recipe, *start));
    if (!entry) continue;
    log::debug("{}: using precompiled <{}>", compilation.source.path, join(*start, "> <"));
    auto& text = compilation.source.files.front().text;
    text = IncludePrefix(text).replaced(start->size(), *entry / kHeaderText);
    compilation.command.readable.push_back(*entry);
    std::erase_if(compilation.command.arguments, only_warns);
    return true;
  }
  return false;
}

}  // namespace grader
