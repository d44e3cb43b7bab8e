#include "engine/sandbox/launcher/error_log.hpp"

#include "engine/sandbox/launcher/system.hpp"

namespace grader::engine::launcher {
namespace {

constexpr std::size_t kKept = 16 << 10;  // at each end

}  // namespace

int ErrorLog::open() {
  std::array<int, 2> ends{};
  check(::pipe2(ends.data(), O_CLOEXEC), "make a pipe");
  pipe_ = Fd(ends[0]);
  ::fcntl(ends[0], F_SETFL, O_NONBLOCK);
  writer_ = Fd(ends[1]);
  return writer_.get();
}

void ErrorLog::copy_to(Fd file, std::size_t most) {
  copy_ = std::move(file);
  most_copied_ = most;
}

bool ErrorLog::drain() {
  std::array<char, 64 << 10> block;
  const auto size = ::read(pipe_.get(), block.data(), block.size());
  if (size <= 0) return false;
  if (total_ < most_copied_ &&
      ::write(copy_.get(), block.data(), std::min<std::size_t>(size, most_copied_ - total_)) < 0)
    most_copied_ = 0;
  total_ += size;
  std::string_view text(block.data(), size);
  const auto for_head = text.substr(0, kKept - head_.size());
  head_ += for_head;
  text.remove_prefix(for_head.size());
  tail_ += text.substr(text.size() - std::min(text.size(), kKept));
  if (tail_.size() > 2 * kKept) tail_.erase(0, tail_.size() - kKept);
  return true;
}

std::string ErrorLog::finish() {
  // Bounded, because without confinement a writer can outlive the child.
  for (int reads = 0; reads < 32 && drain(); ++reads) {
  }
  if (tail_.size() > kKept) tail_.erase(0, tail_.size() - kKept);
  const auto dropped = total_ - head_.size() - tail_.size();
  return head_ + (dropped > 0 ? "\n[" + std::to_string(dropped) + " bytes left out]\n" : "") +
         tail_;
}

}  // namespace grader::engine::launcher
