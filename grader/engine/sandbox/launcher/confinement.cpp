#include "engine/sandbox/launcher/confinement.hpp"

#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

#include <sys/ioctl.h>
#include <algorithm>
#include <cstring>

namespace grader::engine::launcher {
namespace {

constexpr std::size_t kViewsKept = 8;

using Capabilities = std::array<__user_cap_data_struct, 2>;

long set_capabilities(Privileged privileged, const Capabilities& capabilities) {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  return privileged(SYS_capset, &header, capabilities.data());
}

// The kernel lets a process inspect another only if it has all of the other's capabilities. So we
// keep one that grants nothing inside a user namespace, and that survives exec. The rest are left
// for exec to drop: until then they keep other runs out of the launcher's memory, which we share.
bool keep_token_capability(Privileged privileged) {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  Capabilities capabilities{};
  if (privileged(SYS_capget, &header, capabilities.data()) != 0) return false;
  capabilities[0].inheritable = CAP_TO_MASK(CAP_SYS_PACCT);
  return set_capabilities(privileged, capabilities) == 0 &&
         privileged(SYS_prctl, PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_SYS_PACCT) == 0;
}

}  // namespace

Confinement::Confinement(protocol::Setup setup, protocol::Channel& channel)
    : setup_(std::move(setup)) {
  auto& layers = setup_.layers;
  if (!layers.any()) return;
  if (layers.landlock > 0) layers.landlock = landlock_abi(layers.landlock);
  if (layers.namespaces) {
    enter_namespaces(channel);
  } else {
    check(set_capabilities(privileged(), {}), "drop capabilities");
  }
  // Also keeps exec from giving root its capabilities back.
  check(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
  const bool asks = setup_.filters.asks();
  const auto loaded = check(
      load_filter(setup_.filters.inherited, asks ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0, false),
      protocol::Failed::kLoadFilter);
  if (asks) listener_ = Fd(static_cast<int>(loaded));
  if (setup_.filters.referral == protocol::NotifyLevel::Metadata) {
    // From Linux 6.6, a notification and its reply can stay on one processor, which is quicker.
    constexpr long kSetFlags = _IOW('!', 4, std::uint64_t);
    constexpr long kSyncWakeUp = 1;
    privileged()(SYS_ioctl, listener_.get(), kSetFlags, kSyncWakeUp);
  }
  channel.set_password(setup_.filters.password);
}

std::shared_ptr<const View> Confinement::view_for(const protocol::Policy& policy) {
  const auto found = std::find_if(views_.begin(), views_.end(), [&](const auto& view) {
    return view->scratch == policy.scratch && view->readable == policy.readable;
  });
  if (found != views_.end()) {
    std::rotate(found, found + 1, views_.end());
    return views_.back();
  }
  if (views_.size() == kViewsKept) views_.erase(views_.begin());
  auto view = std::make_shared<View>();
  view->readable = policy.readable;
  view->scratch = policy.scratch;
  const auto& layers = setup_.layers;
  if (layers.namespaces) {
    view->root.emplace(std::to_string(views_made_++), policy, privileged());
  }
  if (layers.landlock > 0) {
    view->landlock.emplace(layers.landlock, policy, layers.namespaces, privileged());
  }
  return views_.emplace_back(view);
}

const char* Confinement::confine_child(const View& view, const protocol::Policy& policy) const {
  if (view.root && privileged()(SYS_chroot, view.root->folder().c_str()) != 0) {
    return "enter the sandbox's root for ";
  }
  if (::chdir(policy.scratch.c_str()) != 0) return "enter the scratch folder for ";
  if (view.root && policy.shielded && !keep_token_capability(privileged())) return "shield ";
  if (view.landlock && !view.landlock->restrict_self()) return "apply Landlock to ";
  const auto& own =
      policy.forking != Forking::None ? setup_.filters.for_tree : setup_.filters.for_single;
  if (!own.empty() && load_filter(own, 0, true) < 0) return "load the seccomp filter for ";
  return nullptr;
}

long Confinement::load_filter(const std::string& program, long flags, bool own_pid) const {
  std::array<sock_filter, BPF_MAXINSNS> code;
  const std::size_t size = std::min(program.size() / sizeof(sock_filter), code.size());
  std::memcpy(code.data(), program.data(), size * sizeof(sock_filter));
  for (std::size_t i = 0; own_pid && i < size; ++i) {
    if (code[i].k == protocol::kOwnPid) code[i].k = ::getpid();
  }
  const sock_fprog filter{static_cast<unsigned short>(size), code.data()};
  // Without SPEC_ALLOW some kernels switch on a mitigation that halves a program's speed.
  const long result = privileged()(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                   flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter);
  if (result >= 0 || errno != EINVAL) return result;
  return privileged()(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
}

}  // namespace grader::engine::launcher
