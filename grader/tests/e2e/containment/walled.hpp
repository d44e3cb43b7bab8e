// A scene whose grader runs behind one wall, as one user, and the probe that tries that wall.
#pragma once

#include "tests/e2e/containment/host.hpp"
#include "tests/e2e/containment/observation.hpp"
#include "tests/e2e/judging.hpp"

namespace grader::e2e {

using testing::Each;
using testing::ElementsAre;

struct Setting {
  std::string isolation;
  bool root = false;
};
std::ostream& operator<<(std::ostream& stream, const Setting& setting);

// Each wall alone and both together; as root and as an unprivileged user.
std::vector<Setting> every_setting();
// Each wall alone, as both users: for tests that compile much.
std::vector<Setting> each_wall_alone();
// One of each wall and of each user: for the slowest tests.
std::vector<Setting> two_settings();

// The lines of the input of programs/probe.c. "{grader}" stands for the grader's process id.
using Attempt = Strings;
using Attempts = std::vector<Attempt>;

struct Finding {
  std::string attempt, verdict, message;
  Bytes memory;

  int error() const;  // errno, or 0 if the probe did not exit with one
};
using Findings = std::vector<Finding>;
std::ostream& operator<<(std::ostream& stream, const Finding& finding);

MATCHER(Works, "") { return arg.verdict == "AC"; }
MATCHER_P(FailsWith, code, "") { return arg.error() == code; }
// Namespaces hide a file or mount it read-only; Landlock and the filter refuse.
MATCHER(IsDenied, "") {
  return testing::Value(arg.error(), testing::AnyOf(EPERM, EACCES, ENOENT, EROFS, EXDEV, ENOSYS));
}
MATCHER_P(IsDeniedAs, call, "") {
  return arg.error() == EPERM && contains(arg.message, std::string("its system call ") + call);
}
MATCHER(FindsNothing, "") { return arg.error() == 200; }
MATCHER_P2(EndsAs, verdict, words, "") {
  return arg.verdict == verdict && contains(arg.message, words);
}

// The user owns all of the scene, so that whatever is denied there is denied by the sandbox.
class Walled : public testing::TestWithParam<Setting>, protected Scene {
 protected:
  void SetUp() override;

  static const std::string& wall() { return GetParam().isolation; }
  static bool drops_root() { return !GetParam().root && ::geteuid() == 0; }
  fs::path temp() const { return path() / "tmp"; }
  // Makes a file that no program may touch, and returns its absolute path.
  std::string secret(const std::string& name, std::string_view text = "secret\n") const;
  // Replaces the tests with one, whose answer is "done".
  void expect_done(std::string_view input = "") const;
  // Adds a language, for files called *.sh, whose compiler runs the source as a shell script. That
  // must leave a script called `program`.
  void add_shell_language() const;
  // For what must be compiled behind this wall, and not be found in the cache.
  void use_own_cache() { launch_.environment.push_back("XDG_CACHE_HOME=" + path().string()); }

  // Starts `judge tests SOURCE --json --all-tests --jobs 1`.
  Running start_judging(const std::string& source, const std::string& isolation,
                        const Strings& flags = {}) const;
  Outcome judged(const std::string& source, const std::string& isolation,
                 const Strings& flags = {}) const;

  // What `doctor` says of it, such as "namespaces, seccomp".
  std::string isolation_in_use(const std::string& isolation);

  // The attempts are made in order, each in a run of its own, all through one launcher.
  Running start_probe(const Attempts& attempts, const std::string& isolation);
  Findings findings(const Outcome& outcome) const;
  Findings walled(const Attempts& attempts) { return probe(attempts, wall()); }
  Findings unwalled(const Attempts& attempts) { return probe(attempts, "none"); }

  // An idle process of the same user, which lets anybody trace it.
  pid_t bystander();

  Launch launch_;  // for every grader; before_exec runs as the user

 private:
  Findings probe(const Attempts& attempts, const std::string& isolation);
  Running start_as_user(const Strings& arguments, const std::function<void()>& first) const;

  Attempts attempts_;
  std::optional<Running> bystander_;
};

}  // namespace grader::e2e

// Declares a suite of Walled tests that runs in each of the settings.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a class
#define WALLED_SUITE(name, settings)                                           \
  class name : public Walled {};                                               \
  INSTANTIATE_TEST_SUITE_P(IsolationLayers, name, testing::ValuesIn(settings), \
                           testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)
