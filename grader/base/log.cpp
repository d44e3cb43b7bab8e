#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <unistd.h>
#include <atomic>

#include "base/style.hpp"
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

void warning(std::string_view text) {
  // The logger writes this start itself.
  constexpr std::string_view kStart = "grader: warning: ";
  const auto whole =
      wrapped(std::string(kStart) + printable(text), says_all ? 0 : terminal_width(STDERR_FILENO));
  logger().log(spdlog::level::warn, whole.substr(kStart.size()));
}

}  // namespace grader::log
