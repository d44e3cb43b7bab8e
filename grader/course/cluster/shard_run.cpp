#include "course/cluster/shard_run.hpp"

#include <fmt/format.h>
#include "base/warning.hpp"
#include "base/written_files.hpp"
#include "course/cluster/shard_file.hpp"
#include "course/out_folder.hpp"

namespace grader::course {
namespace {

constexpr const char* kProgressFile = ".progress";

}  // namespace

void grade_shard(const GradingRequest& request, Shard shard, ResultStore& store,
                 ClassResults& results) {
  mark_shard_begun(request.out, shard);
  const ShardPlan plan(request.intake);
  const auto settings = shard_settings_of(request, plan);
  results.all_or_nothing = request.options.all_or_nothing;
  const auto unjudged = results;

  auto options = request.options;
  std::size_t steps = 0;
  options.on_steps = [&](std::size_t more) {
    steps += more;
    replace_file(request.out / kProgressFile, std::to_string(steps));
  };
  options.on_steps(0);
  grade(request.job, store, plan.intake_of(shard), request.problems, options, request.out, results);
  mark_shard_finished(request.out, settings, plan.sources_of(shard), unjudged, results);
}

std::optional<std::size_t> shard_progress(const fs::path& folder) {
  const auto text = read_own_file(folder / kProgressFile);
  const auto steps = text ? parse_number(text->view()) : std::nullopt;
  return steps ? std::optional(static_cast<std::size_t>(*steps)) : std::nullopt;
}

void forget_shard_progress(const fs::path& folder) {
  std::error_code ignored;
  fs::remove(folder / kProgressFile, ignored);
}

std::vector<fs::path> array_shards_in(const fs::path& out) {
  const auto parent = real_path(out) / OutFolder::kShards;
  auto folders = is_folder(parent) ? list_folder(parent) : std::vector<fs::path>();
  std::erase_if(folders, [](const fs::path& folder) {
    return !is_number(replace_all(folder.filename().native(), "-of-", "")) ||
           !contains(folder.filename().native(), "-of-") || !is_file(folder / OutFolder::kStore);
  });
  return folders;
}

void remove_shard(const fs::path& folder) {
  const OutFolder held(
      folder, [&] { warn(fmt::format("waiting for a task that is using {}", folder.string())); });
  WrittenFiles(folder).remove(OutFolder::kChallenge);
  const std::string journal = OutFolder::kStore + std::string("-journal");
  for (const char* name : {OutFolder::kStore, journal.c_str(), kProgressFile, WrittenFiles::kRecord,
                           OutFolder::kLock}) {
    if (::unlink((folder / name).c_str()) != 0 && errno != ENOENT) {
      throw_errno("remove " + (folder / name).string());
    }
  }
  ::rmdir(folder.c_str());
}

void forget_all_runs(const fs::path& out, ResultStore& store) {
  for (const auto& folder : array_shards_in(out)) remove_shard(folder);
  store.forget_runs();
}

}  // namespace grader::course
