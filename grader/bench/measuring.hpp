// What the benchmarks share.
#pragma once

#include <benchmark/benchmark.h>

#include <fstream>
#include <thread>

#include "e2e/scene.hpp"

namespace grader::e2e {

inline void once(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

// Watches the process until it ends. Unlike its rusage, this leaves out the programs it ran.
inline double own_peak_mib(const Running& running) {
  for (double kib = 0;; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
    std::ifstream status("/proc/" + std::to_string(running.pid()) + "/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    if (word != "VmHWM:" || !(status >> kib)) return kib / 1024;
  }
}

}  // namespace grader::e2e
