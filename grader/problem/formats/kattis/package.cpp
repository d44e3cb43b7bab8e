#include "problem/formats/kattis/package.hpp"

#include <algorithm>

#include "problem/formats/kattis/generated_tests.hpp"
#include "problem/formats/kattis/metadata.hpp"
#include "problem/formats/kattis/programs.hpp"
#include "problem/formats/kattis/test_data.hpp"

namespace grader::problem::kattis {

bool is_package(const fs::path& folder) {
  const auto has_any = [&](std::initializer_list<const char*> names) {
    return std::ranges::any_of(names, [&](const char* name) { return is_taken(folder / name); });
  };
  return has_any({"data/secret", "data/sample"}) &&
         has_any({"problem.yaml", "domjudge-problem.ini", ".timelimit", "output_validator",
                  "output_validators", "submissions/accepted"});
}

void load(PackageFiles& files, const FolderOptions& /*options*/, ProblemSpec& problem) {
  for (const char* part :
       {"problem.yaml", "domjudge-problem.ini", ".timelimit", "data", "include", "submissions",
        "output_validator", "output_validators", "graders", "saved"})
    files.require_inside(part);
  problem.reference_is_submission = problem.validators_exit_42 = problem.assumes_pypy = true;
  problem.protocol = Protocol::Kattis;
  // Older compilers know C++23 only by its draft name.
  problem.standards = {{".cpp", "-std=gnu++2b"}, {".c", "-std=gnu17"}};
  problem.package.emplace();
  const Metadata metadata = read_metadata(files, problem);
  read_programs(files, metadata, problem);
  require_generated_tests(files);
  read_test_data(files, metadata, problem);
}

}  // namespace grader::problem::kattis
