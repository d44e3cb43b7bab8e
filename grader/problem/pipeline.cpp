#include "problem/pipeline.hpp"

#include <atomic>
#include <set>

namespace grader {

namespace {

std::unique_ptr<Groundwork> laid_now(Isolation isolation) {
  auto groundwork = std::make_unique<Groundwork>(isolation);
  groundwork->wait();
  return groundwork;
}

}  // namespace

Pipeline::Pipeline(const Languages& languages, PipelineOptions options,
                   std::unique_ptr<Groundwork> groundwork)
    : languages_(languages),
      options_(std::move(options)),
      cache_(options_.cache_folder),
      compiler_(cache_, options_.secrets, options_.isolation != Isolation::None),
      workers_(groundwork ? std::move(groundwork) : laid_now(options_.isolation), options_.jobs) {}

Pipeline::Stage::Stage(Pipeline& pipeline, std::string activity, std::size_t total)
    : pipeline_(pipeline), activity_(std::move(activity)) {
  pipeline.stage_ = {activity_, 0, total};
}

void Pipeline::Stage::advance(std::size_t steps) {
  pipeline_.stage_->done += steps;
  pipeline_.report({});
}

void Pipeline::for_each(std::string_view activity, std::size_t count, Bytes memory,
                        const Workers::Task& task) {
  if (count == 0) return;
  std::atomic<std::size_t> done = 0;
  report({activity, 0, count});
  workers_.for_each(count, memory, [&](std::size_t index, Sandbox& sandbox) {
    task(index, sandbox);
    report({activity, ++done, count});
  });
}

std::vector<BuildOutcome> Pipeline::build_all(const std::vector<Order>& orders) {
  std::vector<BuildOutcome> outcomes(orders.size());
  const auto build = [&](std::size_t i, Sandbox& sandbox, bool again = false) {
    const auto& [source, variant] = orders[i];
    try {
      outcomes[i].build = again ? compiler_.build_again(*source, sandbox, variant)
                                : compiler_.build(*source, sandbox, variant);
    } catch (const JudgeError& error) {
      outcomes[i].host_error = error.what();
    }
  };
  std::vector<std::size_t> fresh;
  HeaderWishes wishes;
  std::vector<std::size_t> known;  // in the cache, or a copy of one that will be
  std::set<std::string> keys;
  for (std::size_t i = 0; i < orders.size(); ++i) {
    try {
      const auto key = compiler_.key(*orders[i].source, orders[i].variant);
      const bool is_fresh = keys.insert(key).second && !compiler_.is_built(key);
      if (is_fresh) wishes.push_back(compiler_.wish_of(*orders[i].source, orders[i].variant));
      (is_fresh ? fresh : known).push_back(i);
    } catch (const JudgeError& error) {
      outcomes[i].host_error = error.what();
    }
  }
  // Few compilations come near their limit, and the watchdog bounds those.
  constexpr Bytes kUsualCompilerMemory = mebibytes(512);
  const auto headers = compiler_.headers().plan(wishes, workers_.width(kUsualCompilerMemory));
  const auto turns = compiling_order(wishes, headers);
  for_each("compiling", headers.size() + fresh.size(), kUsualCompilerMemory,
           [&](std::size_t n, Sandbox& sandbox) {
             if (n < headers.size()) return compiler_.headers().build(headers[n], sandbox);
             build(fresh[turns[n - headers.size()]], sandbox);
           });
  // Other work slows a compiler, so one that ran out of time gets the machine to itself.
  for (const auto i : fresh) {
    if (outcomes[i].build.ran_out_of_time && headers.size() + fresh.size() > 1)
      build(i, workers_.alone(), true);
  }
  for (const auto i : known) build(i, workers_.alone());
  return outcomes;
}

void Pipeline::require_running(const Language& language) {
  if (contains(running_languages_, language.name)) return;
  compiler_.require_running(language, workers_.alone());
  running_languages_.push_back(language.name);
}

Source Pipeline::load_tool(const fs::path& path) const {
  const std::lock_guard lock(tools_mutex_);
  if (!tools_.contains(path))
    tools_.emplace(path, grader::load_tool(path, languages_, options_.include_path, options_.encoding));
  return tools_.at(path);
}

Program Pipeline::build_tool(const Source& source) {
  return require_tool(build_all({{&source}}).front(), source);
}

Source load_tool(const fs::path& path, const Languages& languages,
                 const std::vector<fs::path>& include_path, const Encoding& encoding) {
  return load_source(path, languages, {.include_path = include_path, .trusted = true, .encoding = encoding});
}

Program require_tool(BuildOutcome outcome, const Source& source) {
  if (!outcome.host_error.empty()) throw JudgeError(outcome.host_error);
  if (!outcome.build.program) {
    throw JudgeError(source.path + " does not compile:\n" + outcome.build.message);
  }
  return std::move(*outcome.build.program);
}

}  // namespace grader
