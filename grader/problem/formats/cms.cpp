#include "problem/formats/cms.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "problem/rule_parsing.hpp"

namespace grader::problem::cms {
namespace {

// Each key has an older name in Italian.
std::optional<Yaml> either(const Yaml& task, const char* key, const char* italian) {
  return task.find(task.find(key) ? key : italian);
}

std::string stream_file(const Yaml& task, const std::string& key, const char* usual) {
  for (const auto& entry : task.entries()) {
    if (entry.key() != key) continue;
    auto name = task.text_or(key, "");
    if (!name.empty() && !is_plain_file_name(name))
      entry.fail(quote(name) + " is no plain file name; give one without a folder");
    return name;
  }
  return usual;
}

void read_rules(const Yaml& task, ProblemSpec& problem) {
  if (const auto title = either(task, "title", "nome")) problem.title = title->text();
  const auto time = either(task, "time_limit", "timeout");
  const auto memory = either(task, "memory_limit", "memlimit");
  if (time) problem.limits.cpu = time->as(parse_time_limit);
  if (memory) problem.limits.memory = memory->as(parse_memory_limit);
  if (!time) problem.defaults.emplace_back("--time-limit");
  if (!memory) problem.defaults.emplace_back("--memory-limit");
  problem.input_file = stream_file(task, "infile", "input.txt");
  problem.output_file = stream_file(task, "outfile", "output.txt");
  problem.check = {.kind = CheckKind::Tokens, .line_breaks = LineBreaks::Count};
}

// Its source if that is there, since the executable may be for another machine.
fs::path program_called(const PackageFiles& files, const fs::path& name) {
  for (const char* extension : {".cpp", ".cc", ".c", ".py", ".java", ""}) {
    const auto file = fs::path(name) += extension;
    if (is_file(files.root() / file)) return files.file(file, files.root());
  }
  return {};
}

void read_programs(const PackageFiles& files, const Yaml& task, const FolderOptions& options,
                   ProblemSpec& problem) {
  for (const char* key : {"output_only", "output_only_testcases"}) {
    const auto value = task.find(key);
    if (value && !contains({"false", "no", "off", ""}, lower(value->text())))
      options.refuse_or_warn(value->place(),
                             fmt::format("CMS's output-only tasks ({}) are not supported", key));
  }
  for (const char* name : {"check/manager", "cor/manager"}) {
    if (const auto manager = program_called(files, name); !manager.empty())
      options.refuse_or_warn(manager, "CMS's communication tasks are not supported");
  }
  problem.protocol = Protocol::Cms;
  problem.fence = files.root();
  problem.checker = program_called(files, "check/checker");
  if (problem.checker.empty()) problem.checker = program_called(files, "cor/correttore");

  files.require_inside("sol");
  for (const auto& file : entries_of(files.root() / "sol")) {
    if (!is_file(file) || !file.has_extension()) continue;
    if (file.stem() == "grader" || contains({".h", ".hpp"}, file.extension().native())) {
      problem.included.push_back({file.filename(), read_text(file)});
      problem.submission_name = task.text_or("name", task.text_or("nome_breve", problem.name));
    } else if (contains({"solution", "soluzione"}, file.stem().native())) {
      problem.listed_solutions.push_back({file, all_accepted("its name")});
    }
  }
  if (!problem.submission_name.empty() && !is_plain_file_name(problem.submission_name))
    task.fail("`name` must be a plain word, since it names the submission's file");
  problem.reference = program_called(files, "sol/solution");
  if (problem.reference.empty()) problem.reference = program_called(files, "sol/soluzione");
  problem.reference_is_submission = true;
}

struct Subtask {
  double points = 0;
  std::size_t tests = 0;
  bool per_test = false;
};

// Without #ST lines, all its tests are in one subtask that is scored test by test.
std::vector<Subtask> subtasks_in_gen(const PackageFiles& files, double total) {
  const auto file = files.file("gen/GEN", files.root());
  const auto text = read_text(file);
  std::vector<Subtask> subtasks;
  std::size_t number = 0;
  for (const auto line : split_lines(text)) {
    const auto place = fmt::format("{}:{}", file.string(), ++number);
    const auto mark = std::min(line.find('#'), line.size());
    const auto comment = trim(line.substr(std::min(mark + 1, line.size())));
    if (!trim(line.substr(0, mark)).empty() || comment.starts_with("COPY:")) {
      if (subtasks.empty()) subtasks.push_back({total, 0, true});
      ++subtasks.back().tests;
    } else if (comment.starts_with("ST:")) {
      const auto points = parse_number(trim(comment.substr(3)));
      if (!points) files.fail(place, "#ST: needs the subtask's points, as in `#ST: 30`");
      if (!subtasks.empty() && subtasks.back().per_test)
        files.fail(place, "tests stand before the first subtask; move this line above them");
      subtasks.push_back({*points});
    }
  }
  return subtasks;
}

std::vector<Subtask> subtasks_of(const PackageFiles& files, const Yaml& task,
                                 const FolderOptions& options) {
  const auto count = task.find("n_input");
  const auto type = task.find("score_type");
  if (const auto parameters = task.find("score_type_parameters"); type && parameters && count) {
    if (type->text() == "Sum")
      return {{parameters->number() * count->number(), static_cast<std::size_t>(count->number()),
               true}};
    std::vector<Subtask> subtasks;
    for (const auto& each : parameters->items()) {
      const auto pair = each.items();
      // GroupMul differs from GroupMin only where a checker gives partial outcomes.
      const bool is_least = type->text() == "GroupMin" ||
                            (type->text() == "GroupMul" && !is_folder(files.root() / "check") &&
                             !is_folder(files.root() / "cor"));
      if (!is_least || pair.size() < 2 || !is_number(pair[1].text())) {
        options.refuse_or_warn(
            type->place(),
            "of CMS's score types, only Sum and GroupMin with numbers of tests are supported");
        return {{100, static_cast<std::size_t>(count->number()), true}};
      }
      subtasks.push_back({pair[0].number(), static_cast<std::size_t>(pair[1].number())});
    }
    return subtasks;
  }
  const double total = task.find("total_value") ? task.at("total_value").number() : 100;
  if (is_file(files.root() / "gen/GEN")) return subtasks_in_gen(files, total);
  if (count) return {{total, static_cast<std::size_t>(count->number()), true}};
  std::size_t stored = 0;
  while (is_file(files.root() / fmt::format("input/input{}.txt", stored))) ++stored;
  return {{total, stored, true}};
}

void read_tests(const PackageFiles& files, const Yaml& task, const FolderOptions& options,
                ProblemSpec& problem) {
  const auto subtasks = subtasks_of(files, task, options);
  for (const auto& [points, count, per_test] : subtasks) {
    if (count == 0 || problem.tests.size() + count > ProblemSpec::kMaxTests)
      task.fail(fmt::format(
          "every subtask needs a test, and a task may have {} in all; fix gen/GEN or n_input",
          ProblemSpec::kMaxTests));
    for (std::size_t i = 0; i < count; ++i) {
      const auto number = std::to_string(problem.tests.size());
      problem.tests.push_back(
          {.name = number,
           .group = problem.groups.size(),
           .input = files.file("input/input" + number + ".txt", task.place()),
           .answer = files.file("output/output" + number + ".txt", task.place())});
    }
    problem.groups.push_back(
        {.name = per_test ? "tests" : fmt::format("subtask {}", problem.groups.size() + 1),
         .points = points,
         .per_test = per_test});
  }
  if (problem.tests.empty())
    task.fail("the task has no tests; list them in gen/GEN, or give n_input");
}

}  // namespace

bool is_package(const fs::path& folder) {
  return is_file(folder / "task.yaml") && is_file(folder / "input/input0.txt");
}

void load(PackageFiles& files, const FolderOptions& options, ProblemSpec& problem) {
  const Yaml task = files.yaml(files.file("task.yaml", files.root()));
  read_rules(task, problem);
  read_programs(files, task, options, problem);
  read_tests(files, task, options, problem);
  for (const char* name : {"statement/statement.pdf", "testo/testo.pdf"}) {
    if (is_file(files.root() / name)) problem.statement = files.file(name, task.place());
  }
}

}  // namespace grader::problem::cms
