#include "problem/dmoj.hpp"

#include <set>

#include "base/log.hpp"
#include "base/yaml.hpp"
#include "problem/test_names.hpp"

namespace grader {
namespace {

class CaseReader {
 public:
  CaseReader(const fs::path& folder, Problem& problem)
      : folder_(folder), real_folder_(real_path(folder)), problem_(problem) {}

  void read(const Yaml& cases, double usual_points) {
    for (const auto& entry : cases.items()) {
      const auto batch = entry.find("batched");
      const auto items = batch ? batch->items() : std::vector{entry};
      // Every program would earn its points.
      if (items.empty()) batch->fail("this batch has no tests; add one or drop it");
      for (const auto& item : items) add_test(item);
      problem_.groups.push_back(
          {std::to_string(problem_.groups.size() + 1),
           entry.find("points") ? entry.at("points").number() : usual_points});
    }
  }

 private:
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
  Problem& problem_;
  std::set<std::string> names_;
};

}  // namespace

void read_dmoj_tests(const fs::path& init_file, Problem& problem) {
  const auto init = Yaml::load(init_file);
  if (const auto checker = init.find("checker")) {
    log::warn("{}: this checker is not used; choose one with --check", checker->place());
  }
  const auto cases = init.find("test_cases");
  if (!cases) return;
  if (cases->is_mapping()) {
    log::warn("{}: these patterns and points are not used; every test earns an equal share",
              cases->place());
    return;
  }
  CaseReader reader(init_file.parent_path(), problem);
  if (const auto pretests = init.find("pretest_test_cases")) reader.read(*pretests, 0);
  reader.read(*cases, 1);
}

}  // namespace grader
