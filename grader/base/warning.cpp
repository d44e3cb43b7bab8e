#include "base/warning.hpp"

#include <memory>
#include <mutex>
#include <set>
#include <utility>

#include "base/log.hpp"

namespace grader {
namespace {

thread_local const WarningSink* innermost_sink = nullptr;

}  // namespace

WarningSink each_once(std::function<void(const std::string&)> tell) {
  return [tell = std::move(tell), mutex = std::make_shared<std::mutex>(),
          said = std::make_shared<std::set<std::string>>()](const Warning& warning) {
    const std::lock_guard lock(*mutex);
    if (said->insert(warning.text()).second) tell(warning.text());
  };
}

WarningScope::WarningScope(const WarningSink& sink)
    : outer_(std::exchange(innermost_sink, &sink)) {}

WarningScope::~WarningScope() { innermost_sink = outer_; }

const WarningSink& WarningScope::current() {
  static const WarningSink to_log = [](const Warning& warning) { log::warning(warning.text()); };
  return innermost_sink != nullptr ? *innermost_sink : to_log;
}

void warn(std::string cause, std::string remedy) {
  WarningScope::current()({std::move(cause), std::move(remedy)});
}

}  // namespace grader
