#include "tests/e2e/containment/walled.hpp"

#include <sys/prctl.h>

namespace grader::e2e {
namespace {

Strings judging(const std::string& source, const std::string& isolation, const Strings& flags) {
  Strings words{"judge",  "tests", source,        "--json", "--all-tests",
                "--jobs", "1",     "--isolation", isolation};
  words.insert(words.end(), flags.begin(), flags.end());
  return words;
}

// The checkout may lie where only root can go.
fs::path install_under(const fs::path& prefix) {
  make_folders(prefix / "bin");
  for (const char* name : {"grader", "grader-launcher"}) {
    fs::copy(grader_binary().parent_path() / name, prefix / "bin" / name);
  }
  for (const char* part : {"config", "generators/include"}) {
    make_folders(prefix / "share/grader" / part);
    fs::copy(source_folder() / part, prefix / "share/grader" / part, fs::copy_options::recursive);
  }
  return prefix / "bin/grader";
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Setting& setting) {
  return stream << setting.isolation << (setting.root ? "_root" : "_unprivileged");
}

std::vector<Setting> every_setting() {
  auto settings = each_wall_alone();
  settings.insert(settings.end(), {{"auto", true}, {"auto", false}});
  return settings;
}

std::vector<Setting> each_wall_alone() {
  return {{"namespaces", true}, {"namespaces", false}, {"landlock", true}, {"landlock", false}};
}

std::vector<Setting> two_settings() { return {{"namespaces", true}, {"landlock", false}}; }

int Finding::error() const {
  constexpr std::string_view kPrefix = "exit status ";
  return message.starts_with(kPrefix) ? std::stoi(message.substr(kPrefix.size())) : 0;
}

std::ostream& operator<<(std::ostream& stream, const Finding& finding) {
  return stream << "\n" << finding.attempt << ": " << finding.verdict << " " << finding.message;
}

void Walled::SetUp() {
  if (GetParam().root && ::geteuid() != 0) GTEST_SKIP() << "the tests are not run as root";
  const bool landlock = landlock_version() > 0;
  if (wall() == "landlock" && !landlock) GTEST_SKIP() << "this host has no Landlock";
  if ((wall() == "namespaces" || !landlock) && !has_namespaces(drops_root())) {
    GTEST_SKIP() << "this host gives this user no namespaces";
  }
  make_folders(temp());
  launch_.environment = {"TMPDIR=" + temp().string()};
  if (!drops_root()) return;
  launch_.binary = install_under(path() / "installed");
  launch_.environment.push_back("PATH=/usr/local/bin:/usr/bin:/bin");
  launch_.environment.push_back("HOME=" + (path() / "home").string());
  use_own_cache();
}

std::string Walled::secret(const std::string& name, std::string_view text) const {
  return path() / write(name, text);
}

void Walled::expect_done(std::string_view input) const {
  remove_folder(path() / "tests");
  add_test("1", input, "done\n");
}

void Walled::add_shell_language() const {
  make_folders(path() / "config/problems");
  write("config/languages.yaml", R"(format: 1
languages:
  shell:
    extensions: [.sh]
    compile: [sh, "{main}"]
    run: [sh, "{folder}/program"]
    read: ["/etc/java*"]
)");
}

Running Walled::start_as_user(const Strings& arguments, const std::function<void()>& first) const {
  Launch launch = launch_;
  launch.before_exec = [&] {
    if (first) first();
    if (drops_root()) {
      auto files = files_under(path());
      files.push_back(path());
      for (const auto& file : files) std::ignore = ::lchown(file.c_str(), kNobody, kNobody);
      become_nobody();
    }
    if (launch_.before_exec) launch_.before_exec();
  };
  return start(arguments, launch);
}

Running Walled::start_judging(const std::string& source, const std::string& isolation,
                              const Strings& flags) const {
  return start_as_user(judging(source, isolation, flags), {});
}

Outcome Walled::judged(const std::string& source, const std::string& isolation,
                       const Strings& flags) const {
  return start_judging(source, isolation, flags).wait();
}

std::string Walled::isolation_in_use(const std::string& isolation) {
  launch_.environment.emplace_back("PATH=/none");  // so that no time goes to trying languages
  const auto outcome = start_as_user({"doctor", "--json", "--isolation", isolation}, {}).wait();
  launch_.environment.pop_back();
  return outcome.check_named("in use").at("detail");
}

Running Walled::start_probe(const Attempts& attempts, const std::string& isolation) {
  attempts_ = attempts;
  expect_done("nothing\n");  // shows that the probe runs at all
  write("probe.c", read(source_folder() / "grader/tests/e2e/containment/programs/probe.c"));
  return start_as_user(judging("probe.c", isolation, {"--time-limit", "20"}), [&] {
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      const auto input =
          replace_all(join(attempts[i], "\n"), "{grader}", std::to_string(::getpid()));
      add_test(std::to_string(i + 2), input + "\n", "done\n");
    }
  });
}

Findings Walled::findings(const Outcome& outcome) const {
  const auto tests = outcome.json()["submissions"][0]["tests"];
  if (tests.size() != attempts_.size() + 1 || tests[0]["verdict"] != "AC") {
    throw std::runtime_error("the probe did not run: " + testing::PrintToString(outcome));
  }
  Findings found;
  for (std::size_t i = 0; i < attempts_.size(); ++i) {
    const auto& test = tests[i + 1];
    found.push_back(
        {join(attempts_[i], " "), test["verdict"], test["message"], kibibytes(test["memory_kib"])});
  }
  return found;
}

Findings Walled::probe(const Attempts& attempts, const std::string& isolation) {
  return findings(start_probe(attempts, isolation).wait());
}

pid_t Walled::bystander() {
  if (!bystander_) {
    bystander_.emplace(Strings{"sleep", "600"}, Launch{.before_exec = [] {
                         if (drops_root()) become_nobody();
                         ::prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
                       }});
    EXPECT_TRUE(eventually([&] { return status_of(bystander_->pid(), "Name") == "sleep"; }));
  }
  return bystander_->pid();
}

}  // namespace grader::e2e
