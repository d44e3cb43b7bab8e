// `grader serve` under a class, on loopback. The clients share its two cores.
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/bench/castle_desk.hpp"
#include "tests/bench/workloads.hpp"
#include "tests/e2e/served.hpp"

namespace grader::bench {
namespace {

constexpr const char* kServedProblem = "hw/problems/tests";

std::string student_called(int number) { return fmt::format("s{}", number); }

// On the desk's folder of tests, with no earlier submissions.
e2e::Served start_server(const Desk& desk, int students) {
  std::string roster = "student,student_id\n";
  for (int i = 0; i < students; ++i) roster += fmt::format("{},{}\n", student_called(i), i);
  desk.write("roster.csv", roster);
  desk.write("hw.yaml", "problems: {tests: 100}\n");
  fs::remove_all(desk.path() / "course");
  return {desk.command_for({"serve", "hw.yaml", "--roster", "roster.csv"}),
          {.folder = desk.path()}};
}

e2e::Json acknowledged(const e2e::Reply& reply) {
  if (reply.status != 201)
    throw std::runtime_error(fmt::format("status {}: {}", reply.status, reply.body));
  return reply.json().at("id");
}

void for_each_student(int students, const std::function<void(int)>& act) {
  std::vector<std::exception_ptr> failures(students);
  std::vector<std::jthread> threads;
  threads.reserve(students);
  for (int i = 0; i < students; ++i) {
    threads.emplace_back([&, i] {
      try {
        act(i);
      } catch (const std::exception&) {
        failures[i] = std::current_exception();
      }
    });
  }
  threads.clear();
  for (const auto& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

std::string rush_program(int student, int batch) {
  return castle_program(student % kCastlePrograms, 100 * batch + student / kCastlePrograms);
}

// Each opens the problem, submits, and watches the result's page as a browser would. Gives the 95th
// percentile of all replies, in milliseconds.
double reply_time_in_rush(const Desk& desk, int students, Duration window, int batch) {
  const auto server = start_server(desk, students);
  std::mutex mutex;
  Figures times;
  const auto timed = [&](const std::function<e2e::Reply()>& ask) {
    const auto start = Clock::now();
    auto reply = ask();
    if (reply.status / 100 != 2) throw std::runtime_error(fmt::format("status {}", reply.status));
    const std::lock_guard lock(mutex);
    times.push_back(in_milliseconds(since(start)));
    return reply;
  };
  for_each_student(students, [&](int i) {
    const auto who = student_called(i);
    std::this_thread::sleep_for(window * i / students);
    timed([&] { return server.get(who, "/"); });
    timed([&] { return server.get(who, std::string("/assignments/") + kServedProblem); });
    const auto id = acknowledged(
        timed([&] { return server.submit(who, kServedProblem, "a.cpp", rush_program(i, batch)); }));
    const auto start = Clock::now();
    while (contains(timed([&] { return server.get(who, "/submissions/" + id.dump()); }).body,
                    "data-poll"))
      std::this_thread::sleep_for(std::min<Duration>(
          std::chrono::milliseconds(100) + since(start) / 4, std::chrono::seconds(5)));
    require_verdicts("the server", {0, {server.result(who, id).at("verdict")}}, {"AC"});
  });
  std::ranges::sort(times);
  return times[times.size() * 95 / 100];
}

double resident_mib(pid_t pid) {
  std::ifstream status(fmt::format("/proc/{}/status", pid));
  std::string word;
  while (status >> word && word != "VmRSS:") {
  }
  double kib = 0;
  status >> kib;
  return kib / 1024;
}

}  // namespace

Rows deadline_rush(const Settings& settings) {
  const CastleDesk desk(settings);
  const int students = settings.sized(300);
  for (int edition = 0; edition < 3; ++edition) desk.grade(edition, "cache");  // for the headers
  const auto all_at_once = [&](int round) {
    const auto server = start_server(desk, students);
    const auto start = Clock::now();
    std::vector<e2e::Json> ids(students);
    for_each_student(students, [&](int i) {
      ids[i] = acknowledged(server.submit(student_called(i), kServedProblem, "a.cpp",
                                          rush_program(i, 3 * round + 1)));
    });
    Trial trial;
    for (int i = 0; i < students; ++i)
      trial.verdicts.push_back(server.result(student_called(i), ids[i]).at("verdict"));
    trial.figure = in_seconds(since(start));
    return trial;
  };
  const auto graded = [&](int round) {
    const auto folder = fmt::format("rush{}", round);
    for (int i = 0; i < students; ++i)
      desk.write(fmt::format("{}/{}.cpp", folder, student_called(i)),
                 rush_program(i, 3 * round + 2));
    auto trial =
        submissions_of(desk.grader({"grade", "tests", folder, "--out", folder + "-marks"}));
    for (auto& verdict : trial.verdicts) verdict = split_words(verdict).back();
    return trial;
  };
  const auto figures = interleave(settings.rounds, {{"the server", all_at_once}, {"grade", graded}},
                                  Strings(students, "AC"));
  const double reply =
      reply_time_in_rush(desk, students, std::chrono::seconds(settings.sized(60)), 3);
  return {{"Serve, 300 queued at once", "s", figures[0], figures[1], Ratio::Cost, Target{1.2, 1.2}},
          {"Serve, 95% of replies in a rush", "ms", {reply}, {}, Ratio::Cost, Target{200, 200}}};
}

Rows idle_server(const Settings& settings) {
  const CastleDesk desk(settings);
  const auto edit = [&](int edition) { return desk.write("my.cpp", castle_program(0, edition)); };
  for (int edition = 0; edition < 3; ++edition) desk.judge({edit(edition)});
  const auto server = start_server(desk, 1);
  const auto served = [&](int round) {
    const auto start = Clock::now();
    const auto id =
        acknowledged(server.submit("s0", kServedProblem, "my.cpp", castle_program(0, 100 + round)));
    const std::string verdict = server.result("s0", id).at("verdict");
    return Trial{in_seconds(since(start)), {"my.cpp " + verdict}};
  };
  const auto figures = interleave(
      settings.rounds,
      {{"the server", served}, {"judge", [&](int round) { return desk.judge({edit(3 + round)}); }}},
      {"my.cpp AC"});
  Figures extra(figures[0].size());
  std::ranges::transform(figures[0], figures[1], extra.begin(), std::minus<>());
  return {{"Serve, idle: a verdict", "s", figures[0], figures[1]},
          {"Serve, idle: longer than judge by", "s", extra, {}, Ratio::Cost, Target{0.3, 0.3}}};
}

Rows server_memory(const Settings& settings) {
  const Desk desk(settings);
  desk.add_test("sample", "1 2\n", "3\n");
  desk.add_test("hidden", "5 6\n", "11\n");
  // A language that starts at once, or this would take a quarter of an hour.
  make_folders(desk.path() / "config/problems");
  desk.write("config/languages.yaml",
             "languages:\n  awk: {extensions: [.awk], run: [awk, -f, '{folder}/{main}']}\n");
  constexpr int kStudents = 250, kAtOnce = 10;
  auto server = start_server(desk, kStudents);
  int sent = 0;
  const auto size_after = [&](int count) {
    for (; sent < count; sent += kAtOnce) {
      for_each_student(kAtOnce, [&](int i) {
        const int number = sent + i;
        const auto who = student_called(number % kStudents);
        const auto source = fmt::format("{{ print $1 + $2 + {} }} # {}\n", number % 2, number);
        const auto id = acknowledged(server.submit(who, kServedProblem, "a.awk", source));
        require_verdicts("the server", {0, {server.result(who, id, true).at("verdict")}},
                         {number % 2 == 0 ? "AC" : "WA"});
        server.get(who, "/submissions/" + id.dump());
      });
    }
    return resident_mib(server.process().pid());
  };
  const double early = size_after(settings.sized(2000));
  return {{"Serve, memory after 10,000 and 2,000",
           "MiB",
           {size_after(settings.sized(10'000))},
           {early},
           Ratio::Cost,
           Target{1.2, 1.1}}};
}

}  // namespace grader::bench
