#include "engine/sandbox/launcher/seccomp_notify.hpp"

#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include <algorithm>
#include "engine/sandbox/launcher/metadata.hpp"

namespace grader::engine::launcher {
namespace {

// Each returns the errno that the call fails with, or 0 to let it proceed.

int decide_mapping(const seccomp_data& call, Child& child, Bytes total_memory) {
  const Bytes size{call.args[1]};
  const auto flags = call.args[3];
  if ((flags & MAP_SHARED) != 0 && !child.take_shared_memory(size)) {
    child.note_refused_memory(size);
    return ENOMEM;
  }
  // Runtimes reserve far more than this, but not as memory that they could write at once.
  const bool committed = (call.args[2] & PROT_WRITE) != 0 && (flags & MAP_NORESERVE) == 0;
  if (committed && size > total_memory) child.note_refused_memory(size);
  return 0;
}

int decide(const seccomp_data& call, Child& child, const Confinement& confinement) {
  switch (call.nr) {
    case SYS_mmap:
      return decide_mapping(call, child, confinement.setup().total_memory);
    case SYS_madvise:
    case SYS_mremap:  // callers cope if either call fails
      return child.has_shared_memory() ? ENOMEM : 0;
#ifdef SYS_fork
    case SYS_fork:
    case SYS_vfork:
#endif
    case SYS_clone:
      if (child.request().policy.forking != Forking::None) return child.take_process() ? 0 : EAGAIN;
      break;
    case SYS_memfd_create:
      if (child.request().policy.permits.memory_files) return 0;
      break;
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
    case SYS_rt_sigqueueinfo:
    case SYS_rt_tgsigqueueinfo: {
      // A run is one process group, which none of its members can leave.
      const auto target = static_cast<pid_t>(call.args[0]);
      if (target == 0 || target == -child.pid()) return 0;
      if (target > 0 && confinement.privileged()(SYS_getpgid, target) == child.pid()) return 0;
      break;
    }
    default:
      break;
  }
  child.note_denied_call(call.nr);
  return EPERM;
}

bool sets_file_attributes(int call) {
#ifdef SYS_chmod
  if (call == SYS_chmod || call == SYS_utime || call == SYS_utimes || call == SYS_futimesat)
    return true;
#endif
  return call == SYS_fchmod || call == SYS_fchmodat || call == SYS_utimensat;
}

seccomp_notif_resp answer_to(const seccomp_notif& question, Child& child,
                             const Confinement& confinement) {
  const auto& wall = child.view().landlock;
  if (const auto result =
          wall ? answer_metadata_call(question, child.pid(), *wall, confinement.privileged())
               : std::nullopt) {
    return {question.id, std::max(*result, 0L), static_cast<int>(std::min(*result, 0L)), 0};
  }
  if (child.request().policy.permits.file_attributes && sets_file_attributes(question.data.nr))
    return {question.id, 0, 0, 0};
  const int error = decide(question.data, child, confinement);
  return {question.id, 0, -error, error == 0 ? std::uint32_t{SECCOMP_USER_NOTIF_FLAG_CONTINUE} : 0};
}

}  // namespace

void answer_notification(const Confinement& confinement, std::list<Child>& children) {
  const auto privileged = confinement.privileged();
  seccomp_notif question{};
  if (privileged(SYS_ioctl, confinement.listener(), SECCOMP_IOCTL_NOTIF_RECV, &question) != 0) {
    return;  // the caller died meanwhile
  }
  const auto group = privileged(SYS_getpgid, question.pid);
  const auto child = std::find_if(children.begin(), children.end(),
                                  [&](const Child& each) { return each.pid() == group; });
  auto answer = child == children.end() ? seccomp_notif_resp{question.id, 0, -EPERM, 0}
                                        : answer_to(question, *child, confinement);
  if (privileged(SYS_ioctl, confinement.listener(), SECCOMP_IOCTL_NOTIF_SEND, &answer) != 0 &&
      errno == EINVAL) {
    // Before Linux 5.5 a notified call cannot be let through. The trial run then fails, and a
    // filter without notifications is used.
    answer = {question.id, 0, -ENOSYS, 0};
    privileged(SYS_ioctl, confinement.listener(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
  }
}

}  // namespace grader::engine::launcher
