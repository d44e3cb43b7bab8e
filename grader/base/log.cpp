#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <mutex>
#include <set>

#include "base/text.hpp"

namespace grader::log {
namespace {

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("grader", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%n: %l: %v");
    return made;
  }();
  return instance;
}

}  // namespace

void set_verbose(bool verbose) {
  logger().set_level(verbose ? spdlog::level::debug : spdlog::level::info);
  if (verbose) logger().set_pattern("%H:%M:%S.%e %l: %v");
}

bool is_verbose() { return logger().should_log(spdlog::level::debug); }

void debug_text(std::string_view text) { logger().log(spdlog::level::debug, printable(text)); }

void warn_text(std::string_view text) {
  static std::mutex mutex;
  static std::set<std::string> said;
  const std::lock_guard lock(mutex);
  if (said.emplace(text).second) logger().log(spdlog::level::warn, printable(text));
}

}  // namespace grader::log
