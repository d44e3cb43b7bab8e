// The teacher's guide, on the example class as each course system would export it.
#include "base/archive/zip_writer.hpp"
#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

TEST_F(Grading, TheExampleClassGetsTheSameMarksInEveryLayout) {
  using Naming =
      std::function<std::string(const std::string&, const std::string&, const fs::path&)>;
  const std::map<std::string, Naming> layouts{
      {"moodle",
       [](auto& name, auto& id, auto& file) {
         return name + "_" + id + "_assignsubmission_file/" + file.string();
       }},
      {"canvas",
       [](auto& name, auto& id, auto& file) {
         return lower(replace_all(name, " ", "")) + "_" + id + "_9" + id + "_" + file.string();
       }},
      {"blackboard",
       [](auto& /*name*/, auto& id, auto& file) {
         return "HW_3_s" + id + "_attempt_2026-03-02-09-00-00_" + file.string();
       }},
      {"classroom", [](auto& name, auto& /*id*/, auto& file) {
         return "HW 3/" + file.stem().string() + " - " + name + file.extension().string();
       }}};
  const auto examples = source_folder() / "examples";
  for (const auto& [system, naming] : layouts) {
    ZipWriter zip(path() / (system + ".zip"));
    for (const auto& folder : list_folder(examples / "class")) {
      const std::string entry = folder.filename();
      const auto cut = entry.find('_');
      for (const auto& file : list_folder(folder)) {
        zip.add(naming(entry.substr(0, cut), entry.substr(cut + 1, 3), file.filename()),
                read_own_file(file)->view());
      }
    }
    zip.finish();
    // One folder for all four, so that each program is judged once.
    const auto outcome = grader({"grade", "castle", system + ".zip", "--out", "marks", "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    std::multiset<std::string> scores;
    for (const auto& [student, score] : scores_in(outcome)) scores.insert(score.dump());
    EXPECT_THAT(scores,
                testing::ElementsAre("0", "0", "0", "100", "100", "100", "30", "60", "null"))
        << system;
    EXPECT_EQ(is_file(path() / "marks/feedback.zip"), system == "moodle" || system == "canvas");
  }
  const auto filled = grader({"grade", "castle", examples / "class", "--out", "marks",
                              "--gradebook", examples / "worksheet.csv"});
  EXPECT_THAT(filled.out, HasSubstr("Ivy Absent"));
  EXPECT_THAT(read("marks/upload/worksheet.csv"),
              HasSubstr("s103@example.org,\"Submitted for grading\",12"));
}

}  // namespace
}  // namespace grader::e2e
