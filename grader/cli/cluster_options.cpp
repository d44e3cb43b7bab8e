#include "cli/cluster_options.hpp"

#include <fmt/format.h>

#include "base/host.hpp"
#include "cli/class_output.hpp"
#include "cli/shard_flag.hpp"
#include "course/cluster/sbatch_options.hpp"

namespace grader::cli {
namespace {

constexpr std::uint64_t kMostTasks = 10'000;

// This command again, without what concerns only the run that submits it.
void describe_task(const Arguments& arguments, course::ArrayOptions& array) {
  Strings local{"--jobs", "--json", "--export-sources", "--rejudge"};
  for (const auto& parameter : with_cluster_parameters(with_class_output_parameters({})))
    local.push_back(parameter.name);
  auto parameters = grade_command().parameters;
  for (auto& parameter : global_parameters()) parameters.push_back(std::move(parameter));

  array.command = {executable_folder() / "grader", "grade"};
  for (const auto& parameter : parameters) {
    if (!arguments.has(parameter.name) || contains(local, parameter.name)) continue;
    for (const auto& value : arguments.all(parameter.name)) {
      if (parameter.kind == Parameter::Positional) {
        array.positionals.push_back(value);
        continue;
      }
      array.command.push_back(parameter.name);
      if (parameter.kind != Parameter::Flag) array.command.push_back(value);
    }
  }
}

// Where there is no bar, as in a log: a line for each tenth of the work.
ProgressSink progress_in_lines(Session& session) {
  return [&session, told = std::size_t{0},
          began = std::optional<Clock::time_point>()](const Progress& progress) mutable {
    if (!began) began = Clock::now();
    const auto tenths = progress.total == 0 ? 0 : 10 * progress.done / progress.total;
    if (std::exchange(told, tenths) >= tenths) return;
    session.tell(fmt::format("Graded {} of {}{}\n", progress.done,
                             count_of(progress.total, "program"),
                             time_left_text(progress, since(*began), Duration(0))));
  };
}

}  // namespace

Parameters with_cluster_parameters(Parameters own) {
  own.insert(own.end(), {shard_parameter(),
                         {Parameter::Option, "--slurm", "N",
                          "Grade as a Slurm job array of N tasks, and merge"},
                         {Parameter::Options, "--sbatch", "OPTION",
                          "Passed to sbatch, as --sbatch=--partition=short"}});
  return own;
}

ClusterOptions::ClusterOptions(Session& session) : shard(shard_in(session.arguments)) {
  const auto& arguments = session.arguments;
  const auto tasks = count_in(arguments, "--slurm", 1, kMostTasks);
  if (shard && tasks) throw InputError("--slurm makes the shards itself; drop --shard or --slurm");
  if (arguments.has("--sbatch") && !tasks)
    throw InputError("--sbatch is for a job array; add --slurm N, or drop it");
  for (const auto& parameter : with_class_output_parameters({})) {
    if (shard && parameter.name != "--out" && arguments.has(parameter.name)) {
      throw InputError("a shard writes no gradebook or feedback; give " + parameter.name +
                       " to `grader merge`");
    }
  }
  if (!tasks) return;
  if (!arguments.has("--out"))
    throw InputError("--out is missing; name a folder that the cluster's nodes share");
  slurm.emplace(fs::path(arguments.at("--out")) / course::OutFolder::kSlurm,
                course::sbatch_words(arguments.all("--sbatch")));
  array.tasks = *tasks;
  array.rejudge = arguments.has("--rejudge");
  array.tell = [&session](const std::string& line) { session.tell(printable(line) + "\n"); };
  if (arguments.has("--verbose") || !is_terminal(STDERR_FILENO))
    array.on_progress = progress_in_lines(session);
  describe_task(arguments, array);
}

}  // namespace grader::cli
