#include "problem/formats/library_checker.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <toml.hpp>

#include "base/error.hpp"
#include "problem/rule_parsing.hpp"

namespace grader::problem::library_checker {
namespace {

#if TOML11_VERSION_MAJOR < 4
std::size_t line_at(const toml::source_location& place) { return place.line(); }
std::size_t line_at(const toml::syntax_error& error) { return line_at(error.location()); }
#else
std::size_t line_at(const toml::source_location& place) { return place.first_line_number(); }
std::size_t line_at(const toml::syntax_error& error) {
  const auto& errors = error.errors();
  return errors.empty() || errors[0].locations().empty() ? 1
                                                         : line_at(errors[0].locations()[0].first);
}
#endif

toml::value parse_info(const fs::path& file) {
  const auto text = read_text(file);
  // The parser recurses once for each of these.
  constexpr int kMostBrackets = 600;
  if (std::ranges::count_if(text, [](char c) { return c == '[' || c == '{'; }) > kMostBrackets ||
      text.size() > kibibytes(64).count) {
    throw InputError(fmt::format("{}: the file is over the limit of 64 KiB or {} brackets",
                                 file.string(), kMostBrackets),
                     "shorten it");
  }
  std::istringstream stream(text);
  return toml::parse(stream, file.string());
}

const toml::array& list_in(const toml::value& info, const char* key) {
  static const toml::array none;
  return info.contains(key) ? info.at(key).as_array() : none;
}

std::string text_in(const toml::value& table, const char* key, const std::string& otherwise = "") {
  return table.contains(key) ? toml::find<std::string>(table, key) : otherwise;
}

bool is_set(const toml::value& table, const char* key) {
  return table.contains(key) && table.at(key).as_boolean();
}

std::string params_header(const toml::value& info) {
  if (!info.contains("params")) return {};
  Strings lines;
  for (const auto& [name, value] : info.at("params").as_table()) {
    const auto text = value.is_integer()    ? fmt::format("(long long){}", value.as_integer())
                      : value.is_floating() ? fmt::format("{:#}", value.as_floating())
                                            : '"' + toml::get<std::string>(value) + '"';
    lines.push_back(fmt::format("#define {} {}\n", name, text));
  }
  std::ranges::sort(lines);
  return join(lines, "");
}

class Reader {
 public:
  Reader(PackageFiles& files, ProblemSpec& problem)
      : files_(files),
        problem_(problem),
        file_(files.file("info.toml", files.root())),
        info_(parse_info(file_)) {}

  void read() {
    problem_.title = text_in(info_, "title");
    const auto& time = info_.at("timelimit");
    try {
      problem_.limits.cpu = parse_time_limit(fmt::format(
          "{}s", time.is_integer() ? static_cast<double>(time.as_integer()) : time.as_floating()));
    } catch (const InputError& error) {
      files_.fail(place(time), error.what());
    }
    problem_.limits.memory = problem_.limits.output = gibibytes(1);
    if (is_file(files_.root() / "task.md")) problem_.statement = files_.file("task.md", file_);
    read_programs();
    read_solutions();
    read_tests();
  }

 private:
  std::string place(const toml::value& value) const {
    return fmt::format("{}:{}", file_.string(), line_at(value.location()));
  }

  void read_programs() {
    const fs::path& root = files_.root();
    problem_.fence = root;
    problem_.include_path = {root};
    // A problem is CATEGORY/NAME, and common/ lies beside the categories.
    for (const auto& top : {root.parent_path().parent_path(), root.parent_path()}) {
      if (is_folder(top / "common") && !fs::is_symlink(top / "common"))
        problem_.include_path.push_back(top / "common");
    }
    problem_.generated_headers = {{root / "params.h", params_header(info_)}};
    problem_.reference = files_.file("sol/correct.cpp", file_);
    problem_.checker = files_.file(text_in(info_, "checker", "checker.cpp"), file_);
    problem_.checker_errors_reject = true;
    problem_.validators = {files_.file(text_in(info_, "verifier", "verifier.cpp"), file_)};
  }

  void read_solutions() {
    using enum Verdict;
    const std::map<std::string, Verdicts> meanings = {
        {"wa", {WrongAnswer}}, {"re", {RuntimeError, MemoryLimit}}, {"tle", {TimeLimit}}};
    problem_.listed_solutions = {{problem_.reference, all_accepted("its name")}};
    for (const auto& each : list_in(info_, "solutions")) {
      const auto file =
          files_.file("sol" / fs::path(text_in(each, "name")), place(each.at("name")));
      // A function is no program without the problem's grader/, which submissions do not get.
      if (is_set(each, "function") || file == problem_.reference) continue;
      Verdicts permitted{Accepted};
      Verdicts required;
      for (const auto& [word, verdicts] : meanings) {
        if (lower(text_in(each, "expect")) == word) required = verdicts;
        if (required == verdicts || is_set(each, ("allow_" + word).c_str()))
          permitted.insert(verdicts.begin(), verdicts.end());
      }
      auto expectation = ending_in(permitted, place(each.at("name")));
      expectation.is_fast &= required.empty();
      expectation.required = required;
      problem_.listed_solutions.push_back({file, std::move(expectation)});
    }
  }

  nlohmann::json published_hashes() const {
    if (!is_file(files_.root() / "hash.json")) return nlohmann::json::object();
    const auto file = files_.file("hash.json", file_);
    auto hashes = nlohmann::json::parse(read_text(file), nullptr, false);
    if (!hashes.is_object() ||
        !std::ranges::all_of(hashes, [](const nlohmann::json& each) { return each.is_string(); }))
      files_.fail(file, "this is not a JSON object of file names and hashes; restore it");
    return hashes;
  }

  void read_tests() {
    const auto hashes = published_hashes();
    std::vector<bool> is_sample;
    std::map<std::string, std::vector<GeneratorCall>> by_word;
    for (const auto& each : list_in(info_, "tests")) {
      const fs::path name = text_in(each, "name");
      const auto where = place(each.at("name"));
      const auto count = static_cast<std::size_t>(each.at("number").as_integer());
      if (count > ProblemSpec::kMaxTests - problem_.tests.size())
        files_.fail(where, fmt::format("there must be from 1 to {} tests", ProblemSpec::kMaxTests));
      const bool is_stored = name.extension() == ".in";
      for (std::size_t i = 0; i < count; ++i) {
        Test test{.name = fmt::format("{}_{:02}", name.stem().string(), i)};
        if (is_stored) {
          test.input = files_.file("gen" / name.parent_path() / (test.name + ".in"), where);
        } else {
          test.generator = {files_.file("gen" / name, where), {std::to_string(i)}};
        }
        test.input_hash = hashes.value(test.name + ".in", "");
        test.answer_hash = hashes.value(test.name + ".out", "");
        is_sample.push_back(name == "example.in");
        problem_.tests.push_back(std::move(test));
      }
      for (const char* word : {"small", "random"}) {
        if (!is_stored && count > 1 && contains(name.native(), word))
          by_word[word].push_back({files_.file("gen" / name, where), {}});
      }
    }
    if (problem_.tests.empty()) files_.fail(file_, "there are no tests; list some under [[tests]]");
    group_by_samples(problem_, is_sample);
    // The others make one special case for each of a few numbers.
    problem_.stress = by_word[by_word.contains("small") ? "small" : "random"];
  }

  PackageFiles& files_;
  ProblemSpec& problem_;
  fs::path file_;
  toml::value info_;
};

}  // namespace

bool is_package(const fs::path& folder) {
  return has_key(folder / "info.toml", "timelimit") && is_folder(folder / "sol");
}

void load(PackageFiles& files, const FolderOptions& /*options*/, ProblemSpec& problem) {
  const auto file = files.root() / "info.toml";
  const auto refuse = [&](std::size_t line, std::string_view said) {
    files.fail(fmt::format("{}:{}", file.string(), line),
               fmt::format("this cannot be read ({}); fix this line",
                           printable(said.substr(0, said.find('\n')))));
  };
  try {
    Reader(files, problem).read();
  } catch (const toml::syntax_error& error) {
    refuse(line_at(error), error.what());
  } catch (const toml::type_error& error) {
    refuse(line_at(error.location()), error.what());
  } catch (const std::out_of_range&) {
    files.fail(file,
               "a key is missing; it needs timelimit, a name for each test and solution, and a "
               "number for each test");
  }
}

}  // namespace grader::problem::library_checker
