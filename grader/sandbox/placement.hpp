// The kernel often queues a new thread or process behind a busy thread for milliseconds, beside an
// idle processor. These keep a thread off its maker's processor until it has started a launcher.
#pragma once

#include <sys/types.h>

#include <thread>

namespace grader {

// For the maker of `thread`. Where there is no other processor, it does nothing.
void set_aside(std::thread& thread);
// For that thread, afterwards. `maker` is the other's thread id.
void note_set_aside(pid_t maker);
// If the calling thread was set aside, gives it and its new `child` all their processors back.
void end_placement(pid_t child);

}  // namespace grader
