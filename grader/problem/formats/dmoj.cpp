#include "problem/formats/dmoj.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/pattern.hpp"
#include "problem/formats/package_files.hpp"
#include "problem/formats/test_names.hpp"
#include "problem/rule_parsing.hpp"

namespace grader::problem {
namespace {

// A case, then its batch, then the whole file. A key comes from the first that has it.
using Scope = std::vector<Yaml>;

std::optional<Yaml> inherited(const Scope& scope, const char* key) {
  for (const auto& node : scope) {
    if (auto value = node.find(key)) return value;
  }
  return std::nullopt;
}

// Empty for a checker that is not supported.
std::optional<CheckRule> dmoj_rule(const std::optional<Yaml>& checker) {
  const auto name = !checker                ? "standard"
                    : checker->is_mapping() ? checker->at("name").text()
                                            : checker->text();
  const auto arguments = checker && checker->is_mapping() ? checker->find("args") : std::nullopt;
  if (name == "identical") return CheckRule{CheckKind::Bytes};
  if (name == "rstripped" && !arguments) return CheckRule{CheckKind::Exact};
  CheckRule rule{.kind = CheckKind::Tokens, .line_breaks = LineBreaks::CountFilled};
  if (name == "standard") return rule;
  if (!contains({"floats", "floatsabs", "floatsrel"}, name)) return std::nullopt;
  const auto precision = arguments ? arguments->find("precision") : std::nullopt;
  const auto bound = fmt::format("1e-{}", precision ? static_cast<int>(precision->number()) : 6);
  const auto mode = arguments ? arguments->text_or("error_mode", "") : "";
  rule.kind = CheckKind::Float;
  if (name != "floatsrel" && mode != "relative") rule.absolute_tolerance = bound;
  if (name != "floatsabs" && mode != "absolute") rule.relative_tolerance = bound;
  return rule;
}

// Without a list, "sum.2.1.in" is case 1 of batch 2, and "sum.3.in" is a case by itself.
struct NamedCase {
  std::string input, answer;
};
struct NamedBatch {
  bool is_batch = false;
  std::map<double, NamedCase> cases;
};

std::map<double, NamedBatch> cases_by_name(const fs::path& folder) {
  static const Pattern numbers("((^|[^[:alnum:]_])([0-9]+)[^0-9 ]+)?([0-9]+)[^0-9 ]*$");
  std::map<double, NamedBatch> batches;
  for (const auto& file : files_within(folder)) {
    const std::string name = file.lexically_relative(folder);
    const auto is_named = [folded = lower(name)](const std::string& word) {
      return folded.starts_with(word) || contains(folded, "." + word);
    };
    const auto found = numbers.find(name);
    if (!found || name.starts_with("saved/") || is_named("in") == is_named("out")) continue;
    const double number = parse_number((*found)[4]).value_or(0);
    auto& batch = batches[parse_number((*found)[3]).value_or(number)];
    batch.is_batch |= !(*found)[3].empty();
    (is_named("in") ? batch.cases[number].input : batch.cases[number].answer) = name;
  }
  return batches;
}

class CaseReader {
 public:
  CaseReader(const fs::path& init_file, const FolderOptions& options, ProblemSpec& problem)
      : files_(init_file.parent_path(), {}),
        folders_{init_file.parent_path()},
        init_(Yaml::load(init_file, Yaml::RepeatedKeys::LastCounts)),
        options_(options),
        problem_(problem) {}

  void read() {
    require_supported_keys(init_,
                           {"archive", "test_cases", "pretest_test_cases", "output_limit_length"});
    problem_.check = dmoj_rule(init_.find("checker")).value_or(CheckRule());
    std::erase(problem_.defaults, "--check");
    if (const auto most = init_.find("output_limit_length"))
      problem_.limits.output =
          most->as([](const std::string& text) { return parse_output_limit(text + "B"); });
    // Its files may have been unpacked in its place.
    if (const auto archive = init_.find("archive");
        archive && is_taken(files_.root() / archive->text())) {
      folders_.push_back(files_.unpacked(files_.file(archive->text(), archive->place())));
      problem_.storage = files_.storage();
    }
    const auto cases = init_.find("test_cases");
    const auto pretests = init_.find("pretest_test_cases");
    if (pretests) read_list(*pretests, true);
    if (cases && !cases->is_mapping()) return read_list(*cases, false);
    if (cases) require_supported_keys(*cases, {"case_points"});
    read_by_name(cases ? cases->find("case_points") : std::nullopt);
  }

 private:
  // Any other key may change a verdict or a score: custom_judge, interactive, and so on.
  void require_supported_keys(const Yaml& node, std::initializer_list<std::string_view> own) const {
    for (const auto& entry : node.entries()) {
      const std::string& key = entry.key();
      const bool is_harmless = contains(
          {"output_prefix_length", "hints", "unbuffered", "wall_time_factor", "short_circuit"},
          key);
      if (is_harmless || contains(own, key) || contains({"in", "out", "points"}, key) ||
          !node.find(key))
        continue;
      if (key != "checker") {
        options_.refuse_or_warn(entry.place(), "DMOJ's key " + quote(key) + " is not supported");
      } else if (!dmoj_rule(entry)) {
        options_.refuse_or_warn(entry.place(),
                                "this \"checker\" is not supported; of DMOJ's, only standard, "
                                "identical, rstripped and the floats are");
      }
    }
  }

  static double points_in(const Scope& scope) {
    const auto points = inherited(scope, "points");
    return points ? points->number() : 1;
  }

  void read_list(const Yaml& cases, bool are_pretests) {
    for (const auto& entry : cases.items()) {
      Group group{.name = {}, .points = are_pretests ? 0 : points_in({entry, init_})};
      if (const auto batch = entry.find("batched")) {
        read_batch(entry, *batch, group);
      } else {
        add_case({entry, init_});
      }
      add_group(std::move(group));
    }
  }

  void read_batch(const Yaml& entry, const Yaml& batch, Group& group) {
    require_supported_keys(entry, {"batched", "dependencies"});
    // Every program would earn its points.
    if (batch.items().empty()) batch.fail("this batch has no tests; add one or drop it");
    for (const auto& item : batch.items()) add_case({item, entry, init_});
    const auto dependencies = entry.find("dependencies");
    for (const auto& item : dependencies ? dependencies->items() : std::vector<Yaml>()) {
      const auto number = static_cast<std::size_t>(item.number());
      if (number < 1 || number > batches_.size())
        item.fail("a batch can depend only on earlier batches, counted from 1; fix the number");
      group.dependencies.push_back(batches_[number - 1]);
    }
    batches_.push_back(problem_.groups.size());
  }

  void read_by_name(const std::optional<Yaml>& case_points) {
    if (folders_.size() == 1) files_.require_inside("");
    const auto batches = cases_by_name(folders_.back());
    const bool has_batches =
        std::ranges::any_of(batches, [](const auto& each) { return each.second.is_batch; });
    if (folders_.size() == 1 && !has_batches && !case_points && problem_.tests.empty()) return;
    if (batches.empty())
      init_.fail("no test is named like 1.in and 1.out; list them under test_cases");
    const auto points = case_points ? case_points->items() : std::vector<Yaml>();
    if (case_points && points.size() < batches.size())
      case_points->fail(fmt::format(
          "case_points needs a number for each of the {} cases and batches", batches.size()));
    std::size_t index = 0;
    for (const auto& [number, batch] : batches) {
      for (const auto& [order, names] : batch.cases) {
        if (names.input.empty() || names.answer.empty())
          init_.fail(quote(names.input + names.answer) +
                     " is only half of a test; add the other file, or remove it");
        add_test(names.input, names.answer, init_, problem_.check);
      }
      add_group(
          {.name = {}, .points = case_points ? points[index++].number() : points_in({init_})});
    }
  }

  void add_group(Group group) {
    group.name = std::to_string(problem_.groups.size() + 1);
    if (gate_) group.dependencies.push_back(*gate_);
    if (group.points == 0) gate_ = problem_.groups.size();
    problem_.groups.push_back(std::move(group));
  }

  void add_case(const Scope& scope) {
    const Yaml& item = scope.front();
    require_supported_keys(item, {});
    const auto name_of = [&](const char* key) {
      return inherited(scope, key) ? inherited(scope, key)->text() : item.at(key).text();
    };
    const auto input = name_of("in");
    add_test(input, name_of("out"), item,
             dmoj_rule(inherited(scope, "checker")).value_or(CheckRule()));
  }

  fs::path file_called(const std::string& name, const Yaml& origin) const {
    for (const auto& folder : folders_) {
      auto file = folder / name;
      if (!is_file(file) || !is_within(real_path(file), real_path(folder))) continue;
      require_test_file(file);
      return file;
    }
    if (const auto archive = init_.find("archive"); archive && folders_.size() == 1)
      archive->fail(fmt::format("the archive {} is not in the folder, nor is its file {}; add it",
                                quote(archive->text()), quote(name)));
    origin.fail((folders_.front() / name).string() +
                " is not in the folder, nor in its `archive`; add it or fix the name");
  }

  void add_test(const std::string& input, const std::string& answer, const Yaml& origin,
                const CheckRule& rule) {
    if (problem_.tests.size() == ProblemSpec::kMaxTests)
      origin.fail(fmt::format("there are over {} tests; keep fewer", ProblemSpec::kMaxTests));
    Test test{.group = problem_.groups.size(),
              .input = file_called(input, origin),
              .answer = file_called(answer, origin)};
    if (describe(rule) != describe(problem_.check))
      test.setup = std::make_shared<const TestSetup>(TestSetup{.check = rule});
    const auto relative =
        real_path(test.input)
            .lexically_relative(
                real_path(is_file(folders_.front() / input) ? folders_.front() : folders_.back()));
    const auto parsed = parse_test_name(relative);
    test.name = parsed ? parsed->test : relative.native();
    // Batches may share a file.
    while (!names_.insert(test.name).second)
      test.name += "-" + std::to_string(problem_.tests.size() + 1);
    problem_.tests.push_back(std::move(test));
  }

  PackageFiles files_;
  std::vector<fs::path> folders_;  // its own, then its archive's
  Yaml init_;
  const FolderOptions& options_;
  ProblemSpec& problem_;
  std::vector<std::size_t> batches_;  // their groups
  std::optional<std::size_t> gate_;   // the last group worth 0: after failing it, nothing scores
  std::set<std::string> names_;
};

}  // namespace

void read_dmoj_tests(const fs::path& init_file, const FolderOptions& options,
                     ProblemSpec& problem) {
  CaseReader(init_file, options, problem).read();
}

}  // namespace grader::problem
