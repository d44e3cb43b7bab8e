#include "course/publishing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/warning.hpp"
#include "course/safe_names.hpp"
#include "judge/test_run.hpp"
#include "problem/formats/coursework_keys.hpp"
#include "problem/formats/test_setup.hpp"
#include "problem/rule_parsing.hpp"
#include "problem/tools.hpp"
#include "submission/source_folder.hpp"

namespace grader::course {
namespace {

// It copies only what it knows to be public, and never a folder as a whole but the starter.
class Publisher {
 public:
  Publisher(const engine::Job& job, const problem::ProblemSpec& problem, Published& files)
      : job_(job),
        problem_(problem),
        files_(files),
        name_(safe_file_name(problem.name)),
        generators_(fs::path("generators") / name_) {}

  void run() {
    if (std::ranges::none_of(problem_.tests,
                             [&](const problem::Test& test) { return problem_.is_sample(test); })) {
      throw InputError(problem_.name + " has no public test to publish",
                       "put one in a public group, or call it sample-1");
    }
    keys_ = {{"format", 1},
             {"title", problem_.title},
             {"time_limit", fmt::format("{:.0f}ms", in_milliseconds(problem_.limits.cpu))},
             {"memory_limit", fmt::format("{}B", problem_.limits.memory.count)},
             {"output_limit", fmt::format("{}B", problem_.limits.output.count)}};
    add_coursework();
    if (problem_.has_unit_tests()) {
      add_unit_tests();
    } else {
      add_protocol();
      add_tests();
    }
    if (is_file(problem_.statement))
      copy(problem_.statement, name_ / problem_.statement.filename());
    std::string text;  // JSON is YAML too
    for (const auto& [key, value] : keys_.items())
      text +=
          key + ": " + value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
    files_["config/problems/" + name_.string() + ".yaml"] = text;
  }

 private:
  [[noreturn]] void refuse(const std::string& what) const {
    throw InputError(
        fmt::format("{} has {}, which a published problem cannot have", problem_.name, what),
        "hand out its samples as files instead");
  }

  void copy(const fs::path& from, const fs::path& to) {
    files_[to] = read_user_file(from, "file to publish", mebibytes(64)).view();
  }

  void set_unless_empty(const char* key, const auto& value) {
    if (!value.empty()) keys_[key] = value;
  }

  void add_coursework() {
    const auto& work = problem_.coursework;
    set_unless_empty("languages", work.languages);
    set_unless_empty("flags", work.flags);
    set_unless_empty("submit", work.submit);
    for (const auto& rule : work.quality) {
      auto& keys = keys_["quality"].emplace_back();
      keys = {{"check", rule.name()}, {"points", rule.points}};
      if (!rule.names.empty()) keys["names"] = rule.names;
    }
    if (work.starter.empty()) return;
    for (const auto& file : submission::files_below(work.starter)) {
      if (!is_within(real_path(work.starter / file), real_path(work.starter)))
        throw InputError(
            (work.starter / file).string() + " is a link that leads out of the starter",
            "put a copy there");
      copy(work.starter / file, name_ / file);
    }
  }

  void add_unit_tests() {
    const auto& work = problem_.coursework;
    auto& keys = keys_["unit_tests"];
    keys["framework"] = problem::kFrameworkNames.at(static_cast<std::size_t>(work.framework));
    for (const auto& unit : work.unit_files) {
      if (!unit.is_public) continue;
      keys["public"].push_back(unit.files.front().name);
      for (const auto& file : unit.files) files_[generators_ / file.name] = file.text;
    }
  }

  void add_program(const char* key, const fs::path& path) {
    if (path.empty()) return;
    const auto source = problem::load_tool(job_, problem_, path);
    for (const auto& file : source.files) {
      const fs::path name =
          file.is_shared() ? fs::path(file.name).lexically_relative(engine::Source::kIncludeFolder)
                           : fs::path(file.shown).filename();
      if (!problem_.reference.empty() && real_path(file.origin) == real_path(problem_.reference))
        refuse(fmt::format("a {} that includes the reference", key));
      files_[generators_ / name] = file.text;
    }
    keys_[key] = fs::path(source.files.front().shown).filename().string();
    warn(fmt::format("students can read the {} of {}", key, problem_.name),
         "see that it gives no solution away");
  }

  void add_protocol() {
    const auto& check = problem_.check;
    if (problem_.has_judging_program() &&
        (problem_.protocol != problem::Protocol::Testlib || problem_.checker_errors_reject))
      refuse("another format's checker");
    if (check.exact_spacing || check.line_breaks != problem::LineBreaks::Usual)
      refuse("another format's comparison");
    add_program("checker", problem_.checker);
    add_program("interactor", problem_.interactor);
    if (problem_.checker_points) keys_["checker_points"] = *problem_.checker_points;
    if (!problem_.has_judging_program()) {
      keys_["check"] = problem::name_of(check.kind);
      set_unless_empty("tolerance", check.absolute_tolerance.value_or(""));
      set_unless_empty("relative_tolerance", check.relative_tolerance.value_or(""));
      if (check.ignores_case) keys_["ignore_case"] = true;
    }
    set_unless_empty("input_file", problem_.input_file);
    set_unless_empty("output_file", problem_.output_file);
    for (const auto& file : problem_.included) {
      if (!file.language.empty()) refuse("included files for each language");
      files_[generators_ / file.name] = file.text;
      keys_["include"].push_back(file.name);
      warn(fmt::format("students can read {} of {}", file.name, problem_.name),
           "see that it gives no solution away");
    }
  }

  void add_tests() {
    keys_["groups"] = nlohmann::ordered_json::array(
        {{{"name", "public"}, {"points", 100}, {"public", true}, {"per_test", true}}});
    for (const auto& test : problem_.tests) {
      if (!problem_.is_sample(test)) continue;
      const auto& setup = problem_.setup_of(test);
      const bool has_answer = !problem_.check_of(setup).accepts_any;
      if (has_answer && setup.check) refuse("a check that differs from test to test");
      const auto name = replace_all(test.name, "/", "-");
      const std::string stem = "testdata" / name_ / name;
      const judge::TestData data(test, problem_);
      files_[stem + ".in"] = data.as_case().input;
      if (has_answer) files_[stem + ".ans"] = data.as_case().answer.value_or("");
      for (auto& [ending, bytes] : problem::setup_files(setup))
        files_[stem + ending] = std::move(bytes);
      keys_["tests"].push_back({{"name", name}});
    }
  }

  const engine::Job& job_;
  const problem::ProblemSpec& problem_;
  Published& files_;
  const fs::path name_, generators_;
  nlohmann::ordered_json keys_;
};

}  // namespace

void publish(const engine::Job& job, const problem::ProblemSpec& problem, Published& files) {
  Publisher(job, problem, files).run();
}

}  // namespace grader::course
