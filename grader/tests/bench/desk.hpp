// A workload's own folder and cache, in which it runs and times whole commands.
#pragma once

#include "tests/bench/rounds.hpp"
#include "tests/e2e/scene.hpp"

namespace grader::bench {

struct Settings {
  fs::path grader;
  int rounds = 1;
  bool quick = false;

  int sized(int full) const { return quick ? (full + 19) / 20 : full; }
};

struct Timed {
  e2e::Outcome outcome;
  double seconds = 0;
  double own_peak_mib = 0;  // only from Desk::watch
};

// Commands throw if they exit with more than 1, which is a rejection.
class Desk : private e2e::Scene {
 public:
  explicit Desk(const Settings& settings) : grader_(settings.grader) {}

  using Scene::add_test;
  using Scene::files_named;
  using Scene::path;
  using Scene::read;
  using Scene::write;

  Timed run(const Strings& command, const std::string& input = {}) const;
  // As run, for a step that must succeed.
  Timed prepare(const Strings& command, const std::string& input = {}) const;
  // The grader under measurement, with --json.
  Timed grader(const Strings& arguments, const std::string& cache = "cache") const;
  // As grader, also sampling its memory. Unlike rusage, that leaves out the programs it ran.
  Timed watch(const Strings& arguments) const;

  Strings command_for(Strings arguments, const std::string& cache = "cache") const;

 private:
  fs::path grader_;
};

// A file in bench/programs.
fs::path program_file(std::string_view name);
// A file in reference/PROBLEM.
fs::path solution_file(std::string_view problem, std::string_view name);

// Seconds, and "FILE VERDICT" for each submission of `judge` or `grade`.
Trial submissions_of(const Timed& timed);
// Seconds, and the lines that a baseline printed.
Trial lines_of(const Timed& timed);

}  // namespace grader::bench
