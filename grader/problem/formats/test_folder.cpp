#include "problem/formats/test_folder.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/warning.hpp"
#include "problem/formats/dmoj.hpp"
#include "problem/formats/test_names.hpp"
#include "problem/formats/test_setup.hpp"
#include "problem/sample_names.hpp"

namespace grader::problem {
namespace {

constexpr int kMaxDepth = 16;

struct Found {
  std::string file;  // a string, since fs::path also stores each part separately
  TestFileName name;
  std::string setup{};  // the stem of its arguments and the like, if it has any
};

class Scan {
 public:
  explicit Scan(fs::path top) : top_(std::move(top)) {
    walk("", 0);
    drop_data_files();
    attach_setups();
  }

  std::vector<Found> inputs, answers;
  std::set<std::string> unused_setups;  // their stems, relative to the folder

  const fs::path& top() const { return top_; }

  std::optional<UnreadRules> unread_rules() const {
    return find_unread_rules(top_, others_, input_paths_);
  }

 private:
  void walk(const fs::path& relative, int depth) {
    if (!visited_.insert(real_path(top_ / relative)).second) return;
    for (const auto& entry : list_folder(top_ / relative)) {
      if (++entries_ > 3 * ProblemSpec::kMaxTests || inputs.size() >= ProblemSpec::kMaxTests + 1 ||
          depth > kMaxDepth) {
        refuse();
      }
      const auto name = relative / entry.filename();
      std::error_code ignored;
      const auto status = fs::status(entry, ignored);
      if (is_setup_file(name, fs::is_directory(status))) {
        unused_setups.insert(relative / name.stem());
      } else if (fs::is_directory(status)) {
        others_.push_back(name);
        if (!is_file(entry / "CMakeCache.txt")) walk(name, depth + 1);
      } else if (auto parsed = parse_test_name(name); parsed && !is_compiled_program(entry)) {
        if (parsed->is_input) input_paths_.push_back(name);
        (parsed->is_input ? inputs : answers).push_back({entry, std::move(*parsed)});
        if (name.stem().native().ends_with(']')) others_.push_back(name);  // HUSTOJ's points
      } else {
        others_.push_back(name);
      }
    }
    if (inputs.size() > ProblemSpec::kMaxTests) refuse();
  }

  // Programs keep their own files in .dat too.
  void drop_data_files() {
    std::set<std::string> open;
    for (const auto& answer : answers) open.insert(answer.name.test);
    for (const auto& input : inputs) {
      if (!input.name.may_be_data) open.erase(input.name.test);
    }
    std::erase_if(inputs, [&](const Found& input) {
      return input.name.may_be_data && !open.contains(input.name.test);
    });
  }

  // A test that has arguments or files needs no input.
  void attach_setups() {
    if (unused_setups.empty()) return;
    const auto take = [&](const Found& found) -> std::string {
      const std::string stem = fs::path(found.file).lexically_relative(top_).replace_extension();
      for (const auto& name : {found.name.test, stem}) {
        if (unused_setups.erase(name) > 0) return top_ / name;
      }
      return {};
    };
    std::map<std::string, std::size_t> by_test;
    for (auto& input : inputs) {
      by_test.emplace(input.name.test, by_test.size());
      input.setup = take(input);
    }
    for (const auto& answer : answers) {
      auto setup = take(answer);
      if (setup.empty()) continue;
      const auto [place, is_new] = by_test.emplace(answer.name.test, inputs.size());
      if (is_new) inputs.push_back({empty_test_file(), {true, answer.name.test}});
      inputs[place->second].setup = std::move(setup);
    }
    std::erase_if(unused_setups, [&](const std::string& stem) {
      if (!is_file(top_ / (stem + ".exit")) && !is_file(top_ / (stem + ".stderr_contains")))
        return false;
      inputs.push_back({empty_test_file(), {true, stem}, top_ / stem});
      return true;
    });
  }

  [[noreturn]] void refuse() const {
    throw InputError(fmt::format(
        "{}: the folder is over the limit of {} tests or {} levels; name the tests' own folder, or "
        "split it",
        top_.string(), ProblemSpec::kMaxTests, kMaxDepth));
  }

  fs::path top_;
  Strings input_paths_, others_;  // relative to it
  std::set<fs::path> visited_;
  std::size_t entries_ = 0;
};

// The name in any letter case and with any padding: "Test01" and "test1" are one.
std::string loosely(const std::string& name) {
  std::string result;
  const auto folded = fold_name(name);
  for (std::size_t i = 0; i < folded.size(); ++i) {
    const bool padding = folded[i] == '0' && is_digit(folded.c_str()[i + 1]) &&
                         (result.empty() || !is_digit(result.back()));
    if (!padding) result += folded[i];
  }
  return result;
}

// Silently dropping a test could let a wrong program pass, so a numbered lone answer is an error.
void report_orphan(const Found& answer) {
  const std::string name = fs::path(answer.name.test).filename();
  const fs::path file = answer.file;
  const bool is_library = file.extension() == ".a" && name.starts_with("lib");
  if (is_library || file.filename() == "a.out" || is_file(pending_input_of(file))) return;
  // Other programs write .exp and .cor files too.
  if (std::any_of(name.begin(), name.end(), is_digit) &&
      !contains({".exp", ".cor"}, lower(file.extension().native()))) {
    throw InputError(answer.file +
                     ": this answer has no input; add its input under the same name, or remove it");
  }
  warn(fmt::format("{} is not used, since it has no input", answer.file));
}

// "test/1" and "test/2" are better called "1" and "2".
void drop_common_folders(std::vector<Test>& tests) {
  while (true) {
    const auto prefix = tests.front().name.substr(0, tests.front().name.find('/') + 1);
    const auto shares = [&](const Test& test) { return test.name.starts_with(prefix); };
    if (prefix.empty() || !std::all_of(tests.begin(), tests.end(), shares)) return;
    // Without "secret/", a test in it could pass for a sample.
    const auto looks_public = [&](const Test& test) {
      return is_sample_name(test.name.substr(prefix.size()), {});
    };
    if (is_hidden_folder(prefix.substr(0, prefix.size() - 1)) &&
        std::any_of(tests.begin(), tests.end(), looks_public))
      return;
    for (auto& test : tests) test.name.erase(0, prefix.size());
  }
}

[[noreturn]] void refuse_rivals(const Found& a, const Found& b, std::string_view role) {
  throw InputError(fmt::format("{} and {} are both the {} of test {}; rename or remove one", a.file,
                               b.file, role, quote(a.name.test)));
}

// Gives each input the likeliest answer with the same name or, if there is none, a similar name.
class Pairing {
 public:
  explicit Pairing(const Scan& scan) : inputs_(scan.inputs), answers_(inputs_.size()) {
    std::map<std::string_view, std::size_t> exact;
    for (const auto& input : inputs_) {
      const auto [place, added] = exact.emplace(input.name.test, exact.size());
      if (!added) refuse_rivals(inputs_[place->second], input, "input");
    }
    std::vector<const Found*> rest;
    for (const auto& answer : scan.answers) {
      const auto same = exact.find(answer.name.test);
      if (same == exact.end()) rest.push_back(&answer);
      if (same != exact.end()) offer(same->second, answer);
    }
    if (!rest.empty()) pair_loosely(rest);
  }

  const Found* answer_of(std::size_t input) const { return answers_[input]; }

  void report_unused() const {
    for (const auto* answer : orphans_) report_orphan(*answer);
    if (spare_.empty()) return;
    warn(fmt::format(
        "{} is not used, since its test has another answer file{}", spare_.front()->file,
        spare_.size() > 1 ? fmt::format(" (and so for {} more)", spare_.size() - 1) : ""));
  }

 private:
  void pair_loosely(const std::vector<const Found*>& answers) {
    std::multimap<std::string, std::size_t> unanswered;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      if (answers_[i] == nullptr) unanswered.emplace(loosely(inputs_[i].name.test), i);
    }
    for (const auto* answer : answers) {
      const auto [first, last] = unanswered.equal_range(loosely(answer->name.test));
      if (first == last) {
        orphans_.push_back(answer);
      } else if (std::next(first) != last) {
        refuse_rivals(inputs_[first->second], inputs_[std::next(first)->second], "input");
      } else {
        offer(first->second, *answer);
      }
    }
  }

  // Answers come likeliest first.
  void offer(std::size_t input, const Found& answer) {
    auto& held = answers_[input];
    if (held != nullptr && held->name.rank == answer.name.rank) {
      refuse_rivals(*held, answer, "answer");
    }
    if (held != nullptr) spare_.push_back(&answer);
    if (held == nullptr) held = &answer;
  }

  const std::vector<Found>& inputs_;
  std::vector<const Found*> answers_, orphans_, spare_;
};

std::vector<Test> pair_up(Scan scan, bool answers_optional) {
  std::stable_sort(scan.inputs.begin(), scan.inputs.end(), [](const Found& a, const Found& b) {
    return natural_less(a.name.test, b.name.test);
  });
  std::stable_sort(scan.answers.begin(), scan.answers.end(),
                   [](const Found& a, const Found& b) { return a.name.rank < b.name.rank; });
  const Pairing pairing(scan);
  std::vector<Test> tests;
  tests.reserve(scan.inputs.size());
  for (const auto& [file, name, stem] : scan.inputs) {
    const Found* answer = pairing.answer_of(tests.size());
    tests.push_back(
        {.name = name.test, .input = file, .answer = answer != nullptr ? answer->file : ""});
    Test& test = tests.back();
    if (auto setup = stem.empty() ? std::nullopt : read_setup(stem))
      give_setup(test, std::move(*setup), !answers_optional);
    if (test.answer.empty() && !answers_optional) {
      throw InputError((file == empty_test_file() ? stem : file) +
                       ": this input has no answer; add one under the same name (1.in with 1.ans "
                       "or 1.out), or remove it");
    }
    require_test_file(test.input);
    if (answer != nullptr) require_test_file(test.answer);
  }
  for (const auto& stem : scan.unused_setups) {
    warn(fmt::format("the arguments or files of {} are not used", (scan.top() / stem).string()),
         "add an answer under the same name");
  }
  pairing.report_unused();
  return tests;
}

std::vector<Test> tests_of(Scan scan, const fs::path& folder, bool answers_optional) {
  auto tests = pair_up(std::move(scan), answers_optional);
  if (tests.empty()) {
    throw InputError(folder.string() +
                     ": no tests in this folder; it needs pairs of files such "
                     "as 1.in and 1.out, or input1.txt and output1.txt");
  }
  drop_common_folders(tests);
  return tests;
}

}  // namespace

Group default_group() { return {"all", 100, true, true, true}; }

void group_by_samples(ProblemSpec& problem, const std::vector<bool>& is_sample) {
  for (const bool samples : {true, false}) {
    const auto count = std::ranges::count(is_sample, samples);
    if (count == 0) continue;
    for (std::size_t i = 0; i < is_sample.size(); ++i) {
      if (is_sample[i] == samples) problem.tests[i].group = problem.groups.size();
    }
    problem.groups.push_back(
        {.name = samples ? "samples" : "tests",
         .points = 100.0 * static_cast<double>(count) / static_cast<double>(is_sample.size()),
         .is_public = samples,
         .per_test = true});
  }
}

std::vector<Test> find_tests(const fs::path& folder, bool answers_optional) {
  return tests_of(Scan(folder), folder, answers_optional);
}

bool holds_tests(const fs::path& folder) { return !Scan(folder).inputs.empty(); }

FolderOptions FolderOptions::from(const Overrides& given) {
  const bool has_program = given.checker || given.interactor;
  return {.answers_optional = has_program,
          .has_check =
              has_program || given.check || given.absolute_tolerance || given.relative_tolerance};
}

void FolderOptions::refuse_or_warn(const std::string& place, const std::string& cause) const {
  if (!has_check) {
    throw InputError(
        fmt::format("{}: {}. To judge without it, give the rules yourself ({}), or copy the tests "
                    "to a folder of their own",
                    place, cause, settings));
  }
  warn(fmt::format("{}: {}; your own settings and the defaults apply instead",
                   root.empty() ? place : replace_all(place, root.native() + "/", ""), cause));
}

std::optional<UnreadRules> unread_rules_in(const fs::path& folder) {
  return Scan(folder).unread_rules();
}

ProblemSpec load_test_folder(const fs::path& folder, const FolderOptions& options) {
  ProblemSpec problem{.name = real_path(folder).filename(),
                      .location = folder,
                      .defaults = {"--time-limit", "--memory-limit", "--check"}};
  problem.title = problem.name;
  const auto init_file = folder / "init.yml";
  if (is_file(init_file)) read_dmoj_tests(init_file, options, problem);
  if (!problem.tests.empty()) return problem;

  Scan scan(folder);
  // A user who names a package's data/secret wants only the tests, so this is just a warning.
  const auto above = find_rules_above(folder);
  if (above) warn(fmt::format("{}: {}", above->file.string(), above->cause));
  if (const auto unread = scan.unread_rules();
      unread && !(above && above->is_of_package && unread->is_of_package)) {
    options.refuse_or_warn(unread->file, unread->cause);
  }

  for (const auto& file : list_folder(folder)) {
    static const Pattern judging_program("^(check(er)?|chk|interactor)\\.(c|cc|cpp|py|java)$");
    if (!options.has_check && judging_program.find(lower(file.filename().native())))
      warn(fmt::format("{} is not used", file.string()),
           "to judge with it, give it as --checker or --interactor");
  }
  problem.groups = {default_group()};
  problem.tests = tests_of(std::move(scan), folder, options.answers_optional);

  return problem;
}

}  // namespace grader::problem
