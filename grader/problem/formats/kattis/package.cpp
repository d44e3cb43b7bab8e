#include "problem/formats/kattis/package.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "problem/formats/kattis/generated_tests.hpp"
#include "problem/formats/kattis/metadata.hpp"
#include "problem/formats/kattis/programs.hpp"
#include "problem/formats/kattis/test_data.hpp"

namespace grader::problem {

bool is_package(const fs::path& path) {
  return kattis::is_packed(path) || (kattis::has_data(path) && kattis::has_package_marker(path));
}

ProblemSpec load_package(const fs::path& path) {
  using namespace kattis;
  PackageFiles files(path);
  ProblemSpec problem{
      .name = decode_file_name((is_packed(path) ? path.stem() : files.root().filename()).native()),
      .location = path,
      .reference_is_submission = true,
      .validators_exit_42 = true,
      .protocol = Protocol::Kattis,
      .has_allowances = false,
      .package = Package{.root = files.root()}};
  try {
    const Metadata metadata = read_metadata(files, problem);
    read_programs(files, metadata, problem);
    require_generated_tests(files);
    read_test_data(files, metadata, problem);
  } catch (const InputError& error) {
    throw InputError(files.shown(error.what()));
  }
  problem.storage = files.storage();
  return problem;
}

}  // namespace grader::problem
