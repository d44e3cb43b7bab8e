#include "problem/formats/polygon.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "problem/rule_parsing.hpp"

namespace grader::problem::polygon {
namespace {

using Node = pugi::xml_node;

std::optional<Expectation> expectation_of(const std::string& tag, const std::string& origin) {
  using enum Verdict;
  if (tag == "main" || tag == "accepted") return all_accepted(origin);
  if (tag == "time-limit-exceeded-or-accepted") return ending_in({Accepted, TimeLimit}, origin);
  static const std::map<std::string, Verdicts> failures = {
      {"rejected", any_failure()},
      {"failed", any_failure()},
      {"wrong-answer", {WrongAnswer}},
      {"presentation-error", {WrongAnswer}},
      {"time-limit-exceeded", {TimeLimit}},
      {"memory-limit-exceeded", {MemoryLimit}},
      {"time-limit-exceeded-or-memory-limit-exceeded", {TimeLimit, MemoryLimit}}};
  const auto found = failures.find(tag);
  if (found == failures.end()) return std::nullopt;
  return Expectation{
      .origin = origin, .required = found->second, .is_slow = found->second == Verdicts{TimeLimit}};
}

class Reader {
 public:
  Reader(PackageFiles& files, const FolderOptions& options, ProblemSpec& problem)
      : files_(files),
        options_(options),
        problem_(problem),
        file_(files.file("problem.xml", files.root())),
        text_(read_text(file_)) {
    const auto parsed =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
      files.fail(place_at(parsed.offset),
                 fmt::format("this is not valid XML ({}); download the package again",
                             parsed.description()));
    top_ = document_.child("problem");
    testset_ = top_.child("judging").find_child_by_attribute("testset", "name", "tests");
    if (!testset_)
      fail(top_, "Polygon's <testset name=\"tests\"> is missing; download the package again");
  }

  void read() {
    read_rules();
    read_programs();
    read_solutions();
    read_tests();
    read_groups();
  }

 private:
  std::string place_at(std::ptrdiff_t offset) const {
    return fmt::format("{}:{}", file_.string(),
                       1 + count_newlines(cut(text_, std::max<std::ptrdiff_t>(offset, 0))));
  }
  std::string place(const Node& node) const { return place_at(node.offset_debug()); }
  [[noreturn]] void fail(const Node& node, const std::string& message) const {
    files_.fail(place(node), message);
  }

  static std::string value(const Node& node, const char* attribute) {
    return node.attribute(attribute).value();
  }

  fs::path file_of(const Node& node) const {
    return !node ? fs::path() : files_.file(value(node, "path"), place(node));
  }

  double points_of(const Node& node) const {
    const auto points = parse_number(node.attribute("points").as_string("0"));
    if (!points) fail(node, "points must be a number, such as 12.5");
    return *points;
  }

  template <typename Parse>
  auto limit(const char* name, const char* unit, Parse parse) const {
    try {
      return parse(std::string(trim(testset_.child_value(name))) + unit);
    } catch (const InputError& error) {
      fail(testset_, fmt::format("<{}>: {}", name, error.what()));
    }
  }

  std::string stream_file(const char* attribute) const {
    auto name = value(top_.child("judging"), attribute);
    if (contains({"", "stdin", "stdout"}, name)) return {};
    if (!is_plain_file_name(name))
      fail(top_.child("judging"),
           quote(name) + " is no plain file name; give one without a folder");
    return name;
  }

  void read_rules() {
    const auto names = top_.child("names");
    const auto english = names.find_child_by_attribute("name", "language", "english");
    problem_.title = value(!english ? names.child("name") : english, "value");
    if (const auto alias = value(top_, "short-name"); !alias.empty() && alias != problem_.name)
      problem_.aliases = {alias};
    problem_.limits.cpu = limit("time-limit", "ms", parse_time_limit);
    problem_.limits.memory = limit("memory-limit", "B", parse_memory_limit);
    problem_.check = {CheckKind::Tokens};
    problem_.may_store_crlf = true;
    problem_.input_file = stream_file("input-file");
    problem_.output_file = stream_file("output-file");
    if (const auto judging = top_.child("judging"); judging.attribute("run-count").as_int(1) != 1)
      options_.refuse_or_warn(place(judging),
                              "Polygon's run-twice problems (run-count) are not supported");
    for (const auto& statement : top_.child("statements").children("statement")) {
      const auto file = files_.root() / value(statement, "path");
      if (is_file(file) && is_within(real_path(file), files_.root()) &&
          (problem_.statement.empty() || value(statement, "language") == "english"))
        problem_.statement = file;
    }
  }

  void read_programs() {
    const auto assets = top_.child("assets");
    problem_.fence = files_.root();
    problem_.include_path = {files_.root() / "files"};
    problem_.checker = file_of(assets.child("checker").child("source"));
    problem_.interactor = file_of(assets.child("interactor").child("source"));
    if (!problem_.interactor.empty()) problem_.input_file = problem_.output_file = "";
    for (const auto& each : assets.child("validators").children("validator"))
      problem_.validators.push_back(file_of(each.child("source")));
    for (const auto& each : top_.child("files").child("resources").children("file")) {
      if (!each.child("assets").find_child_by_attribute("asset", "name", "solution")) continue;
      const auto file = file_of(each);
      problem_.included.push_back({file.filename(), read_text(file)});
      problem_.submission_name = "solution";
    }
  }

  void read_solutions() {
    problem_.reference_is_submission = true;
    for (const auto& each : top_.child("assets").child("solutions").children("solution")) {
      const auto tag = value(each, "tag");
      const auto expectation = expectation_of(tag, place(each));
      if (!expectation || !is_file(files_.root() / value(each.child("source"), "path"))) continue;
      const auto file = file_of(each.child("source"));
      const bool is_pypy = contains(value(each.child("source"), "type"), "pypy");
      problem_.listed_solutions.push_back({file, *expectation, is_pypy ? "pypy" : ""});
      if (tag == "main") problem_.reference = file;
    }
    problem_.answers_are_logs =
        !problem_.interactor.empty() && !problem_.checker.empty() && !problem_.reference.empty();
  }

  // Such as tests/%02d. The pattern is the package's, so it never reaches printf.
  std::string numbered(const char* element, std::size_t number) const {
    static const Pattern pattern("^([^%]*)%0?([0-9]?)d([^%]*)$");
    const auto parts = pattern.find(trim(testset_.child_value(element)));
    if (!parts) fail(testset_, fmt::format("<{}> must be like tests/%02d", element));
    return fmt::format("{}{:0{}}{}", (*parts)[1], number, std::stoi("0" + (*parts)[2]),
                       (*parts)[3]);
  }

  GeneratorCall call_of(const Node& test) const {
    const auto words = split_words(value(test, "cmd"));
    for (const auto& each : top_.child("files").child("executables").children("executable")) {
      if (words.empty() || fs::path(value(each.child("source"), "path")).stem() != words[0])
        continue;
      const auto written = value(test, "from-file");
      if (!written.empty() && !is_plain_file_name(written))
        fail(test, "from-file must be a plain file name");
      return {file_of(each.child("source")), {words.begin() + 1, words.end()}, written};
    }
    fail(test, "no executable of the package makes this test; download the full package");
  }

  void read_tests() {
    for (const auto& each : testset_.child("tests").children("test")) tests_.push_back(each);
    if (tests_.empty() || tests_.size() > ProblemSpec::kMaxTests)
      fail(testset_, fmt::format("there must be from 1 to {} tests", ProblemSpec::kMaxTests));
    const bool in_percent = testset_.attribute("treat-points-from-checker-as-percent").as_bool();
    for (const auto& node : tests_) {
      const auto number = problem_.tests.size() + 1;
      const fs::path input = numbered("input-path-pattern", number);
      const fs::path answer = numbered("answer-path-pattern", number);
      Test test{.name = input.filename()};
      if (is_taken(files_.root() / input) || value(node, "method") != "generated") {
        test.input = files_.file(input, place_of_test(node, input));
      } else {
        test.generator = call_of(node);
      }
      if (is_taken(files_.root() / answer) ||
          (problem_.reference.empty() && problem_.interactor.empty()))
        test.answer = files_.file(answer, place_of_test(node, answer));
      TestSetup setup{.validator_arguments = {{"", {"--testset", "tests"}}}};
      if (const auto group = value(node, "group"); !group.empty())
        setup.validator_arguments[""].insert(setup.validator_arguments[""].end(),
                                             {"--group", group});
      if (in_percent || points_of(node) > 0)
        setup.checker_points = in_percent ? 100 : points_of(node);
      test.setup = std::make_shared<const TestSetup>(std::move(setup));
      problem_.tests.push_back(std::move(test));
    }
  }

  // Counting lines for every test would take quadratic time.
  std::string place_of_test(const Node& node, const fs::path& file) const {
    return is_file(files_.root() / file) ? file_.string() : place(node);
  }

  // After the groups that it depends on, as scoring needs. Empty if it has no tests.
  std::optional<std::size_t> add_group(const std::string& name, std::size_t depth) {
    if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
    const auto node =
        testset_.child("groups").find_child_by_attribute("group", "name", name.c_str());
    constexpr std::size_t kDeepest = 1000;
    if (depth > kDeepest)
      fail(node, "the groups depend on each other in a circle; remove a dependency");
    const auto members = members_.find(name);
    if (members == members_.end()) return std::nullopt;
    Group group{.name = name.empty() ? "tests" : name,
                .is_public = problem_.interactor.empty(),
                .per_test = value(node, "points-policy") != "complete-group"};
    for (const auto& each : node.child("dependencies").children("dependency")) {
      if (const auto earlier = add_group(value(each, "group"), depth + 1))
        group.dependencies.push_back(*earlier);
    }
    for (const auto test : members->second) {
      problem_.tests[test].group = problem_.groups.size();
      problem_.tests[test].weight = points_of(tests_[test]);
      group.points += problem_.tests[test].weight;
      group.is_public &= tests_[test].attribute("sample").as_bool();
    }
    // A whole group's points stand both on it and on its tests.
    if (!group.per_test && points_of(node) > 0) group.points = points_of(node);
    problem_.groups.push_back(std::move(group));
    return numbers_[name] = problem_.groups.size() - 1;
  }

  void read_groups() {
    for (std::size_t i = 0; i < tests_.size(); ++i)
      members_[value(tests_[i], "group")].push_back(i);
    for (const auto& test : tests_) add_group(value(test, "group"), 0);
    if (std::ranges::any_of(problem_.groups, [](const Group& each) { return each.points > 0; }))
      return;
    problem_.groups.clear();
    std::vector<bool> is_sample;
    is_sample.reserve(tests_.size());
    for (const auto& test : tests_)
      is_sample.push_back(test.attribute("sample").as_bool() && problem_.interactor.empty());
    for (auto& test : problem_.tests) test.weight = 1;
    group_by_samples(problem_, is_sample);
  }

  PackageFiles& files_;
  const FolderOptions& options_;
  ProblemSpec& problem_;
  fs::path file_;
  std::string text_;
  pugi::xml_document document_;
  Node top_, testset_;
  std::vector<Node> tests_;
  std::map<std::string, std::vector<std::size_t>> members_;  // each group's tests
  std::map<std::string, std::size_t> numbers_;               // of the groups that have been added
};

}  // namespace

bool is_package(const fs::path& folder) { return is_file(folder / "problem.xml"); }

void load(PackageFiles& files, const FolderOptions& options, ProblemSpec& problem) {
  Reader(files, options, problem).read();
}

}  // namespace grader::problem::polygon
