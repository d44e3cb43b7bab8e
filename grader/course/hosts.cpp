#include "course/hosts.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <set>

#include "base/hash.hpp"
#include "base/host.hpp"

namespace grader::course {
namespace {

using HostsByKind = std::map<std::string, std::set<std::string>>;

std::string processor_model() {
  std::ifstream info("/proc/cpuinfo");
  Strings parts;
  // A blank line ends the first processor. Arm has numbers for its maker and part, and no name.
  for (std::string line; std::getline(info, line) && !line.empty();) {
    const auto colon = line.find(':');
    if (colon == std::string::npos) continue;
    const auto label = trim(std::string_view(line).substr(0, colon));
    if (contains({"model name", "cpu", "uarch", "CPU implementer", "CPU part"}, label)) {
      parts.push_back(join(split_words(line.substr(colon + 1)), " "));
    }
  }
  return parts.empty() ? "unknown processor" : join(parts, " ");
}

std::string kinds_text(const HostsByKind& kinds) {
  constexpr std::size_t kMostNamed = 5;
  Strings parts;
  parts.reserve(kinds.size());
  for (const auto& [kind, hosts] : kinds)
    parts.push_back(kind + " on " + first_few({hosts.begin(), hosts.end()}, kMostNamed));
  return join(parts, "; ");
}

}  // namespace

const Host& this_host() {
  static const Host host = [] {
    utsname system{};
    ::uname(&system);
    const char* node = std::getenv("SLURMD_NODENAME");
    return Host{node != nullptr && *node != '\0' ? node : host_name(), system.machine,
                processor_model()};
  }();
  return host;
}

std::string describe_tools(const engine::Toolchain& tools) {
  const auto tool = real_path(tools.compiler.empty() ? tools.interpreter : tools.compiler);
  const auto bytes = read_own_file(tool);
  return fmt::format("{} [{}]", tool.filename().string(),
                     bytes ? sha256(bytes->view()).substr(0, 8) : "unreadable");
}

void warn_of_unlike_hosts(ClassResults& results) {
  std::map<std::string, HostsByKind> traits;
  for (const auto& row : results.students) {
    for (const auto& mark : row.marks) {
      for (const auto& host : mark.hosts) {
        traits["processors"][fmt::format("{} ({})", host.processor, host.architecture)].insert(
            host.name);
        if (mark.compiler.empty()) continue;
        traits["compilers for " + mark.result.language][mark.compiler].insert(host.name);
      }
    }
  }
  for (const auto& [trait, kinds] : traits) {
    if (kinds.size() < 2) continue;
    results.warnings.push_back(
        fmt::format("the hosts have unlike {}, so timing differs, and a program near the time "
                    "limit may pass on one and fail on another: {}",
                    trait, kinds_text(kinds)));
  }
}

}  // namespace grader::course
