#include <iostream>

#include "tests/e2e/containment/observation.hpp"
#include "tests/e2e/judging.hpp"
#include "tests/e2e/soak/size.hpp"

namespace grader::e2e {
namespace {

constexpr std::size_t kJobs = 2;
constexpr std::size_t kWarmUpRuns = 200;

// Does what the first letter of its input says.
constexpr const char* kChores = R"(#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
int main() {
  const int chore = getchar();
  if (chore == 'f') { mkdir("folder", 0700); creat("folder/file", 0600); }
  if (chore == 'e') fprintf(stderr, "%5000d", 0);
  if (chore == 'd' && fork() == 0) return 0;
  if (chore == 'w') creat("waiting", 0600);
  for (int i = 0; i < 6000 && access("waiting", F_OK) == 0; ++i) usleep(10000);
  puts("done");
})";

// Of the grader and its descendants together.
struct Holdings {
  std::size_t processes = 0, descriptors = 0, mounts = 0, files = 0, memory_kib = 0;
};

std::ostream& operator<<(std::ostream& stream, const Holdings& held) {
  return stream << held.processes << " processes, " << held.descriptors << " descriptors, "
                << held.mounts << " mounts, " << held.files << " files, " << held.memory_kib
                << " KiB";
}

class SoakForLeaks : public testing::TestWithParam<std::string>, protected Scene {
 protected:
  fs::path temp() const { return path() / "tmp"; }

  // Adds that many runs, and then one for each worker at which it stands still.
  void add_stage(std::size_t runs) {
    for (std::size_t i = 0; i < runs + kJobs; ++i) {
      const char* chore = i >= runs      ? "w"
                          : i % 100 == 0 ? "d"
                          : i % 10 == 1  ? "f"
                          : i % 10 == 2  ? "e"
                                         : "-";
      add_test(std::to_string(++tests_), chore, "done\n");
    }
  }

  Holdings at_end_of_stage(const Running& grader) const {
    using namespace std::chrono_literals;
    const bool stands = eventually(
        [&] { return files_under(temp(), "waiting").size() == kJobs || !is_alive(grader.pid()); },
        20min);
    EXPECT_TRUE(stands && is_alive(grader.pid())) << grader.err_so_far();
    auto processes = descendants_of(grader.pid());
    processes.push_back(grader.pid());
    Holdings held{.processes = processes.size(), .files = files_under(temp()).size()};
    for (const pid_t pid : processes) {
      const auto folder = fs::path("/proc") / std::to_string(pid);
      // A watchdog opens files as it looks, so the least of several counts is the true one.
      std::size_t descriptors = ~std::size_t{0};
      for (int i = 0; i < 20; ++i, std::this_thread::sleep_for(1ms)) {
        descriptors = std::min(descriptors, files_under(folder / "fd").size());
      }
      held.descriptors += descriptors;
      std::ifstream mounts(folder / "mounts");
      held.mounts += std::count(std::istreambuf_iterator<char>(mounts), {}, '\n');
      held.memory_kib += std::stoul("0" + status_of(pid, "RssAnon"));
    }
    release_programs(temp());
    return held;
  }

 private:
  std::size_t tests_ = 0;
};

INSTANTIATE_TEST_SUITE_P(IsolationLayers, SoakForLeaks, testing::Values("auto", "landlock"),
                         [](const auto& each) { return each.param; });

TEST_P(SoakForLeaks, ManyRunsLeaveNoDescriptorProcessFileOrMemory) {
  make_folders(temp());
  // Also compiles, so that no worker below has seen more programs than another.
  const auto trial = grader({"run", write("a.c", kChores), "--isolation", GetParam()});
  if (GetParam() == "landlock" && contains(trial.err, "cannot use Landlock")) {
    GTEST_SKIP() << "this host has no Landlock";
  }
  const std::size_t runs = soak_size(3000, 100'000);
  add_stage(kWarmUpRuns);
  add_stage(runs - kWarmUpRuns - 2 * kJobs);
  auto running = start({"judge", "tests", "a.c", "--json", "--time-limit", "60", "--jobs",
                        std::to_string(kJobs), "--isolation", GetParam()},
                       {.environment = {"TMPDIR=" + temp().string()}});
  const auto early = at_end_of_stage(running);
  const auto start = Clock::now();
  const auto late = at_end_of_stage(running);
  std::cout << "after " << kWarmUpRuns << " runs: " << early << "\nafter " << runs << " runs, "
            << to_string(since(start)) << " later: " << late << "\n";
  EXPECT_EQ(late.processes, early.processes);
  EXPECT_EQ(late.descriptors, early.descriptors);
  EXPECT_EQ(late.mounts, early.mounts);
  EXPECT_EQ(late.files, early.files);
  // In the full form, less than the smallest allocation for each run.
  EXPECT_LT(late.memory_kib, early.memory_kib + soak_size(256, 1024));

  const auto submission = running.wait().json()["submissions"][0];
  EXPECT_EQ(submission["verdict"], "AC") << submission["message"];
  EXPECT_EQ(submission["tests"].size(), runs);
  EXPECT_THAT(files_under(temp()), testing::IsEmpty());
}

}  // namespace
}  // namespace grader::e2e
