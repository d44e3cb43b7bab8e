#include "engine/language/precompiled_headers.hpp"

#include <algorithm>
#include <numeric>

#include "base/hash.hpp"
#include "base/log.hpp"
#include "engine/cache_notes.hpp"
#include "engine/language/include_prefix.hpp"
#include "engine/language/large_header.hpp"
#include "engine/language/outside_files.hpp"

namespace grader::engine {
namespace {

// GCC takes the second in place of the first, unless it finds it unfit.
constexpr const char* kHeaderText = "prefix.h";
constexpr const char* kHeaderImage = "prefix.h.gch";
// A key of the sizes and times of the files that it was made from, then their paths.
constexpr const char* kHeaderSources = "sources";

constexpr std::string_view kWholeLibrary = "bits/stdc++.h";
// Precompiling takes about as long as this many uses save.
constexpr std::size_t kUsesToPay = 4;
// A header that was wanted twice may never be wanted again, so a command bets on only a few.
constexpr std::size_t kMostGuesses = 3;
constexpr std::size_t kMostNotes = 8;

// The starts of a list that may be precompiled, the longest first. It gains nothing to end one with
// a header of C, or to go on after the whole library.
std::vector<Strings> useful_starts(const Strings& headers) {
  std::vector<Strings> starts;
  Strings start;
  for (const auto& header : headers) {
    start.push_back(header);
    if (!is_c_header(header)) starts.insert(starts.begin(), start);
    if (header == kWholeLibrary) break;
  }
  return starts;
}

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
  const bool may_stand_in =
      file.name.starts_with(Source::kLibraryFolder)
          ? may_be_systems(file.name.substr(Source::kLibraryFolder.size() + 1))
          : file.is_shared() && !file.name.ends_with(".hpp");
  return may_stand_in || file.name.ends_with("gtest.h") || file.name.ends_with("gmock.h") ||
         contains(file.text, "_Pragma") ||
         (contains(file.text, "pragma") && contains(file.text, "GCC")) ||
         contains(file.text, ".incbin") || contains(file.text, "#embed");
}

bool serves(const HeaderRequest& header, const HeaderRequest& request) {
  return header.recipe == request.recipe && header.headers.size() <= request.headers.size() &&
         std::equal(header.headers.begin(), header.headers.end(), request.headers.begin());
}

// Whether an #include can name a file in it.
bool can_be_included(const Cache& cache) {
  return cache.folder().native().find_first_of("\"\r\n") == std::string::npos;
}

bool has_room(const fs::path& folder) {
  std::error_code error;
  const auto space = fs::space(folder, error);
  return error || space.available > gibibytes(1).count;
}

}  // namespace

std::optional<HeaderRequest> header_request(const Compilation& compilation,
                                            const Toolchain& tools) {
  const auto& files = compilation.source.files;
  const auto& extras = compilation.source.extras;
  const auto known = as_known_command(compilation);
  if (!known || !known->is_gcc || !known->is_cpp || !files.front().compiled) return std::nullopt;
  auto text = compilation.is_hurried ? large_header_text(compilation.source) : "";
  if (text.empty() && (std::any_of(files.begin(), files.end(), could_tell) ||
                       std::any_of(extras.begin(), extras.end(), could_tell))) {
    return std::nullopt;
  }
  auto headers = text.empty() ? IncludePrefix(files.front().text).headers()
                              : Strings{"header-" + Key(text).digest()};
  if (useful_starts(headers).empty()) return std::nullopt;
  Command command = compilation.command;
  auto& words = command.arguments;
  words = {command.executable, "-x", "c++-header", kHeaderText, "-MD", "-MF", kHeaderSources};
  words.insert(words.end(), known->flags.begin(), known->flags.end());
  auto recipe = Key(tools.identity).add_each(words).add_each(tools.readable).digest();
  return HeaderRequest{std::move(recipe), std::move(command), std::move(headers), std::move(text)};
}

std::vector<std::size_t> compiling_order(const HeaderRequests& requests,
                                         const std::vector<HeaderRequest>& building) {
  std::vector<std::size_t> order(requests.size());
  std::iota(order.begin(), order.end(), 0);
  // The whole library takes the longest to build, so its users go to the very end.
  for (const bool of_whole_library : {false, true}) {
    std::stable_partition(order.begin(), order.end(), [&](std::size_t i) {
      return std::none_of(building.begin(), building.end(), [&](const HeaderRequest& header) {
        return contains(header.headers, kWholeLibrary) == of_whole_library && requests[i] &&
               serves(header, *requests[i]);
      });
    });
  }
  return order;
}

std::vector<HeaderRequest> PrecompiledHeaders::plan(const HeaderRequests& requests,
                                                    std::size_t workers) {
  if (!can_be_included(cache_)) return {};
  const std::lock_guard lock(mutex_);
  std::map<std::string, const HeaderRequest*> distinct;
  for (const auto& request : requests) {
    if (!request) continue;
    ++sources_;
    distinct.emplace(header_key("header", request->recipe, request->headers), &*request);
    for (const auto& start : useful_starts(request->headers)) {
      ++users_[header_key("header", request->recipe, start)];
    }
  }
  std::vector<HeaderRequest> chosen;
  std::set<std::string> keys;
  for (const auto& [name, request] : distinct) {
    HeaderRequest header = *request;
    header.headers.resize(choose(*request, workers));
    const auto key = header_key("header", header.recipe, header.headers);
    if (header.headers.empty() || !keys.insert(key).second || cache_.find(failed_attempt_key(key)))
      continue;
    // The whole library takes the longest to build, so it starts first.
    const auto place = contains(header.headers, kWholeLibrary) ? chosen.begin() : chosen.end();
    chosen.insert(place, std::move(header));
  }
  return chosen;
}

std::size_t PrecompiledHeaders::choose(const HeaderRequest& request, std::size_t workers) {
  // Nothing waits for a header, so with few sources for each worker it would come too late.
  const bool comes_in_time = sources_ >= kUsesToPay * workers;
  const auto starts = useful_starts(request.headers);
  for (const auto& start : starts) {
    const auto key = header_key("header", request.recipe, start);
    if (find(key)) return 0;
    if (!request.text.empty()) return 1;
    if ((&start == &starts.front() &&
         was_wanted_before(header_key("wanted", request.recipe, start))) ||
        (comes_in_time && users_[key] >= kUsesToPay)) {
      return start.size();
    }
  }
  return 0;
}

// If no earlier command left the note, this leaves it for the next.
bool PrecompiledHeaders::was_wanted_before(const std::string& key) {
  if (noted_.contains(key)) return false;
  const auto note = cache_.find(key);
  if (!note && noted_.size() < kMostNotes && try_to_note(cache_, key)) noted_.insert(key);
  // Where nothing can be kept, later commands gain nothing.
  const bool can_keep = note && ::access(note->parent_path().c_str(), W_OK) == 0;
  if (can_keep && guessed_.size() < kMostGuesses) guessed_.insert(key);
  return guessed_.contains(key);
}

void PrecompiledHeaders::build(const HeaderRequest& request, Sandbox& sandbox) {
  // It must not take the space that a submission needs.
  if (!has_room(sandbox.scratch()) || !has_room(cache_.folder())) return;
  const auto key = header_key("header", request.recipe, request.headers);
  {
    const std::lock_guard lock(mutex_);
    if (find(key) || !building_.insert(key).second) return;
  }
  // However this ends, even by a job being cancelled, a later call may build it again.
  const auto release = [this](const std::string* built) {
    const std::lock_guard lock(mutex_);
    building_.erase(*built);
  };
  const std::unique_ptr<const std::string, decltype(release)> claim(&key, release);
  log::debug("precompiling <{}>", join(request.headers, "> <"));
  try {
    make(request, sandbox);
  } catch (const JudgeError& error) {
    log::debug("doing without that header: {}", error.what());
    try_to_note(cache_, failed_attempt_key(key));
  }
}

void PrecompiledHeaders::build_whole(HeaderRequest request, Sandbox& sandbox) {
  request.headers = useful_starts(request.headers).front();
  if (can_be_included(cache_) &&
      !cache_.find(failed_attempt_key(header_key("header", request.recipe, request.headers))))
    build(request, sandbox);
}

void PrecompiledHeaders::make(const HeaderRequest& request, Sandbox& sandbox) {
  const auto text = !request.text.empty()
                        ? request.text
                        : "#include <" + join(request.headers, ">\n#include <") + ">\n";
  const auto lay_out = [&](const fs::path& scratch) { write_file(scratch / kHeaderText, text); };
  const auto stats = sandbox.run(request.command, "", {.prepare = lay_out}).stats;
  const auto rule = read_own_file(sandbox.scratch() / kHeaderSources);
  if (!stats.succeeded() || !rule) throw JudgeError(printable(cut(stats.errors, 200)));
  cache_.store(
      header_key("header", request.recipe, request.headers),
      {{kHeaderText, text},
       {kHeaderSources, sources_in(rule->view(), request.headers)},
       {.name = kHeaderImage, .bytes = {}, .moved_from = sandbox.scratch() / kHeaderImage}});
}

std::optional<fs::path> PrecompiledHeaders::find(const std::string& key) {
  auto entry = cache_.find(key);
  if (!entry) return std::nullopt;
  cache_.lease(*entry);  // so that it can leave the cache once nobody uses it any more
  const auto sources = read_own_file(*entry / kHeaderSources);
  if (!sources || !is_current(sources->view())) {
    cache_.forget(key);
    return std::nullopt;
  }
  return entry;
}

bool PrecompiledHeaders::apply(const HeaderRequest& request, Compilation& compilation) {
  for (const auto& start : useful_starts(request.headers)) {
    const auto entry = find(header_key("header", request.recipe, start));
    if (!entry) continue;
    log::debug("{}: using precompiled <{}>", compilation.source.path, join(start, "> <"));
    auto& text = compilation.source.files.front().text;
    // A large header's own guard then makes its #include do nothing.
    text = request.text.empty()
               ? IncludePrefix(text).replaced(start.size(), *entry / kHeaderText)
               : fmt::format("#include \"{}\"\n#line 1\n{}", (*entry / kHeaderText).native(), text);
    compilation.command.readable.push_back(*entry);
    std::erase_if(compilation.command.arguments, only_warns);
    return true;
  }
  return false;
}

}  // namespace grader::engine
