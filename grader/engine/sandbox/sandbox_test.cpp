// The launcher's protocol and the Sandbox, through real processes behind each wall.
#include <gmock/gmock.h>

#include <array>
#include <csignal>

#include "base/interrupt.hpp"
#include "base/temp_folder.hpp"
#include "engine/sandbox/isolation.hpp"

namespace grader::engine {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

Command shell(const std::string& script, bool child_processes = false) {
  return {.executable = "/bin/sh",
          .arguments = {"sh", "-c", script},
          .readable = system_paths(),
          .limits = {.cpu = 30s},
          .forking = child_processes ? Forking::Free : Forking::None};
}

// What has arrived in the pipe: empty at its end.
std::string next_in(const Fd& pipe) {
  if (!wait_readable(pipe.get(), 20s)) return "nothing for 20 s";
  std::array<char, 256> block{};
  return {block.data(), static_cast<std::size_t>(::read(pipe.get(), block.data(), block.size()))};
}

// A child's stdin and stdout as pipes.
struct Line {
  Pipe in = make_pipe(), out = make_pipe();

  // For the child alone, once it has started.
  std::array<Fd, 2> far_ends() { return {std::move(in.read), std::move(out.write)}; }
  void say(std::string_view text) const { write_all(in.write.get(), text, "a pipe"); }
  std::string hear() const { return next_in(out.read); }
};

class Sandboxes : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    try {
      sandbox_ = verify_sandbox(parse_isolation(GetParam()), folder_.path() / "walled").sandbox;
    } catch (const JudgeError& error) {
      GTEST_SKIP() << error.what();
    }
  }

  std::uint32_t start(const Command& command, const std::array<Fd, 2>& ends) {
    return sandbox_->launcher().start({.executable = command.executable,
                                       .arguments = command.arguments,
                                       .policy = {.readable = command.readable,
                                                  .scratch = sandbox_->scratch(),
                                                  .forking = command.forking},
                                       .limits = command.limits,
                                       .stack = mebibytes(8)},
                                      std::array{ends[0].get(), ends[1].get()});
  }

  static std::uint32_t serve(Sandbox& sandbox, const Command& command, Line& line) {
    const auto ends = line.far_ends();
    return sandbox.start_server(command, std::array{ends[0].get(), ends[1].get()}).id;
  }

  protocol::Exited next_exit() {
    auto exited = sandbox_->launcher().next_exit(20s);
    if (!exited) throw std::runtime_error("no child has exited");
    return *exited;
  }

  TempFolder folder_;
  std::unique_ptr<Sandbox> sandbox_;
};

INSTANTIATE_TEST_SUITE_P(IsolationLayers, Sandboxes,
                         testing::Values("namespaces", "landlock", "auto"),
                         [](const auto& each) { return each.param; });

TEST_P(Sandboxes, SeveralChildrenLiveAtOnceAndEachGetsItsOwnEvidence) {
  std::array<Line, 3> lines;
  std::vector<std::uint32_t> ids;
  ids.reserve(lines.size());
  for (auto& line : lines) {
    ids.push_back(start(shell("read n; echo said $n >&2; exit $n"), line.far_ends()));
  }
  for (const int i : {1, 2, 0}) {
    lines[i].say(std::to_string(i) + "\n");
    const auto exited = next_exit();
    EXPECT_EQ(exited.id, ids[i]);
    EXPECT_EQ(exited.stats.exit_code, i);
    EXPECT_EQ(exited.stats.errors, "said " + std::to_string(i) + "\n");
  }
}

TEST_P(Sandboxes, KillEndsOneChildWithItsOwnChildrenAndSparesTheRest) {
  Line doomed;
  Line spared;
  const auto id = start(shell("sleep 30 & echo up; read n", true), doomed.far_ends());
  start(shell("read n"), spared.far_ends());
  ASSERT_EQ(doomed.hear(), "up\n");
  sandbox_->launcher().kill(id);
  const auto exited = next_exit();
  EXPECT_EQ(exited.id, id);
  EXPECT_EQ(exited.stats.stop, Stop::Cancelled);
  EXPECT_EQ(doomed.hear(), "");
  sandbox_->launcher().kill(id);  // too late, and harmless
  spared.say("\n");
  EXPECT_TRUE(next_exit().stats.succeeded());
}

TEST_P(Sandboxes, OfTwoChildrenJoinedByPipesTheFirstToEndIsReportedFirst) {
  for (int round = 0; round < 100; ++round) {
    Pipe there = make_pipe();
    Pipe back = make_pipe();
    // The follower is the older, which the kernel would report first if both had ended.
    const auto follower =
        start(shell("echo; read n"), {std::move(there.read), std::move(back.write)});
    const auto leader = start(shell("read n"), {std::move(back.read), std::move(there.write)});
    ASSERT_EQ(next_exit().id, leader);
    ASSERT_EQ(next_exit().id, follower);
  }
}

TEST_P(Sandboxes, ClosingTheSocketKillsEveryChild) {
  Line single;
  Line tree;
  start(shell("echo up; read n"), single.far_ends());
  start(shell("sleep 30 & echo up; read n", true), tree.far_ends());
  ASSERT_EQ(single.hear() + tree.hear(), "up\nup\n");
  sandbox_->dismiss();
  EXPECT_EQ(single.hear() + tree.hear(), "");
}

TEST_P(Sandboxes, WhatAChildLeavesRunningEndsWithIt) {
  Line line;
  start(shell("sleep 30 &", true), line.far_ends());
  EXPECT_TRUE(next_exit().stats.succeeded());
  EXPECT_EQ(line.hear(), "");
}

TEST_P(Sandboxes, AServerCannotBeInspectedOrSignalledByARunBesideIt) {
  const auto findings = [](Sandbox& sandbox) {
    Line line;
    const auto id = serve(sandbox, shell("echo > file; echo $$ $PWD; read n; echo alive"), line);
    const auto words = split_words(line.hear());
    const auto run = sandbox.run(shell("p=" + words.at(0) + " scratch=" + words.at(1) + R"(
      for part in environ maps fd/0 cwd/file; do true < /proc/$p/$part && echo $part; done
      true < $scratch/file && echo scratch
      kill -URG $p && echo signal
      echo end)"),
                                 "");
    line.say("\n");
    EXPECT_EQ(line.hear(), "alive\n");
    sandbox.stop_server(id);
    return join(split_words(run.output.view()), " ");
  };
  EXPECT_EQ(findings(*sandbox_), "end");
  EXPECT_EQ(findings(*verify_sandbox(Isolation::None, folder_.path() / "open").sandbox),
            "environ maps fd/0 cwd/file scratch signal end");
}

TEST_P(Sandboxes, AServerOutlastsItsTimeLimitUntilItIsStopped) {
  auto command = shell("i=0; while [ $i -lt 100000 ]; do i=$((i + 1)); done; echo up; read n");
  command.limits.cpu = 1ms;
  Line line;
  const auto id = serve(*sandbox_, command, line);
  EXPECT_EQ(line.hear(), "up\n");
  sandbox_->stop_server(id);
  EXPECT_EQ(line.hear(), "");
  EXPECT_EQ(sandbox_->run(shell("exit 7"), "").stats.exit_code, 7);
}

TEST_P(Sandboxes, AServerThatCannotStartClosesItsPipesAndSpoilsNoRun) {
  Line line;
  serve(*sandbox_, {.executable = "/missing", .arguments = {"missing"}}, line);
  EXPECT_EQ(line.hear(), "");
  EXPECT_EQ(sandbox_->run(shell("exit 7"), "").stats.exit_code, 7);
}

TEST_P(Sandboxes, ACommandThatCannotStartIsAnErrorWithItsCause) {
  const auto error_of = [&](const Command& command) -> std::string {
    try {
      sandbox_->run(command, "");
      return "none";
    } catch (const JudgeError& error) {
      return error.what();
    }
  };
  EXPECT_THAT(error_of({.executable = "/missing", .arguments = {"missing"}}),
              HasSubstr("cannot execute /missing"));
  EXPECT_THAT(error_of(shell(std::string(protocol::kMaxMessage, ' '))), HasSubstr("too long"));
  EXPECT_EQ(error_of(shell("true")), "none");
}

TEST_P(Sandboxes, ALauncherThatDiedBetweenRunsIsReplaced) {
  const int first = sandbox_->launcher().process_id();
  ::kill(first, SIGKILL);
  EXPECT_EQ(sandbox_->run(shell("read n; sleep 0.1; echo $n", true), "5\n").output.view(), "5\n");
  EXPECT_NE(sandbox_->launcher().process_id(), first);
}

TEST_P(Sandboxes, ARunSeesOnlyItsOwnPathsWhateverEarlierRunsSaw) {
  constexpr int kFiles = 10;  // more than a launcher keeps views
  const auto file = [&](int i) { return folder_.path() / std::to_string(i % kFiles); };
  for (int i = 0; i < kFiles; ++i) write_file(file(i), std::to_string(i) + "\n");
  for (int i = 0; i < 2 * kFiles; ++i) {
    auto command = shell("for i in 0 1 2 3 4 5 6 7 8 9; do read n < " + folder_.path().string() +
                         "/$i && echo $n; done");
    command.readable.push_back(file(i));
    EXPECT_EQ(sandbox_->run(command, "").output.view(), std::to_string(i % kFiles) + "\n");
  }
}

TEST_P(Sandboxes, TheKernelsCoarseTimeLimitLiesFarBehindTheWatchdogs) {
  const auto command = shell("ulimit -t");
  const auto seconds = parse_number(trim(sandbox_->run(command, "").output.view()));
  EXPECT_GE(seconds.value_or(0), 2 * in_seconds(command.limits.cpu));
}

TEST_P(Sandboxes, ARunCanBeCancelled) {
  const auto run = sandbox_->run(shell("sleep 30", true), "", {.cancelled = [] { return true; }});
  EXPECT_EQ(run.stats.stop, Stop::Cancelled);
}

TEST_P(Sandboxes, TheTimeOfAWholeTreeCounts) {
  auto command = shell("(while :; do :; done) & wait", true);
  command.limits.cpu = 100ms;
  EXPECT_EQ(sandbox_->run(command, "").stats.stop, Stop::Cpu);
}

}  // namespace
}  // namespace grader::engine
