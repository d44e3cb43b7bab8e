#include "server/companion_inbox.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "problem/formats/beside.hpp"

namespace grader::server {
namespace {

// "a-theatre-square" for "A. Theatre Square". It needs no quotes in a shell, and is no option.
std::string folder_name_for(const std::string& title) {
  constexpr std::size_t kLongest = 80;
  auto text = fold_name(title);
  std::ranges::replace_if(
      text, [](char c) { return (c & 0x80) == 0 && !is_word_character(c); }, ' ');
  auto words = split_words(cut(text, kLongest));
  std::erase_if(words, [](const std::string& word) { return word != printable(word); });
  const auto name = join(words, "-");
  // These would be taken for something else, by us or by the user's tools.
  return name.empty()                                                         ? "problem"
         : problem::is_test_folder(name) || contains({"src", "config"}, name) ? "problem-" + name
                                                                              : name;
}

// False if something has that name, even a link that leads nowhere.
bool write_new_file(const fs::path& file, std::string_view bytes) {
  const Fd opened(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!opened && errno == EEXIST) return false;
  if (!opened) throw_errno("write " + file.string());
  write_all(opened.get(), bytes, file);
  return true;
}

bool is_folder_of(const fs::path& folder, const problem::PracticeSettings& wanted) {
  try {
    const auto held = fs::is_symlink(folder) ? std::nullopt : problem::PracticeSettings::in(folder);
    return held && held->url == printable(wanted.url) && held->title == printable(wanted.title);
  } catch (const InputError&) {
    return false;
  }
}

void write_samples(const fs::path& folder,
                   const std::vector<problem::CompanionProblem::Sample>& samples) {
  if (fs::is_symlink(folder))
    throw InputError(folder.string() + " is a link", "replace it with a folder");
  make_folders(folder);
  std::set<std::string, std::less<>> known;
  for (const auto& file : list_folder(folder)) {
    if (const auto input = file.extension() == ".in" ? read_own_file(file) : std::nullopt)
      known.emplace(input->view());
  }
  std::size_t number = 0;
  for (const auto& [input, output] : samples) {
    if (known.contains(input)) continue;
    std::string stem;
    do {
      stem = folder / fmt::format("sample-{}", ++number);
    } while (is_taken(stem + ".in") || is_taken(stem + ".ans") || is_taken(stem + ".out"));
    write_new_file(stem + ".in", input);
    write_new_file(stem + ".ans", output);
  }
}

// A page can post to localhost too. It cannot choose its Origin, nor send JSON without first asking
// by OPTIONS, and a name of its own that leads here shows in Host.
std::optional<Response> refusal_of(const Request& request) {
  static const Pattern local("^(localhost|127\\.0\\.0\\.1|\\[::1\\])(:[0-9]+)?$");
  static const Pattern extension("^[a-z-]+-extension://");
  if (!local.find(lower(request.header("host"))))
    return Response{403, "it is addressed to another host"};
  if (request.headers.contains("origin") && !extension.find(request.header("origin")))
    return Response{403, "it comes from a web page"};
  if (request.method != "POST") return Response{405, "it is no POST"};
  const auto type = lower(request.header("content-type"));
  if (trim(type.substr(0, type.find(';'))) != "application/json")
    return Response{415, "its type is not application/json"};
  return std::nullopt;
}

}  // namespace

Arrival Inbox::store(const problem::CompanionProblem& problem) const {
  constexpr int kMostNamesakes = 1000;
  Arrival arrival{problem.settings, problem.tests.size()};
  const auto name = folder_name_for(problem.settings.title);
  for (int number = 1;; ++number) {
    if (number > kMostNamesakes)
      throw InputError(
          fmt::format("there are {} problems called {} already", kMostNamesakes, name));
    arrival.folder =
        (folder / (number == 1 ? name : fmt::format("{}-{}", name, number))).lexically_normal();
    arrival.is_new = !is_taken(arrival.folder);
    if (arrival.is_new || is_folder_of(arrival.folder, problem.settings)) break;
  }
  make_folders(arrival.folder);
  write_new_file(arrival.folder / problem::PracticeSettings::kFileName, problem.settings.as_yaml());
  write_samples(arrival.folder / "tests", problem.tests);
  if (source_template.empty()) return arrival;
  const auto extension = source_template.extension().native();
  arrival.source = arrival.folder / ((extension == ".java" ? "Main" : "main") + extension);
  write_new_file(arrival.source,
                 read_user_file(source_template, "template", engine::Source::kMaxFileSize).view());
  return arrival;
}

Routes Inbox::routes(std::function<void(const Arrival&)> on_arrival,
                     std::function<void(const std::string&)> on_refusal) const {
  const auto mutex = std::make_shared<std::mutex>();
  const auto screen = [mutex, on_refusal](const Request& request) {
    const std::lock_guard lock(*mutex);
    auto refusal = refusal_of(request);
    if (refusal) on_refusal(refusal->text);
    return refusal;
  };
  const auto answer = [this, mutex, on_arrival = std::move(on_arrival),
                       on_refusal = std::move(on_refusal)](const Request& request) -> Response {
    const std::lock_guard lock(*mutex);
    try {
      on_arrival(store(problem::CompanionProblem::parse(request.body)));
      return {};
    } catch (const InputError& error) {
      on_refusal(error.what());
      return {400, "it cannot be stored as a problem"};
    } catch (const std::runtime_error& error) {
      on_refusal(error.what());
      throw;
    }
  };
  return {problem::CompanionProblem::kMaxSize, screen, answer};
}

}  // namespace grader::server
