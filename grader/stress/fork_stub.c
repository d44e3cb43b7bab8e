/* Linked into a generator, validator or reference, as C or as C++. With GRADER_FORK_SERVER set, the
   program stops before its own constructors and starts one child for each request; the child
   carries on to main. A request is the text of argv[1], and the reply is the child's wait status.

   A fork spends most of its time copying page tables and faulting pages back in. So where all of
   the program's state can be found, as in a static executable, the child runs in the server's own
   memory instead, and the server then puts that back as it was.

   The kernel is called through syscall(), since the program may have a `read` of its own. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
/* Setting up the streams is the same for every child, so do it once, if the program has them. */
void _ZNSt8ios_base4InitC1Ev(void*) __attribute__((weak));
#endif
int __clone(int (*start)(void*), void* stack, int flags, void* argument, ...);
extern char __data_start[], _edata[], _end[];
#ifdef __cplusplus
}
#endif

enum {
  kRequests = 4,
  kReplies = 5,
  kRequestSize = 32,
  kShareMemoryUntilExit = 0x4100, /* CLONE_VM | CLONE_VFORK */
  kMostSpans = 32,
  kCopyRoom = 2 << 20,
  kLongBlank = 256 << 10, /* cheaper to give back to the kernel than to clear */
  kLargestStatics = 256 << 20,
  kNearStack = 32 << 10,
  kMostResidentKib = 96 << 10 /* mappings that children leave behind add up */
};

typedef struct {
  char* start;
  size_t size;
  char* copy; /* null for a span of zeros */
} Span;

/* Lives in a mapping of its own, outside all that is put back. */
typedef struct {
  char request[kRequestSize];
  ucontext_t program, server;
  char *stack_position, *stack_top, *heap_end;
  size_t page, span_count, copied;
  Span spans[kMostSpans];
  char server_stack[64 << 10] __attribute__((aligned(16)));
  char child_stack[16 << 10] __attribute__((aligned(16)));
  char copies[kCopyRoom];
} Server;

static Server* server;

static char* page_of(const char* address) { return (char*)((size_t)address & ~(server->page - 1)); }

static int keep(char* start, char* end, int as_zeros) {
  const size_t size = (size_t)(end - start);
  Span* span = &server->spans[server->span_count];
  if (size == 0) return 1;
  if (server->span_count == kMostSpans || (!as_zeros && size > kCopyRoom - server->copied))
    return 0;
  span->start = start;
  span->size = size;
  span->copy = as_zeros ? NULL : (char*)memcpy(server->copies + server->copied, start, size);
  server->copied += as_zeros ? 0 : size;
  ++server->span_count;
  return 1;
}

static int is_blank(const char* page) {
  return page[0] == 0 && memcmp(page, page + 1, server->page - 1) == 0;
}

/* The kernel would fill the blanks of a huge page with no fault, which `put_back` would miss. */
static void forbid_huge_pages(const char* start, const char* end) {
  syscall(SYS_madvise, page_of(start), end - page_of(start), MADV_NOHUGEPAGE);
}

/* Only whole pages past the initialised data read as zeros again once they are given back. */
static int keep_statics(void) {
  char* kept = __data_start;
  char* page = page_of(_edata) + server->page;
  if (_end - __data_start > kLargestStatics) return 0;
  forbid_huge_pages(__data_start, _end);
  for (; page < page_of(_end); page += server->page) {
    char* const first = page;
    while (page < page_of(_end) && is_blank(page)) page += server->page;
    if (page - first < kLongBlank) continue;
    if (!keep(kept, first, 0) || !keep(first, page, 1)) return 0;
    kept = page;
  }
  return keep(kept, _end, 0);
}

/* The heap also holds the thread's own variables. */
static int keep_heap(void) {
  unsigned char resident = 0;
  char* start = NULL;
  server->heap_end = (char*)syscall(SYS_brk, 0);
  start = page_of(server->heap_end - 1);
  while (start > _end && syscall(SYS_mincore, start - server->page, server->page, &resident) == 0) {
    start -= server->page;
  }
  if (start < _end) start = _end;
  return (char*)&errno >= start && (char*)&errno < server->heap_end &&
         keep(start, server->heap_end, 0);
}

/* Below its top too, so that a variable left uninitialised finds what it would in a new process. */
static int keep_stack(void) {
  struct rlimit limit;
  char* const near = page_of(server->stack_position - kNearStack);
  size_t reach = 0;
  if (syscall(SYS_prlimit64, 0, RLIMIT_STACK, NULL, &limit) != 0 || limit.rlim_cur < (4 << 20) ||
      limit.rlim_cur == RLIM_INFINITY) {
    return 0;
  }
  reach = limit.rlim_cur - (size_t)(server->stack_top - near);
  forbid_huge_pages(near - reach, server->stack_top);
  return keep(near, server->stack_top, 0) && keep(page_of(near - reach) + server->page, near, 1);
}

/* What was given back to the kernel is still blank unless a page fault has brought it in. Giving
   it back again is worth avoiding: the sandbox stops the call to ask the launcher. */
static void put_back(Server* self, int may_be_touched) {
  size_t i = 0;
  syscall(SYS_brk, self->heap_end);
  for (; i < self->span_count; ++i) {
    const Span* span = &self->spans[i];
    if (span->copy) {
      memcpy(span->start, span->copy, span->size);
    } else if (may_be_touched) {
      syscall(SYS_madvise, span->start, span->size, MADV_DONTNEED);
    }
  }
}

static int resume_program(void* self) { return setcontext(&((Server*)self)->program); }

static void serve(void) {
  Server* const self = server;
  const int rewinds = getauxval(AT_BASE) == 0 && keep_statics() && keep_heap() && keep_stack();
  long faults = 0; /* so far; while there are none, the kernel may not be counting them */
  while (syscall(SYS_read, kRequests, self->request, kRequestSize) == kRequestSize) {
    int status = 0;
    struct rusage usage;
    const long child = rewinds
                           ? __clone(resume_program, self->child_stack + sizeof self->child_stack,
                                     kShareMemoryUntilExit | SIGCHLD, self)
                           : fork();
    if (child == 0) resume_program(self);
    if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) != child) break;
    if (rewinds) put_back(self, faults == 0 || usage.ru_minflt + usage.ru_majflt > 0);
    faults += usage.ru_minflt;
    if (syscall(SYS_write, kReplies, &status, sizeof status) != (long)sizeof status) break;
    if (rewinds && usage.ru_maxrss > kMostResidentKib) break; /* the grader starts another */
  }
  syscall(SYS_exit_group, 1);
}

/* The earliest priority that is not the C library's. glibc passes constructors main's arguments. */
__attribute__((constructor(101))) static void grader_serve(int argc, char** argv) {
  const char* const own_name = (const char*)getauxval(AT_EXECFN); /* the last thing on the stack */
  if (!getenv("GRADER_FORK_SERVER")) return;
  server = (Server*)mmap(NULL, sizeof *server, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
                         -1, 0);
  if (server == MAP_FAILED) syscall(SYS_exit_group, 1);
#ifdef __cplusplus
  if (_ZNSt8ios_base4InitC1Ev) _ZNSt8ios_base4InitC1Ev(server->request);
#endif
  if (argc > 1) argv[1] = server->request;
  server->page = getauxval(AT_PAGESZ);
  server->stack_position = (char*)__builtin_frame_address(0);
  server->stack_top = (char*)own_name;
  getcontext(&server->server);
  server->server.uc_stack.ss_sp = server->server_stack;
  server->server.uc_stack.ss_size = sizeof server->server_stack;
  makecontext(&server->server, serve, 0);
  swapcontext(&server->program, &server->server); /* returns once in each child */
}
