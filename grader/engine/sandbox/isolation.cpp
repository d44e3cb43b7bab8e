#include "engine/sandbox/isolation.hpp"

#include <array>
#include <cstdlib>

#include "base/host.hpp"
#include "base/log.hpp"
#include "engine/sandbox/executable.hpp"
#include "engine/sandbox/host_fault.hpp"
#include "engine/sandbox/syscall_filter.hpp"

namespace grader::engine {
namespace {

constexpr int kNewestLandlock = 6;  // later ones add nothing that seccomp leaves open

constexpr std::string_view kNamespacesRemedy =
    "allow unprivileged user namespaces (Ubuntu: sysctl "
    "kernel.apparmor_restrict_unprivileged_userns=0; Docker blocks them by default)";
constexpr std::string_view kLandlockRemedy =
    "use Linux 5.13 or later with landlock in its lsm= boot option (in a container, Docker 23 or "
    "later)";

int newest_landlock() {
  const char* cap = std::getenv("GRADER_LANDLOCK_ABI");
  const auto number = cap != nullptr ? parse_number(cap) : kNewestLandlock;
  if (!number || *number < 1) {
    throw InputError("GRADER_LANDLOCK_ABI must be a number from 1; fix or unset it");
  }
  return static_cast<int>(std::min<double>(*number, kNewestLandlock));
}

// The filter could not be used as built; one that asks the launcher nothing may still work.
struct FilterError : JudgeError {
  using JudgeError::JudgeError;
};

void run_trial(Sandbox& sandbox, const protocol::Setup& setup, const fs::path& folder) {
  const auto launcher = Launcher::executable();
  const auto forbidden = folder / "forbidden";
  write_file(forbidden, "");
  Command command{.executable = launcher, .arguments = {launcher, "--trial", forbidden}};
  if (!is_statically_linked(launcher)) command.readable = system_paths();
  command.readable.push_back(launcher);
  const auto stats = sandbox.run(command, "").stats;
  constexpr int kSawSize = 7;
  if (stats.succeeded() || (stats.exit_code == kSawSize && setup.shows_file_sizes())) return;
  constexpr std::array kFindings = {"crashed",
                                    "could not write to its scratch folder",
                                    "could not open /dev/stdin",
                                    "could not signal itself",
                                    "read a forbidden file",
                                    "opened a socket",
                                    "could not examine its own file",
                                    "saw the size of a forbidden file"};
  const auto status = static_cast<std::size_t>(stats.exit_code);
  throw FilterError(
      fmt::format("a trial program {}", kFindings.at(status < kFindings.size() ? status : 0)));
}

VerifiedSandbox prove(protocol::IsolationLayers layers, const protocol::Filters& filters,
                      const fs::path& folder) {
  protocol::Setup setup{.layers = layers, .filters = filters, .total_memory = total_memory()};
  auto sandbox = std::make_unique<Sandbox>(setup, folder);
  if (layers.any()) {
    try {
      setup.layers = sandbox->launcher().layers();
    } catch (const StartError& error) {
      if (error.is_from_filter) throw FilterError(error.what());
      throw;
    }
    run_trial(*sandbox, setup, folder);
  }
  return {std::move(setup), std::move(sandbox)};
}

// Uses the filter that refers the most calls to the launcher, as far as needed and supported.
VerifiedSandbox verify_with_best_filter(protocol::IsolationLayers layers, const fs::path& folder) {
  using enum protocol::NotifyLevel;
  for (const auto referral : {Metadata, Decisions}) {
    if (referral == Metadata && layers.namespaces) continue;
    try {
      return prove(layers, build_filters(referral), folder);
    } catch (const FilterError& error) {
      log::debug("{}; trying a filter that asks less of the launcher", error.what());
    }
  }
  return prove(layers, build_filters(None), folder);
}

}  // namespace

Isolation parse_isolation(const std::string& text) {
  const Strings names = {"auto", "namespaces", "landlock", "none"};  // in Isolation's order
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == lower(text)) return static_cast<Isolation>(i);
  }
  throw InputError(fmt::format("unknown isolation {} (there are {}){}", quote(text),
                               join(names, ", "), suggestion(text, names)));
}

VerifiedSandbox verify_sandbox(Isolation isolation, const fs::path& folder) {
  Launcher::executable();
  if (isolation == Isolation::None) return prove({}, {}, folder);
  const int landlock = newest_landlock();
  std::vector<protocol::IsolationLayers> choices;
  if (isolation == Isolation::Auto) choices.push_back({true, landlock});
  if (isolation != Isolation::Namespaces) choices.push_back({false, landlock});
  if (isolation != Isolation::Landlock) choices.push_back({true, 0});

  std::vector<HostError> causes;
  for (const auto layers : choices) {
    try {
      return verify_with_best_filter(layers, folder);
    } catch (const JudgeError& error) {
      require_no_host_fault({}, {}, folder);
      log::debug("without success, tried {}: {}", describe({.layers = layers}), error.what());
      if (layers.namespaces && layers.landlock > 0) continue;
      causes.emplace_back(
          fmt::format("{} ({})", layers.namespaces ? "no namespaces" : "no Landlock", error.what()),
          std::string(layers.namespaces ? kNamespacesRemedy : kLandlockRemedy));
    }
  }
  if (causes.size() == 1)
    throw HostError("programs cannot be confined: " + causes.front().cause(),
                    causes.front().remedy() + ". Or try --isolation auto");
  throw HostError(
      fmt::format("programs cannot be confined: {}. Also {}. For programs that you trust, there is "
                  "--isolation none",
                  causes.front().what(), causes.back().what()));
}

std::string describe(const protocol::Setup& setup) {
  Strings parts;
  if (setup.layers.namespaces) parts.emplace_back("namespaces");
  if (setup.layers.landlock > 0)
    parts.push_back(fmt::format("Landlock ABI {}", setup.layers.landlock));
  if (!setup.filters.inherited.empty()) {
    parts.emplace_back(setup.filters.asks() ? "seccomp" : "seccomp without notifications");
  }
  return parts.empty() ? "no walls" : join(parts, ", ");
}

}  // namespace grader::engine
