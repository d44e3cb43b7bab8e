#include "course/assignment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "course/out_folder.hpp"

namespace grader::course {
namespace {

// Spacing and line ends are left out, since copying a folder may change them.
std::string first_words_of(const fs::path& path) {
  const Fd file = path.empty() ? Fd() : open_own_file(real_path(path));
  return file ? join(split_words(Contents(file, kibibytes(4)).view()), " ") : "";
}

// The part of the smaller set that is in the other too.
double shared_part(const Digests& some, const Digests& others) {
  const auto shared = std::count_if(some.begin(), some.end(),
                                    [&](const std::string& each) { return others.contains(each); });
  const auto smaller = std::max<std::size_t>(std::min(some.size(), others.size()), 1);
  return static_cast<double>(shared) / static_cast<double>(smaller);
}

bool is_same_problem(const ProblemIdentity& old, const ProblemIdentity& current,
                     const Assignment& earlier, const Assignment& now) {
  const auto has_same_programs = [&] {
    return shared_part(earlier.programs(), now.programs()) >= 0.5;
  };
  if (old.tests.empty() || current.tests.empty()) {
    return old.name == current.name && (earlier.programs().size() < 2 || has_same_programs());
  }
  // Two small problems may share a test by chance, so half is enough only in the same place.
  const double shared = shared_part(old.tests, current.tests);
  if (shared > 0.5) return true;
  const bool has_moved = !is_taken(old.location) && shared_part(old.inputs, current.inputs) >= 0.5;
  return (old.location == current.location || has_moved) && (shared == 0.5 || has_same_programs());
}

}  // namespace

ProblemIdentity identity_of(const problem::ProblemSpec& problem) {
  ProblemIdentity identity{problem.name, real_path(problem.location)};
  for (const auto& test : problem.tests) {
    Key key(first_words_of(test.generator ? test.generator->program : test.input));
    if (const auto& setup = problem.setup_of(test); setup.unit) key.add(setup.unit->filter);
    if (test.generator) key.add_each(test.generator->arguments);
    identity.inputs.insert(key.digest());
    identity.tests.insert(key.add(first_words_of(test.answer)).digest());
  }
  return identity;
}

std::map<std::string, std::string> match_problems(const Assignment& earlier, const Assignment& now,
                                                  const fs::path& out) {
  std::set<std::string> taken;
  for (const auto& old : earlier.problems) taken.insert(old.name);
  std::map<std::string, std::string> names;
  for (const auto& old : earlier.problems) {
    const bool keeps_name =
        std::any_of(now.problems.begin(), now.problems.end(),
                    [&](const ProblemIdentity& current) { return current.name == old.name; });
    const auto match =
        std::find_if(now.problems.begin(), now.problems.end(), [&](const ProblemIdentity& current) {
          return (keeps_name ? current.name == old.name : !taken.contains(current.name)) &&
                 is_same_problem(old, current, earlier, now);
        });
    if (match == now.problems.end()) {
      throw InputError(fmt::format(
          "--out {} holds the results of another assignment, with the problem {}{}; choose a new "
          "folder, or list that problem too. To replace those results, first move {} away and "
          "check {}",
          out.string(), quote(old.name),
          old.location.empty() ? "" : " as it was in " + old.location.string(),
          (out / OutFolder::kStore).string(), OutFolder::kAdjustments));
    }
    taken.insert(match->name);
    names[old.name] = match->name;
  }
  return names;
}

}  // namespace grader::course
