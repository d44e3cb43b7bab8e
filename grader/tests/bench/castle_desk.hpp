// What the workloads on the castle problem share.
#pragma once

#include <fmt/format.h>

#include "tests/bench/castle_class.hpp"
#include "tests/bench/desk.hpp"

namespace grader::bench {

// A desk with 40 of the problem's tests, of all sizes, on which the grader and the script have
// both been seen to reject a wrong program. The cache named "cache" is still empty.
class CastleDesk : public Desk {
 public:
  explicit CastleDesk(const Settings& settings)
      : Desk(settings), students_(settings.sized(kCastlePrograms)) {
    grader({"tests", "castle", "--out", "all"}, "setup");
    auto files = list_folder(path() / "all");
    std::erase_if(files, [](const fs::path& file) { return file.extension() != ".in"; });
    constexpr std::size_t kTests = 40;
    for (std::size_t i = 0; i < kTests; ++i) {
      const std::string name = files.at(i * files.size() / kTests).stem();
      add_test(name, read("all/" + name + ".in"), read("all/" + name + ".ans"));
    }
    const std::string wrong = write("control/wrong.cpp", wrong_castle_program());
    require_both(submissions_of(grader({"judge", "tests", wrong}, "setup")), script({wrong}),
                 {"wrong.cpp WA"});
  }

  Strings all_accepted() const {
    Strings verdicts(students_);
    for (int i = 0; i < students_; ++i) verdicts[i] = file_name(i) + " AC";
    return verdicts;
  }

  // Writes a class, and returns its files.
  Strings enrol(int edition) const {
    Strings files(students_);
    for (int i = 0; i < students_; ++i) {
      files[i] = write(folder_of(edition) + "/" + file_name(i), castle_program(i, edition));
    }
    return files;
  }

  Trial grade(int edition, const std::string& cache) const {
    enrol(edition);
    const auto folder = folder_of(edition);
    return submissions_of(grader({"grade", "tests", folder, "--out", folder + "-marks"}, cache));
  }

  Trial judge(Strings files) const {
    files.insert(files.begin(), {"judge", "tests"});
    return submissions_of(grader(files));
  }

  Trial script(const Strings& files) const {
    return lines_of(
        prepare({"xargs", "-P2", "-n1", "bash", program_file("judge_one.sh")}, join(files, "\n")));
  }

 private:
  static std::string folder_of(int edition) { return fmt::format("class{}", edition); }
  static std::string file_name(int student) { return fmt::format("student{:02}.cpp", student); }

  int students_;
};

}  // namespace grader::bench
