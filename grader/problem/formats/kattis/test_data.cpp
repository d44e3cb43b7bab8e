#include "problem/formats/kattis/test_data.hpp"

#include <algorithm>

#include <fmt/format.h>
#include "base/warning.hpp"
#include "problem/formats/kattis/group_scores.hpp"
#include "problem/formats/kattis/programs.hpp"

namespace grader::problem::kattis {
namespace {

bool has_allowed_name(const fs::path& entry) {
  const std::string name = entry.filename();
  return std::all_of(name.begin(), name.end(),
                     [](char c) { return is_word_character(c) || c == '.' || c == '-'; });
}

bool is_test_folder(const fs::path& entry) {
  return is_folder(entry) && entry.extension() != ".files";
}

class DataReader {
 public:
  DataReader(PackageFiles& files, const Metadata& metadata, ProblemSpec& problem)
      : files_(files),
        metadata_(metadata),
        problem_(problem),
        package_(*problem.package),
        data_(files.root() / "data") {}

  void read() {
    const Settings top = settings_in(data_, Settings(metadata_, problem_));
    problem_.setup = settings_in(data_ / "secret", top).setup();
    problem_.check = std::exchange(problem_.setup.check, {}).value_or(CheckRule{CheckKind::Tokens});

    ScoreTree tree{.is_scored = package_.is_scored,
                   .is_legacy = package_.scores_as_legacy,
                   .minimises = metadata_.minimises,
                   .validator_scores = metadata_.validator_scores,
                   .validator_may_score = !package_.is_legacy};
    if (tree.is_legacy) top.describe_legacy(tree.root);
    if (!tree.is_legacy) refuse_scores(top, "data/ itself");
    for (const auto& entry : entries_of(data_)) {
      if (entry.filename() == "sample" || entry.filename() == "secret") {
        add_group(entry, top, tree.root);
      } else if (is_folder(entry) || entry.extension() == ".in") {
        files_.warn(entry, "this is not used: only data/sample and data/secret hold tests");
      }
    }
    if (problem_.tests.empty())
      files_.fail(data_, "there are no tests; add NAME.in and NAME.ans to data/secret");
    if (tree.root.children.back().name != "secret") {
      if (package_.is_scored) files_.fail(data_ / "secret", "a scoring problem needs tests here");
      files_.warn(data_ / "secret", "there are no tests here, so only the samples are judged");
    }
    note_graders(tree.root, tree);
    compute_max_scores(files_, metadata_, tree, problem_);
    problem_.scoring = std::make_shared<const ScoreTree>(std::move(tree));
  }

 private:
  void note_graders(const ScoreNode& node, ScoreTree& tree) const {
    tree.may_forgive |= node.may_forgive() || node.ignores_sample;
    if (node.grader_arguments && tree.grader.empty()) tree.grader = custom_grader(files_);
    for (const auto& child : node.children) note_graders(child, tree);
  }

  fs::path group_file(const fs::path& folder) const {
    auto current = folder / "test_group.yaml";
    if (!is_file(current)) return folder / "testdata.yaml";
    if (package_.is_legacy) {
      files_.fail(current,
                  "a legacy package has testdata.yaml instead; rename it, or add "
                  "`problem_format_version: 2025-09` to problem.yaml");
    }
    return current;
  }

  Settings settings_in(const fs::path& folder, const Settings& above) const {
    return above.for_group(files_.yaml(group_file(folder), problem_.constants));
  }

  // Tests, by their .in, and folders, in the order of their names without extensions.
  std::vector<fs::path> items_in(const fs::path& folder) const {
    std::vector<std::pair<std::string, fs::path>> named;
    for (const auto& entry : entries_of(folder)) {
      const std::string extension = entry.extension();
      const bool is_group_file = contains({"testdata", "test_group"}, entry.stem().native());
      const bool is_item = is_test_folder(entry) || extension == ".in";
      if (!package_.is_legacy && !has_allowed_name(entry)) {
        if (is_item)
          files_.warn(
              entry,
              "this is ignored: the format allows only letters, digits, _ . and - in a name");
      } else if (is_item) {
        named.emplace_back(is_folder(entry) ? entry.filename() : entry.stem(), entry);
      } else if (extension == ".yml" ||
                 (extension != lower(extension) && contains({".in", ".yaml"}, lower(extension)))) {
        files_.fail(
            entry,
            "the format knows only the endings .in, .ans and .yaml, in lower case; rename it");
      } else if (contains({".ans", ".yaml", ".files"}, extension) && !is_group_file &&
                 !is_file(fs::path(entry).replace_extension(".in")) &&
                 !is_file(fs::path(entry).replace_extension(".interaction"))) {
        files_.fail(entry, "there is no " + printable(entry.stem().native()) +
                               ".in for it; add that, or remove this");
      }
    }
    std::sort(named.begin(), named.end());
    std::vector<fs::path> items;
    items.reserve(named.size());
    for (auto& each : named) items.push_back(std::move(each.second));
    return items;
  }

  void add_group(const fs::path& folder, const Settings& above, ScoreNode& parent) {
    const Settings settings = settings_in(folder, above);
    ScoreNode node{.name = folder.lexically_relative(data_)};
    if (package_.scores_as_legacy) {
      settings.describe_legacy(node);
    } else if (package_.is_scored && node.name != "sample") {
      describe_scored_group(settings, parent, problem_.groups, node);
    } else {
      refuse_scores(settings,
                    package_.is_scored ? "the samples" : "a problem without `type: scoring`");
    }
    fill(folder, settings, node);
    if (!node.children.empty()) {
      parent.children.push_back(std::move(node));
    } else if (!parent.name.empty()) {
      if (package_.is_scored)
        files_.fail(folder, "this group has no tests; add some, or remove it");
      files_.warn(folder, "this group has no tests");
    }
  }

  void fill(const fs::path& folder, const Settings& settings, ScoreNode& node) {
    const auto items = items_in(folder);
    // In 2025-09 only `secret` has groups. In a scored problem its folders are groups only if at
    // least one of them has a settings file.
    const auto is_configured = [&](const fs::path& item) {
      return is_folder(item) && is_file(group_file(item));
    };
    const bool has_groups =
        package_.scores_as_legacy ||
        (folder == data_ / "secret" &&
         (!package_.is_scored || std::any_of(items.begin(), items.end(), is_configured)));
    const auto setup = shared(settings.setup());
    for (const auto& item : items) {
      if (!is_folder(item)) {
        if (has_groups && !package_.scores_as_legacy && package_.is_scored) {
          files_.fail(item,
                      "data/secret holds either tests or groups; move this test into a group");
        }
        add_test(item, settings, setup, node);
      } else if (has_groups) {
        add_group(item, settings, node);
      } else {
        const Settings inner = settings_in(item, settings);
        refuse_scores(inner, "a folder within a group");
        fill(item, inner, node);
      }
    }
  }

  std::shared_ptr<const TestSetup> shared(TestSetup setup) const {
    if (setup.check && describe(*setup.check) == describe(problem_.check)) setup.check.reset();

    const TestSetup& usual = problem_.setup;
    const bool same = !setup.check && setup.files.empty() && setup.arguments == usual.arguments &&
                      setup.checker_arguments == usual.checker_arguments &&
                      setup.validator_arguments == usual.validator_arguments;
    return same ? nullptr : std::make_shared<const TestSetup>(std::move(setup));
  }

  void add_test(const fs::path& input, const Settings& settings,
                const std::shared_ptr<const TestSetup>& setup, ScoreNode& node) {
    const auto beside = [&](const char* extension) {
      return fs::path(input).replace_extension(extension);
    };
    if (problem_.tests.size() == ProblemSpec::kMaxTests) {
      files_.fail(data_,
                  fmt::format("there are over {} tests; keep fewer", ProblemSpec::kMaxTests));
    }
    Test test{.name = beside("").lexically_relative(data_),
              .input = input,
              .answer = beside(".ans"),
              .setup = setup};
    if (!is_file(test.answer)) {
      if (!problem_.is_dialogue()) {
        files_.fail(input, "its answer " + printable(test.answer.filename().native()) +
                               " is missing; add it");
      }
      test.answer = files_.scratch("empty.ans");
      write_file(test.answer, "");
    }

    const bool has_yaml =
        is_file(beside(".yaml")) && beside(".yaml") != group_file(input.parent_path());
    auto feedback = settings.find("full_feedback");
    if (has_yaml || is_folder(beside(".files"))) {
      const Settings own = has_yaml ? settings.for_test(files_.yaml(beside(".yaml"))) : settings;
      auto varied = own.setup();
      if (is_folder(beside(".files"))) varied.files = beside(".files");
      test.setup = shared(std::move(varied));
      feedback = own.find("full_feedback");
    }
    const bool is_sample = test.name.starts_with("sample/");
    if (feedback && feedback->flag() != is_sample) {
      warn(fmt::format(
          "{}: full_feedback is not supported: students see the samples, and no other test",
          feedback->place()));
    }
    if (!node.group) {
      node.group = problem_.groups.size();
      // Students must never see an interactor's input.
      problem_.groups.push_back(
          {.name = node.name, .is_public = is_sample && !metadata_.is_interactive});
    }
    test.group = *node.group;
    node.children.push_back({.name = test.name, .test = problem_.tests.size()});
    problem_.tests.push_back(std::move(test));
  }

  PackageFiles& files_;
  const Metadata& metadata_;
  ProblemSpec& problem_;
  const Package& package_;
  fs::path data_;
};

}  // namespace

void read_test_data(PackageFiles& files, const Metadata& metadata, ProblemSpec& problem) {
  DataReader(files, metadata, problem).read();
}

}  // namespace grader::problem::kattis
