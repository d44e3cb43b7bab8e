#include "cli/class_output.hpp"
#include "course/cluster/merge.hpp"

namespace grader::cli {
namespace {

ExitCode run_merge(Session& session) {
  const auto given = session.arguments.all("DIR");
  std::vector<fs::path> folders(given.begin(), given.end());
  const course::ShardSet shards(folders);
  auto results = shards.unjudged_class();
  const auto problems = results.summaries();
  for (auto& folder : folders) {
    if (folder.filename() == course::OutFolder::kStore) folder = real_path(folder).parent_path();
  }

  ClassOutput output(session, problems, folders);
  course::ResultStore& store = output.open(shards.assignment(), results);
  // The shards have every run behind these marks. One that they forgot for --rejudge must not stay.
  store.forget_runs();
  shards.merge_marks(store, results);
  shards.merge_challenges(output.files(), results);
  return output.deliver(results);
}

}  // namespace

Command merge_command() {
  const Parameters own{
      {Parameter::Positionals, "DIR", "", "The --out folder of each `grade --shard`"},
      encoding_parameter()};
  return {"merge", "Put a class's shards together: marks, a report and feedback",
          "grader merge shard1 shard2 shard3 --out marks", with_class_output_parameters(own),
          run_merge};
}

}  // namespace grader::cli
