#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <atomic>
#include <mutex>
#include <set>

#include "base/text.hpp"

namespace grader::log {
namespace {

std::atomic<bool> says_all{false};

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("grader", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%n: %l: %v");
    made.set_level(spdlog::level::debug);
    return made;
  }();
  return instance;
}

}  // namespace

void set_verbose(bool verbose) {
  says_all = verbose;
  if (verbose) logger().set_pattern("%H:%M:%S.%e %l: %v");
}

bool is_verbose() { return says_all; }

void debug_text(std::string_view text) {
  if (says_all) logger().log(spdlog::level::debug, printable(text));
}

void warn_text(std::string_view text) {
  static std::mutex mutex;
  static std::set<std::string> said;
  const std::lock_guard lock(mutex);
  if (said.emplace(text).second) logger().log(spdlog::level::warn, printable(text));
}

}  // namespace grader::log
