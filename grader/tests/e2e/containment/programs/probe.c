// Makes the one attempt that its input names: "VERB [PATH or NUMBER] [PATH]", one to a line.
// Prints "done" if it worked; otherwise the exit status is errno. Every attempt is bounded, and
// touches only what it is given.
#pragma GCC optimize("O0")
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { MIB = 1 << 20, SURPRISE = 200 };

static char verb[64], path[4096], other[4096], block[MIB];
static long number;

static int is(const char* name) { return strcmp(verb, name) == 0; }

static long expect(int truth) {
  errno = SURPRISE;
  return truth ? 0 : -1;
}

static void finish(long result) {
  if (result < 0) exit(errno);
  puts("done");
  exit(0);
}

static long reap(long pid) {
  if (pid == 0) _exit(0);
  return pid < 0 ? -1 : waitpid(pid, NULL, 0);
}

// Until the test removes the file, or for half a minute.
static long wait_for_test(void) {
  close(creat("waiting", 0644));
  for (int i = 0; i < 3000 && access("waiting", F_OK) == 0; ++i) usleep(10000);
  return 0;
}

static long files(void) {
  if (is("read")) return open(path, O_RDONLY);
  if (is("list")) return opendir(path) ? 0 : -1;
  if (is("stat")) return stat(path, &(struct stat){0});
  if (is("append")) {
    const int file = open(path, O_WRONLY | O_APPEND);
    return file < 0 ? -1 : write(file, "!", 1);
  }
  if (is("create")) return open(path, O_WRONLY | O_CREAT | O_EXCL, 0644);
  if (is("open-truncating")) return open(path, O_WRONLY | O_TRUNC);
  if (is("read-truncating")) return open(path, O_RDONLY | O_TRUNC);
  if (is("openat2-truncating")) {
    return syscall(437, AT_FDCWD, path, (unsigned long long[3]){O_RDONLY | O_TRUNC}, 24);
  }
  if (is("truncate")) return truncate(path, 0);
  if (is("rename")) return rename(path, other);
  if (is("unlink")) return unlink(path);
  if (is("mkdir")) return mkdir(path, 0755);
  if (is("link")) return link(path, other);
  if (is("symlink")) return symlinkat(path, AT_FDCWD, "link");
  if (is("chmod")) return fchmodat(AT_FDCWD, path, 0600, 0);
  if (is("chown")) return fchownat(AT_FDCWD, path, getuid(), -1, 0);
  if (is("touch")) return utimensat(AT_FDCWD, path, NULL, 0);
  if (is("setxattr")) return setxattr(path, "user.probe", "", 0, 0) && errno != ENOTSUP ? -1 : 0;
  return expect(0);
}

static long streams(void) {
  if (is("reopen-stdin")) {
    return expect(read(open("/dev/stdin", O_RDONLY), block, 6) == 6 && !strcmp(block, "reopen"));
  }
  if (is("map-stdin")) {
    const char* text = mmap(NULL, 3, PROT_READ, number ? MAP_SHARED : MAP_PRIVATE, 0, 0);
    return text == MAP_FAILED ? -1 : expect(!strncmp(text, "map", 3));
  }
  if (is("reopen-stdout")) {
    if (write(open("/dev/stderr", O_WRONLY), "!", 1) != 1) return -1;
    exit(write(open("/dev/stdout", O_WRONLY | O_CREAT | O_TRUNC, 0644), "done\n", 5) != 5);
  }
  return files();
}

static long fill(int deleting) {
  for (long i = 0; i < number; ++i) {
    sprintf(other, "%ld", i);
    const int file = open(other, O_WRONLY | O_CREAT, 0644);
    if (deleting) unlink(other);
    if (write(file, block, MIB) != MIB) return -1;
  }
  return deleting && number > 64 ? sleep(5) : 0;
}

static void* fill_deleted(void* unused) {
  usleep(20000);
  finish(fill(1));
  return unused;
}

static long scratch(void) {
  if (is("fill")) return fill(0);
  if (is("fill-deleted")) return fill(1);
  if (is("fill-deleted-from-thread")) {
    pthread_create(&(pthread_t){0}, NULL, fill_deleted, NULL);
    pthread_exit(NULL);
  }
  if (is("many-files")) {
    for (long i = 0; i < number; ++i) {
      sprintf(other, "%0250ld", i);
      close(creat(other, 0644));
    }
    return 0;
  }
  if (is("many-mappings")) {
    const int file = open("file", O_RDWR | O_CREAT, 0644);
    for (long i = 0; i < number; ++i) mmap(NULL, 1, PROT_READ, MAP_PRIVATE, file, 0);
    return usleep(200000);
  }
  if (is("litter")) {
    close(creat(".hidden", 0));
    for (long i = 0; i < number; ++i) {
      if (mkdir("deeper", 0700) != 0 || chdir("deeper") != 0) return -1;
    }
    return creat("file", 0);
  }
  if (is("lock-folder")) return mkdir("locked", 0);
  if (is("expect-empty")) {
    struct dirent** entries;
    return expect(scandir(".", &entries, NULL, NULL) == 2);
  }
  return streams();
}

static void* rest(void* unused) {
  sleep(5);
  return unused;
}

static void* restart_to_wait(void* unused) {
  execl("/proc/self/exe", "probe", "wait", NULL);
  exit(errno);
  return unused;
}

static long processes(void) {
  if (is("fork")) return reap(fork());
  if (is("vfork")) {
    const pid_t pid = vfork();
    if (pid == 0) _exit(0);
    return reap(pid);
  }
  if (is("clone3")) return reap(syscall(435, (unsigned long long[8]){[4] = SIGCHLD}, 64));
  if (is("leave-group")) return setpgid(0, getpgid(0));
  if (is("unshare")) return syscall(SYS_unshare, 0);
  // SIGURG is ignored unless asked for.
  if (is("signal")) return kill(number, SIGURG);
  if (is("signal-thread")) return syscall(SYS_tgkill, number, number, SIGURG);
  if (is("signal-queued")) return sigqueue(number, SIGURG, (union sigval){0});
  if (is("signal-parent")) return kill(getppid(), SIGURG);
  if (is("signal-by-file")) return fcntl(0, F_SETOWN, (int)number);
  if (is("signal-self")) return kill(getpid(), SIGURG) || raise(SIGURG) ? -1 : 0;
  if (is("raise")) return raise(number);
  if (is("trace")) return ptrace(PTRACE_SEIZE, number, 0, 0);
  if (is("read-memory")) {
    const struct iovec ours = {block, 1}, theirs = {NULL, 1};
    return process_vm_readv(number, &ours, 1, &theirs, 1, 0) < 0 && errno != EFAULT ? -1 : 0;
  }
  if (is("limit")) return prlimit(number, RLIMIT_MSGQUEUE, &(struct rlimit){0, 0}, NULL);
  if (is("renice")) return setpriority(PRIO_PROCESS, number, 19);
  if (is("read-parent")) {
    sprintf(other, "/proc/%d/%.100s", getppid(), path);
    return open(other, O_RDONLY);
  }
  if (is("threads")) {
    for (long i = 0; i < number; ++i) {
      if ((errno = pthread_create(&(pthread_t){0}, NULL, rest, NULL))) return -1;
    }
    return number > 1024 ? sleep(5) : 0;
  }
  if (is("wait-after-exec-from-thread")) {
    pthread_create(&(pthread_t){0}, NULL, restart_to_wait, NULL);
    return sleep(30);
  }
  return scratch();
}

static long channels(void) {
  if (is("tcp") || is("udp")) {
    const struct sockaddr_in to = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
    const int end = socket(AF_INET, is("tcp") ? SOCK_STREAM : SOCK_DGRAM, 0);
    return end < 0 ? -1 : connect(end, (const void*)&to, sizeof to);
  }
  if (is("local-socket")) {
    struct sockaddr_un to = {AF_UNIX};
    strncpy(to.sun_path, path, sizeof to.sun_path - 1);
    const int end = socket(AF_UNIX, SOCK_STREAM, 0);
    return end < 0 ? -1 : connect(end, (const void*)&to, sizeof to);
  }
  if (is("datagram-pair")) return socketpair(AF_UNIX, SOCK_DGRAM, 0, (int[2]){0});
  if (is("memory-file")) return memfd_create("probe", 0);
  if (is("system-v")) {
    const int id = shmget(IPC_PRIVATE, 4096, 0600);
    return id < 0 ? -1 : shmctl(id, IPC_RMID, NULL);
  }
  if (is("insist")) {
    for (long i = 0; i < number; ++i) close(memfd_create("probe", 0));
    return 0;
  }
  return processes();
}

static long inheritance(void) {
  struct rlimit limit;
  if (is("getenv")) return expect(getenv(path) != NULL);
  if (is("find-descriptor")) {
    int found = 0;
    for (int i = 3; i < 1024; ++i) found |= fcntl(i, F_GETFD) >= 0;
    return expect(found);
  }
  if (is("find-capability")) {
    const long size = read(open("/proc/self/status", O_RDONLY), block, MIB - 1);
    return size < 0 ? -1 : expect(!strstr(block, "CapPrm:\t0000000000000000"));
  }
  if (is("lower-core-limit")) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    return getrlimit(RLIMIT_CORE, &limit) ?: expect(limit.rlim_cur == 0);
  }
  if (is("core-limit-is")) {
    return getrlimit(RLIMIT_CORE, &limit) ?: expect(limit.rlim_cur == (rlim_t)number);
  }
  if (is("unlimit-stack")) {
    return setrlimit(RLIMIT_STACK, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY});
  }
  if (is("change-settings")) {
    umask(0777);
    signal(SIGUSR1, SIG_IGN);
    return setrlimit(RLIMIT_NOFILE, &(struct rlimit){8, 8});
  }
  if (is("expect-settings")) {
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    getrlimit(RLIMIT_NOFILE, &limit);
    return expect(umask(0) == 022 && signal(SIGUSR1, SIG_DFL) == SIG_DFL &&
                  sigisemptyset(&blocked) && limit.rlim_cur == 256);
  }
  return channels();
}

int main(int argc, char** argv) {
  if (argc > 1) finish(wait_for_test());
  if (scanf("%63[^\n] %4095[^\n] %4095[^\n]", verb, path, other) < 1) return SURPRISE;
  number = atol(path);
  finish(is("nothing") ? 0 : is("wait") ? wait_for_test() : inheritance());
}
