#include "engine/job.hpp"

#include <sched.h>

#include <atomic>
#include <set>

#include "base/interrupt.hpp"
#include "base/warning.hpp"

namespace grader::engine {

Job::Job(Engine& engine, JobOptions options)
    : engine_(engine), options_(std::move(options)), sandboxes_(width({})), pool_(width({})) {
  if (options_.has_share) share_.emplace(engine.queue(), options_.priority);
}

Job::~Job() {
  for (auto& sandbox : sandboxes_) {
    if (!sandbox) continue;
    sandbox->user = {};
    engine_.give_back(std::move(sandbox));
  }
}

Sandbox& Job::sandbox_of(std::size_t worker) {
  auto& sandbox = sandboxes_[worker];
  if (!sandbox) {
    sandbox = engine_.take_sandbox();
    sandbox->user = {&engine_.queue(), options_.priority, options_.stop,
                     share_ ? &*share_ : nullptr};
  }
  return *sandbox;
}

void Job::spread(std::size_t count, Bytes memory, const Pool::Task& task) {
  const WarningSink& warnings = WarningScope::current();
  pool_.for_each(count, width(memory), [&](std::size_t index, std::size_t worker) {
    const WarningScope scope(warnings);
    throw_if_interrupted();
    if (options_.stop.stop_requested()) throw JobCancelled();
    auto& usual_memory = sandbox_of(worker).user.usual_memory;
    usual_memory = memory;
    task(index, worker);
    usual_memory = SandboxUser().usual_memory;
  });
}

void Job::for_each(std::string_view activity, std::size_t count, Bytes memory, const Task& task) {
  if (count == 0) return;
  std::atomic<std::size_t> done = 0;
  report({activity, 0, count});
  spread(count, memory, [&](std::size_t index, std::size_t worker) {
    task(index, sandbox_of(worker));
    report({activity, ++done, count});
  });
}

void Job::on_each(Bytes memory, bool pinned, const std::function<void(Sandbox&)>& task) {
  cpu_set_t allowed{};
  ::sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<int> processors;
  for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
    if (CPU_ISSET(processor, &allowed)) processors.push_back(processor);
  }
  pinned = pinned && processors.size() == width(memory);
  spread(width(memory), memory, [&](std::size_t /*index*/, std::size_t worker) {
    std::optional<Sandbox::Pin> pin;
    if (pinned) pin.emplace(sandbox_of(worker), processors[worker]);
    task(sandbox_of(worker));
  });
}

Job::Stage::Stage(Job& job, std::string activity, std::size_t total)
    : job_(job), activity_(std::move(activity)) {
  job.stage_ = {activity_, 0, total};
}

void Job::Stage::advance(std::size_t steps) {
  job_.stage_->done += steps;
  job_.report({});
}

std::vector<BuildOutcome> Job::build_all(const std::vector<Order>& orders) {
  std::vector<BuildOutcome> outcomes(orders.size());
  const auto attempt = [&](std::size_t i, const std::function<void()>& step) {
    try {
      step();
    } catch (const JudgeError& error) {
      outcomes[i].host_error.emplace(error.cause(), error.remedy());
    }
  };
  const auto build = [&](std::size_t i, Sandbox& sandbox) {
    attempt(i, [&] {
      const Order& order = orders[i];
      Build& made = outcomes[i].build = compiler().build(*order.source, sandbox, order.variant);
      if (!made.needs_rerun) return;
      const Sandbox::Alone alone(sandbox);
      made = compiler().build_again(*order.source, sandbox, order.variant);
    });
  };

  std::vector<std::size_t> fresh;
  HeaderRequests requests;
  std::vector<std::size_t> known;  // in the cache, or a copy of one that will be
  std::set<std::string> keys;
  for (std::size_t i = 0; i < orders.size(); ++i) {
    attempt(i, [&] {
      const auto key = compiler().key(*orders[i].source, orders[i].variant);
      const bool is_fresh = keys.insert(key).second && !compiler().is_built(key);
      if (is_fresh)
        requests.push_back(compiler().header_request_of(*orders[i].source, orders[i].variant));
      (is_fresh ? fresh : known).push_back(i);
    });
  }

  // Few compilations come near their limit, and the watchdog bounds those.
  constexpr Bytes kUsualCompilerMemory = mebibytes(512);
  const auto headers = compiler().headers().plan(requests, width(kUsualCompilerMemory));
  const auto turns = compiling_order(requests, headers);
  for_each("compiling", headers.size() + fresh.size(), kUsualCompilerMemory,
           [&](std::size_t n, Sandbox& sandbox) {
             if (n < headers.size()) return compiler().headers().build(headers[n], sandbox);
             build(fresh[turns[n - headers.size()]], sandbox);
           });
  for (const auto i : known) build(i, sandbox());
  return outcomes;
}

Source Job::read_once(const fs::path& path, const std::function<Source()>& read) const {
  const std::lock_guard lock(tools_mutex_);
  if (!tools_.contains(path)) tools_.emplace(path, read());
  return tools_.at(path);
}

Program Job::build_tool(const Source& source, bool hurries) {
  const auto variant = hurries ? compiler().hurried(source, {}) : Variant();
  return require_tool(build_all({{&source, variant}}).front(), source);
}

void Job::require_running(const Language& language) {
  if (contains(running_languages_, language.name)) return;
  compiler().require_running(language, sandbox());
  running_languages_.push_back(language.name);
}

std::string tool_errors(const Build& build) {
  if (!contains(build.message, "testlib.h: No such file") &&
      !contains(build.message, "testlib.h' file not"))
    return build.message;
  return "it includes testlib.h, which does not come with grader; put your copy in the same "
         "folder as the source, or in the workspace's generators/include";
}

Program require_tool(BuildOutcome outcome, const Source& source) {
  if (outcome.host_error) throw HostError(*outcome.host_error);
  if (!outcome.build.program) {
    auto lines = source.remedies_for(outcome.build.message);
    lines.insert(lines.begin(), tool_errors(outcome.build));
    throw JudgeError(source.path + " does not compile:\n" + join(lines, "\n"));
  }
  return std::move(*outcome.build.program);
}

}  // namespace grader::engine
