#include "engine/sandbox/protocol.hpp"

#include <sys/socket.h>
#include <sys/syscall.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace grader::engine::protocol {
namespace {

using Control = std::array<char, CMSG_SPACE(kMaxDescriptors * sizeof(int))>;

long transfer(long call, int socket, msghdr& header, long flags, std::uint64_t password) {
  while (true) {
    const long size = ::syscall(call, socket, &header, flags, 0L, 0L, password);
    if (size >= 0 || errno != EINTR) return size;
  }
}

}  // namespace

void Writer::put(const std::string& text) {
  put(text.size());
  bytes += text;
}

void Writer::put(const std::vector<std::string>& list) {
  put(list.size());
  for (const auto& text : list) put(text);
}

std::string_view Reader::take(std::size_t size) {
  const auto taken = bytes_.substr(0, size);
  bytes_.remove_prefix(taken.size());
  return taken;
}

void Reader::get(std::string& text) {
  std::size_t size = 0;
  get(size);
  text = take(size);
}

void Reader::get(std::vector<std::string>& list) {
  std::size_t size = 0;
  get(size);
  while (list.size() < size && !bytes_.empty()) get(list.emplace_back());
}

bool Channel::send_bytes(std::string& bytes, std::span<const int> descriptors) const {
  if (bytes.size() > kMaxMessage || descriptors.size() > kMaxDescriptors) {
    errno = E2BIG;
    return false;
  }
  iovec data{bytes.data(), bytes.size()};
  alignas(cmsghdr) Control control{};
  msghdr header{};
  header.msg_iov = &data;
  header.msg_iovlen = 1;
  if (!descriptors.empty()) {
    header.msg_control = control.data();
    header.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
    cmsghdr* rights = CMSG_FIRSTHDR(&header);
    rights->cmsg_len = CMSG_LEN(descriptors.size_bytes());
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
  }
  return transfer(SYS_sendmsg, socket_.get(), header, MSG_NOSIGNAL, password_) > 0;
}

std::optional<Message> Channel::receive() const {
  std::array<char, kMaxMessage> buffer;  // only the part that is used becomes resident
  iovec data{buffer.data(), buffer.size()};
  alignas(cmsghdr) Control control{};
  msghdr header{};
  header.msg_iov = &data;
  header.msg_iovlen = 1;
  header.msg_control = control.data();
  header.msg_controllen = control.size();
  const long size = transfer(SYS_recvmsg, socket_.get(), header, MSG_CMSG_CLOEXEC, password_);
  if (size < static_cast<long>(sizeof(Type))) return std::nullopt;

  Message message;
  std::memcpy(&message.type, buffer.data(), sizeof(Type));
  message.body.assign(buffer.data() + sizeof(Type), size - sizeof(Type));
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&header)) {
    for (std::size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
      int number = -1;
      std::memcpy(&number, CMSG_DATA(rights) + at, sizeof number);
      message.descriptors.emplace_back(number);
    }
  }
  if ((header.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) != 0) return std::nullopt;
  return message;
}

}  // namespace grader::engine::protocol
