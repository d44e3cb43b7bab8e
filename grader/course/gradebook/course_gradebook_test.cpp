#include "course/gradebook/course_gradebook.hpp"

#include "base/encoding.hpp"
#include "course/gradebook/testing.hpp"

namespace grader::course {
namespace {

class Gradebook : public InFolder {
 protected:
  std::string filled(const std::string& bytes) {
    std::vector<problem::ProblemSummary> problems;
    problems.reserve(results.problems.size());
    for (const auto& problem : results.problems) problems.push_back(problem.summary);
    auto result = CourseGradebook(write("g.csv", bytes), options, problems).fill(results);
    notes = join(result.notes, "\n");
    return std::move(result.bytes);
  }
  // Each `~` is a cell that starts empty and must end as the next of `marks`.
  void expect_marks(std::string sheet, const Strings& marks, const char* encoding = "") {
    const auto bytes = filled(saved_bytes({replace_all(sheet, "~", ""), encoding}));
    for (const auto& mark : marks) sheet.replace(sheet.find('~'), 1, mark);
    EXPECT_EQ(bytes, saved_bytes({sheet, encoding})) << notes;
  }
  std::string refusal(const std::string& bytes) {
    return refusal_of([&] { filled(bytes); });
  }

  ClassResults results =
      class_of({}, {pupil("Ana Park", "11", {scored(75)}), pupil("김철수", "12", {scored(100)})});
  GradebookOptions options;
  std::string notes;
};

TEST_F(Gradebook, CanvasKeepsEveryCellThatGetsNoMark) {
  results = class_of(CourseSystem::Canvas,
                     {pupil("parkana", "11", {scored(75)}), pupil("parkana", "12", {scored(0)}),
                      pupil("ex", "13", {scored(9)}), pupil("none", "15", {{}}),
                      pupil("je", "14", {scored(0, Verdict::JudgeError)}),
                      pupil("leebo", "16", {scored(9)}), pupil("gone", "17", {scored(9)})});
  expect_marks(
      "\ufeffStudent,ID,SIS Login ID,Section,Quiz (1),Castle (2),Castle Current Score\r\n"
      ",,,,Manual Posting,,\n    Points Possible,,,,5.00,10.00,(read only)\n"
      "\"Park, Ana\",11.0,a,\"A\r\nB\", 1 ,~,0\n\n\"Park, Ana\",12,b,A,,~,0\n"
      "Ex,13,c,A,,EX,0\nJe,14,d,A,,3,0\nNone,15,e,A,,,0\n\"Lee, Bo\",99,f,A,,,0",
      {"7.50", "0.00"});
  EXPECT_THAT(notes, AllOf(HasSubstr("Ex (13): excused"), HasSubstr("Je (14): judge error"),
                           HasSubstr("None (15): nothing to grade"), HasSubstr("another id"),
                           HasSubstr("gone (17): not in the gradebook"), HasSubstr("Bo (99)")));
}

TEST_F(Gradebook, WhatCanvasWouldRefuseIsUndone) {
  const std::string sheet =
      "Student,ID,Section,HW (1)\r\nPoints Possible,,,10\r\n김철수,12,A,10\r\n";
  const auto saved = "Marks\r\n" + replace_all(sheet, "A,10", "A,3");
  EXPECT_EQ(filled(saved), sheet);
  EXPECT_THAT(notes, HasSubstr("replaced: 김철수 (12): 3 with 10"));
  options.encoding = "CP949";
  EXPECT_EQ(filled(saved_bytes({replace_all(saved, ",", "\t"), "CP949"})), "\ufeff" + sheet);
}

TEST_F(Gradebook, MoodlesWorksheetIsKnownInAnyLanguage) {
  results.system = CourseSystem::Moodle;
  expect_marks(
      "Identifier,\"Full name\",Group,Grade,\"Maximum Grade\",\"Grade can be changed\","
      "\"Last modified (grade)\"\n\"Participant 11\",Ana Park,,~,20.00,Yes,-\n"
      "\"Participant 12\",김철수,,,20.00,No,-\n",
      {"15.00"});
  EXPECT_THAT(notes, HasSubstr("locked"));
  expect_marks(
      "식별자,이름,상태,성적,최대 성적,변경 가능,최종 수정 (성적)\n참여자 12,철수 "
      "김,제출,~,5.00,예,-\n",
      {"5.00"}, "CP949");
  expect_marks(
      "Tunniste,Koko nimi,Tila,Arviointi,Maksimi,Muutettavissa,Muokattu (arviointi)\n"
      "Osallistuja 11,Ana Park,ok,~,\"10,00\",Kyllä,-\n",
      {"\"7,50\""});
}

TEST_F(Gradebook, AMoodleTeamsMarkGoesToItsMembers) {
  results = class_of(CourseSystem::Moodle, {pupil("Red", "3", {scored(50)})});
  expect_marks(
      "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed\n"
      "Participant 1,A,Red,~,8,Yes\nParticipant 2,B,Red,~,8,Yes\nParticipant 3,C,Blue,,8,Yes\n",
      {"4", "4"});
}

TEST_F(Gradebook, TeamsAreFoundInAnyLanguageAndNeverByTheirNumber) {
  results = class_of(CourseSystem::Moodle,
                     {pupil("Punainen", "2", {scored(50)}), pupil("Bo", "1", {scored(100)}),
                      pupil("Oletus", "", {scored(25)}), pupil("Cy", "4", {scored(75)})});
  expect_marks(
      "Tunniste,Koko nimi,Tila,Ryhmä,Arviointi,Maksimi,Muutettavissa,Muokattu (arviointi)\n"
      "Osallistuja 1,Ana Park,ok,Punainen,~,8,Kyllä,-\nOsallistuja 2,Bo Lee,ok,Bo,~,8,Kyllä,-\n"
      "Osallistuja 3,Di Ng,ok,Oletus,~,8,Kyllä,-\nOsallistuja 4,Cy Oh,ok,Muu,,8,Kyllä,-\n",
      {"4", "8", "2"});
  results = class_of(CourseSystem::Moodle, {pupil("Team Red", "1", {scored(50)})});
  expect_marks("Identifier,Status,Grade,Maximum Grade\nParticipant 1,ok,,8\n", {});
}

TEST_F(Gradebook, ACanvasTeamsMarkGoesToTheMemberWhoseIdItHas) {
  const std::string sheet =
      "Student,ID,Section,HW (1)\nPoints Possible,,,8\n\"Park, Ana\",1,A,~\n"
      "\"Lee, Bo\",2,A,\n\"Ng, Di\",3,A,~\n\"Oh, Cy\",4,A,\n";
  for (const auto& [a, b] : {std::pair("team1", "ngdi"), {"redpandas", "owls"}}) {
    results =
        class_of(CourseSystem::Canvas, {pupil(a, "1", {scored(50)}), pupil(b, "3", {scored(100)})});
    expect_marks(sheet, {"4", "8"});
    EXPECT_THAT(notes, HasSubstr("gets that row only"));
  }
}

TEST_F(Gradebook, ARowWithTheIdButAnotherPersonsNameIsNotFilled) {
  const std::vector<std::pair<CourseSystem, std::string>> sheets = {
      {CourseSystem::Moodle,
       "Identifier,Full name,Maximum Grade,Grade\nParticipant 11,WHO,8,?\nParticipant 12,Bo "
       "Lee,8,~\n"},
      {CourseSystem::Canvas,
       "Student,ID,Section,HW (1)\nPoints Possible,,,8\nWHO,11,A,?\nBo Lee,12,A,~\n"},
      {CourseSystem::Blackboard,
       "Name,Username,HW [Total Pts: 8 Score] |1\nWHO,11,?\nBo Lee,12,~\n"},
      {CourseSystem::Gradescope, "Name,SID,HW /8\nWHO,11,?\nBo Lee,12,~\n"}};
  for (const auto& [system, sheet] : sheets) {
    results = class_of(
        system, {pupil("Robert Peña", "11", {scored(50)}), pupil("Bo Lee", "12", {scored(100)})});
    for (const auto* name : {"Pena Robert", "Robert J. Peña", "Bob Peña", "로버트", "Student 1"}) {
      expect_marks(replace_all(replace_all(sheet, "WHO", name), "?", "~"), {"4", "8"});
    }
    expect_marks(replace_all(replace_all(sheet, "WHO", "Zed Other"), "?", ""), {"8"});
    EXPECT_THAT(notes, HasSubstr("the row with this id is named \"Zed Other\""));
  }
}

TEST_F(Gradebook, AnAddressOrAFoldersIdDoesNotHideAnotherName) {
  results = class_of(CourseSystem::Moodle, {pupil("Ana Park", "1", {scored(50)})});
  expect_marks(
      "Identifier,Full name,Email,Grade,Maximum Grade\nParticipant 1,Bo "
      "Lee,bo.lee@example.org,,8\n",
      {});
  results = class_of({}, {pupil("20251 Ana Park", "", {scored(50)}),
                          pupil("20252_final", "", {scored(25)}), pupil("cng", "", {scored(75)})});
  expect_marks("Name,ID,Email,HW /8\nBo Lee,20251,,\nDi Oh,20252,,~\nCy Ng,3,cng@example.org,~\n",
               {"2", "6"});
}

TEST_F(Gradebook, RelativesDoNotGetEachOthersMarks) {
  results = class_of(CourseSystem::Moodle,
                     {pupil("Ana Park", "1", {scored(50)}), pupil("Ben Park", "2", {scored(100)}),
                      pupil("Cy Oh", "3", {scored(25)})});
  const std::string header = "Identifier,Full name,Grade,Maximum Grade\n";
  expect_marks(
      header + "Participant 1,Ben Park,,8\nParticipant 2,Ana Park,,8\nParticipant 3,Cy Oh,~,8\n",
      {"2"});
  expect_marks(header + "Participant 1,Di Park,,8\nParticipant 2,Ed Ng,,8\n", {});
}

TEST_F(Gradebook, AnonymousMarkingIsMatchedByNumber) {
  results = class_of(CourseSystem::Moodle, {pupil("Osallistuja", "1", {scored(50)}),
                                            pupil("Osallistuja 2", "2", {scored(100)})});
  expect_marks(
      "Identifier,Full name,Grade,Maximum Grade\nOsallistuja 1,Ana Park,~,8\nOsallistuja 2,Bo "
      "Lee,~,8\n",
      {"4", "8"});
  results = class_of(CourseSystem::Moodle,
                     {pupil("Ana Park", "1", {scored(50)}), pupil("Bo Lee", "2", {scored(100)})});
  expect_marks(
      "Tunniste,Tila,Arvioija,Arviointi,Maksimi,Muutettavissa,Muokattu (arviointi)\n"
      "Osallistuja 1,ok,,~,8,Kyllä,-\nOsallistuja 2,ok,,~,8,Kyllä,-\n",
      {"4", "8"});
}

TEST_F(Gradebook, NoColumnWinsBecauseAnotherWasRuledOut) {
  for (const auto* sheet :
       {"Name,Username,HW [Total Pts: 8 Percentage] |1,Quiz [Total Pts: 5 Score] |2\nAna "
        "Park,a,,4\n",
        "Name,Username,HW [Total Pts: 0 Score] |1,Quiz [Total Pts: 5 Score] |2\nAna Park,a,,\n",
        "Name,Username,HW |1,Quiz [Total Pts: 5 Score] |2\nAna Park,a,,\n",
        "Name,Username,Castle [Total Pts: 8 Letter] |1,Castle quiz [Total Pts: 5 Score] |2\nAna "
        "Park,a,,\n",
        "Student,ID,Section,HW (1),Quiz (2)\nPoints Possible,,,0,5\nAna Park,11,A,,\n",
        "Name,HW Text Grade <Text>,Quiz Points Grade <Numeric MaxPoints:5>\nAna Park,,\n",
        "Name,HW (Percentage),Quiz /5\nAna Park,,\n", "Name,Essay,Quiz /5\nAna Park,B+,\n",
        "Name,Castle total,Quiz /5\nAna Park,,\n"}) {
    EXPECT_THAT(refusal(sheet), HasSubstr("These may be meant")) << sheet;
  }
  expect_marks(
      "Name,Username,HW [Total Pts: 8 Letter] |1,\"Castle [Total Pts: 1,000 Score] |2\"\nAna "
      "Park,a,,~\n",
      {"750"});
}

TEST_F(Gradebook, BlackboardsOnlyColumnKeepsItsMarksIfTheFilesAreForAnother) {
  results = class_of(CourseSystem::Blackboard, {pupil("apark", "apark", {scored(75)})});
  results.students[0].student.entries = {"HW 1_apark_attempt_2025-03-01-14-05-09_a.c"};
  expect_marks("Username,Quiz [Total Pts: 8 Score] |1\napark,3\n", {});
  EXPECT_THAT(notes, HasSubstr("named for another column"));
  EXPECT_THAT(filled("Username,HW 1 [Total Pts: 8 Score] |1\napark,3\n"),
              testing::EndsWith("apark,6\n"));
}

TEST_F(Gradebook, BrightspaceIsMatchedByNameSinceItsArchivesHaveOtherIds) {
  results.system = CourseSystem::Brightspace;
  expect_marks(
      "OrgDefinedId,Last Name,First Name,HW Points Grade <Numeric MaxPoints:20 Weight:10>,"
      "HW Scheme Symbol,Calculated Final Grade Numerator,End-of-Line Indicator\n"
      "#12,Park,Ana,~,,0,#\n#11,Other,Zed,,,0,#\n",
      {"15"});
}

TEST_F(Gradebook, PointsAreTheRoundedTotalScaledAndOnlyAFullScoreGetsThemAll) {
  results = class_of({}, {pupil("Ana", "", {scored(100), scored(33.33)}),
                          pupil("Bo", "", {scored(100), scored(99.99)})});
  expect_marks("Name,HW /100\nAna,~\nBo,~\n", {"66.66", "99.99"});
  expect_marks("Name,HW /30\nAna,~\nBo,~\n", {"20", "29.99"});
}

TEST_F(Gradebook, MoodlesExportNeedsPointsAndIsNotMatchedByParticipantNumber) {
  results.system = CourseSystem::Moodle;
  const std::string sheet =
      "First name,Last name,ID number,Department,Assignment: HW (Real),Assignment: HW (Letter),"
      "Course total (Real),Last downloaded from this course\n"
      "Ana,Park,12,,~,-,-,1700000000\n철수,김,11,,~,-,-,1700000000\n";
  EXPECT_THAT(refusal(replace_all(sheet, "~", "-")), HasSubstr("--gradebook-points"));
  options.points = 2;
  expect_marks(sheet, {"1.5", "2"});
}

TEST_F(Gradebook, BlackboardsXlsStaysUtf16) {
  results = class_of(CourseSystem::Blackboard, {pupil("apark", "apark", {scored(75)})});
  const std::string sheet =
      "\ufeffLast Name\tFirst Name\tUsername\tChild Course ID\tTotal [Total Pts: up to 9 Score] |1"
      "\t\"HW 2 [Total Pts: 40 Score] |2\"\r\n\"Park\"\t\"Ana\"\t\"APark\"\t\t\"0\"\t\"~\"\r\n";
  expect_marks(sheet, {"30"}, "UTF-16LE");
  EXPECT_EQ(filled(replace_all(sheet, "~", "Needs Grading")), replace_all(sheet, "~", "30"));
  options.columns = {"total"};
  EXPECT_THAT(refusal(sheet), HasSubstr("is computed"));
}

TEST_F(Gradebook, ClassroomIsMatchedByNameButNeverBetweenNamesakes) {
  expect_marks(
      "Last Name;First Name;Email Address;HW\nDate;;;Sep 1\nPoints;;;10\nClass average;;;\n"
      "Park;Ana;a@example.org;~\n\u1100\u1175\u11b7;철수;b@example.org;\n김;철수;c@example.org;\n",
      {"7,5"});
  EXPECT_THAT(notes, AllOf(HasSubstr("2 rows have this name"), Not(HasSubstr("Date"))));
  results.students[1].student.name = "Park Ana";
  expect_marks("Name,HW /10\nAna Park,\n", {});
  EXPECT_THAT(notes, HasSubstr("another submission"));
}

TEST_F(Gradebook, APlainListGetsAColumn) {
  results = class_of({}, {pupil("00251234_Ana", "", {scored(75)})});
  EXPECT_EQ(filled("학번\n251234\n9"), "학번,Score (out of 100)\n251234,75\n9,");
  EXPECT_EQ(filled("ID,Notes,HW (8 pts)\n\"251,234\"\n"),
            "ID,Notes,HW (8 pts)\n\"251,234\",,\"6\"\n");
}

TEST_F(Gradebook, SeveralProblemsGoToTheirColumnsOrAsATotal) {
  results = class_of({}, {pupil("Ana", "", {scored(100), scored(50)})});
  expect_marks("Name,Maze /10,Castles /10,Lab: Castle /10\nAna,~,,~\n", {"5", "10"});
  expect_marks("Name,HW /10\nAna,~\n", {"7.5"});
  EXPECT_THAT(refusal("Name,Maze /10\nAna,\n"), HasSubstr("These fit:\n  \"Maze /10\""));
  options.columns = {"maze=A", "fort=B"};
  expect_marks("Name,A /10,B /10\nAna,~,~\n", {"5", "10"});
  options.columns = {"Maze", "Castle"};
  EXPECT_THAT(refusal("Name,Maze /10,Castle /10\nAna,,\n"), HasSubstr("PROBLEM=COLUMN"));
}

TEST_F(Gradebook, WhatCannotBeReadIsRefusedWithARemedy) {
  EXPECT_THAT(refusal("PK\3\4..."), HasSubstr("CSV UTF-8"));
  EXPECT_THAT(refusal(""), HasSubstr("lists no students"));
  EXPECT_THAT(refusal("Name,HW /10\nPark, Ana,3\n"), HasSubstr("g.csv:2: the row has 3 cells"));
  EXPECT_THAT(refusal("Name,A,B\nAna,,\n"), HasSubstr("--gradebook-column"));
  options.points = 5;
  EXPECT_THAT(refusal("Name,HW /10\nAna,\n"), HasSubstr("worth 10 points, not 5"));
}

TEST_F(Gradebook, AnyOtherCellSurvivesByteForByte) {
  EXPECT_TRUE(rc::check([&] {
    const auto other = [] {
      return '"' + pick_text({"a", ",", ";", "\"\"", "\r\n", "\t", " ", "성", "="}, 6) + '"';
    };
    const auto head = "Notes,Name,HW /4,Comments\r\n" + other() + ",Ana Park,";
    const auto tail = "," + other() + pick_text({"\n", "\r\n", "\r"}, 2);
    RC_ASSERT(filled(head + tail) == head + "3" + tail);
  }));
}

}  // namespace
}  // namespace grader::course
