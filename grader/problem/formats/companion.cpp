#include "problem/formats/companion.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/folder_names.hpp"

namespace grader::problem {
namespace {

using Payload = nlohmann::ordered_json;

Payload parse_payload(std::string_view text) {
  constexpr int kMaxDepth = 16;
  constexpr std::size_t kMaxValues = 20 * CompanionProblem::kMaxTests;
  std::size_t values = 0;
  const auto within_limits = [&](int depth, Payload::parse_event_t /*event*/, Payload& /*value*/) {
    if (depth <= kMaxDepth && ++values <= kMaxValues) return true;
    throw InputError(fmt::format("it is over the limit of {} tests, or of {} levels",
                                 CompanionProblem::kMaxTests, kMaxDepth));
  };
  try {
    auto payload = Payload::parse(text, within_limits);
    if (payload.contains("tests") && payload["tests"].is_array()) return payload;
  } catch (const Payload::exception& error) {
    throw InputError("it is not valid JSON: " + printable(cut(error.what(), 200)));
  }
  throw InputError("it has no list called \"tests\"");
}

std::string text_in(const Payload& object, const char* key) {
  if (!object.contains(key) || object[key].is_null()) return {};
  if (!object[key].is_string()) throw InputError(quote(key) + " must be a text");
  return object[key];
}

// A parser that finds no limit on a page may send 0 or null.
template <typename Limit>
std::optional<Limit> limit_in(const Payload& payload, const char* key, const char* unit,
                              Limit (*parse)(const std::string&)) {
  if (!payload.contains(key) || !payload[key].is_number()) return std::nullopt;
  try {
    return parse(fmt::format("{:.0f}{}", std::ceil(payload[key].get<double>()), unit));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string stream_file_in(const Payload& payload, const char* key) {
  if (!payload.contains(key) || text_in(payload[key], "type") != "file") return {};
  auto name = text_in(payload[key], "fileName");
  if (!is_plain_file_name(name)) throw InputError(quote(name) + " is no plain file name");
  return name;
}

template <typename Read>
auto read_cph_file(const fs::path& file, Read read) {
  const auto bytes = read_user_file(file, "file of cph", CompanionProblem::kMaxSize);
  try {
    return read(decode_text(bytes.view()).value_or(""));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.cause()),
                     "let cph save it again, or remove it");
  }
}

}  // namespace

CompanionProblem CompanionProblem::parse(std::string_view json) {
  constexpr std::size_t kLongestTitle = 200, kLongestUrl = 2000;
  const auto payload = parse_payload(json);
  if (payload["tests"].size() > kMaxTests)
    throw InputError(fmt::format("it is over the limit of {} tests", kMaxTests));
  CompanionProblem problem{
      .settings = {.title = std::string(trim(cut(text_in(payload, "name"), kLongestTitle))),
                   .url = std::string(cut(text_in(payload, "url"), kLongestUrl)),
                   .rules = {.time = limit_in(payload, "timeLimit", "ms", parse_time_limit),
                             .memory = limit_in(payload, "memoryLimit", "MiB", parse_memory_limit)},
                   .is_interactive = payload.value("interactive", Payload()) == true,
                   .input_file = stream_file_in(payload, "input"),
                   .output_file = stream_file_in(payload, "output")},
      .source = text_in(payload, "srcPath"),
      .checker = text_in(payload, "customCheckerPath")};
  for (const auto& test : payload["tests"]) {
    if (!test.contains("input")) throw InputError("a test has no \"input\"");
    problem.tests.push_back({text_in(test, "input"), text_in(test, "output")});
  }
  return problem;
}

CompanionProblem CompanionProblem::load(const fs::path& cph_file) {
  auto problem = read_cph_file(cph_file, parse);
  problem.settings.file = cph_file;
  return problem;
}

// It is called .NAME_HASH.prob, where the hash is of the path that the file also holds.
fs::path cph_file_of(const fs::path& source) {
  constexpr std::size_t kHashSize = 32;
  constexpr std::string_view kEnd = ".prob";
  const auto folder = source.parent_path() / ".cph";
  const auto start = "." + source.filename().native() + "_";
  std::vector<fs::path> files;
  for (const auto& name : names_in(open_folder(AT_FDCWD, real_path(folder).c_str()))) {
    if (name.starts_with(start) && name.ends_with(kEnd) &&
        name.size() == start.size() + kHashSize + kEnd.size())
      files.push_back(folder / name);
  }
  const auto fit = [&](const fs::path& file) {
    return std::pair(real_path(CompanionProblem::load(file).source) == real_path(source),
                     fs::last_write_time(file));
  };
  return files.empty() ? fs::path() : *std::ranges::max_element(files, {}, fit);
}

void add_cph_test(const fs::path& cph_file, std::string_view input, std::string_view output) {
  if (!is_utf8(input) || !is_utf8(output))
    throw InputError("cph keeps only tests in UTF-8",
                     "name a folder of tests as the problem instead");
  auto payload = read_cph_file(cph_file, parse_payload);
  using std::chrono::system_clock;
  std::int64_t id =
      std::chrono::duration_cast<std::chrono::milliseconds>(system_clock::now().time_since_epoch())
          .count();
  const auto has_id = [&](const Payload& test) { return test.contains("id") && test["id"] == id; };
  while (std::any_of(payload["tests"].begin(), payload["tests"].end(), has_id)) ++id;
  payload["tests"].push_back({{"id", id}, {"input", input}, {"output", output}});
  write_user_file(cph_file, payload.dump(), Readers::Anyone);
}

}  // namespace grader::problem
