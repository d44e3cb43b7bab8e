#include "course/import/testing.hpp"
#include "course/import/timestamps.hpp"

namespace grader::course {
namespace {

TEST(Timestamps, TheySortAsTheTimesDo) {
  std::string last;
  for (const auto* text :
       {"Dec 31, 2024 1159 PM", "Jan 1, 2025 1205 AM", "Jan 1, 2025 105 AM", "Jan 1, 2025 1130 AM",
        "Jan 1, 2025 1201\u202fPM", "January 1, 2025 1_05 p.m.", "1 January 2025 2025",
        "9 févr. 2025 0905", "2025-02-10 905", "2025년 2월 10일 오후 105",
        "2025-11-02 01:50:00.000000000 -07:00", "2025-11-02 01:10:00 -0800",
        "2025-11-02T09:10:01Z"}) {
    const auto time = sortable_time(text).value_or("");
    EXPECT_LT(last, time) << text;
    last = time;
  }
  EXPECT_FALSE(sortable_time("03-04-2025 905"));
  EXPECT_FALSE(sortable_time("Mar 9, 2025 99999999999999999999"));
}

TEST_F(Importing, BrightspacesLatestAttemptCountsAndNamesakesStayApart) {
  const std::string latest = "x/1-77 - Ana - Park - Mar 10, 2025 905 AM/a.py";
  const std::string flat = "x/2-77 - Bo Lee - Mar 9, 2025 105 PM - my - sum.py";
  const std::string namesake = "x/3-77 - Bo Lee - Mar 9, 2025 105 PM - a.zip";
  EXPECT_THAT(take_both({"x/1-77 - Ana - Park - Mar 9, 2025 205 PM/a.py",
                         latest,
                         flat,
                         "x/2-77 - Bo Lee - Mar 9, 2025 1130 AM - a.py",
                         {namesake, zipped({"a.py"})},
                         "x/index.html"}),
              ElementsAre("1=Ana - Park: " + latest, "2=Bo Lee: " + flat,
                          "3=Bo Lee: " + namesake + "/a.py"));
  EXPECT_THAT(loaded(1), ElementsAre("my - sum.py"));
  EXPECT_THAT(intake.warnings, ElementsAre(HasSubstr("read as Brightspace's")));
}

TEST_F(Importing, AttemptsWhoseDatesCannotBeReadAreNotPutInOrder) {
  EXPECT_THAT(take_both({"77-1 - Ana - 03-04-2025 905/a.c", "77-1 - Ana - 04-03-2025 905/a.c",
                         "77-2 - Bo - 03-04-2025 905 - a.c"}),
              ElementsAre("1=Ana: ?", "2=Bo: 77-2 - Bo - 03-04-2025 905 - a.c"));
  EXPECT_THAT(intake.warnings, testing::Contains(HasSubstr("not understood")));
}

TEST_F(Importing, AutolabsHighestVersionCounts) {
  EXPECT_THAT(take_both({"a_1@example.org_9_handin.c",
                         {"a_1@example.org_10_handin.zip", zipped({"a.c"})},
                         "b@example.org_1_hw_1_2.c"}),
              ElementsAre("a_1@example.org: a_1@example.org_10_handin.zip/a.c",
                          "b@example.org: b@example.org_1_hw_1_2.c"));
  EXPECT_EQ(intake.system, CourseSystem::Autolab);
}

TEST_F(Importing, GradescopesMetadataNamesTheStudentsAndTeamsAndOrdersTheAttempts) {
  const std::string ana = "  - :name: Ana Park\n    :sid: '007'\n    :email: ana@example.org\n";
  const std::string metadata = "---\nsubmission_9:\n  :submitters:\n" + ana +
                               "  - :name: Bo Lee\n    :sid:\n    :email: bo@example.org\n"
                               "  :results:\n    output: '\xff\n      :submitters: x\n\n'\n  "
                               ":created_at: 2025-03-10 09:00:00.0 Z\n"
                               "  :history:\n  - :submitters:\n" +
                               repeated(std::string(1000, 'x'), 17'000) +
                               "\n...\n"
                               "submission_10:\n  :submitters:\n" +
                               ana + "  :created_at: 2025-03-09 09:00:00.0 Z\n";
  EXPECT_THAT(take_both({{"e/submission_metadata.yml", metadata},
                         "e/submission_9/a.c",
                         "e/submission_10/a.c",
                         "e/submission_11/a.c"}),
              ElementsAre("ana@example.org=Ana Park: e/submission_9/a.c",
                          "bo@example.org=Bo Lee: e/submission_9/a.c",
                          "submission_11: e/submission_11/a.c"));
  EXPECT_EQ(intake.students[0].id, "007");
  EXPECT_THAT(intake.warnings, ElementsAre(HasSubstr("whose submission_11 is")));
  EXPECT_EQ(
      take_both({"assignment_1_export/submission_1/a.c", "assignment_1_export/submission_2/a.c"})
          .size(),
      2);
}

TEST_F(Importing, OneStudentsNamesDoNotMakeAnExportOfTheClass) {
  const Files odd = {
      "submission_1/a.c", "submission_2/a.c", "submission_3/a.c", {"submission_metadata.yml", "["}};
  EXPECT_THAT(take_both({{"ana_1_11_a.zip", zipped(odd)}, "bo_2_12_a.c"}),
              ElementsAre("1=ana: ?", "2=bo: bo_2_12_a.c"));
  EXPECT_THAT(take_both({{"ana.zip", zipped(odd)}, "bo.c"}), ElementsAre("ana: ?", "bo: bo.c"));
  EXPECT_THAT(take_both({"ana/a@example.org_1_a.c", "bo/a.c"}),
              ElementsAre("ana: ana/a@example.org_1_a.c", "bo: bo/a.c"));
}

TEST_F(Importing, EachOfCanvassRenamingsIsUndone) {
  const std::string uuid = "-3f2a9c1e-7b4d-4e8a-9c21-5d6e7f8a9b01";
  EXPECT_THAT(take_both({"a_1_11_a.py",
                         "a_1_12_a" + uuid + ".py",
                         "b_2_13_sum.v2.py",
                         "b_2_14_sum-1.v2.py",
                         "c_3_15_hw-1.c",
                         "c_3_16_hw-1-1.c",
                         {"d_4_17_hw.tar-1.gz", zipped({"a.c"})}}),
              ElementsAre("1=a: a_1_12_a" + uuid + ".py", "2=b: b_2_14_sum-1.v2.py",
                          "3=c: c_3_16_hw-1-1.c", "4=d: d_4_17_hw.tar-1.gz/a.c"));
  EXPECT_THAT(loaded(0), ElementsAre("a.py"));
}

TEST_F(Importing, MoodlesDefaultGroupHasNoNumber) {
  EXPECT_THAT(
      take_both({"Default group_assignsubmission_file/a.c", "Red_1_assignsubmission_file/a.c"}),
      ElementsAre("Default group: Default group_assignsubmission_file/a.c",
                  "1=Red: Red_1_assignsubmission_file/a.c"));
}

TEST_F(Importing, AGuessedLayoutIsDescribedAndAnObviousOneIsNot) {
  for (const auto& files :
       {Files{"ana_1.c", "ana_2.c", "bo_1.c", "bo_2.c"},
        Files{"ana 2025-03-09/a.c", "bo 2025-03-10/a.c"}, Files{"kim/maze.c", "kim/cab.c"},
        Files{"kim/a.c", "kim/b.c"}, Files{"Monday/kim.c", "Friday/lee.c"}}) {
    take(folder(files));
    EXPECT_THAT(intake.warnings,
                ElementsAre(AllOf(HasSubstr("is a guess"), HasSubstr("belongs to"))))
        << files[0].name;
  }
  for (const auto& files :
       {Files{"hw1/kim.c", "hw1/lee/a.c"}, Files{"s1.c", "s2.c"}, Files{"kim/a.c"}}) {
    take(folder(files));
    EXPECT_THAT(intake.warnings, IsEmpty()) << files[0].name;
  }
}

}  // namespace
}  // namespace grader::course
