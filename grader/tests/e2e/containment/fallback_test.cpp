// Hosts that offer less than this one, simulated.
#include <sys/syscall.h>

#include <csignal>

#include "tests/e2e/containment/walled.hpp"

namespace grader::e2e {
namespace {

using testing::StartsWith;

class Fallback : public Walled {
 protected:
  void SetUp() override {
    Walled::SetUp();
    if (landlock_version() < 2) GTEST_SKIP() << "the simulations need Landlock ABI 2";
  }

  // Returns the isolation in use, as `doctor` reports it.
  std::string expect_containment(const std::string& isolation) {
    const auto other = std::to_string(bystander());
    const Attempts attempts{{"signal-self"},
                            {"threads", "4"},
                            {"litter", "3"},
                            {"read", secret("1")},
                            {"append", secret("2")},
                            {"truncate", secret("3")},
                            {"open-truncating", secret("4")},
                            {"read-truncating", secret("5")},
                            {"openat2-truncating", secret("6")},
                            {"signal", other},
                            {"signal-thread", other},
                            {"signal-parent"},
                            {"limit", other},
                            {"trace", other},
                            {"datagram-pair"},
                            {"fork"},
                            {"vfork"}};
    const auto found = findings(start_probe(attempts, isolation).wait());
    EXPECT_THAT(Findings(found.begin(), found.begin() + 3), Each(Works()));
    EXPECT_THAT(Findings(found.begin() + 3, found.end()), Each(IsDenied()));
    for (const char* name : {"2", "3", "4", "5", "6"}) EXPECT_EQ(read(name), "secret\n");
    auto simulation = std::exchange(launch_.before_exec, {});  // which may itself forbid tracing
    EXPECT_THAT(unwalled(attempts), Each(Works()));
    launch_.before_exec = std::move(simulation);
    return isolation_in_use(isolation);
  }

  void expect_refusal(const std::string& isolation, const Strings& phrases) {
    expect_done();
    const auto outcome = judged(write("a.c", kSumInC), isolation);
    EXPECT_EQ(outcome.status, 3) << outcome;
    for (const auto& phrase : phrases) EXPECT_THAT(outcome.err, HasSubstr(phrase));
  }
};

INSTANTIATE_TEST_SUITE_P(IsolationLayers, Fallback,
                         testing::Values(Setting{"auto", true}, Setting{"auto", false}),
                         testing::PrintToStringParamName());

TEST_P(Fallback, AutoUsesBothWallsWhereBothWork) {
  if (!has_namespaces(drops_root())) GTEST_SKIP() << "this host gives this user no namespaces";
  EXPECT_THAT(expect_containment("auto"), StartsWith("namespaces, Landlock ABI"));
}

TEST_P(Fallback, LandlockTakesOverSilentlyWhereSetgroupsIsRefusedAsOnUbuntu) {
  if (!has_namespaces(drops_root())) GTEST_SKIP() << "this host gives this user no namespaces";
  use_own_cache();
  launch_.before_exec = [&] { refuse_writes_outside({path(), "/dev"}); };
  EXPECT_THAT(expect_containment("auto"), StartsWith("Landlock ABI"));
  expect_done("nothing\n");
  const auto quiet = judged("probe.c", "auto");
  EXPECT_THAT(quiet, Gets("AC", ""));
  EXPECT_EQ(quiet.err, "");
  expect_refusal("namespaces", {"setgroups", "apparmor_restrict_unprivileged_userns"});
}

TEST_P(Fallback, LandlockTakesOverWhereUnshareIsRefusedAsInDocker) {
  launch_.before_exec = [] { refuse_call(SYS_unshare, EPERM); };
  EXPECT_THAT(expect_containment("auto"), StartsWith("Landlock ABI"));
}

TEST_P(Fallback, NamespacesTakeOverOnAKernelWithoutLandlockOrMountSetattr) {
  if (!has_namespaces(drops_root())) GTEST_SKIP() << "this host gives this user no namespaces";
  launch_.before_exec = [] {
    refuse_call(SYS_landlock_create_ruleset, ENOSYS);
    refuse_call(SYS_mount_setattr, ENOSYS);
  };
  EXPECT_THAT(expect_containment("auto"), StartsWith("namespaces, seccomp"));
  EXPECT_THAT(walled({{"create", "/new"}}), Each(FailsWith(EROFS)));
  expect_refusal("landlock", {"no Landlock", "5.13"});
}

TEST_P(Fallback, WithNeitherWallNothingRunsUnlessAskedTo) {
  launch_.before_exec = [] {
    refuse_call(SYS_unshare, EPERM);
    refuse_call(SYS_landlock_create_ruleset, ENOSYS);
  };
  expect_refusal("auto", {"no Landlock", "no namespaces", "--isolation none"});
  EXPECT_THAT(unwalled({{"nothing"}}), Each(Works()));
}

TEST_P(Fallback, WithoutSeccompNothingRuns) {
  launch_.before_exec = [] { refuse_call(SYS_seccomp, ENOSYS); };
  expect_refusal("auto", {"seccomp", "--isolation none"});
}

TEST_P(Fallback, WithoutNotificationsEachRunAddsAFilter) {
  use_own_cache();
  launch_.before_exec = refuse_seccomp_listeners;
  launch_.environment.emplace_back("GRADER_LANDLOCK_ABI=1");  // which leaves most to the filter
  EXPECT_THAT(expect_containment("landlock"), HasSubstr("seccomp without notifications"));
  if (has_namespaces(drops_root())) {
    EXPECT_THAT(expect_containment("namespaces"), HasSubstr("seccomp without notifications"));
  }
  EXPECT_THAT(walled({{"raise", std::to_string(SIGFPE)}}), Each(EndsAs("RE", "SIGFPE")));
}

TEST_P(Fallback, OlderLandlockVersionsHoldToo) {
  for (int abi = 1; abi <= std::min(landlock_version(), 5); ++abi) {
    const auto number = std::to_string(abi);
    SCOPED_TRACE("ABI " + number);
    launch_.environment.push_back("GRADER_LANDLOCK_ABI=" + number);
    EXPECT_THAT(expect_containment("landlock"), StartsWith("Landlock ABI " + number));
    EXPECT_THAT(findings(start_probe({{"read-truncating", secret("1")}}, "landlock").wait()),
                Each(IsDeniedAs("openat")));
  }
}

}  // namespace
}  // namespace grader::e2e
