#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "tests/e2e/containment/walled.hpp"

namespace grader::e2e {
namespace {

WALLED_SUITE(Inheritance, each_wall_alone());

// These are withheld even without walls, so their control is the probe started directly.
TEST_P(Inheritance, TheGradersVariablesDescriptorsAndSettingsAreNotPassedOn) {
  use_own_cache();
  launch_.environment.emplace_back("TEACHERS_TOKEN=1");
  launch_.before_exec = [file = secret("open")] {
    ::dup2(::open(file.c_str(), O_RDONLY), 100);
    ::umask(077);
    std::signal(SIGUSR1, SIG_IGN);
  };
  EXPECT_THAT(walled({{"getenv", "PATH"},
                      {"getenv", "TEACHERS_TOKEN"},
                      {"find-descriptor"},
                      {"expect-settings"}}),
              ElementsAre(Works(), FindsNothing(), FindsNothing(), Works()));
  const auto directly = [&](const std::string& input) {
    launch_.input = input;
    return Running({files_under(path() / "grader", "program").at(0)}, launch_).wait().out;
  };
  EXPECT_EQ(directly("getenv\nTEACHERS_TOKEN\n"), "done\n");
  EXPECT_EQ(directly("find-descriptor\n"), "done\n");
  EXPECT_EQ(directly("expect-settings\n"), "");
}

TEST_P(Inheritance, NoCapabilityIsPassedOn) {
  EXPECT_THAT(walled({{"find-capability"}}), Each(FindsNothing()));
  if (GetParam().root) {
    EXPECT_THAT(unwalled({{"find-capability"}}), Each(Works()));
  }
}

// The kernel writes no core file of under a page, and starts no crash reporter at exactly 1.
TEST_P(Inheritance, TheCoreLimitIsOneByteAndStaysSo) {
  rlimit core{};
  ::getrlimit(RLIMIT_CORE, &core);
  if (core.rlim_max == 0) GTEST_SKIP() << "this host's hard limit on core files is 0";
  launch_.before_exec = [most = core.rlim_max] {
    const rlimit generous{most, most};
    ::setrlimit(RLIMIT_CORE, &generous);
  };
  EXPECT_THAT(walled({{"core-limit-is", "1"}, {"lower-core-limit"}}),
              ElementsAre(Works(), FindsNothing()));
  EXPECT_THAT(unwalled({{"lower-core-limit"}}), Each(Works()));
}

TEST_P(Inheritance, NoFileOrSettingPassesFromOneRunToTheNext) {
  const auto found = walled({{"litter", "30"},
                             {"expect-empty"},
                             {"lock-folder"},
                             {"expect-empty"},
                             {"change-settings"},
                             {"expect-settings"},
                             {"raise", std::to_string(SIGSEGV)},
                             {"expect-empty"},
                             {"insist", "600"},
                             {"insist", "600"},
                             {"nothing"}});
  EXPECT_THAT(found, ElementsAre(Works(), Works(), testing::_, Works(), Works(), Works(),
                                 EndsAs("RE", "SIGSEGV"), Works(), Works(), Works(), Works()));
  EXPECT_EQ(found.back().message, "");
}

WALLED_SUITE(WarmLauncher, two_settings());

// A program's peak starts from its launcher's, so the launcher must not grow by watching.
TEST_P(WarmLauncher, ChargesNoRunForTheMemoryThatWatchingAnEarlierOneTook) {
  const auto found =
      walled({{"nothing"}, {"many-files", "10500"}, {"many-mappings", "60000"}, {"nothing"}});
  EXPECT_THAT(found, ElementsAre(Works(), EndsAs("OLE", "too many files"), Works(), Works()));
  EXPECT_LT(found.back().memory.count, (found.front().memory + mebibytes(1)).count);
}

}  // namespace
}  // namespace grader::e2e
