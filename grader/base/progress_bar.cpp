#include "base/progress_bar.hpp"

#include <fmt/format.h>

#include <unistd.h>

#include <cmath>
#include <cstdio>

#include "base/style.hpp"

namespace grader {
namespace {

constexpr Duration kRedraw = std::chrono::milliseconds(60);
constexpr Duration kLeastForEstimate = std::chrono::milliseconds(500);
constexpr std::size_t kBarWidth = 24;

std::size_t width_of_bar() {
  const auto width = terminal_width(STDERR_FILENO);
  return width > 0 ? width : 80;
}

}  // namespace

std::string time_left_text(const Progress& progress, Duration spent, Duration since_last_step) {
  if (progress.done == 0 || progress.done >= progress.total || spent < kLeastForEstimate) return {};
  const double rest = static_cast<double>(progress.total - progress.done) / progress.done;
  const auto seconds =
      std::max(1L, std::lround(in_seconds(spent) * rest - in_seconds(since_last_step)));
  return seconds < 100 ? fmt::format(", about {} s left", seconds)
                       : fmt::format(", about {} min left", (seconds + 30) / 60);
}

ProgressBar::ProgressBar(bool wanted) : enabled_(wanted && is_terminal(STDERR_FILENO)) {}

void ProgressBar::show(const Progress& progress) {
  if (!enabled_) return;
  const std::lock_guard lock(mutex_);
  // A new activity shows at once, since its next event may be seconds away.
  const bool begins = progress.total > 0 && progress.activity != activity_;
  if (!begins && since(last_) < kRedraw) return;
  if (begins || progress.done < done_) began_ = Clock::now();
  if (begins || progress.done != done_) {
    done_ = progress.done;
    advanced_ = Clock::now();
  }
  activity_ = progress.activity;
  last_ = Clock::now();
  auto line = activity_;
  if (progress.total > 0) {
    const auto filled = kBarWidth * progress.done / progress.total;
    line = fmt::format("[{}{}] {} {}/{}", std::string(filled, '#'),
                       std::string(kBarWidth - filled, '.'), line, progress.done, progress.total);
    line += time_left_text(progress, std::chrono::duration_cast<Duration>(advanced_ - began_),
                           since(advanced_));
  }
  // The cursor goes back to the start, so that a warning overwrites the line.
  std::fputs(fmt::format("\r{}\x1b[K\r", cut(line, width_of_bar() - 1)).c_str(), stderr);
  drawn_ = true;
}

void ProgressBar::clear() {
  const std::lock_guard lock(mutex_);
  if (drawn_) std::fputs("\r\x1b[K", stderr);
  drawn_ = false;
}

}  // namespace grader
