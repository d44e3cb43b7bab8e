// YAML, read as a problem's file, as a file of languages and as DMOJ's list of tests.
#include <set>

#include "base/error.hpp"
#include "engine/language/language.hpp"
#include "problem/formats/dmoj.hpp"
#include "problem/formats/problem_file.hpp"
#include "tests/fuzz/target.hpp"

namespace grader::fuzz {
namespace {

// Its p.yaml leads to `config`, since rewriting a file on disk is slow.
fs::path make_workspace(const Fd& config) {
  fs::create_symlink("/proc/self/fd/" + std::to_string(config.get()), scratch_folder() / "p.yaml");
  for (const char* name :
       {"testdata/p/1.in", "testdata/p/1.ans", "reference/p/r.c", "generators/p/g.c"}) {
    write_file(scratch_folder() / name, "");
  }
  return scratch_folder();
}

void require_sound(const problem::ProblemSpec& problem) {
  std::set<std::string> names;
  std::set<std::size_t> groups;
  for (const auto& test : problem.tests) {
    require(names.insert(test.name).second, "tests have different names");
    require(test.group < problem.groups.size(), "a test's group exists");
    require(test.generator || !test.input.empty(), "a test has an input");
    require(!test.answer.empty() || !problem.needs_stored_answers(), "a test has an answer");
    groups.insert(test.group);
  }
  require(groups.size() == problem.groups.size(), "no group gives points for nothing");
}

void load_config(std::string_view bytes) {
  static const Fd config = memory_file();
  static const auto root = make_workspace(config);
  static const auto file = root / "p.yaml";
  rewrite(config, bytes);
  try {
    if (contains(bytes, "languages")) {
      const engine::Languages languages({file});
      for (const auto& language : languages.all()) {
        require(!language.run.empty(), "a language can be run");
        require(&languages.named(language.name) == &language, "a language is found by its name");
      }
    } else if (contains(bytes, "test_cases")) {
      problem::ProblemSpec problem;
      problem::read_dmoj_tests(file, {}, problem);
      require_sound(problem);
    } else {
      const auto problem = problem::load_problem_file(file, root);
      require(!problem.tests.empty(), "a problem has tests");
      require_sound(problem);
    }
  } catch (const InputError& error) {
    require(contains(error.what(), root.native()), "a refusal names the file");
  }
}

const Target kConfig(
    "config",
    {"format: 1\ntitle: \"P\"\naliases: [a]\ntime_limit: 1s\nmemory_limit: 64\ncheck: float\n"
     "tolerance: 1e-4\nreference: r.c\nstress: g.c\ngroups:\n- {name: &a a, points: 1, public: "
     "no}\n"
     "tests:\n  - name: 1\n    group: *a\n  - {name: b, generate: g.c 1}\n",
     "languages:\n  a:\n    extensions: [.a]\n    layout: c\n    run: a {main}\n    hello: |\n     "
     " x\n"
     "    time: {factor: 2, extra: 1s}\n    hints: [{errors: '^a(b)$', hint: h}]\n  b: {extends: "
     "a}\n",
     "test_cases:\n- &t {in: testdata/p/1.in, out: testdata/p/1.ans}\n- {points: 5, batched: "
     "[*t]}\n"},
    load_config);

}  // namespace
}  // namespace grader::fuzz
