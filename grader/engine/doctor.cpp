#include "engine/doctor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/host.hpp"

namespace grader::engine {
namespace {

using Status = HostCheck::Status;

HostCheck from_error(std::string area, std::string name, Status status, const Error& error) {
  return {std::move(area), std::move(name), status, printable(error.cause()),
          printable(error.remedy(), true)};
}

HostCheck examine_wall(const char* name) {
  const TempFolder folder;
  try {
    const auto proven = verify_sandbox(parse_isolation(name), folder.path());
    return {"wall", name, Status::Ok, "works alone: " + describe(proven.setup)};
  } catch (const JudgeError& error) {
    return from_error("wall", name, Status::Warning, error);
  }
}

HostCheck examine_language(const Language& language, Compiler& compiler, Sandbox& sandbox) {
  try {
    const auto& tools = compiler.toolchain(language);
    const auto place = printable(tools.interpreter.empty() ? tools.compiler : tools.interpreter);
    if (language.hello.empty()) {
      return {"language", language.name, Status::Warning, "found, but not tried: " + place,
              "give it a `hello` program in config/languages.yaml"};
    }
    compiler.require_running(language, sandbox);
    return {"language", language.name, Status::Ok, "hello-world ran: " + place};
  } catch (const MissingTool& error) {
    return from_error("language", language.name, Status::Warning, error);
  } catch (const JudgeError& error) {
    return from_error("language", language.name, Status::Failure, error);
  }
}

HostCheck examine_cache(const fs::path& folder) {
  const Cache cache(folder);
  const auto usage = cache.usage();
  const auto place = printable(cache.folder().native());
  try {
    make_folders(cache.folder());
    const TempFolder trial(cache.folder());
    write_file(trial.path() / "file", "trial", true);
    if (::access((trial.path() / "file").c_str(), X_OK) != 0) {
      return {"cache", "folder", Status::Failure,
              place + " is on a file system that runs no programs",
              "choose another with --cache-dir or XDG_CACHE_HOME"};
    }
  } catch (const JudgeError& error) {
    return {"cache", "folder", Status::Warning, "nothing is kept: " + printable(error.what()),
            "choose a writable folder with --cache-dir or XDG_CACHE_HOME"};
  }
  const Bytes free{fs::space(cache.folder()).available};
  const bool tight = free < Language().compile_limits.scratch;
  return {"cache", "folder", tight ? Status::Warning : Status::Ok,
          fmt::format("{}: {} of at most {}; {} free", place, to_string(usage.size),
                      to_string(Cache::kCapacity), to_string(free)),
          tight ? "free some space; `grader cache --clear` empties the cache" : ""};
}

HostCheck examine_resources(std::size_t jobs) {
  const Limits large{.memory = mebibytes(512)};
  const auto detail =
      fmt::format("{}, {} available", count_of(jobs, "job"), to_string(available_memory()));
  if (stack_for(large) >= large.memory) return {"host", "resources", Status::Ok, detail};
  return {"host", "resources", Status::Warning,
          detail + "; the stack may be only " + to_string(stack_for(large)),
          "raise the hard limit (ulimit -Hs), or deep recursion will crash"};
}

// The same work, timed several times on every worker at once, as tests are.
HostCheck examine_timing(Job& job) {
  constexpr std::size_t kRuns = 12;
  constexpr double kNoisy = 0.2;
  const auto source = source_from_text(
      job.languages().named("c"),
      "int main(void) { unsigned long x = 1; volatile unsigned long n = 50000000;\n"
      "unsigned long i; for (i = n; i > 0; --i) x = x * x + i; n = x; return 0; }\n");
  std::vector<Duration> times(kRuns);
  try {
    const auto program = job.build_tool(source);
    job.for_each("timing", kRuns, {}, [&](std::size_t i, Sandbox& sandbox) {
      times[i] = program.run(sandbox, {}, "").stats.cpu;
    });
  } catch (const JudgeError&) {
    return {"host", "timing", Status::Warning, "not measured, since that takes a C compiler",
            "install gcc"};
  }
  std::sort(times.begin(), times.end());
  const double spread = in_seconds(times.back() - times.front()) / in_seconds(times[kRuns / 2]);
  return {"host", "timing", spread > kNoisy ? Status::Warning : Status::Ok,
          fmt::format("the same work took {} to {} of CPU time in {} runs, a spread of {:.0f}%",
                      to_string(times.front()), to_string(times.back()), kRuns, spread * 100),
          spread > kNoisy ? "stop other work, use --jobs 1, or leave that much room in time limits"
                          : ""};
}

void examine_inside(Job& job, std::vector<HostCheck>& found) {
  const auto& setup = job.engine().setup();
  found.push_back(
      {"wall", "in use", setup.layers.any() ? Status::Ok : Status::Warning, describe(setup),
       setup.layers.any() ? "" : "drop --isolation none for programs you do not trust"});
  const auto& languages = job.languages().all();
  const std::size_t first = found.size();
  found.resize(first + languages.size());
  job.for_each("trying languages", languages.size(), mebibytes(512),
               [&](std::size_t i, Sandbox& sandbox) {
                 found[first + i] = examine_language(languages[i], job.compiler(), sandbox);
               });
  found.push_back(examine_timing(job));
}

}  // namespace

std::vector<HostCheck> check_host(const Languages& languages, const EngineOptions& options,
                                  const JobOptions& job_options) {
  std::vector found{examine_wall("namespaces"), examine_wall("landlock")};
  // An empty cache, so that every compiler really runs.
  const TempFolder cache;
  auto fresh = options;
  fresh.cache_folder = cache.path();
  try {
    Engine engine(languages, fresh);
    Job job(engine, job_options);
    examine_inside(job, found);
  } catch (const JudgeError&) {
    found.push_back({"wall", "in use", Status::Failure,
                     "programs cannot be confined, so no language was tried",
                     "fix a wall above or, for programs that you trust, pass --isolation none"});
  }
  found.push_back(examine_resources(options.jobs));
  found.push_back(examine_cache(options.cache_folder));
  return found;
}

}  // namespace grader::engine
