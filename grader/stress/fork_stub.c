/* Linked into a generator, validator or reference, as C or as C++. With GRADER_FORK_SERVER set, the
   program stops before its own constructors and forks once for each request; the child carries on
   to main. A request is the text of argv[1], and the reply is the child's wait status. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { kRequests = 4, kReplies = 5, kRequestSize = 32 };

#ifdef __cplusplus
/* Setting up the streams is the same for every child, so do it once, if the program has them. */
extern "C" void _ZNSt8ios_base4InitC1Ev(void*) __attribute__((weak));
#endif

/* The earliest priority that is not the C library's. glibc passes constructors main's arguments. */
__attribute__((constructor(101))) static void grader_serve_forks(int argc, char** argv) {
  static char request[kRequestSize];
  if (!getenv("GRADER_FORK_SERVER")) return;
#ifdef __cplusplus
  if (_ZNSt8ios_base4InitC1Ev) _ZNSt8ios_base4InitC1Ev(request);
#endif
  while (read(kRequests, request, sizeof request) == (ssize_t)sizeof request) {
    int status = 0;
    const pid_t child = fork();
    if (child == 0) {
      if (argc > 1) argv[1] = request;
      return;
    }
    if (child < 0 || waitpid(child, &status, 0) != child) break;
    if (write(kReplies, &status, sizeof status) != (ssize_t)sizeof status) break;
  }
  _exit(1);
}
