/* Linked into a generator, validator or reference, as C or as C++. With GRADER_FORK_SERVER=N as its
   first variable, the program stops before any constructor has run, and forks one child for each
   request. The child starts, runs and exits as any process does. A request is the text of argv[N],
   and the reply is the child's wait status.

   The kernel is called through syscall(), since the program may have a `read` of its own. */
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { kRequests = 4, kReplies = 5, kRequestSize = 32 };

static void grader_serve(int argc, char** argv, char** environment) {
  static char request[kRequestSize];
  static const char name[] = "GRADER_FORK_SERVER=";
  int place = 0;
  if (!environment[0] || strncmp(environment[0], name, sizeof name - 1) != 0) return;
  place = environment[0][sizeof name - 1] - '0';
  if (place > 0 && place < argc) argv[place] = request;
  while (syscall(SYS_read, kRequests, request, kRequestSize) == kRequestSize) {
    int status = 0;
    const long child = fork();
    if (child == 0) {
      syscall(SYS_close, kRequests);
      syscall(SYS_close, kReplies);
      return;
    }
    if (child < 0 || syscall(SYS_wait4, child, &status, 0, NULL) != child) break;
    if (syscall(SYS_write, kReplies, &status, sizeof status) != (long)sizeof status) break;
  }
  syscall(SYS_exit_group, 1);
}

/* glibc calls these before all constructors, and passes them main's arguments. */
typedef void (*Initialiser)(int, char**, char**);
__attribute__((section(".preinit_array"), used)) static Initialiser grader_start = grader_serve;
