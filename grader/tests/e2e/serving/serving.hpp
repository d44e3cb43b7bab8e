// A server with two students, one of the staff, and the assignment hw: adding two numbers, for
// which there is a generator. Its hidden tests hold the numbers 70123 and 80456.
#pragma once

#include "tests/e2e/grading/grading.hpp"
#include "tests/e2e/served.hpp"

namespace grader::e2e {

class Serving : public Grading {
 protected:
  static constexpr const char* kSum = "hw/problems/sum";
  static constexpr const char* kSumPage = "/assignments/hw/problems/sum";

  Serving() {
    write("config/problems/sum.yaml",
          "title: Sum\ntime_limit: 1s\nmemory_limit: 128MiB\nstatement: statement.md\n"
          "reference: sum.c\nstress: [pair.c]\ngroups:\n  - {name: samples, points: 0, public: "
          "true}\n"
          "  - {name: small, points: 40}\n  - {name: large, points: 60}\ntests:\n"
          "  - {name: sample, group: samples}\n  - {name: t1, group: small}\n"
          "  - {name: secret-a, group: large}\n  - {name: secret-b, group: large}\n");
    for (const auto& [name, input] : {std::pair{"sample", "1 2\n"},
                                      {"t1", "5 6\n"},
                                      {"secret-a", "70123 9\n"},
                                      {"secret-b", "80456 7\n"}})
      write(std::string("testdata/sum/") + name + ".in", input);
    write("testdata/sum/sample.ans", "3\n");
    write("reference/sum/sum.c", adder());
    write("reference/sum/statement.md",
          "# Sum\n\nPrint $a + b$, where $1 \\le a, b \\le 10^5$.\n\n![a plus](plus.svg)\n\n"
          "<!-- use long -->\n<script>document.title = 'ran'</script>\n");
    write(
        "reference/sum/plus.svg",
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M20 0v40M0 20h40" stroke="#000"/></svg>)");
    write("generators/sum/pair.c",
          "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** w) { srand(atoi(w[1])); "
          "int a = rand() % 5000 + 1; printf(\"%d %d\\n\", a, rand() % 9 + 1); }\n");
    write("roster.csv", "student,student_id,role\nada,1001,\nben,1002,student\ntess,t1,Staff\n");
    assign("");
  }

  void assign(const std::string& rules) const {
    write("hw.yaml",
          "title: Homework\nproblems: {sum: 90}\nmanual: {style: 10}\ntimezone: UTC\n" + rules);
  }
  // As an assignment writes it.
  static std::string hours_from_now(int hours) {
    const std::time_t time = std::time(nullptr) + 3600L * hours;
    std::array<char, 32> text{};
    std::tm parts{};
    return {text.data(),
            std::strftime(text.data(), text.size(), "%F %R", ::gmtime_r(&time, &parts))};
  }

  Served& serve(const Strings& more = {}, Launch launch = {}) {
    Strings command{grader_binary(), "serve",       "hw.yaml",     "--roster",
                    "roster.csv",    "--cache-dir", shared_cache()};
    command.insert(command.end(), more.begin(), more.end());
    launch.folder = path();
    return server_.emplace(command, launch);
  }
  Served& server() { return server_.value(); }

  Json hand_in(const std::string& who, const std::string& source) {
    const auto reply = server().submit(who, kSum, "sum.c", source);
    EXPECT_EQ(reply.status, 201) << reply;
    return reply.json().at("id");
  }
  Json judged(const std::string& who, const std::string& source) {
    return server().result(who, hand_in(who, source), true);
  }
  std::string gradebook() { return server().get("tess", "/api/assignments/hw/gradebook.csv").body; }
  void wait_for_page(const std::string& who, const std::string& page, const std::string& words) {
    wait_until([&] { return contains(server().get(who, page).body, words); });
    EXPECT_THAT(server().get(who, page).body, HasSubstr(words));
  }

 private:
  std::optional<Served> server_;
};

}  // namespace grader::e2e
