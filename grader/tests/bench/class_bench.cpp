// Compiling and judging C++ solutions to the castle problem, against g++ and a shell loop.
#include <fmt/format.h>

#include "tests/bench/castle_desk.hpp"
#include "tests/bench/workloads.hpp"

namespace grader::bench {

// Every command meets programs that the cache has not seen.
Rows warm_class(const Settings& settings) {
  const CastleDesk desk(settings);
  // It takes that many classes until each order of the three headers has been worth precompiling.
  constexpr int kEarlier = 3;
  for (int edition = 0; edition < kEarlier; ++edition)
    require_verdicts("grade", desk.grade(edition, "cache"), desk.all_accepted());
  const auto figures = interleave(
      settings.rounds,
      {{"grade", [&](int round) { return desk.grade(kEarlier + 2 * round, "cache"); }},
       {"the script", [&](int round) { return desk.script(desk.enrol(kEarlier + 2 * round)); }},
       {"judge", [&](int round) { return desk.judge(desk.enrol(kEarlier + 2 * round + 1)); }}},
      desk.all_accepted());
  constexpr Target kTarget{2.5, 5};
  return {{"Class, headers warm: grade", "s", figures[0], figures[1], Ratio::Speedup, kTarget},
          {"Class, headers warm: judge", "s", figures[2], figures[1], Ratio::Speedup, kTarget}};
}

Rows cold_class(const Settings& settings) {
  const CastleDesk desk(settings);
  const auto figures = interleave(
      settings.rounds,
      {{"grade", [&](int round) { return desk.grade(round, fmt::format("cache{}", round)); }},
       {"the script", [&](int round) { return desk.script(desk.enrol(round)); }}},
      desk.all_accepted());
  return {
      {"Class, empty cache: grade", "s", figures[0], figures[1], Ratio::Speedup, Target{1, 1.5}}};
}

Rows edited_solution(const Settings& settings) {
  const CastleDesk desk(settings);
  const auto edit = [&](int edition) { return desk.write("my.cpp", castle_program(0, edition)); };
  const int earlier = settings.sized(6);
  for (int edition = 0; edition < earlier; ++edition) desk.judge({edit(edition)});
  const auto alone = [&](int round) {
    return lines_of(desk.prepare({"bash", program_file("judge_one.sh"), edit(earlier + round)}));
  };
  const auto figures =
      interleave(settings.rounds,
                 {{"the grader", [&](int round) { return desk.judge({edit(earlier + round)}); }},
                  {"the script", alone}},
                 {"my.cpp AC"});
  return {{"Edit and judge again", "s", figures[0], figures[1], Ratio::Speedup, Target{2.5, 4}}};
}

}  // namespace grader::bench
