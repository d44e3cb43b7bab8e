#include "problem/formats/dmoj.hpp"

#include <set>

#include "base/pattern.hpp"
#include "base/yaml.hpp"
#include "problem/formats/test_names.hpp"

namespace grader::problem {
namespace {

// Any other key may change a verdict or a score: checker, custom_judge, interactive, and so on.
void require_supported_keys(const Yaml& node, std::initializer_list<std::string_view> read,
                            const FolderOptions& options) {
  for (const auto& entry : node.entries()) {
    const std::string& key = entry.key();
    const bool is_harmless = contains(
        {"output_prefix_length", "hints", "unbuffered", "wall_time_factor", "short_circuit"}, key);
    if (is_harmless || contains(read, key) || !node.find(key)) continue;
    if (key == "checker" && !entry.is_mapping() && entry.text() == "standard") continue;
    options.refuse_or_warn(entry.place(), "DMOJ's key " + quote(key) + " is not supported");
  }
}

class CaseReader {
 public:
  CaseReader(const fs::path& folder, const FolderOptions& options, ProblemSpec& problem)
      : folder_(folder), real_folder_(real_path(folder)), options_(options), problem_(problem) {}

  void read(const Yaml& cases, double usual_points, bool are_pretests) {
    for (const auto& entry : cases.items()) {
      Group group{std::to_string(problem_.groups.size() + 1), usual_points};
      if (const auto points = entry.find("points"); points && !are_pretests) {
        group.points = points->number();
      }
      if (gate_) group.dependencies = {*gate_};
      if (const auto batch = entry.find("batched")) {
        read_batch(entry, *batch, group);
      } else {
        require_supported_keys(entry, {"in", "out", "points"}, options_);
        add_test(entry);
      }
      if (group.points == 0) gate_ = problem_.groups.size();
      problem_.groups.push_back(std::move(group));
    }
  }

 private:
  void read_batch(const Yaml& entry, const Yaml& batch, Group& group) {
    require_supported_keys(entry, {"batched", "points", "dependencies"}, options_);
    // Every program would earn its points.
    if (batch.items().empty()) batch.fail("this batch has no tests; add one or drop it");
    for (const auto& item : batch.items()) {
      require_supported_keys(item, {"in", "out"}, options_);
      add_test(item);
    }
    const auto dependencies = entry.find("dependencies");
    for (const auto& item : dependencies ? dependencies->items() : std::vector<Yaml>()) {
      const auto number = static_cast<std::size_t>(item.number());
      if (number < 1 || number > batches_.size()) {
        item.fail("a batch can depend only on earlier batches, counted from 1; fix the number");
      }
      group.dependencies.push_back(batches_[number - 1]);
    }
    batches_.push_back(problem_.groups.size());
  }

  fs::path file_at(const Yaml& node) const {
    auto file = folder_ / node.text();
    if (!is_file(file) || !is_within(real_path(file), real_folder_)) {
      node.fail(file.string() + " is not in the folder; if it is in an archive, unpack that");
    }
    require_test_file(file);
    return file;
  }

  void add_test(const Yaml& item) {
    Test test{.group = problem_.groups.size(),
              .input = file_at(item.at("in")),
              .answer = file_at(item.at("out"))};
    const auto relative = real_path(test.input).lexically_relative(real_folder_);
    const auto parsed = parse_test_name(relative);
    test.name = parsed ? parsed->test : relative.native();
    // Batches may share a file.
    while (!names_.insert(test.name).second) {
      test.name += "-" + std::to_string(problem_.tests.size() + 1);
    }
    problem_.tests.push_back(std::move(test));
  }

  fs::path folder_, real_folder_;
  const FolderOptions& options_;
  ProblemSpec& problem_;
  std::vector<std::size_t> batches_;  // their groups
  std::optional<std::size_t> gate_;   // the last group worth 0: after failing it, nothing scores
  std::set<std::string> names_;
};

}  // namespace

void read_dmoj_tests(const fs::path& init_file, const FolderOptions& options,
                     ProblemSpec& problem) {
  const auto init = Yaml::load(init_file);
  require_supported_keys(init, {"archive", "points", "test_cases", "pretest_test_cases"}, options);
  const auto cases = init.find("test_cases");
  const auto pretests = init.find("pretest_test_cases");
  if (!cases || cases->is_mapping()) {
    if (const auto& unread = cases ? cases : pretests) {
      options.refuse_or_warn(unread->place(), "DMOJ's " + unread->key() +
                                                  " is read only when test_cases lists each case");
    }
    return;
  }
  CaseReader reader(init_file.parent_path(), options, problem);
  if (pretests) reader.read(*pretests, 0, true);
  reader.read(*cases, init.find("points") ? init.at("points").number() : 1, false);
}

bool is_in_dmoj_batch(const Test& test) {
  static const Pattern kTwoNumbers("(^|[^[:alnum:]_])[0-9]+[^0-9 ]+[0-9]+[^0-9 ]*$");
  return kTwoNumbers.find(test.name).has_value();
}

}  // namespace grader::problem
