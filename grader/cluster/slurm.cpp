#include "cluster/slurm.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>
#include <thread>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "cluster/sbatch_options.hpp"

namespace grader {
namespace {

// sbatch itself retries for about two minutes when the queue is full.
constexpr Duration kSlurmPatience = std::chrono::minutes(3);
constexpr int kPatienceAfterInterruptMs = 20'000;

struct SlurmReply {
  bool succeeded = false;
  std::string text{};
};

std::string slurm_command(const std::string& name) {
  if (const auto found = executables_named(name); !found.empty()) return found.front();
  throw InputError(
      fmt::format("--slurm needs {}, which is not in PATH; run this on a cluster's login node, or "
                  "split the work with --shard",
                  name));
}

SlurmReply ask_slurm(const Strings& command) {
  // A user's defaults for these two commands could hide our jobs, or make them ask questions.
  Strings words;
  for (char** setting = environ; *setting != nullptr; ++setting) {
    const std::string_view text = *setting;
    if (!text.starts_with("SQUEUE_") && !text.starts_with("SCANCEL_") &&
        !text.starts_with("SBATCH_WAIT="))
      continue;
    words.insert(words.end(), {"-u", std::string(text.substr(0, text.find('=')))});
  }
  const fs::path program = words.empty() ? command.front() : "/usr/bin/env";
  words.insert(words.end(), command.begin() + (words.empty() ? 1 : 0), command.end());

  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_errno("make a socket pair");
  const Fd ours(ends[0]);
  const bool is_cleaning_up = interrupting_signal() != 0;
  Process tool(program, words, Fd(ends[1]).get(), true);
  ::shutdown(ours.get(), SHUT_WR);
  SlurmReply reply;
  std::array<char, 4096> block{};
  pollfd watched{ours.get(), POLLIN, 0};
  while (is_cleaning_up ? ::poll(&watched, 1, kPatienceAfterInterruptMs) > 0
                        : wait_readable(ours.get(), kSlurmPatience)) {
    const auto got = ::read(ours.get(), block.data(), block.size());
    if (got > 0) {
      reply.text.append(block.data(), got);
      continue;
    }
    reply.succeeded = tool.wait() == 0;
    if (!is_cleaning_up) throw_if_interrupted();  // a terminal sends Ctrl-C to the tool too
    return reply;
  }
  reply.text += "no answer";
  return reply;
}

}  // namespace

Slurm::Slurm(const fs::path& folder, Strings options)
    : folder_(real_path(folder)),
      options_(std::move(options)),
      sbatch_(slurm_command("sbatch")),
      squeue_(slurm_command("squeue")),
      scancel_(slurm_command("scancel")) {}

fs::path Slurm::log_of(std::size_t task) const {
  return folder_ / fmt::format("shard-{}.log", task);
}

std::string Slurm::submit(const fs::path& script, const std::vector<std::size_t>& tasks) const {
  // Slurm expands a % anywhere in the path, and none at all in a path that has a backslash.
  const auto output = contains(folder_.native(), "\\")
                          ? "/dev/null"
                          : replace_all(folder_.native(), "%", "%%") + "/shard-%a.log";
  Strings command{sbatch_,
                  "--parsable",
                  "--job-name=grader",
                  "--chdir=" + folder_.string(),
                  "--output=" + output,
                  "--open-mode=append",
                  "--array=" + array_indices(tasks)};
  command.insert(command.end(), options_.begin(), options_.end());
  command.push_back(script);
  log::debug("running {}", join(command, " "));
  const auto reply = ask_slurm(command);
  std::string job;
  // A site's plugins may print notices around the line, which is "ID" or "ID;cluster".
  for (const auto line : split_lines(reply.text)) {
    const auto id = trim(line.substr(0, line.find(';')));
    if (is_number(id)) job = id;
  }
  if (!reply.succeeded || job.empty()) {
    throw InputError(
        fmt::format("sbatch refused the job; check --slurm and any --sbatch options:\n{}",
                    trim(cut(reply.text, 2000))));
  }
  return job;
}

Strings Slurm::on_our_clusters(Strings command) const {
  const char* usual = std::getenv("SBATCH_CLUSTERS");
  auto clusters = clusters_in(options_);
  if (clusters.empty() && usual != nullptr) clusters = usual;
  if (!clusters.empty()) command.insert(command.begin() + 1, "--clusters=" + clusters);
  return command;
}

std::vector<Slurm::Task> Slurm::queue() const {
  const auto reply =
      ask_slurm(on_our_clusters({squeue_, "--noheader", "--all",
                                 fmt::format("--user={}", ::getuid()), "--format=%F %T %r|%Z"}));
  if (!reply.succeeded)
    throw JudgeError(fmt::format("squeue failed: {}", trim(cut(reply.text, 2000))));
  // The folder's name may hold a newline.
  constexpr std::string_view kOurs = "\x01";
  const auto marked =
      replace_all(reply.text, "|" + folder_.string() + "\n", std::string(kOurs) + "\n");
  std::vector<Task> tasks;
  for (const auto line : split_lines(marked)) {
    if (!line.ends_with(kOurs)) continue;
    const auto words = split_words(line.substr(0, line.size() - kOurs.size()));
    if (words.size() < 2) continue;
    tasks.push_back({words[0], words[1], join(Strings(words.begin() + 2, words.end()), " ")});
  }
  return tasks;
}

bool Slurm::cancel_all(Duration patience) const {
  const auto start = Clock::now();
  for (auto pause = std::chrono::milliseconds(250);; pause += pause / 2) {
    std::set<std::string> jobs;
    const auto tasks = queue();
    if (tasks.empty()) return true;
    for (const auto& task : tasks) {
      if (task.state != "COMPLETING") jobs.insert(task.job);
    }
    if (!jobs.empty()) {
      Strings command{scancel_};
      command.insert(command.end(), jobs.begin(), jobs.end());
      log::debug("running {}", join(command, " "));
      ask_slurm(on_our_clusters(command));  // the queue tells whether it worked
    }
    if (since(start) > patience) return false;
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace grader
