#include "course/cluster/slurm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <thread>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "course/cluster/sbatch_options.hpp"

namespace grader::course {
namespace {

// sbatch itself retries for about two minutes when the queue is full.
constexpr Duration kSlurmPatience = std::chrono::minutes(3);
constexpr Duration kPatienceAfterInterrupt = std::chrono::seconds(20);

std::string slurm_command(const std::string& name) {
  if (const auto found = executables_named(name); !found.empty()) return found.front();
  throw InputError(
      fmt::format("--slurm needs {}, which is not in PATH; run this on a cluster's login node, or "
                  "split the work with --shard",
                  name));
}

ToolReply ask_slurm(const Strings& command) {
  const bool is_cleanup = interrupting_signal() != 0;
  ToolCall call{.command = command,
                .patience = is_cleanup ? kPatienceAfterInterrupt : kSlurmPatience,
                .is_cleanup = is_cleanup};
  // A user's defaults for these would hide our jobs, ask questions, or wait for the job's end.
  for (char** setting = environ; *setting != nullptr; ++setting) {
    const std::string_view text = *setting;
    const auto name = text.substr(0, text.find('='));
    if (name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_") || name == "SBATCH_WAIT") {
      call.unset.emplace_back(name);
    }
  }
  auto reply = run_tool(call);
  if (reply.was_stopped) reply.text += "no answer";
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

}  // namespace grader::course
