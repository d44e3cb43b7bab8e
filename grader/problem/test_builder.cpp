#include "problem/test_builder.hpp"

#include <map>

#include <fmt/format.h>
#include <sys/stat.h>
#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/warning.hpp"
#include "problem/inclusion.hpp"
#include "problem/solution_run.hpp"
#include "problem/tools.hpp"
#include "problem/validators.hpp"

namespace grader::problem {
namespace {

constexpr const char* kInputFile = "input";
constexpr const char* kAnswerFile = "answer";
constexpr const char* kInputHashFile = "input.sha256";

// Unlike the time of its last write, the time of its last change cannot be put back.
std::string change_stamp(const fs::path& file) {
  struct stat status {};
  ::stat(file.c_str(), &status);
  return fmt::format("{} {} {}.{};", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

std::string input_stamp(const ProblemSpec& problem, const Test& test) {
  auto stamp = change_stamp(test.input);
  const auto& setup = problem.setup_of(test);
  for (const auto& name : files_of(setup)) stamp += change_stamp(setup.files / name);
  return stamp;
}

// Another process may replace an entry of the cache, but only by one with the same content.
void stamp_stored_files(const ProblemSpec& problem, Test& test) {
  if (!test.generator && test.input_stamp.empty()) test.input_stamp = input_stamp(problem, test);
  if (test.has_stored_answer() && test.answer_stamp.empty())
    test.answer_stamp = change_stamp(test.answer);
}

class Builder {
 public:
  Builder(engine::Job& job, ProblemSpec& problem) : job_(job), problem_(problem) {
    for (auto& test : problem.tests) {
      stamp_stored_files(problem, test);
      if (!test.answer.empty() && !test.input.empty()) continue;
      items_.push_back({&test});
      for (const auto& path : tools_of(test)) load(path);
    }
    if (!items_.empty() && items_.front().test->answer.empty() && problem.reference.empty() &&
        !problem.judges_without_answers()) {
      warn(fmt::format(
          "some tests have an answer, but {} has none, so the checker gets an empty one",
          quote(items_.front().test->name)));
    }
  }

  void build() {
    job_.for_each("finding tests", items_.size(), {},
                  [&](std::size_t i, engine::Sandbox& /*sandbox*/) { look_up(items_[i]); });
    std::vector<Item*> missing;
    for (auto& item : items_) {
      if (!item.entry) missing.push_back(&item);
    }
    compile_tools_for(missing);
    if (!missing.empty()) {
      std::vector<engine::Program> programs;
      for (const auto& path : validators_) programs.push_back(*tools_.at(path).program);
      input_validator_.emplace(problem_, std::move(programs));
    }
    job_.for_each("generating tests", missing.size(), problem_.limits.memory,
                  [&](std::size_t i, engine::Sandbox& sandbox) { make(*missing[i], sandbox); });
    for (const auto& item : items_) {
      if (item.test->generator) item.test->input = *item.entry / kInputFile;
      if (item.test->has_stored_answer()) continue;
      item.test->answer = *item.entry / kAnswerFile;
      item.test->is_answer_built = true;
    }
  }

  void verify_checksums() const {
    if (items_.empty()) return;
    const auto expected = read_checksums(problem_.checksums);
    for (const auto& item : items_) {
      const auto hash = expected.find(item.test->name);
      if (item.test->generator && hash == expected.end() && is_file(problem_.checksums)) {
        warn(fmt::format("{} lacks some generated tests", problem_.checksums.string()),
             fmt::format("add them with `grader tests {} --update-checksums`",
                         shell_word(problem_.name)));
      }
      if (!item.test->generator || hash == expected.end() || hash->second == hash_of(item))
        continue;
      throw JudgeError(fmt::format(
          "{}: the generated test {} differs from its checksum. If {} or its arguments were "
          "changed on purpose, run `grader tests {} --update-checksums`",
          problem_.checksums.string(), quote(item.test->name),
          item.test->generator->program.filename().string(), shell_word(problem_.name)));
    }
  }

  void rewrite_checksums() const {
    if (problem_.checksums.empty() && !generators_of(problem_).empty())
      throw InputError("only a problem in a workspace has checksums; drop --update-checksums");
    std::string text;
    for (const auto& item : items_) {
      if (item.test->generator) text += fmt::format("{}  {}.in\n", hash_of(item), item.test->name);
    }
    if (!text.empty()) replace_file(problem_.checksums, text);
  }

 private:
  struct Item {
    Test* test;
    std::string key{};
    std::optional<fs::path> entry{};
  };
  struct Tool {
    engine::Source source;
    std::string key;
    std::optional<engine::Program> program{};
  };

  bool makes_answer(const Test& test) const {
    return !test.has_stored_answer() &&
           (problem_.reference_gives_answers() || problem_.answers_are_logs);
  }

  std::vector<fs::path> tools_of(const Test& test) const {
    std::vector<fs::path> paths;
    if (makes_answer(test)) paths.push_back(problem_.reference);
    if (makes_answer(test) && problem_.answers_are_logs) paths.push_back(problem_.interactor);
    paths.insert(paths.end(), validators_.begin(), validators_.end());
    if (test.generator) paths.push_back(test.generator->program);
    return paths;
  }

  void load(const fs::path& path) {
    if (tools_.contains(path)) return;
    auto source = load_tool(job_, problem_, path);
    if (path == problem_.reference) source = with_included_files(job_, problem_, std::move(source));
    auto key = Key(job_.compiler().key(source)).add_each(source.language->run).digest();
    tools_.emplace(path, Tool{std::move(source), std::move(key)});
  }

  void look_up(Item& item) const {
    Key key("test");
    const auto& setup = problem_.setup_of(*item.test);
    const auto& check = problem_.check_of(setup);
    if (!makes_answer(*item.test)) key.add("no answer");
    for (const auto& [validator, arguments] : setup.validator_arguments) key.add_each(arguments);
    for (const auto* part : {&item.test->input_hash, &item.test->answer_hash}) {
      if (!part->empty()) key.add(*part);
    }
    if (!runs_plainly(problem_, setup)) key.add(environment_key(problem_, setup));
    for (const auto& path : tools_of(*item.test)) key.add(tools_.at(path).key);
    if (item.test->generator) {
      key.add_each(item.test->generator->arguments);
      if (!item.test->generator->output_file.empty()) key.add(item.test->generator->output_file);
    } else {
      key.add(read_test_file(item.test->input, check, problem_.encoding).view());
    }
    item.key = key.add(check.needs_raw_data() ? "raw" : "clean").digest();
    item.entry = job_.cache().find(item.key);
  }

  void compile_tools_for(const std::vector<Item*>& items) {
    std::map<fs::path, Tool*> needed;
    for (const Item* item : items) {
      for (const auto& path : tools_of(*item->test)) needed[path] = &tools_.at(path);
    }
    std::vector<engine::Job::Order> orders;
    orders.reserve(needed.size());
    for (const auto& [path, tool] : needed) orders.push_back({&tool->source});
    auto outcomes = job_.build_all(orders);
    auto outcome = outcomes.begin();
    for (const auto& [path, tool] : needed) {
      tool->program = engine::require_tool(std::move(*outcome++), tool->source);
    }
  }

  void make(Item& item, engine::Sandbox& sandbox) const {
    const Test& test = *item.test;
    const auto& setup = problem_.setup_of(test);
    const auto& check = problem_.check_of(setup);

    log::debug("making the test {}", test.name);
    Contents input;
    Contents answer;
    try {
      if (test.generator) {
        input = run_generator(program(test.generator->program), *test.generator, problem_, sandbox);
        require_published(input.view(), test.input_hash, "input");
        input = as_test_data(std::move(input), check);
      } else {
        input = read_test_file(test.input, check, problem_.encoding);
        // A checkout may have changed its line ends.
        if (!test.input_hash.empty() && sha256(input.view()) != test.input_hash)
          require_published(
              read_user_file(test.input, "test file", ProblemSpec::kMaxTestSize).view(),
              test.input_hash, "input");
      }
      if (const auto why = input_validator_->rejection(sandbox, input.view(), setup))
        throw JudgeError("the validator rejects its input: " + *why);
      if (makes_answer(test)) {
        answer = problem_.answers_are_logs ? log_of_reference(sandbox, input.view())
                                           : run_reference(program(problem_.reference), problem_,
                                                           setup, sandbox, input.view());
        require_published(answer.view(), test.answer_hash, "answer");
      }
    } catch (const HostError&) {
      throw;
    } catch (const JudgeError& error) {
      throw JudgeError(fmt::format("cannot make the test {}: {}", quote(test.name), error.what()));
    }
    require_unchanged(problem_, test);
    const auto hash = sha256(input.view());
    std::vector<engine::CacheFile> files{{kAnswerFile, answer.view()}};
    if (test.generator)
      files.insert(files.end(), {{kInputFile, input.view()}, {kInputHashFile, hash}});
    item.entry = job_.cache().store(item.key, files);
  }

  const engine::Program& program(const fs::path& path) const { return *tools_.at(path).program; }

  static void require_published(std::string_view bytes, const std::string& hash, const char* what) {
    if (hash.empty() || sha256(bytes) == hash) return;
    throw JudgeError(
        fmt::format("its {} differs from the one in hash.json", what),
        "restore the problem's files, or make hash.json again if they were changed on purpose");
  }

  // What a testlib interactor writes for the checker when it talks with the reference.
  Contents log_of_reference(engine::Sandbox& sandbox, std::string_view input) const {
    const auto limits = tool_limits(problem_.limits);
    const auto& interactor = program(problem_.interactor);
    const engine::Partner partner{
        interactor.command(limits, {"test.in", "test.out"}),
        [&](const fs::path& folder) { write_file(folder / "test.in", input); },
        [](const engine::RunStats& run) { return !run.succeeded(); }};
    const auto run =
        program(problem_.reference).run(sandbox, limits, "", {}, {.partner = &partner});
    if (!run.stats.succeeded())
      fail_tool(program(problem_.reference), "reference", {}, run.stats, limits, sandbox);
    constexpr int kGavePoints = 7;
    if (const auto& seen = run.dialogue->partner;
        !seen.succeeded() && seen.exit_code != kGavePoints)
      fail_tool(interactor, "interactor", {}, seen, limits, sandbox);
    const auto log = read_own_file(run.dialogue->folder / "test.out");
    return Contents(std::string(log ? log->view() : ""));
  }

  static std::string hash_of(const Item& item) {
    const auto hash = read_own_file(*item.entry / kInputHashFile);
    if (!hash) throw JudgeError("the cache was cleared meanwhile; try again");
    return std::string(hash->view());
  }

  engine::Job& job_;
  ProblemSpec& problem_;
  // A Kattis package's tests are all stored, and `audit` validates them.
  const std::vector<fs::path> validators_ = problem_.package && problem_.plain_validator().empty()
                                                ? std::vector<fs::path>()
                                                : problem_.validators;
  std::vector<Item> items_;
  std::map<fs::path, Tool> tools_;
  std::optional<InputValidator> input_validator_;
};

}  // namespace

std::map<std::string, std::string> read_checksums(const fs::path& file) {
  std::map<std::string, std::string> hashes;
  if (!is_file(file)) return hashes;
  const auto text = decode_text(read_user_file(file, "list of checksums", mebibytes(32)).view());
  if (!text) throw InputError(file.string() + ": this is not a text file; delete it");
  std::size_t number = 0;
  for (auto line : split_lines(*text)) {
    ++number;
    line = trim(line);
    if (line.empty() || line.starts_with('#')) continue;
    constexpr std::size_t kHashSize = 64;
    if (line.size() < kHashSize + 2 || !is_space(line[kHashSize]) || !line.ends_with(".in")) {
      throw InputError(
          fmt::format("{}:{}: this is not `SHA256  NAME.in`; rewrite the file with "
                      "`grader tests --update-checksums`",
                      file.string(), number));
    }
    auto name = trim(line.substr(kHashSize));
    if (name.starts_with('*')) name.remove_prefix(1);
    hashes[std::string(name.substr(0, name.size() - 3))] = lower(line.substr(0, kHashSize));
  }
  return hashes;
}

void require_unchanged(const ProblemSpec& problem, const Test& test) {
  if (test.is_answer_built && !is_file(test.answer))
    throw JudgeError("the cache was cleared during the run; try again");
  if ((test.input_stamp.empty() || test.input_stamp == input_stamp(problem, test)) &&
      (test.answer_stamp.empty() || test.answer_stamp == change_stamp(test.answer))) {
    return;
  }
  throw JudgeError(fmt::format("the test {} was changed during the run; run the same command again",
                               quote(test.name)));
}

ProblemSpec with_built_tests(engine::Job& job, ProblemSpec problem, Checksums checksums) {
  Builder builder(job, problem);
  builder.build();
  if (checksums == Checksums::Verify) {
    builder.verify_checksums();
  } else {
    builder.rewrite_checksums();
  }
  return problem;
}

}  // namespace grader::problem
