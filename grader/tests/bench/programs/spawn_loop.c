// spawn_loop PROGRAM COUNT starts PROGRAM on each of tests/1.in to tests/COUNT.in, and waits for it.
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  char* arguments[] = {argv[1], NULL};
  char* environment[] = {NULL};
  for (int test = 1, count = atoi(argv[2]); test <= count; ++test) {
    char input[32];
    snprintf(input, sizeof input, "tests/%d.in", test);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, input, O_RDONLY, 0);
    pid_t pid;
    if (posix_spawn(&pid, argv[1], &actions, NULL, arguments, environment) != 0) return 2;
    waitpid(pid, NULL, 0);
    posix_spawn_file_actions_destroy(&actions);
  }
}
